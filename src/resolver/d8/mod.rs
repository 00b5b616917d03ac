//! The d8 pool game: an attack's successes against a defence's.

mod clash;
mod die;
pub mod odds;
mod pool;
mod roll;

use serde::{Deserialize, Serialize};

pub use clash::{Clash, Verdict};
pub use die::{Colour, Face, Grade};
pub use pool::{Allowance, Clause, Effect, Pool, PoolSize, Side, Trigger};
pub use roll::{Change, Roll, Unmodifiable};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stats {
    pub vigor: Option<u16>,
    /// In the order of [`Colour::ALL`].
    pub defences: Option<[PoolSize; 3]>,
    /// The allowance of its defence.
    pub rerolls: u16,
}

impl Stats {
    pub fn defence(&self, colour: Colour) -> Option<PoolSize> {
        self.defences.map(|defences| defences[colour as usize])
    }
}
