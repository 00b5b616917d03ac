//! What a character's card holds beyond its numbers, as data that both games use.

mod effect;
mod guard;
mod modifier;
mod price;
mod technique;
mod threat;
mod trigger;

pub use effect::{Amount, AmountRoll, Author, Effect, Verb, Whom};
pub use guard::{Bearer, Guard, Guarded, settled};
pub use modifier::Modifier;
pub use price::{Cost, Period, Price, Renewal, Supply, UseLimit, Variable};
pub use technique::{Boost, Occasion, Scope, Technique, TechniqueKind};
pub use threat::{Against, Facing, Threat};
pub use trigger::{Timing, Trigger};
