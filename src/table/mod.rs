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
mod secrets;
mod simulation;
mod state;

pub use actions::{
    Attacker, Direction, Erased, Named, NewAction, NewAttack, NewDefence, OwnedSheet, Referee,
    Report, SavedAs, Summons, TargetList, Undone,
};
pub use call::{Call, Mention};
pub use chances::{Against, Chances};
pub use finding::{Finder, Naming};
pub use ids::{
    ChannelId, CombatId, CombatStamp, ExchangeId, FighterId, GuildId, InteractionId, MenuId,
    StashId, Time, TurnStamp, UserId,
};
pub use refusal::{Refusal, Stale};
pub use secrets::{Seen, Veil, Viewer};
pub use simulation::{Creatures, MOST_ROUNDS, Simulation, SimulationResults, Tactic};
pub use state::{
    ALLIES, ActionRecord, Aftermath, AutoDefence, CoGm, Combat, Contender, Difference, ENEMIES,
    Event, Exchange, Fall, Fighter, FollowUp, Health, Help, LedgerLine, Measure, Mode, Moment,
    OfferId, Order, Owner, PLAYERS, Pairing, Payment, Pending, PendingId, Person, Purchase,
    Settings, SettingsPatch, SheetRef, Status, Table, Task, Turn, Unaffordable, UndoStep, only,
};
