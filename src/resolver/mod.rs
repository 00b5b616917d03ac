//! The rules of both games, initiative and exact odds. Dice come in through [`Dice`].

mod condition;
pub mod d8;
mod dice;
pub mod dragoes;
pub mod formula;
pub mod initiative;
mod odds;
mod stats;
mod tally;

pub use condition::{Affliction, Condition, Infliction};
pub use dice::{Dice, Roller};
pub use odds::Odds;
pub use stats::{Game, MAX_NUMBER, Stats};
pub use tally::{Tally, fairness, rolls_needed};

/// For `skip_serializing_if`: stored documents leave defaults out.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
