//! What features share: loading a table, asking the referee, saving, and working out whom to tell.

pub mod actions;
mod aiming;
mod ask;
pub mod attacks;
mod choices;
mod control;
mod delivery;
mod entering;
mod failure;
mod focus;
pub mod input;
pub mod kits;
mod lanes;
pub mod lists;
mod loaded;
mod outcome;
pub mod parties;
pub mod pings;
mod scene;
mod shared;
pub mod summons;

pub use aiming::TargetPicker;
pub use ask::Ask;
pub use control::{Aiming, Pick, Shared, SheetOrigin};
pub use delivery::{Delivery, Lifespan, MenuEdit};
pub use failure::{Failure, Fault, Refusal, Usage};
pub use focus::{Focus, shown_exchange};
pub use input::{Input, Press};
pub use loaded::LoadedTable;
pub use outcome::{Outcome, draw_slowly};
pub use pings::Ping;
pub use scene::{Ambush, Backstage, Scene};
pub use shared::App;
pub(crate) use shared::{at_table, reading, saving, writing};
