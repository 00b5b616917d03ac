//! Lines that read the same on every card and panel.

#[path = "../../play/view/abilities.rs"]
pub mod abilities;
#[path = "../../play/view/events.rs"]
pub mod events;
#[path = "../../play/view/fighters.rs"]
pub mod fighters;
#[path = "../../play/view/open_attacks.rs"]
pub mod open_attacks;
