//! What a table holds, and the questions that can be asked of it.

mod combat;
mod event;
mod exchange;
mod fighter;
#[path = "resources.rs"]
mod purse;
mod settings;
mod sides;
mod table;

pub use combat::{Combat, Person, Turn, only};
pub use event::{ActionRecord, AmountRoll, Event};
pub use exchange::{Aftermath, Bout, Exchange, Fall, FollowUp, Party, Status};
pub use fighter::{Fighter, Health, Owner, SheetRef};
pub use purse::{Moment, Payment, Purchase, Purse, Unaffordable};
pub use settings::{AutoDefence, Mode, Order, Settings, SettingsPatch};
pub use sides::{ALLIES, ENEMIES, PLAYERS};
pub use table::{Table, UndoStep};
