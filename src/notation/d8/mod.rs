//! The d8 game's grammar: `azul 5, rerrola 2, 7: Sangramento` and `vigor 6, defesa 4/3/2`.

mod hints;
mod numbers;
mod print;
mod read;

pub use print::colour_word;
pub use read::modification;
pub(super) use read::{check_whole, read};

use super::grammar::Grammar;
use crate::resolver::{Attack, d8::DeclaredPool};

pub(super) const GRAMMAR: Grammar = Grammar {
    names: &["d8"],
    numbers: &numbers::SPECS,
    other_numbers: numbers::defences,
    start_attack: |_| Some(Attack::D8(DeclaredPool::default())),
    defence: |text| Some(read::defence(text)),
    example: numbers::EXAMPLE,
    attack_hints: hints::attack,
    defence_hints: hints::defence,
};
