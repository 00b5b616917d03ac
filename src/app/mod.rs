//! The use cases. Each loads, asks the table, saves, and returns an [`Outcome`] with all that the
//! view needs.

mod actions;
mod aiming;
mod attack_menu;
mod attacks;
mod commands;
mod control;
mod delivery;
mod download;
mod encounters;
mod erasure;
mod failure;
mod focus;
mod joining;
mod kits;
mod lists;
mod loaded;
mod outcome;
mod presses;
mod sheet_form;
mod skill_tests;
mod use_menu;

mod reports;
mod request;
mod rolls;
mod router;
mod scene;
mod sheets;
mod suggest;

pub use aiming::TargetPicker;
pub use control::{
    Aiming, Control, DeedPart, EncounterButton, MenuChoices, MenuPart, Pick, SheetOrigin, Topic,
};
pub use delivery::{Delivery, Lifespan};
pub use failure::{Failure, Fault, Refusal};
pub use focus::{Focus, shown_exchange};
pub use outcome::{
    AttackMenu, Deleted, Form, History, Outcome, Roster, SheetNews, ShownEncounter, ShownSheet,
    UseMenu,
};
pub use request::{
    EncounterCommand, Input, PickedFrom, Press, Request, SheetCommand, TableCommand, Usage, Weight,
};
pub use router::App;
pub use scene::{Ping, Scene};
pub use suggest::Field;

pub use crate::store::{CommandScope, Entry, RollRecord, Tested};

/// Only work in the writer takes them, so nobody ever waits for this lock.
type SharedDice = std::sync::Arc<tokio::sync::Mutex<Box<dyn crate::resolver::Dice>>>;
