//! A side's dice before they are rolled, with every rule that applies to them.

use serde::{Deserialize, Serialize};

use super::{Face, Grade};
use crate::resolver::{Affliction, Infliction, Side};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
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

impl From<PoolSize> for u8 {
    fn from(size: PoolSize) -> Self {
        size.0
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Allowance {
    /// Any dice, once each, on trust.
    Open,
    UpTo(u16),
}

impl Allowance {
    pub const NONE: Self = Self::UpTo(0);

    pub fn limit(self) -> usize {
        match self {
            Self::Open => usize::MAX,
            Self::UpTo(dice) => dice.into(),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TriggerEffect {
    Inflict(Infliction),
    ExtraWounds(u16),
    Pierce,
    Announce(String),
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Trigger {
    pub faces: Vec<Face>,
    pub effect: TriggerEffect,
}

impl Trigger {
    pub fn fires_on(&self, faces: &[Face]) -> bool {
        let count = |faces: &[Face], face| faces.iter().filter(|&other| other == face).count();
        self.faces
            .iter()
            .all(|face| count(faces, face) >= count(&self.faces, face))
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
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pool {
    pub side: Side,
    pub size: PoolSize,
    pub allowance: Allowance,
    /// Every clause but the allowance.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub clauses: Vec<Clause>,
    /// The bearer's conditions that changed this pool.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub afflictions: Vec<Affliction>,
}

impl Pool {
    /// `allowance` holds unless a clause gives another.
    pub fn new(side: Side, size: PoolSize, allowance: Allowance, clauses: &[Clause]) -> Self {
        let mut pool = Self {
            side,
            size,
            allowance,
            clauses: Vec::new(),
            afflictions: Vec::new(),
        };
        for clause in clauses {
            if matches!(clause, Clause::Threshold(_)) {
                pool.clauses
                    .retain(|earlier| !matches!(earlier, Clause::Threshold(_)));
            }
            match clause {
                Clause::Rerolls(dice) => pool.allowance = Allowance::UpTo(*dice),
                Clause::OpenRerolls => pool.allowance = Allowance::Open,
                other => pool.clauses.push(other.clone()),
            }
        }
        pool
    }

    pub fn afflicted(mut self, afflictions: &[Affliction]) -> Self {
        for &affliction in afflictions {
            match (affliction, self.side) {
                (Affliction::Shock, Side::Attack) | (Affliction::Burning, Side::Defence) => {
                    let Some(fewer) = PoolSize::new(self.size.0 - 1) else {
                        continue;
                    };
                    self.size = fewer;
                }
                (Affliction::Curse, _) | (Affliction::Cover, Side::Defence) => {}
                _ => continue,
            }
            self.afflictions.push(affliction);
        }
        self
    }

    pub fn grade(&self, face: Face) -> Grade {
        let mut threshold = match self.side {
            Side::Attack => 5,
            Side::Defence => 6,
        };
        let mut critical = face == Face::CRITICAL;
        let mut success = false;
        for clause in &self.clauses {
            match *clause {
                Clause::Threshold(from) => threshold = from.get(),
                Clause::AsSuccess(changed) => success |= changed == face,
                Clause::AsCritical(changed) => critical |= changed == face,
                _ => {}
            }
        }
        if critical && !self.afflictions.contains(&Affliction::Curse) {
            Grade::Critical
        } else if critical || success || face.get() >= threshold {
            Grade::Success
        } else if face == Face::FAILURE {
            Grade::Failure
        } else {
            Grade::Miss
        }
    }

    pub fn has_cover(&self) -> bool {
        self.clauses.contains(&Clause::Cover) || self.afflictions.contains(&Affliction::Cover)
    }

    pub fn triggers(&self) -> impl Iterator<Item = &Trigger> {
        self.clauses.iter().filter_map(|clause| match clause {
            Clause::Trigger(trigger) => Some(trigger),
            _ => None,
        })
    }
}
