//! The one place in `resolver` that knows every game. Each method only hands over to one of them.

mod clauses;
mod contest;
mod declared;

pub use clauses::Clauses;
pub use contest::Contest;
pub use declared::{Attack, Defence, Matchup, Versus};
use serde::{Deserialize, Serialize};

use crate::{
    limits::MAX_NUMBER,
    resolver::{Dice, Modifier, Reserve, combatant, d8, dragoes},
};

pub type Combatant<'a> = combatant::Combatant<'a, Stats>;

/// The default is what is played with no combat, and what unknown words are taken for.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "snake_case")]
pub enum Game {
    #[default]
    D8,
    Dragoes,
}

impl Game {
    pub const ALL: [Self; 2] = [Self::D8, Self::Dragoes];

    /// Whether an attack draws on both fighters' numbers, and so needs a combat and a target.
    pub fn needs_numbers(self) -> bool {
        match self {
            Self::D8 => false,
            Self::Dragoes => true,
        }
    }

    pub fn has(self, reserve: Reserve) -> bool {
        match self {
            Self::D8 => d8::RESERVES.contains(&reserve),
            Self::Dragoes => dragoes::RESERVES.contains(&reserve),
        }
    }

    /// Nothing, if a number that the game needs is missing.
    pub(super) fn stats(self, value: impl Fn(Number) -> Option<u16>) -> Option<Stats> {
        match self {
            Self::D8 => d8::Stats::new(|number| value(Number::D8(number))).map(Stats::D8),
            Self::Dragoes => {
                dragoes::Stats::new(|number| value(Number::Dragoes(number))).map(Stats::Dragoes)
            }
        }
    }

    pub fn has_built_in_conditions(self) -> bool {
        match self {
            Self::D8 => true,
            Self::Dragoes => false,
        }
    }

    /// The attack that anybody can make with numbers alone.
    pub fn basic_attack(self) -> Option<Attack> {
        match self {
            Self::D8 => None,
            Self::Dragoes => Some(Attack::Dragoes(dragoes::Strike::default())),
        }
    }

    /// Middling numbers, in place of those that a fighter lacks.
    pub fn stand_in(self, known: Option<Stats>) -> Option<Stats> {
        let middling = |number| match number {
            Number::D8(d8::Number::Vigor) | Number::Dragoes(dragoes::Number::Life) => Some(8),
            Number::D8(d8::Number::Defence(_))
            | Number::Dragoes(dragoes::Number::Skill | dragoes::Number::Strength) => Some(3),
            Number::D8(_) | Number::Dragoes(_) => None,
        };
        self.stats(|number| {
            known
                .and_then(|stats| stats.get(number))
                .or(middling(number))
        })
    }

    /// What makes every attack of a fighter that much stronger.
    pub fn attack_bonus(self, by: i16) -> Modifier {
        match self {
            Self::D8 => Modifier::AttackDice(by),
            Self::Dragoes => Modifier::Strength(by),
        }
    }

    pub fn tests_skill(self) -> bool {
        match self {
            Self::D8 => false,
            Self::Dragoes => true,
        }
    }
}

/// Which of a fighter's numbers. They sort as a spreadsheet's columns do.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Number {
    D8(d8::Number),
    Dragoes(dragoes::Number),
}

impl Number {
    pub fn range(self) -> std::ops::RangeInclusive<u16> {
        match self {
            Self::D8(d8::Number::Defence(_)) => 1..=d8::PoolSize::MAX.into(),
            Self::D8(d8::Number::Vigor) | Self::Dragoes(dragoes::Number::Life) => 1..=MAX_NUMBER,
            Self::D8(_) | Self::Dragoes(_) => 0..=MAX_NUMBER,
        }
    }

    pub fn game(self) -> Game {
        match self {
            Self::D8(_) => Game::D8,
            Self::Dragoes(_) => Game::Dragoes,
        }
    }
}

/// A fighter's numbers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, derive_more::TryInto)]
#[serde(rename_all = "snake_case")]
pub enum Stats {
    D8(d8::Stats),
    Dragoes(dragoes::Stats),
}

impl Stats {
    pub fn game(self) -> Game {
        match self {
            Self::D8(_) => Game::D8,
            Self::Dragoes(_) => Game::Dragoes,
        }
    }

    pub fn get(self, number: Number) -> Option<u16> {
        match number {
            Number::D8(number) => d8::Stats::try_from(self).ok()?.get(number),
            Number::Dragoes(number) => Some(dragoes::Stats::try_from(self).ok()?.get(number)),
        }
    }

    /// These numbers, but for those that are no longer in `new` what they were in `old`.
    pub fn edited(self, old: Self, new: Self) -> Self {
        let value = |number| {
            if old.get(number) == new.get(number) {
                self.get(number)
            } else {
                new.get(number)
            }
        };
        new.game().stats(value).unwrap_or(new)
    }

    /// Its numbers once it has come back, if it has a second wind.
    pub fn in_second_wind(self) -> Option<Self> {
        match self {
            Self::D8(stats) => stats.in_second_wind().map(Self::D8),
            Self::Dragoes(_) => None,
        }
    }

    /// Whether it can fall and defend with nothing more being said.
    pub fn is_complete(self) -> bool {
        match self {
            Self::D8(stats) => stats.vigor.is_some() && stats.defences.is_some(),
            Self::Dragoes(_) => true,
        }
    }

    /// How much of a reserve there is to lose, if the numbers say.
    pub fn capacity(self, reserve: Reserve) -> Option<u16> {
        match self {
            Self::D8(stats) => stats.capacity(reserve),
            Self::Dragoes(stats) => Some(stats.capacity(reserve)),
        }
    }
}

pub(super) fn narrow<S: TryFrom<Stats>>(
    fighter: Option<Combatant<'_>>,
) -> Option<combatant::Combatant<'_, S>> {
    fighter.map(Combatant::narrow)
}

impl Combatant<'_> {
    pub fn test_skill(self, modifier: i32, dice: &mut dyn Dice) -> Result<dragoes::Test, Illegal> {
        dragoes::test_skill(self.narrow(), modifier, dice).map_err(Illegal::Dragoes)
    }
}

/// Something that a game's rules do not allow.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Illegal {
    /// It does not belong to this game, which is the one being played.
    WrongGame(Game),
    D8(d8::Illegal),
    Dragoes(dragoes::Illegal),
}
