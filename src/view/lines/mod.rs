//! Lines that read the same on every card and panel.

pub mod abilities;
pub mod events;
pub mod fighters;
pub mod open_attacks;
