//! How the d8 game reads.

mod card;
mod prompt;
#[path = "dice_row.rs"]
mod tray;
#[path = "../../../../play/view/games/d8.rs"]
mod words;

pub(super) use card::{attack_card, bout_line, lone_card, odds};
pub(super) use prompt::prompt;
pub use words::{COLOURS, NO_COUNT, no_colour};
pub(super) use words::{WORDING, defence_form, explain, health, kind, stats, successes_of};
