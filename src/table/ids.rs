//! Identifiers and time.

use serde::{Deserialize, Serialize};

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

    /// The id of an interaction. Whatever an interaction starts is named after it, so no id is ever
    /// reused.
    Stamp,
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
