//! The card of a d8 exchange.

mod card;
mod dice_row;
mod prompt;

pub use card::{attack_card, lone_card, pairing_line, result};
pub use prompt::{defence_form, prompt};
