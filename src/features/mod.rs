//! What people do, under the names that they know. Features share through `play` and `ui`, and never through each other.
//!
//! A feature is a folder with `commands::all`, a `Request` with its `texts`, a `Control`, and the functions `handle` and `press`.

pub mod action;
pub mod attack;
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
    Party(party),
    Sheets(sheets),
    Encounters(encounters),
    Rolls(rolls),
    Reports(reports),
    Help(help),
    Privacy(privacy),
}
