//! An attack and its defences, from the declaration to the result.

mod attack;
mod chances;
mod defence;
mod help;
mod landing;
mod offers;
mod resolution;
mod state;
mod techniques;
mod traps;

pub use attack::{Attacker, Named, NewAttack, SavedAs, TargetList};
pub use chances::{Against, Chances};
pub use defence::NewDefence;
pub(super) use landing::Resolution;
pub use offers::OfferId;
pub use state::{Aftermath, Contender, Exchange, Fall, FollowUp, Help, Pairing, Status};
pub(super) use techniques::check_techniques;
