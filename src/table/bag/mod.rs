//! What a fighter holds and spends: Poder, other resources and items.

mod changes;
mod giving;
mod items;
mod loot;
mod resources;

pub(super) use loot::shares;
pub use resources::{Moment, Payment, Purchase, Resource, Unaffordable};
pub(super) use resources::{Resources, check_reach};
