//! One channel's game: its combat, its exchanges, and who may do what.
//!
//! `state` is what a [`Table`] holds. In `actions`, a [`Referee`] changes it, and gives a
//! [`Report`] or a [`Refusal`].

mod actions;
mod chances;
mod ids;
mod refusal;
mod state;

pub use actions::{
    Attacker, Call, Entrance, Erased, Named, NewAttack, OwnedSheet, Referee, Report, SavedAs,
    UndoChange,
};
pub use chances::{Against, Chances};
pub use ids::{ChannelId, CombatId, ExchangeId, FighterId, GuildId, Stamp, Time, UserId};
pub use refusal::{Refusal, Stale};
pub use state::{
    AutoDefence, Combat, Event, Exchange, Fighter, Health, Mode, Order, Owner, Party, Person,
    Settings, SettingsPatch, SheetRef, Status, Table, Turn, UndoStep,
};
