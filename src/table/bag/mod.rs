//! What a fighter holds and spends: Poder, other resources and items.

mod changes;
mod giving;
mod items;
mod resources;

pub use resources::{Moment, Payment, Purchase, Unaffordable};
pub(super) use resources::{Resources, check_reach};
