//! Text that people type or upload, turned into typed values, and back.
//!
//! A game's grammar lives in its own module. The rest reaches it through `games`.

mod abilities;
mod d8;
mod dragoes;
mod flaws;
mod kit;
pub mod loose;
mod sheet_text;

mod declaration;
mod games;
mod grammar;
mod list;
mod mistake;
mod quantity;
mod readings;
mod rewording;
mod roll;
mod saved;
pub mod spreadsheet;
mod target;
mod tokens;

use abilities::heading::has_heading;
pub use abilities::{
    action::{TypedAction, action, action_of_amount, add_to_action},
    modifier::condition,
    supply::{supplies, supplies_text},
    technique::technique_to_save,
    variable::leading_amount,
};
pub use d8::{colour_word, modification};
pub use declaration::{Setting, TypedAttack, attack, defence, split_name, starts_declaration};
pub use flaws::{flaws, mere_markers};
pub use games::{checked_numbers, grammar, nearest_keyword};
pub use grammar::Hints;
pub use kit::{forget_kits, kit, names_in};
pub use list::{ListSetting, list_text, participants, participants_or_own};
pub use mistake::Mistake;
pub use quantity::Quantity;
pub use readings::{AttackLine, Reading};
pub use rewording::{Stored, reworded};
pub use roll::{DiceLine, SkillLine, dice_line, holds_dice, skill_line};
pub use saved::{attack_name, attack_to_save, end_of_name, saved_attack};
pub use sheet_text::{
    BadLine, evident_game, read_sheet, sheet_text, traits_text, without_foreign_numbers,
};
pub use tokens::{Known, Targets};
