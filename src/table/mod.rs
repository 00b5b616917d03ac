//! One channel's game: its combat, its exchanges, and who may do what.
//!
//! A [`Referee`] changes a [`Table`], and gives a [`Report`] or a [`Refusal`]. Each folder is one
//! subject, with its types and its actions.

mod adventure;
mod automatic;
mod bag;
mod call;
mod combat;
mod effects;
mod erasure;
mod event;
mod exchange;
mod ids;
mod party;
mod referee;
mod refusal;
mod roster;
mod secrets;
mod settings;
mod simulation;
mod state;
mod turns;
mod undo;

pub use adventure::{Adventure, Respite};
pub use automatic::{Autoplay, Play, Step};
pub use bag::{Moment, Payment, Purchase, Resource, Unaffordable};
use bag::{Resources, check_reach};
pub use call::{Call, Mention};
pub use combat::{Combat, Person, Turn, only};
use effects::{Applier, Due, Flow, Results};
pub use effects::{Direction, NewAction, Pending, PendingId, Summons, Task};
pub use erasure::Erased;
pub use event::{ActionRecord, Event};
pub use exchange::{
    Aftermath, Against, Attacker, Chances, Contender, Exchange, Fall, FollowUp, Help, Named,
    NewAttack, NewDefence, OfferId, Pairing, SavedAs, Status, TargetList,
};
use exchange::{Resolution, check_techniques};
pub use ids::{
    ChannelId, CombatId, CombatStamp, ExchangeId, FighterId, GuildId, InteractionId, MenuId,
    StashId, Time, TurnStamp, UserId,
};
use party::Ledger;
pub use party::LedgerLine;
pub use referee::{Referee, Report};
pub use refusal::{Refusal, Stale};
use roster::Derived;
pub use roster::{
    ALLIES, CoGm, Delay, Difference, ENEMIES, Fighter, Finder, Health, Measure, Naming, OwnedSheet,
    Owner, PLAYERS, SheetRef, game_of,
};
pub use secrets::{Access, Seen, Veil, Veiled, Viewer};
pub use settings::{AutoDefence, Enemies, Mode, Order, Settings, SettingsPatch};
pub use simulation::{
    Care, Creatures, MOST_ROUNDS, Simulation, SimulationResults, Tactic, Verdict,
};
pub use state::{Table, UndoStep};
pub use undo::Undone;
