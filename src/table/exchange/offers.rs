//! The follow-ups that have been taken. They are kept with the combat, so that undo gives them back.

use serde::{Deserialize, Serialize};

use crate::table::{Combat, Exchange, ExchangeId, Fighter, FollowUp, Status, Table};

/// Past these, the oldest are forgotten, and so is any offer that is as old.
const REMEMBERED: usize = 32;

/// A result, and the place of one of its follow-ups.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct OfferId(pub ExchangeId, pub u8);

impl Combat {
    pub(in crate::table) fn spend_offer(&mut self, offer: OfferId) {
        self.spent_offers.push(offer);
        self.spent_offers.sort();
        let excess = self.spent_offers.len().saturating_sub(REMEMBERED);
        self.spent_offers.drain(..excess);
    }
}

impl Table {
    /// An attack that is still open holds the offer that it came of.
    pub fn taken_offers(&self) -> impl Iterator<Item = OfferId> {
        let spent = self.combat.iter().flat_map(|combat| &combat.spent_offers);
        let open = self.exchanges.iter().filter(|one| one.is_open());
        spent.copied().chain(open.filter_map(|one| one.follows))
    }

    /// Those of a result that may still be taken, each with its fighter.
    pub fn open_offers<'a>(
        &'a self,
        exchange: &'a Exchange,
    ) -> Vec<(OfferId, &'a FollowUp, &'a Fighter)> {
        let Ok(combat) = self.live() else {
            return Vec::new();
        };
        let spent = &combat.spent_offers;
        let is_forgotten = spent.len() == REMEMBERED && exchange.id <= spent[0].0;
        if exchange.status != Status::Resolved || exchange.combat != Some(combat.id) || is_forgotten
        {
            return Vec::new();
        }
        let mut offers = Vec::new();
        for (place, offer) in (0..=u8::MAX).zip(&exchange.follow_ups) {
            let id = OfferId(exchange.id, place);
            let is_taken = self.taken_offers().any(|taken| taken == id);
            if !is_taken && let Some(owner) = combat.fighter(offer.fighter) {
                offers.push((id, offer, owner));
            }
        }
        offers
    }
}
