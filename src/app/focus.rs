//! What the answer to an action on a table is about.

use crate::table::{Exchange, ExchangeId, FighterId, Table};

/// What the answer to an action shows.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Focus {
    Card(ExchangeId),
    Panel,
    Party,
    Fighters(Vec<FighterId>),
    Rules,
    Summary,
    /// Who runs the channel.
    Gms,
    /// The ambush, of which only the GM hears.
    Backstage,
}

pub fn shown_exchange<'a>(table: &'a Table, focus: &Focus) -> Option<&'a Exchange> {
    let Focus::Card(id) = focus else { return None };
    table.exchange(*id).ok()
}

impl Focus {
    /// Who is in the fight, or else in the party.
    pub fn roster(table: &Table) -> Self {
        if table.live().is_ok() {
            Self::Panel
        } else {
            Self::Party
        }
    }
}
