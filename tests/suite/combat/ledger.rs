//! Books, kept apart from the bot's, on what attacks have cost.

use std::collections::HashMap;

use curinga::internals::table::{CombatId, ExchangeId, FighterId, Owner, Status, Table};

/// Only attacks and defences spend this item, and nothing gives it back.
const ITEM: &str = "Flechas";

#[derive(Default)]
pub struct Ledger {
    owed: HashMap<ExchangeId, Vec<(CombatId, FighterId, u16)>>,
    /// What each fighter had when it was first seen, as itself or as a member of the party.
    opening: HashMap<(CombatId, FighterId, Option<FighterId>), (Owner, u32)>,
    pub refunds: usize,
}

impl Ledger {
    /// What a fighter has left must be what it had, less what stands: open and resolved attacks.
    pub fn check(&mut self, table: &Table) {
        for exchange in &table.exchanges {
            let stands = matches!(exchange.status, Status::Open | Status::Resolved);
            let mut owed = Vec::new();
            for contender in exchange
                .contenders()
                .filter(|_| stands && !exchange.is_on_party)
            {
                let costs = contender.payment.costs.iter().filter(|cost| {
                    cost.resource
                        .as_ref()
                        .is_some_and(|name| name.as_str() == ITEM)
                });
                if let (Some(combat), Some(fighter)) = (exchange.combat, contender.fighter) {
                    owed.extend(costs.map(|cost| (combat, fighter, cost.amount)));
                }
            }
            let earlier = self.owed.insert(exchange.id, owed).unwrap_or_default();
            self.refunds += usize::from(!stands && !earlier.is_empty());
        }

        let Some(combat) = &table.combat else { return };
        for fighter in &combat.fighters {
            let Some(item) = fighter
                .resources
                .all()
                .iter()
                .find(|one| one.supply.name.as_str() == ITEM)
            else {
                continue;
            };
            let own = self
                .owed
                .values()
                .flatten()
                .filter(|&&(id, payer, _)| (id, payer) == (combat.id, fighter.id));
            let total = item.available() + own.map(|&(.., amount)| u32::from(amount)).sum::<u32>();
            // The party's member may take the place of a fresh copy that has spent some.
            let opening = self
                .opening
                .entry((combat.id, fighter.id, fighter.party_id))
                .or_insert((fighter.owner, total));
            // In other hands it may stand for a member of the party, and so get that one's bag.
            if opening.0 != fighter.owner {
                *opening = (fighter.owner, total);
            }
            assert_eq!(
                total, opening.1,
                "{:?} paid too much or too little",
                fighter.name
            );
        }
    }
}
