//! The clauses that both games share: costs, effects, modifiers, techniques and actions.
//!
//! A keyword here counts only in its complete form, so that markers such as `Cura Bloqueada` stay
//! markers.

// Each group imports only those above it, and a test keeps it so.
pub mod amount;
pub mod whom;

pub mod price;

pub mod modifier;
pub mod supply;
pub mod variable;

pub mod condition;
pub mod guard;

pub mod effect;
pub mod heading;

pub mod trigger;

pub mod action;
mod print;
pub mod technique;
