//! What the answer to an action on a table is about.

use crate::table::{Entrance, Exchange, ExchangeId, FighterId, Table};

/// What the answer to an action shows.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Focus {
    Card(ExchangeId),
    Panel,
    /// The panel, in answer to a command that holds hidden numbers.
    SecretPanel,
    Fighters(Vec<FighterId>),
    Rules,
    Summary,
}

impl From<Entrance> for Focus {
    fn from(entrance: Entrance) -> Self {
        if entrance.had_secrets {
            Self::SecretPanel
        } else {
            Self::Panel
        }
    }
}

pub fn shown_exchange<'a>(table: &'a Table, focus: &Focus) -> Option<&'a Exchange> {
    let Focus::Card(id) = focus else { return None };
    table.exchange(*id).ok()
}
