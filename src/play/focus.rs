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
}

pub fn shown_exchange<'a>(table: &'a Table, focus: &Focus) -> Option<&'a Exchange> {
    let Focus::Card(id) = focus else { return None };
    table.exchange(*id).ok()
}
