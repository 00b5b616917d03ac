//! What the party gained and spent, from the start of one fight to the start of the next.

use serde::{Deserialize, Serialize};

use crate::{
    name::Name,
    resolver::Supply,
    table::{ActionRecord, Event},
};

/// Later lines are not kept, so that a combat's document stays small.
const MOST_LINES: usize = 100;

/// It is part of the combat, so that undo takes back what it noted.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Ledger(pub Vec<LedgerLine>);

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct LedgerLine {
    pub fighter: Name,
    pub resource: Name,
    pub gained: u32,
    pub spent: u32,
}

impl Ledger {
    pub(in crate::table) fn note(&mut self, event: &Event, is_hero: impl Fn(&Name) -> bool) {
        match event {
            Event::Paid { fighter, costs, .. }
            | Event::Used(ActionRecord {
                user: fighter,
                costs,
                ..
            }) if is_hero(fighter) => {
                for cost in costs {
                    if let Some(resource) = &cost.resource {
                        self.add(fighter, resource, -i32::from(cost.amount));
                    }
                }
            }
            Event::ResourceChanged {
                fighter,
                resource,
                change,
            } if is_hero(fighter) => self.add(fighter, resource, *change),
            _ => {}
        }
    }

    /// Poder comes and goes within a fight, so nobody needs to remember it.
    fn add(&mut self, fighter: &Name, resource: &Name, change: i32) {
        if change == 0 || Supply::names_power(resource) {
            return;
        }
        let is_its = |line: &LedgerLine| {
            line.fighter == *fighter && Supply::is_same_name(&line.resource, resource)
        };
        if !self.0.iter().any(is_its) && self.0.len() < MOST_LINES {
            self.0.push(LedgerLine {
                fighter: fighter.clone(),
                resource: resource.clone(),
                gained: 0,
                spent: 0,
            });
        }
        if let Some(line) = self.0.iter_mut().find(|line| is_its(line)) {
            let total = if change > 0 {
                &mut line.gained
            } else {
                &mut line.spent
            };
            *total = total.saturating_add(change.unsigned_abs());
        }
    }
}
