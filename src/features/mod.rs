//! What people do, under the names that they know. Features share through `app` and `view`, and never through each other.
//!
//! A feature is a folder with `commands::all`, a `Request` with its `texts`, a `Control`, and the functions `handle` and `press`.

pub mod action;
pub mod adventure;
pub mod attack;
pub mod automatic;
mod clarify;
pub mod combat;
pub mod command;
mod dispatch;
pub mod encounters;
pub mod help;
pub mod party;
pub mod privacy;
pub mod reports;
pub mod rolls;
mod scenes;
pub mod sheets;

pub use dispatch::{PickedFrom, handle};
pub use scenes::{correction, draw};

dispatch::features! {
    Attack(attack),
    Action(action),
    Combat(combat),
    Adventure(adventure),
    Party(party),
    Sheets(sheets),
    Encounters(encounters),
    Rolls(rolls),
    Reports(reports),
    Help(help),
    Privacy(privacy),
}
