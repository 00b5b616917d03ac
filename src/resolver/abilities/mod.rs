//! What a character's card holds beyond its numbers, as data that both games use.

mod effect;
mod modifier;
mod price;
mod technique;
mod trigger;

pub use effect::{Amount, Effect, Verb, Whom};
pub use modifier::Modifier;
pub use price::{Cost, Period, Price, Renewal, Supply, UseLimit};
pub use technique::{Boost, Technique, TechniqueKind};
pub use trigger::{Timing, Trigger};
