//! The card of an exchange, and the private menu under [Atacar].

mod card;
mod controls;
mod d8;
mod dragoes;
mod games;
pub mod menu;
mod result;

pub use card::message;
pub use controls::{all_techniques, buttons_of_result};
pub use games::defence_form;
