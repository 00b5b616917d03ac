//! Some of a fighter's numbers, as a list, a command or a spreadsheet gives them.

use std::collections::BTreeMap;

use super::{Game, Number, Stats};

/// A yes is 1, and a no is 0.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Numbers(BTreeMap<Number, u16>);

impl Numbers {
    pub fn set(&mut self, number: Number, value: u16) {
        self.0.insert(number, value);
    }

    pub fn get(&self, number: Number) -> Option<u16> {
        self.0.get(&number).copied()
    }

    pub fn keys(&self) -> impl Iterator<Item = Number> {
        self.0.keys().copied()
    }

    /// The game that they belong to, unless there are none.
    pub fn game(&self) -> Option<Game> {
        self.0.keys().next().map(|number| number.game())
    }

    pub fn mix_games(&self) -> bool {
        self.0
            .keys()
            .any(|number| Some(number.game()) != self.game())
    }

    /// These numbers laid over `base`, or nothing if that leaves out one that `game` needs.
    pub fn over(&self, base: Option<Stats>, game: Game) -> Option<Stats> {
        game.stats(|number| self.get(number).or_else(|| base?.get(number)))
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }
}

impl FromIterator<(Number, u16)> for Numbers {
    fn from_iter<I: IntoIterator<Item = (Number, u16)>>(numbers: I) -> Self {
        Self(numbers.into_iter().collect())
    }
}
