//! The d8 game's grammar: `azul 5, rerrola 2, 7: Sangramento` and `vigor 6, defesa 4/3/2`.

mod hints;
mod numbers;
mod print;
mod read;

pub use print::colour_word;
pub(super) use print::numbers_text;
pub use read::modification;
pub(super) use read::{check_whole, colour, guarded, read_boost, read_clause};

use super::grammar::Grammar;
use crate::resolver::{Attack, d8::DeclaredPool};

pub(super) const GRAMMAR: Grammar = Grammar {
    names: &["d8"],
    numbers: &numbers::SPECS,
    other_numbers: numbers::defences,
    other_number_words: &numbers::DEFENCE_WORDS,
    life: numbers::VIGOR,
    second_life: Some(numbers::SECOND_WIND),
    opening: None,
    combined: &numbers::DEFENCES,
    combined_headings: &numbers::DEFENCE_WORDS,
    start_attack: read::start,
    plain_attack: || Attack::D8(DeclaredPool::default()),
    at_clause: read::at_clause,
    at_opening: read::at_opening,
    keywords: &read::KEYWORDS,
    defence: read::defence,
    example: numbers::EXAMPLE,

    attack_hints: hints::attack,
    defence_hints: hints::defence,
};
