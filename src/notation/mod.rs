//! Text that people type or upload, turned into typed values, and back.

mod d8;
mod dragoes;
mod formula;
mod mistake;
mod participant;
mod play;
mod sheet;
pub mod spreadsheet;
mod tokens;

pub use d8::{DeclaredPool, colour_word};
pub use formula::{DiceLine, dice_line};
pub use mistake::{Limit, Mistake, Quantity};
pub use participant::{Numbers, Participant, participants, participants_or_own};
pub use play::{Defence, Play, TypedAttack, attack, defence, saved_attack, split_name};
pub use sheet::{SavedAttack, Sheet};
