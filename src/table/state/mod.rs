//! What a table holds, and the questions that can be asked of it.

mod auras;
mod changes;
mod combat;
mod derived;
mod difference;
mod event;
mod exchange;
mod fighter;
mod items;
mod ledger;
mod offers;
mod pending;
mod resources;
mod seats;
mod settings;
mod sides;
mod table;

pub use combat::{Combat, Person, Turn, only};
pub use derived::Derived;
pub use event::{ActionRecord, Event};
pub use exchange::{Aftermath, Contender, Exchange, Fall, FollowUp, Help, Pairing, Status};
pub use fighter::{Fighter, Health, Owner, SheetRef};
pub use offers::OfferId;
pub use pending::{Pending, PendingId, Task};
pub use resources::{Moment, Payment, Purchase, Resources, Unaffordable};
pub use settings::{AutoDefence, Mode, Order, Settings, SettingsPatch};
pub use sides::{ALLIES, ENEMIES, PLAYERS};
pub use table::{Table, UndoStep};

pub(super) use resources::check_reach;

pub use difference::{Difference, Measure};
pub use ledger::{Ledger, LedgerLine};
pub use seats::CoGm;
