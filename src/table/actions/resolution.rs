//! An exchange from its first roll on: rerolls, modified dice, cancelling, and applying the result
//! once.

use super::Referee;
use crate::{
    name,
    resolver::{DiceMove, Modification, Side, Wait},
    table::{
        Bout, Event, Exchange, ExchangeId, Party, Payment, Refusal, Status, UndoStep,
        actions::Resolution, only,
    },
};

impl Referee<'_> {
    pub(super) fn check_acts_for(&self, party: &Party) -> Result<(), Refusal> {
        let as_gm = party.fighter.is_some() && self.is_gm();
        if as_gm || party.user == Some(self.user()) {
            return Ok(());
        }
        Err(Refusal::NotYours(party.name.clone()))
    }

    fn is_gm(&self) -> bool {
        self.table.is_gm(self.user())
    }

    /// Of the bouts that `wait`, the first in which that side is the user's, or else the first.
    pub(super) fn own_bout(
        &self,
        exchange: &Exchange,
        side: Side,
        wait: impl Fn(&Bout) -> bool,
    ) -> Result<usize, Refusal> {
        let is_others = |bout| {
            exchange
                .party(bout, side)
                .is_none_or(|party| party.user != Some(self.user()))
        };
        let waiting = exchange
            .bouts()
            .enumerate()
            .filter(|(_, bout)| exchange.is_open() && wait(bout));
        let first = waiting.min_by_key(|&(place, bout)| (is_others(bout), place));
        Ok(first.ok_or_else(|| exchange.stale())?.0)
    }

    pub fn move_dice(
        &mut self,
        id: ExchangeId,
        side: Side,
        action: DiceMove,
    ) -> Result<(), Refusal> {
        let exchange = self.table.exchange(id)?;
        let place = self.own_bout(exchange, side, |bout| {
            bout.contest.wait() == Some(Wait::Rerolls(side))
        })?;
        self.check_acts_for(
            exchange
                .party(exchange.bout(place), side)
                .ok_or_else(|| exchange.stale())?,
        )?;

        let exchange = self.table.exchange_mut(id)?;
        if let Some(party) = exchange.party_mut(place, side) {
            party.played(&self.call.actor);
        }
        if !exchange
            .bout_mut(place)
            .contest
            .move_dice(side, action, self.dice)
        {
            return Err(exchange.stale());
        }
        exchange.share_attack();
        self.progress(id)
    }

    pub fn cancel(&mut self, id: ExchangeId) -> Result<(), Refusal> {
        let exchange = self.table.exchange(id)?;
        if !exchange.is_open() {
            return Err(exchange.stale());
        }
        if !self.is_gm() {
            self.check_acts_for(&exchange.by)?;
        }

        let exchange = self.touch(id)?;
        exchange.status = Status::Cancelled;
        if exchange.combat.is_some() {
            let events = exchange.events();
            self.report.events.extend(events);
        }
        Ok(())
    }

    /// `/modificar`, on the latest of the table's exchanges that is the user's. `last` is the
    /// newest undo step.
    pub fn modify(
        &mut self,
        change: Modification,
        target: Option<&str>,
        last: Option<UndoStep>,
    ) -> Result<ExchangeId, Refusal> {
        let is_own = |exchange: &&Exchange| {
            self.is_gm()
                || exchange
                    .parties()
                    .any(|party| party.user == Some(self.user()))
        };
        let latest = self
            .table
            .exchanges
            .iter()
            .filter(is_own)
            .max_by_key(|exchange| exchange.seq);
        let exchange = latest
            .filter(|exchange| exchange.lead.contest.has_open_dice())
            .ok_or(Refusal::NothingToModify)?;
        let id = exchange.id;
        let place = self.bout_to_modify(exchange, change.side, target)?;
        match exchange.status {
            Status::Open => {}
            Status::Cancelled | Status::Void => return Err(exchange.stale()),
            Status::Resolved if exchange.seq != self.table.seq => return Err(Refusal::Sealed),
            Status::Resolved if exchange.combat.is_none() => {}
            Status::Resolved => {
                // The result is applied afresh to the combat as it was before it.
                let mut before = last
                    .filter(|step| step.exchange == Some(id))
                    .ok_or(Refusal::Sealed)?
                    .before;
                for fighter in &mut before.fighters {
                    if let Some(now) = self.table.fighter(fighter.id) {
                        fighter.kit = now.kit.clone();
                    }
                }
                self.table.combat = Some(before);
                self.begin_next_step();
            }
        }

        let by = self.call.actor.name.clone();
        let exchange = self.table.exchange_mut(id)?;
        exchange
            .bout_mut(place)
            .contest
            .modify(change, by, self.dice)?;
        exchange.share_attack();
        self.progress(id)?;
        Ok(id)
    }

    /// Whose defence it is: the named target's, or else the user's own.
    fn bout_to_modify(
        &self,
        exchange: &Exchange,
        side: Side,
        target: Option<&str>,
    ) -> Result<usize, Refusal> {
        if side == Side::Attack || (target.is_none() && !exchange.has_several_targets()) {
            return Ok(0);
        }
        let targets: Vec<&Party> = exchange.targets().collect();
        let chosen = match target {
            Some(typed) => {
                let by_fighter = self
                    .table
                    .live()
                    .and_then(|combat| combat.finder(self.call).one(typed))
                    .ok();
                let typed = by_fighter.map_or(typed, |fighter| fighter.name.as_str());
                *name::pick(typed, &targets, |party| &party.name).map_err(Refusal::NoFighter)?
            }
            None => only(
                targets
                    .iter()
                    .copied()
                    .filter(|party| party.user == Some(self.user())),
            )
            .ok_or_else(|| {
                Refusal::WhoseDefence(targets.iter().map(|party| party.name.clone()).collect())
            })?,
        };
        Ok(targets
            .iter()
            .position(|&party| party == chosen)
            .unwrap_or(0))
    }

    /// Notes that the user changes an exchange now.
    fn touch(&mut self, id: ExchangeId) -> Result<&mut Exchange, Refusal> {
        self.happened = true;
        let user = self.user();
        let seq = self.table.seq + 1;
        let exchange = self.table.exchange_mut(id)?;
        exchange.seq = seq;
        exchange.changed_at = self.call.now;
        if !exchange.actors.contains(&user) {
            exchange.actors.push(user);
        }
        Ok(exchange)
    }

    /// Takes an exchange as far as it goes by itself.
    pub(super) fn progress(&mut self, id: ExchangeId) -> Result<(), Refusal> {
        self.touch(id)?;
        self.release(id, 0, Side::Attack)?;
        for place in 0..self.table.exchange(id)?.bouts().count() {
            let bout = self.table.exchange_mut(id)?.bout_mut(place);
            if bout.automatic {
                bout.contest.reroll_by_itself(self.dice);
            }
            self.release(id, place, Side::Defence)?;
        }
        if self
            .table
            .exchange(id)?
            .bouts()
            .all(|bout| bout.contest.wait().is_none())
        {
            self.resolve(id)?;
        }
        Ok(())
    }

    /// A roll whose step has come keeps by itself again, once no technique is on offer.
    fn release(&mut self, id: ExchangeId, place: usize, side: Side) -> Result<(), Refusal> {
        let exchange = self.table.exchange(id)?;
        let bout = exchange.bout(place);
        if bout.contest.wait() == Some(Wait::Rerolls(side))
            && self
                .table
                .techniques_on_offer(exchange, bout, side)
                .is_empty()
        {
            let exchange = self.table.exchange_mut(id)?;
            exchange.bout_mut(place).contest.release(side);
            exchange.share_attack();
        }
        Ok(())
    }

    fn resolve(&mut self, id: ExchangeId) -> Result<(), Refusal> {
        let exchange = self.table.exchange_mut(id)?;
        let revised = exchange.status == Status::Resolved;
        exchange.status = Status::Resolved;
        let (Some(attacker), Some(_)) = (exchange.by.fighter, exchange.lead.target()) else {
            return Ok(());
        };
        let mut exchange = exchange.clone();
        for party in exchange.parties() {
            self.pay(party)?;
        }
        self.table.refresh_holds();

        let rules = self.table.rules();
        let combat = self.table.live_mut()?;
        let mut resolution = Resolution::new(attacker, rules, &mut self.report.events);
        for place in 0..exchange.bouts().count() {
            let bout = exchange.bout_mut(place);
            let target = bout
                .target()
                .and_then(|id| combat.fighter(id))
                .ok_or(Refusal::Gone)?;
            bout.contest
                .measure(target.combatant(rules), rules.house_rules());
            let target = target.id;
            resolution.log(exchange.event_of(exchange.bout(place), revised));
            let bout = exchange.bout_mut(place);
            bout.aftermath = resolution.land_on(combat, target, &bout.contest)?;
        }
        exchange.follow_ups = resolution.finish(combat, &exchange.lead.contest)?;
        if exchange.is_encore {
            exchange.follow_ups.retain(|offer| offer.ability.is_some());
        }

        // Its undo step moves to the top, as this is when it changed the combat.
        self.push_undo_step(exchange.event(revised), Some(id));
        *self.table.exchange_mut(id)? = exchange;
        Ok(())
    }

    fn pay(&mut self, party: &Party) -> Result<(), Refusal> {
        let fighter = self
            .table
            .live_mut()?
            .fighter_mut(party.fighter.ok_or(Refusal::Gone)?)?;
        fighter.purse.pay(&party.payment);
        let is_news = !party.payment.costs.is_empty() || !party.payment.techniques.is_empty();
        if is_news && !fighter.hidden {
            let Payment {
                costs, techniques, ..
            } = party.payment.clone();
            self.report.events.push(Event::Paid {
                fighter: fighter.name.clone(),
                costs,
                techniques,
            });
        }
        Ok(())
    }
}
