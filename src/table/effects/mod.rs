//! What abilities, conditions and commands do to fighters.

mod action;
mod applier;
mod auras;
mod by_hand;
mod changes;
mod choices;
mod conditions;
mod flow;
mod pending;
mod reactions;
mod summons;

pub use action::NewAction;
pub(super) use applier::{Applier, Results};
pub use by_hand::Direction;
pub(super) use flow::Flow;
pub use pending::{Pending, PendingId, Task};
pub(super) use reactions::Due;
pub use summons::Summons;
