//! Lasting changes to a fighter, which a condition or a passive technique carries.

use serde::{Deserialize, Serialize};

use super::{Against, Cost};
use crate::resolver::{Condition, Effect, Game};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Modifier {
    AttackDice(i16),
    /// Against attacks of some colours or types, or of any.
    DefenceDice(i16, Option<Against>),
    Skill(i16),
    Strength(i16),
    Armour(i16),
    ArmourAgainst(i16, Against),
    Reduce(u16, Option<Against>),
    Immune(Condition),
    LosesTurn,
    /// As its bearer's turn ends.
    EachTurn(Effect),
    /// No Esquiva, PD, defence dice or defence techniques.
    Helpless,
    /// Its bearer pays as their turn ends, or the condition ends.
    Upkeep(Cost),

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
            Self::Reduce(_, Some(against)) if !against.colours.is_empty() => Some(Game::D8),
            Self::AttackDice(_) | Self::DefenceDice(..) | Self::NoExtraDice | Self::Cover => {
                Some(Game::D8)
            }
            Self::Skill(_) | Self::Strength(_) | Self::Armour(_) | Self::ArmourAgainst(..) => {
                Some(Game::Dragoes)
            }
            Self::Reduce(..)
            | Self::Helpless
            | Self::Upkeep(_)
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
            | Self::Armour(by)
            | Self::ArmourAgainst(by, _) => *by < 0,
            Self::Reduce(..) | Self::Upkeep(_) | Self::Immune(_) | Self::Cover => false,
            Self::EachTurn(effect) => effect.verb.harms(),
            Self::Helpless
            | Self::LosesTurn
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
