//! Why a text could not be read.

use super::Quantity;
use crate::{limits::Limit, name::BadName, resolver::Game};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Mistake {
    Name(BadName),
    Over(Limit),
    /// A number that is missing, malformed or outside its range.
    Number(Quantity),
    // Declarations
    NoColour,
    NoCount,
    /// Its first words start no declaration.
    UnknownStart(String),
    TwoPools,
    WrongDie(String),
    UnknownClause(Game, String),
    NoEffect,
    OpenQuote,
    NoTarget,
    SecondTarget,
    TargetNotAllowed,
    CoverInAttack,
    EffectInDefence,
    AttackNameIsPlay(String),
    // Participants
    Brackets,
    UnknownNumber(String),
    MixedGames,
    TwoLives,
    AfterMention(String),
    // Formulas
    Formula(String),
    EndlessExplosion,
    GluedComment(String),
    /// Dice that are joined to the formula by nothing.
    MoreDice(String),
    /// Of that many dice.
    HowManySides(u16),
    /// `>>` or `<<` after something other than a sum of dice.
    CountOfNumber,
}

impl From<BadName> for Mistake {
    fn from(bad: BadName) -> Self {
        Self::Name(bad)
    }
}

impl From<Limit> for Mistake {
    fn from(limit: Limit) -> Self {
        Self::Over(limit)
    }
}

impl From<Quantity> for Mistake {
    fn from(quantity: Quantity) -> Self {
        Self::Number(quantity)
    }
}
