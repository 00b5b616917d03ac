//! The use cases. Each loads, asks the table, saves, and returns an [`Outcome`] with all that the
//! view needs.

#[path = "../play/actions.rs"]
mod actions;
#[path = "../play/aiming.rs"]
mod aiming;
#[path = "../features/attack/menu.rs"]
mod attack_menu;
#[path = "../play/attacks.rs"]
mod attacks;
#[path = "../features/combat/mod.rs"]
mod commands;
#[path = "../play/control.rs"]
mod control;
#[path = "../play/delivery.rs"]
mod delivery;
#[path = "../features/privacy/download.rs"]
mod download;
#[path = "../features/encounters/mod.rs"]
mod encounters;
#[path = "../features/privacy/erasure.rs"]
mod erasure;
#[path = "../play/failure.rs"]
mod failure;
mod focus;
#[path = "../features/combat/joining.rs"]
mod joining;
#[path = "../play/kits.rs"]
mod kits;
#[path = "../play/lists.rs"]
mod lists;
#[path = "../play/loaded.rs"]
mod loaded;
#[path = "../play/outcome.rs"]
mod outcome;
#[path = "../features/attack/mod.rs"]
mod presses;
#[path = "../features/sheets/form.rs"]
mod sheet_form;
#[path = "../features/rolls/skill.rs"]
mod skill_tests;
#[path = "../features/action/mod.rs"]
mod use_menu;

#[path = "../features/reports/mod.rs"]
mod reports;
#[path = "../play/input.rs"]
mod request;
#[path = "../features/rolls/mod.rs"]
mod rolls;
#[path = "../play/app.rs"]
mod router;
#[path = "../play/scene.rs"]
mod scene;
#[path = "../features/sheets/saving.rs"]
mod sheets;
#[path = "../play/suggest.rs"]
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
