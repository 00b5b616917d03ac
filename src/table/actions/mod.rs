//! All that can be done to a table. Each file adds its actions to the [`Referee`].

mod action;
mod ambush;
mod attack;
mod bag;
mod by_hand;
mod choices;
mod defence;
mod duel;
mod effects;
mod erasure;
mod flow;
mod gms;
mod help;
mod landing;
mod lifecycle;
mod marks;
mod members;
mod party;
mod reactions;
mod recruit;
mod referee;
mod resolution;
mod roster;
mod rounds;
mod stock;
mod summons;
mod techniques;
mod traps;
mod turns;
mod undo;

pub use action::NewAction;
pub use attack::{Attacker, Named, NewAttack, SavedAs, TargetList};
pub use by_hand::Direction;
pub use defence::NewDefence;
pub(super) use effects::Applier;
pub use erasure::Erased;
pub(super) use flow::Flow;
pub(super) use landing::Resolution;
pub use recruit::OwnedSheet;
pub use referee::{Referee, Report};
pub use summons::Summons;

pub use undo::Undone;
