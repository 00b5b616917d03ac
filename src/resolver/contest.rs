//! What every game's contest has: two sides, something that it waits for, and a result.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    Attack,
    Defence,
}

/// What an unsettled contest needs next.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wait {
    Rerolls(Side),
    Target,
    Defence,
}

impl Wait {
    /// The side whose step it is.
    pub fn side(self) -> Side {
        match self {
            Self::Rerolls(side) => side,
            Self::Target => Side::Attack,
            Self::Defence => Side::Defence,
        }
    }
}

/// How an attack stands, as anyone may be told.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Landing {
    Pending,
    Cancelled,
    Wounds {
        attack: u32,
        defence: u32,
        wounds: u32,
    },
    Missed,
    Dodged,
    /// It hit, and was not meant to hurt.
    Touched,
    /// To its type.
    Immune,
    /// With the life that it cost, unless the target is hidden.
    Hit {
        damage: u32,
        life: Option<u32>,
    },
}
