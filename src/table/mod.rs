//! One channel's game: its combat, its exchanges, and who may do what.
//!
//! `state` is what a [`Table`] holds. In `actions`, a [`Referee`] changes it, and gives a
//! [`Report`] or a [`Refusal`].

mod actions;
mod call;
mod chances;
mod finding;
mod ids;
mod refusal;
mod state;

pub use actions::{
    Attacker, Entrance, Erased, Named, NewAttack, OwnedSheet, Referee, Report, SavedAs, UndoChange,
};
pub use call::{Call, Mention};
pub use chances::{Against, Chances};
pub use finding::{Finder, Naming};
pub use ids::{ChannelId, CombatId, ExchangeId, FighterId, GuildId, Stamp, Time, UserId};
pub use refusal::{Refusal, Stale};
pub use state::{
    AutoDefence, Combat, Event, Exchange, Fighter, Health, Mode, Order, Owner, Party, Person,
    Settings, SettingsPatch, SheetRef, Status, Table, Turn, UndoStep,
};
