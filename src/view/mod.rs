//! The sentences and buttons that read the same in every feature.

pub mod abilities;
pub mod ambush;
pub mod buttons;
pub mod events;
pub mod fighters;
pub mod games;
pub mod notes;
pub mod open_attacks;
pub mod scene;
pub mod targets;
