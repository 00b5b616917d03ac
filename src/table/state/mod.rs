//! What a table holds, and the questions that can be asked of it.

mod combat;
mod event;
mod exchange;
mod fighter;
mod settings;
mod table;

pub use combat::{Combat, Person, Turn, only};
pub use event::Event;
pub use exchange::{Exchange, Party, Status};
pub use fighter::{Fighter, Health, Owner, SheetRef};
pub use settings::{AutoDefence, Mode, Order, Settings, SettingsPatch};
pub use table::{Table, UndoStep};
