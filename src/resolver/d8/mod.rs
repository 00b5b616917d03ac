//! The d8 pool game: an attack's successes against a defence's.

mod clash;
mod die;
mod matchup;
pub mod odds;
mod play;
mod pool;
mod roll;
mod stats;

pub use clash::{Clash, LoneDefence, Verdict};
pub use die::{Colour, Face, Grade};
pub use matchup::{Matchup, outlook};
pub use play::{DeclaredPool, Illegal, end_of_turn};
pub use pool::{Allowance, Clause, Pool, PoolSize, Trigger, TriggerEffect};
pub use roll::{Change, DiceMove, Modification, Roll, Unmodifiable};
pub use stats::{Number, RESERVES, Stats};
