//! How the d8 game reads.

mod card;
mod prompt;
#[path = "dice_row.rs"]
mod tray;
#[path = "../../../../play/view/games/d8.rs"]
mod words;

pub(super) use card::{attack_card, lone_card, odds, pairing_line};
pub(super) use prompt::prompt;
pub use words::{COLOURS, NO_COUNT, no_colour};
pub(super) use words::{WORDING, defence_form, explain, health, kind, stats, successes_of};
