//! What the rules do to a fighter. They only list it; the table applies it.

use smallvec::SmallVec;

use super::{Infliction, Reserve};

/// Those of most attacks fit with no allocation, which the simulator feels.
pub type Effects = SmallVec<[Effect; 3]>;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Effect {
    Lose {
        reserve: Reserve,
        amount: u32,
        /// What is said in public where the amount would give hidden numbers away.
        announced: u32,
    },
    Gain {
        reserve: Reserve,
        amount: u32,
    },
    Mark(Infliction),
}

impl Effect {
    /// A loss whose amount is no secret.
    pub fn lose(reserve: Reserve, amount: u32) -> Self {
        Self::Lose {
            reserve,
            amount,
            announced: amount,
        }
    }
}

/// `reduz`: damage drops to no less than 1, and none stays none.
pub fn reduced(damage: u32, by: u32) -> u32 {
    damage.saturating_sub(by).max(damage.min(1))
}
