//! One channel: its combat, its exchanges, and who may do what. An [`Referee`] on a [`Table`] gives
//! [`Changes`] or a [`Refusal`].

mod act;
mod attack;
mod chances;
mod combat;
mod defence;
mod erasure;
mod event;
mod exchange;
mod fighter;
mod ids;
mod lifecycle;
mod marks;
mod refusal;
mod resolution;
mod roster;
mod settings;
mod turns;

pub use act::{Call, Changes, Focus, Panel, Person, Post, Referee, Table, UndoStep};
pub use attack::{Attacker, Declared, Named};
pub use chances::{Chances, Matchup};
pub use combat::{Combat, Turn};
pub use erasure::Erased;
pub use event::{Event, Landing};
pub use exchange::{Contest, Exchange, Party, Status, Wait};
pub use fighter::{Fighter, Health, Owner, Reserve, SheetRef};
pub use ids::{ChannelId, CombatId, ExchangeId, FighterId, GuildId, MessageId, Stamp, Time, UserId};
pub use refusal::{Refusal, Stale};
pub use resolution::DiceMove;
pub use roster::Shelf;
pub use settings::{AutoDefence, Conditions, Mode, Order, Rerolls, Settings, SettingsPatch};
