//! All that can be done to a table. Each file adds its actions to the [`Referee`].

mod attack;
mod by_hand;
mod defence;
mod effects;
mod erasure;
mod lifecycle;
mod referee;
mod resolution;
mod roster;
mod turns;

pub use attack::{Attacker, Named, NewAttack, SavedAs};
pub use erasure::Erased;
pub use referee::{Referee, Report, UndoChange};
pub use roster::{Entrance, OwnedSheet};
