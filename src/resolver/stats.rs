//! The games, and a fighter's numbers in each.

use serde::{Deserialize, Serialize};

use super::{d8, dragoes};

/// The ceiling of every number that has no lower one of its own.
pub const MAX_NUMBER: u16 = 9999;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Game {
    #[default]
    D8,
    Dragoes,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stats {
    D8(d8::Stats),
    Dragoes(dragoes::Stats),
}

impl Stats {
    pub fn game(&self) -> Game {
        match self {
            Self::D8(_) => Game::D8,
            Self::Dragoes(_) => Game::Dragoes,
        }
    }

    /// How much damage defeats the fighter: its Vigor or its Pontos de Vida.
    pub fn life(&self) -> Option<u16> {
        match self {
            Self::D8(stats) => stats.vigor,
            Self::Dragoes(stats) => Some(stats.life),
        }
    }
}
