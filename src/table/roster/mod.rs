//! Who is in a combat: its fighters, their sides, and who runs it.

mod ambush;
mod derived;
mod difference;
mod duel;
mod entering;
mod fighter;
mod finding;
mod gms;
mod ready;
mod recruit;
mod seats;
mod sides;

pub(super) use derived::Derived;
pub use difference::{Difference, Measure};
pub use fighter::{Delay, Fighter, Health, Owner, SheetRef};
pub use finding::{Finder, Naming};
pub use recruit::{OwnedSheet, game_of};
pub use seats::CoGm;
pub use sides::{ALLIES, ENEMIES, PLAYERS};
