//! A d8 fighter's numbers. It may have any of them, or none.

use serde::{Deserialize, Serialize};

use super::{Allowance, Colour, PoolSize};
use crate::resolver::{Reserve, is_default};

pub const RESERVES: [Reserve; 1] = [Reserve::Life];

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Number {
    Vigor,
    Defence(Colour),
    Rerolls,
    /// The Vigor that it comes back with.
    SecondWind,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stats {
    pub vigor: Option<u16>,
    /// In the order of [`Colour::ALL`].
    pub defences: Option<[PoolSize; 3]>,
    /// The allowance of its defence.
    pub rerolls: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub second_wind: Option<u16>,
}

impl Stats {
    /// Nothing, if there are some of the three defences and not all.
    pub fn new(value: impl Fn(Number) -> Option<u16>) -> Option<Self> {
        let given =
            Colour::ALL.map(|colour| value(Number::Defence(colour)).and_then(PoolSize::new));
        let defences = match given {
            [None, None, None] => None,
            [red, yellow, blue] => Some([red?, yellow?, blue?]),
        };
        Some(Self {
            vigor: value(Number::Vigor),
            defences,
            rerolls: value(Number::Rerolls).unwrap_or(0),
            second_wind: value(Number::SecondWind).filter(|&vigor| vigor > 0),
        })
    }

    pub fn get(self, number: Number) -> Option<u16> {
        match number {
            Number::Vigor => self.vigor,
            Number::Defence(colour) => self.defence(colour).map(|(size, _)| size.get().into()),
            Number::Rerolls => Some(self.rerolls),
            Number::SecondWind => self.second_wind,
        }
    }

    pub fn in_second_wind(self) -> Option<Self> {
        Some(Self {
            vigor: Some(self.second_wind?),
            second_wind: None,
            ..self
        })
    }

    pub fn capacity(self, reserve: Reserve) -> Option<u16> {
        match reserve {
            Reserve::Life => self.vigor,
            Reserve::Guard | Reserve::Armour => Some(0),
        }
    }

    pub fn defence(self, colour: Colour) -> Option<(PoolSize, Allowance)> {
        Some((
            self.defences?[colour as usize],
            Allowance::UpTo(self.rerolls),
        ))
    }
}
