//! Text that people type or upload, turned into typed values, and back.
//!
//! A game's grammar lives in its own module. The rest reaches it through `games`.

mod d8;
mod dragoes;

mod games;
mod grammar;
mod list;
mod mistake;
mod play;
mod quantity;
mod roll;
mod saved;
pub mod spreadsheet;
mod target;
mod tokens;

pub use d8::{colour_word, modification};
pub use games::{checked_numbers, grammar, nearest_keyword};
pub use grammar::Hints;
pub use list::{Doubt, ListSetting, doubts, participants, participants_or_own};
pub use mistake::Mistake;
pub use play::{
    Setting, TypedAttack, TypedDefence, attack, defence, split_name, starts_declaration,
    without_verb,
};
pub use quantity::Quantity;
pub use roll::{DiceLine, dice_line, holds_dice};
pub use saved::{attack_name, attack_to_save, read_saved, saved_attack};
pub use tokens::Targets;
