//! The clauses that both games share: costs, effects, modifiers, techniques and actions.
//!
//! A keyword here counts only in its complete form, so that markers such as `Cura Bloqueada` stay
//! markers.

pub mod action;
pub mod effect;
pub mod guard;
pub mod heading;
pub mod modifier;
pub mod price;
mod print;
pub mod supply;
pub mod technique;
pub mod trigger;
pub mod variable;
