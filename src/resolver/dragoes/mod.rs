//! Dragões RPG: a d6 under Habilidade to hit, then Pontos de Defesa and armour against Força.

mod blow;
mod rolling;
mod stats;

pub use blow::{Blow, Bracing, Clause, Impact, Response, Strike, Test};
#[cfg(feature = "internals")]
pub use blow::{Protection, odds};
pub use rolling::{Guarding, Illegal, test_skill};
pub use stats::{Number, RESERVES, Stats};
