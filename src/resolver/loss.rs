//! What a blow costs its target. The rules only list it, and the table applies it.

use crate::resolver::{Losses, Reserve};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Damage {
    pub lost: Losses,
    /// The life that it is said to cost, where the real amount would give hidden numbers away.
    pub announced: u32,
}

impl Damage {
    /// A loss whose amount is no secret.
    pub fn of(reserve: Reserve, amount: u32) -> Self {
        let mut lost = Losses::default();
        *lost.of(reserve) = amount;
        Self {
            lost,
            announced: lost.life,
        }
    }
}

/// `reduz`: damage drops to no less than 1, and none stays none.
pub fn reduced(damage: u32, by: u32) -> u32 {
    damage.saturating_sub(by).max(damage.min(1))
}
