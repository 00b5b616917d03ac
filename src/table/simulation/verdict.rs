//! How hard a fight is, in a word.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Easy,
    #[default]
    Favourable,
    Even,
    Hard,
    Deadly,
}

impl Verdict {
    #[cfg(feature = "internals")]
    pub const ALL: [Self; 5] = [
        Self::Easy,
        Self::Favourable,
        Self::Even,
        Self::Hard,
        Self::Deadly,
    ];

    pub fn of(chance: f64) -> Self {
        match chance {
            0.95.. => Self::Easy,
            0.75.. => Self::Favourable,
            0.45.. => Self::Even,
            0.2.. => Self::Hard,
            _ => Self::Deadly,
        }
    }

    /// The chances that a drawn fight aims for: well inside its band, and never certain.
    pub fn aim(self) -> (f64, f64) {
        match self {
            Self::Easy => (0.968, 0.997),
            Self::Favourable => (0.80, 0.91),
            Self::Even => (0.52, 0.69),
            Self::Hard => (0.26, 0.39),
            Self::Deadly => (0.04, 0.14),
        }
    }
}
