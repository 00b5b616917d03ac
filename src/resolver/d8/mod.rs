//! The d8 pool game: an attack's successes against a defence's.

mod bearer;
mod builder;
mod clash;
mod die;
mod matchup;
pub mod odds;
mod pool;
mod roll;
mod rolling;
mod stats;
mod techniques;
mod wilds;

pub use clash::{Clash, LoneDefence, Verdict};
pub use die::{Colour, Face, Grade};
pub use matchup::{Matchup, outlook};
pub use pool::{Allowance, Clause, Pool, PoolSize};
pub use roll::{Change, DiceMove, Modification, Roll, Unmodifiable};
pub use rolling::{DeclaredPool, Illegal};
pub use stats::{Number, RESERVES, Stats};
pub use techniques::comes_after_the_roll;
