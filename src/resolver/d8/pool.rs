//! A side's dice before they are rolled, with every rule that applies to them.

use serde::{Deserialize, Serialize};

use super::{Colour, Face, Grade};
use crate::{
    name::Name,
    resolver::{BuiltIn, Guard, Guarded, Side, Threat, Trigger, is_default},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, derive_more::Into)]
#[serde(try_from = "u8", into = "u8")]
pub struct PoolSize(u8);

impl PoolSize {
    pub const MAX: u8 = 20;

    pub fn new(dice: impl TryInto<u8>) -> Option<Self> {
        dice.try_into()
            .ok()
            .filter(|dice| (1..=Self::MAX).contains(dice))
            .map(Self)
    }

    pub fn get(self) -> u8 {
        self.0
    }
}

impl TryFrom<u8> for PoolSize {
    type Error = &'static str;

    fn try_from(dice: u8) -> Result<Self, Self::Error> {
        Self::new(dice).ok_or("not the size of a pool")
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Allowance {
    /// Any dice, once each, on trust.
    Open,
    UpTo(u16),
    /// A hidden fighter's, as others see it.
    #[serde(skip)]
    Secret,
}

impl Allowance {
    pub const NONE: Self = Self::UpTo(0);

    pub(super) fn add(&mut self, more: u16) {
        if let Self::UpTo(dice) = self {
            *dice = dice.saturating_add(more);
        }
    }

    pub fn limit(self) -> usize {
        match self {
            Self::Open | Self::Secret => usize::MAX,
            Self::UpTo(dice) => dice.into(),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Clause {
    Rerolls(u16),
    OpenRerolls,
    Threshold(Face),
    AsSuccess(Face),
    AsCritical(Face),
    Cover,
    Trigger(Trigger),
    /// More or fewer.
    Dice(i16),
    IgnoreCover,
    Reduce(u16),
    /// More rerolls, which may be of dice that were already rerolled.
    RerollsAgain(u16),
    /// The defence rerolls so many of the attack's highest successes.
    Spoil(u16),
    Type(Name),
    /// `7 vale 2`: that face is so many successes.
    Worth(Face, u16),
    /// `cada 8: +1 dado`: each such face of the first roll adds so many more dice.
    Chain(Face, u16),
    /// `anula críticos`: the other side's criticals are plain misses.
    CancelCriticals,
    /// Never in a pool: it is settled before the roll.
    If(Guard, Box<Clause>),
}

impl Guarded for Clause {
    fn guarded(&self) -> Option<(&Guard, &Self)> {
        if let Self::If(guard, clause) = self {
            Some((guard, clause))
        } else {
            None
        }
    }

    fn trigger(&self) -> Option<&Trigger> {
        if let Self::Trigger(trigger) = self {
            Some(trigger)
        } else {
            None
        }
    }
}

/// A technique or a condition that changed a pool, and the dice that it added.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    pub name: Name,
    pub dice: i16,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pool {
    pub side: Side,
    pub size: PoolSize,
    pub allowance: Allowance,
    /// Every clause but the allowance.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub clauses: Vec<Clause>,
    /// The bearer's built-in conditions that changed this pool.
    #[serde(rename = "afflictions", default, skip_serializing_if = "Vec::is_empty")]
    pub built_ins: Vec<BuiltIn>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub sources: Vec<Source>,
    /// It rolls no dice.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_helpless: bool,
    /// The other side has cancelled its criticals.
    #[serde(default, skip_serializing_if = "is_default")]
    pub has_no_criticals: bool,
}

impl Pool {
    /// `allowance` holds unless a clause gives another.
    #[cfg(feature = "internals")]
    pub fn new(side: Side, size: PoolSize, allowance: Allowance, clauses: &[Clause]) -> Self {
        super::builder::PoolBuilder::new(side, size, allowance, clauses).build()
    }

    /// This defence, as it is against that attack.
    pub(super) fn facing(mut self, attack: &Self) -> Self {
        self.has_no_criticals = attack.clauses.contains(&Clause::CancelCriticals);
        if attack.clauses.contains(&Clause::IgnoreCover) {
            self.clauses.retain(|clause| *clause != Clause::Cover);
            self.built_ins
                .retain(|&built_in| built_in != BuiltIn::Cover);
        }
        self
    }

    /// By how much it reduces the wounds.
    pub fn reduction(&self) -> u32 {
        self.total(|clause| {
            if let Clause::Reduce(wounds) = clause {
                *wounds
            } else {
                0
            }
        })
    }

    pub fn rerolls_again(&self) -> u32 {
        self.total(|clause| {
            if let Clause::RerollsAgain(dice) = clause {
                *dice
            } else {
                0
            }
        })
    }

    pub fn spoils(&self) -> u32 {
        self.total(|clause| {
            if let Clause::Spoil(dice) = clause {
                *dice
            } else {
                0
            }
        })
    }

    fn total(&self, amount: impl Fn(&Clause) -> u16) -> u32 {
        self.clauses
            .iter()
            .map(|clause| u32::from(amount(clause)))
            .sum()
    }

    pub fn dice(&self) -> u8 {
        if self.is_helpless { 0 } else { self.size.get() }
    }

    pub fn threat(&self, colour: Option<Colour>) -> Threat {
        let name = |clause: &Clause| {
            if let Clause::Type(name) = clause {
                Some(name.clone())
            } else {
                None
            }
        };
        Threat {
            colour,
            types: self.clauses.iter().filter_map(name).collect(),
        }
    }

    pub fn grade(&self, face: Face) -> Grade {
        let usual = match self.side {
            Side::Attack => 5,
            Side::Defence => 6,
        };
        let threshold = self.clauses.iter().find_map(|clause| {
            if let Clause::Threshold(from) = clause {
                Some(from.get())
            } else {
                None
            }
        });
        let is_critical =
            face == Face::CRITICAL || self.clauses.contains(&Clause::AsCritical(face));
        let is_success = face.get() >= threshold.unwrap_or(usual)
            || self.clauses.iter().any(|clause| matches!(clause, Clause::AsSuccess(its) | Clause::Worth(its, _) if *its == face));
        if is_critical && self.has_no_criticals {
            Grade::Miss
        } else if is_critical && !self.built_ins.contains(&BuiltIn::Curse) {
            Grade::Critical
        } else if is_critical || is_success {
            Grade::Success
        } else if face == Face::FAILURE {
            Grade::Failure
        } else {
            Grade::Miss
        }
    }

    /// How many successes a face is.
    pub fn worth(&self, face: Face) -> u32 {
        let worth = |clause: &Clause| match clause {
            Clause::Worth(its, successes) if *its == face => Some(u32::from(*successes)),
            _ => None,
        };
        if self.grade(face).succeeds() {
            self.clauses.iter().filter_map(worth).max().unwrap_or(1)
        } else {
            0
        }
    }

    /// How many dice a face of the first roll adds.
    pub fn adds(&self, face: Face) -> u32 {
        let is_cancelled = self.built_ins.contains(&BuiltIn::Curse)
            || (self.has_no_criticals && face == Face::CRITICAL);
        let chained = self.total(|clause| match clause {
            Clause::Chain(its, dice) if *its == face && !is_cancelled => *dice,
            _ => 0,
        });
        u32::from(self.grade(face) == Grade::Critical) + chained
    }

    pub fn triggers(&self) -> impl Iterator<Item = &Trigger> {
        self.clauses.iter().filter_map(Clause::trigger)
    }

    pub fn has_cover(&self) -> bool {
        self.clauses.contains(&Clause::Cover) || self.built_ins.contains(&BuiltIn::Cover)
    }
}
