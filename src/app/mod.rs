//! The use cases. Each loads, asks the table, saves, and returns an [`Outcome`] with all that the
//! view needs.

mod attack_menu;
mod attacks;
mod commands;
mod control;
mod failure;
mod joining;
mod loaded;
mod outcome;
mod presses;
mod privacy;
mod reports;
mod request;
mod rolls;
mod router;
mod scene;
mod sheets;
mod suggest;

pub use control::{Control, MenuChoices, MenuPart, Topic};
pub use failure::{Failure, Fault, Refusal};
pub use outcome::{AttackMenu, Form, History, Outcome, Roster, SheetNews};
pub use request::{Input, Press, Request, SheetCommand, TableCommand, Usage};
pub use router::App;
pub use scene::{Focus, Scene, shown_exchange};
pub use suggest::Field;

pub use crate::store::{Entry, RollRecord};
