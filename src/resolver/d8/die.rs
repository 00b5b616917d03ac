//! One d8: its colour, its face, and what that face is worth.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::resolver::Dice;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Colour {
    Red,
    Yellow,
    Blue,
}

impl Colour {
    pub const ALL: [Self; 3] = [Self::Red, Self::Yellow, Self::Blue];
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub struct Face(u8);

impl Face {
    /// The Falha, which nothing rerolls or modifies.
    pub const FAILURE: Self = Self(1);
    /// The Curinga.
    pub const WILD: Self = Self(7);
    pub const CRITICAL: Self = Self(8);

    pub fn new(number: impl TryInto<u8>) -> Option<Self> {
        number
            .try_into()
            .ok()
            .filter(|number| (1..=8).contains(number))
            .map(Self)
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (1..=8).map(Self)
    }

    pub fn roll(dice: &mut dyn Dice) -> Self {
        Self(dice.roll(8).clamp(1, 8) as u8)
    }

    pub fn get(self) -> u8 {
        self.0
    }
}

impl TryFrom<u8> for Face {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        Self::new(number).ok_or("not a face of a d8")
    }
}

impl From<Face> for u8 {
    fn from(face: Face) -> Self {
        face.0
    }
}

impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Grade {
    /// A 1 that is no success.
    Failure,
    Miss,
    Success,
    /// A success that adds a die, on the first roll.
    Critical,
}

impl Grade {
    pub fn succeeds(self) -> bool {
        matches!(self, Self::Success | Self::Critical)
    }
}
