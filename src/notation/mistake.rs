//! Why a text could not be read.

use crate::{
    name::BadName,
    resolver::{MAX_NUMBER, d8::PoolSize, formula},
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Mistake {
    Name(BadName),
    Over(Limit),
    /// A number that is missing, malformed or outside its range.
    Number(Quantity),
    // Declarations
    NoColour,
    NoCount,
    UnknownColour(String),
    TwoPools,
    WrongDie(String),
    UnknownClause(String),
    UnknownStrikeClause(String),
    NoEffect,
    OpenQuote,
    NoTarget,
    TargetNotAllowed,
    CoverInAttack,
    EffectInDefence,
    AttackNameIsPlay(String),
    // Participants
    Brackets,
    UnknownNumber(String),
    MixedGames,
    // Formulas
    Formula(String),
    EndlessExplosion,
}

impl From<BadName> for Mistake {
    fn from(bad: BadName) -> Self {
        Self::Name(bad)
    }
}

/// Something of which there can only be so many.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Limit {
    PlayLength,
    Clauses,
    ListLength,
    Fighters,
    OwnFighters,
    Conditions,
    Sheets,
    Attacks,
    ImportBytes,
    FormulaDice,
    Nesting,
}

impl Limit {
    pub const fn most(self) -> usize {
        match self {
            Self::PlayLength => 300,
            Self::Clauses => 10,
            Self::ListLength => 2000,
            Self::Fighters => 40,
            Self::OwnFighters => 5,
            Self::Conditions => 8,
            Self::Sheets => 200,
            Self::Attacks => 25,
            Self::ImportBytes => 2 << 20,
            Self::FormulaDice => formula::MAX_DICE as usize,
            Self::Nesting => 20,
        }
    }

    pub fn check(self, amount: usize) -> Result<(), Mistake> {
        if amount <= self.most() { Ok(()) } else { Err(Mistake::Over(self)) }
    }
}

/// A number that people give, with its range.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Quantity {
    Dice,
    Face,
    Threshold,
    Rerolls,
    ExtraWounds,
    Turns,
    Modifier,
    Copies,
    Vigor,
    Defence,
    Skill,
    Strength,
    Armour,
    Guard,
    Life,
    Amount,
    FormulaDice,
    Sides,
    Repeats,
    Constant,
}

impl Quantity {
    pub fn range(self) -> (u16, u16) {
        match self {
            Self::Dice | Self::Defence => (1, PoolSize::MAX.into()),
            Self::Face => (1, 8),
            Self::Threshold => (2, 8),
            Self::Copies => (1, Limit::Fighters.most() as u16),
            Self::FormulaDice => (1, formula::MAX_DICE as u16),
            Self::Sides => (1, 1000),
            Self::Repeats => (1, 20),
            Self::ExtraWounds | Self::Turns | Self::Vigor | Self::Life | Self::Amount => (1, MAX_NUMBER),
            Self::Rerolls
            | Self::Modifier
            | Self::Skill
            | Self::Strength
            | Self::Armour
            | Self::Guard
            | Self::Constant => (0, MAX_NUMBER),
        }
    }

    pub fn check(self, number: impl TryInto<u16>) -> Result<u16, Mistake> {
        let (least, most) = self.range();
        number.try_into().ok().filter(|number| (least..=most).contains(number)).ok_or(Mistake::Number(self))
    }

    pub fn parse(self, digits: &str) -> Result<u16, Mistake> {
        self.check(digits.parse::<u16>().map_err(|_| Mistake::Number(self))?)
    }
}
