//! Text that people type or upload, turned into typed values, and back.
//!
//! A game's grammar lives in its own module. The rest reaches it through `games`.

mod d8;
mod dragoes;
mod formula;
mod games;
mod grammar;
mod mistake;
mod participant;
mod play;
mod quantity;
mod saved;
pub mod spreadsheet;
mod tokens;

pub use d8::{colour_word, modification};
pub use formula::{DiceLine, dice_line};
pub use games::{checked_numbers, grammar};
pub use grammar::Hints;
pub use mistake::Mistake;
pub use participant::{participants, participants_or_own};
pub use play::{TypedAttack, attack, defence, split_name};
pub use quantity::Quantity;
pub use saved::{attack_name, attack_to_save, saved_attack};
