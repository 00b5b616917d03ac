//! Identifiers and time.

use serde::{Deserialize, Serialize};

use crate::resolver::Author;

macro_rules! numbers {
    ($($(#[$doc:meta])* $name:ident),* $(,)?) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(pub i64);
    )*};
}

numbers! {
    UserId,
    ChannelId,
    GuildId,

    /// Whatever an interaction starts takes its id from it, so no id is ever reused, even by undo.
    InteractionId,
    /// What the buttons that outlast a turn carry. It changes when the combat ends or comes back.
    CombatStamp,
    /// What a turn's buttons carry. It changes with the turn, and with every undo.
    TurnStamp,
    /// What a user's own button can bring back.
    StashId,
    /// A private menu. It stashes its picks and names its attack under the same number.
    MenuId,
    CombatId,
    ExchangeId,
    /// Counts up within a combat, and undo does not wind it back.
    FighterId,
    /// Seconds since 1970.
    Time,
}

impl Time {
    pub fn days_ago(self, days: i64) -> Self {
        Self(self.0 - days * 86_400)
    }
}

macro_rules! takes_its_number {
    ($($id:ident from $source:ident),*) => {$(
        impl From<$source> for $id {
            fn from(source: $source) -> Self {
                Self(source.0)
            }
        }
    )*};
}

takes_its_number! {
    CombatId from InteractionId,
    CombatStamp from InteractionId,
    TurnStamp from InteractionId,
    ExchangeId from InteractionId,
    StashId from InteractionId,
    MenuId from InteractionId,
    ExchangeId from MenuId,
    StashId from MenuId,
    Author from UserId,
    UserId from Author
}

impl MenuId {
    pub fn is_opened_by(self, interaction: InteractionId) -> bool {
        self == interaction.into()
    }
}

impl CombatStamp {
    pub const PARTY: Self = Self(0);
}
