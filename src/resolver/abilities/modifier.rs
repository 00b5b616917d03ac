//! Lasting changes to a fighter, which a condition or a passive technique carries.

use serde::{Deserialize, Serialize};

use crate::resolver::{Condition, Effect, Game, d8::Colour};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Modifier {
    AttackDice(i16),
    /// Against attacks of one colour, or of any.
    DefenceDice(i16, Option<Colour>),
    Skill(i16),
    Strength(i16),
    Armour(i16),
    Reduce(u16, Option<Colour>),
    Immune(Condition),
    LosesTurn,
    /// As its bearer's turn ends.
    EachTurn(Effect),

    // Only the built-in conditions have these, so they are never stored.
    #[serde(skip)]
    NoExtraDice,
    #[serde(skip)]
    Cover,
    #[serde(skip)]
    PowerLeak,
    #[serde(skip)]
    SlowPower,
    #[serde(skip)]
    NoPowerFromWounds,
}

impl Modifier {
    /// The game that it belongs to, unless it works in any.
    pub fn game(&self) -> Option<Game> {
        match self {
            Self::AttackDice(_)
            | Self::DefenceDice(..)
            | Self::Reduce(_, Some(_))
            | Self::NoExtraDice
            | Self::Cover => Some(Game::D8),
            Self::Skill(_) | Self::Strength(_) | Self::Armour(_) => Some(Game::Dragoes),
            Self::Reduce(_, None)
            | Self::Immune(_)
            | Self::LosesTurn
            | Self::EachTurn(_)
            | Self::PowerLeak
            | Self::SlowPower
            | Self::NoPowerFromWounds => None,
        }
    }

    pub fn harms(&self) -> bool {
        match self {
            Self::AttackDice(by)
            | Self::DefenceDice(by, _)
            | Self::Skill(by)
            | Self::Strength(by)
            | Self::Armour(by) => *by < 0,
            Self::Reduce(..) | Self::Immune(_) | Self::Cover => false,
            Self::EachTurn(effect) => effect.verb.harms(),
            Self::LosesTurn
            | Self::NoExtraDice
            | Self::PowerLeak
            | Self::SlowPower
            | Self::NoPowerFromWounds => true,
        }
    }

    pub fn blocks(&self, condition: &Condition) -> bool {
        matches!(self, Self::Immune(to) if to.name().same(condition.name()))
    }
}
