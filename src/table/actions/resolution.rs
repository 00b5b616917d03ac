//! An exchange from its first roll on: rerolls, modified dice, cancelling, and applying the result
//! once.

use super::Referee;
use crate::{
    resolver::{DiceMove, Modification, Side, Wait},
    table::{Exchange, ExchangeId, Party, Refusal, Status, UndoStep},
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

    pub fn move_dice(
        &mut self,
        id: ExchangeId,
        side: Side,
        action: DiceMove,
    ) -> Result<(), Refusal> {
        let exchange = self.table.exchange(id)?;
        if exchange.wait() != Some(Wait::Rerolls(side)) {
            return Err(exchange.stale());
        }
        self.check_acts_for(exchange.party(side).ok_or_else(|| exchange.stale())?)?;

        let exchange = self.table.exchange_mut(id)?;
        if let Some(party) = exchange.party_mut(side) {
            party.played(&self.call.actor);
        }
        if !exchange.contest.move_dice(side, action, self.dice) {
            return Err(exchange.stale());
        }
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
            let event = exchange.event(false);
            self.log(event);
        }
        Ok(())
    }

    /// `/modificar`, on the latest of the table's exchanges that is the user's. `last` is the
    /// newest undo step.
    pub fn modify(
        &mut self,
        change: Modification,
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
            .filter(|exchange| exchange.contest.has_open_dice())
            .ok_or(Refusal::NothingToModify)?;
        let id = exchange.id;
        match exchange.status {
            Status::Open => {}
            Status::Cancelled | Status::Void => return Err(exchange.stale()),
            Status::Resolved if exchange.seq != self.table.seq => return Err(Refusal::Sealed),
            Status::Resolved if exchange.combat.is_none() => {}
            Status::Resolved => {
                // The result is applied afresh to the combat as it was before it.
                let step = last
                    .filter(|step| step.exchange == Some(id))
                    .ok_or(Refusal::Sealed)?;
                self.table.combat = Some(step.before.clone());
                self.before = Some(step.before);
            }
        }

        let by = self.call.actor.name.clone();
        self.table
            .exchange_mut(id)?
            .contest
            .modify(change, by, self.dice)?;
        self.progress(id)?;
        Ok(id)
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
        let exchange = self.table.exchange_mut(id)?;
        if exchange.automatic {
            exchange.contest.reroll_by_itself(self.dice);
        }
        if exchange.contest.wait().is_none() {
            self.resolve(id)?;
        }
        Ok(())
    }

    fn resolve(&mut self, id: ExchangeId) -> Result<(), Refusal> {
        let exchange = self.table.exchange_mut(id)?;
        let revised = exchange.status == Status::Resolved;
        exchange.status = Status::Resolved;
        let (Some(attacker), Some(target)) = (exchange.by.fighter, exchange.target()) else {
            return Ok(());
        };
        let event = exchange.event(revised);
        let effects = exchange.contest.effects();

        let combat = self.table.live_mut()?;
        let applied = combat.fighter_mut(target)?.apply(effects);
        let attacker = combat.fighter_mut(attacker)?;
        attacker.dealt = attacker.dealt.saturating_add(applied.damage);
        self.table.exchange_mut(id)?.unapplied = applied.unapplied;

        self.log(event.clone());
        self.report.events.extend(applied.events);
        // Its undo step moves to the top, as this is when it changed the combat.
        self.push_undo_step(event, Some(id));
        Ok(())
    }
}
