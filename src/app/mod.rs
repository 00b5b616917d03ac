//! The use cases. Each loads, asks the table, saves, and returns an [`Outcome`] with all that the
//! view needs.

mod attack_menu;
mod attacks;
mod commands;
mod control;
mod delivery;
mod download;
mod erasure;
mod failure;
mod fighter_sheets;
mod focus;
mod joining;
mod loaded;
mod outcome;
mod presses;

mod reports;
mod request;
mod rolls;
mod router;
mod scene;
mod sheets;
mod suggest;

pub use control::{Control, MenuChoices, MenuPart, Topic};
pub use delivery::{Delivery, Lifespan};
pub use failure::{Failure, Fault, Refusal};
pub use focus::{Focus, shown_exchange};
pub use outcome::{AttackMenu, Form, History, Outcome, Roster, SheetNews};
pub use request::{Input, Press, Request, SheetCommand, TableCommand, Usage, Weight};
pub use router::App;
pub use scene::{Ping, Scene};
pub use suggest::Field;

pub use crate::store::{CommandScope, Entry, RollRecord};

/// Only work in the writer takes them, so nobody ever waits for this lock.
type SharedDice = std::sync::Arc<tokio::sync::Mutex<Box<dyn crate::resolver::Dice>>>;
