//! An exchange from its first roll on: rerolls, modified dice, cancelling, and applying the result
//! once.

use crate::{
    name,
    resolver::{DiceMove, Modification, Side, Wait},
    table::{
        Autoplay, Combat, Contender, Event, Exchange, ExchangeId, FighterId, Pairing, Payment,
        Referee, Refusal, Resolution, Status, Turn, UndoStep, only,
    },
};

/// Only these many of a turn's cards show its [Próximo].
const RESULTS_OF_A_TURN: usize = 5;

impl Referee<'_> {
    pub(in crate::table) fn check_acts_for(&self, contender: &Contender) -> Result<(), Refusal> {
        let as_gm = contender.fighter.is_some() && self.is_gm();
        if as_gm || contender.user == Some(self.user()) {
            return Ok(());
        }
        Err(Refusal::NotYours(contender.name.clone()))
    }

    fn is_gm(&self) -> bool {
        self.table.is_gm(self.user())
    }

    /// Of the pairings that `wait`, the first in which that side is the user's, or else the first.
    pub(in crate::table) fn own_pairing(
        &self,
        exchange: &Exchange,
        side: Side,
        wait: impl Fn(&Pairing) -> bool,
    ) -> Result<usize, Refusal> {
        let is_others = |pairing| {
            exchange
                .contender(pairing, side)
                .is_none_or(|contender| contender.user != Some(self.user()))
        };
        let waiting = exchange
            .pairings()
            .enumerate()
            .filter(|(_, pairing)| exchange.is_open() && wait(pairing));
        let first = waiting.min_by_key(|&(place, pairing)| (is_others(pairing), place));
        Ok(first.ok_or_else(|| exchange.stale())?.0)
    }

    pub fn move_dice(
        &mut self,
        id: ExchangeId,
        side: Side,
        action: DiceMove,
    ) -> Result<(), Refusal> {
        let exchange = self.table.exchange(id)?;
        let place = self.own_pairing(exchange, side, |pairing| {
            pairing.contest.wait() == Some(Wait::Rerolls(side))
        })?;
        self.check_acts_for(
            exchange
                .contender(exchange.pairing(place), side)
                .ok_or_else(|| exchange.stale())?,
        )?;

        if action == DiceMove::Keep && self.offers_more_after_rerolls(id, place, side)? {
            return self.progress(id);
        }
        // The new dice may give a use to a technique that had none.
        if action != DiceMove::Keep {
            self.hold_for_techniques(id, place, side)?;
        }
        let exchange = self.table.exchange_mut(id)?;
        if let Some(contender) = exchange.contender_mut(place, side) {
            contender.played(&self.call.actor);
        }
        if !exchange
            .pairing_mut(place)
            .contest
            .move_dice(side, action, self.dice)
        {
            return Err(exchange.stale());
        }
        exchange.share_attack();
        self.progress(id)
    }

    /// Ends a side's rerolls in place of its whole step, if a technique was waiting for that.
    fn offers_more_after_rerolls(
        &mut self,
        id: ExchangeId,
        place: usize,
        side: Side,
    ) -> Result<bool, Refusal> {
        let exchange = self.table.exchange(id)?;
        if side == Side::Attack {
            return Ok(false);
        }
        let mut later = exchange.pairing(place).clone();
        later.contest.end_rerolls(side);
        let spoilers = |pairing: &Pairing| {
            let own = self
                .table
                .techniques_on_offer(exchange, pairing, side)
                .into_iter();
            let lent = self
                .table
                .help_on_offer(exchange, pairing, side)
                .into_iter()
                .map(|(_, technique)| technique);
            own.chain(lent)
                .filter(|one| {
                    one.boost(side)
                        .is_some_and(|boost| boost.clauses.follow_all_rerolls())
                })
                .count()
        };
        let has_more = spoilers(&later) > spoilers(exchange.pairing(place));
        if has_more {
            *self.table.exchange_mut(id)?.pairing_mut(place) = later;
        }
        Ok(has_more)
    }

    pub fn cancel(&mut self, id: ExchangeId) -> Result<(), Refusal> {
        let exchange = self.table.exchange(id)?;
        if !exchange.is_open() {
            return Err(exchange.stale());
        }
        let is_adventurer = self
            .table
            .live()
            .is_ok_and(|combat| combat.adventure.is_some() && combat.includes(self.user()));
        if !self.is_gm() && !is_adventurer {
            self.check_acts_for(&exchange.by)?;
        }
        let attacker = exchange.by.fighter.map(Turn::Held);
        if let Ok(combat) = self.table.live_mut()
            && attacker == Some(combat.turn)
            && combat.autoplay.has_moved
        {
            combat.autoplay = Autoplay {
                is_paused: true,
                ..Autoplay::default()
            };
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
                    .contenders()
                    .any(|contender| contender.user == Some(self.user()))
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
        let place = self.pairing_to_modify(exchange, change.side, target)?;
        match exchange.status {
            Status::Open => {}
            Status::Cancelled | Status::Void => return Err(exchange.stale()),
            Status::Resolved if exchange.seq != self.table.seq => return Err(Refusal::Sealed),
            Status::Resolved if exchange.combat.is_none() => {}
            Status::Resolved if exchange.is_on_party => {
                // One that changed nothing left no step.
                if let Some(step) = last.filter(|step| step.exchange == Some(id))
                    && let Some(party) = step.party
                {
                    self.table.party = Some(self.with_present_kits(party));
                    self.table.combat = Some(step.before);
                    self.party_before.clone_from(&self.table.party);
                    self.begin_next_step();
                }
            }
            Status::Resolved => {
                let step = last
                    .filter(|step| step.exchange == Some(id))
                    .ok_or(Refusal::Sealed)?;
                self.table.combat = Some(self.with_present_kits(step.before));
                self.begin_next_step();
            }
        }

        let by = self.call.actor.name.clone();
        let exchange = self.table.exchange_mut(id)?;
        exchange
            .pairing_mut(place)
            .contest
            .modify(change, by, self.dice)?;
        exchange.share_attack();
        self.progress(id)?;
        Ok(id)
    }

    fn with_present_kits(&self, mut earlier: Combat) -> Combat {
        for fighter in &mut earlier.fighters {
            if let Some(now) = self.table.fighter(fighter.id) {
                fighter.kit = now.kit.clone();
            }
        }
        earlier.refresh_auras();
        earlier
    }

    /// Whose defence it is: the named target's, or else the user's own.
    fn pairing_to_modify(
        &self,
        exchange: &Exchange,
        side: Side,
        target: Option<&str>,
    ) -> Result<usize, Refusal> {
        if side == Side::Attack || (target.is_none() && !exchange.has_several_targets()) {
            return Ok(0);
        }
        let targets: Vec<&Contender> = exchange.targets().collect();
        let chosen = match target {
            Some(typed) => {
                let by_fighter = self
                    .table
                    .in_play()
                    .and_then(|combat| combat.finder(self.call).one(typed))
                    .ok();
                let typed = by_fighter.map_or(typed, |fighter| fighter.name.as_str());
                *name::pick(typed, &targets, |contender| &contender.name)
                    .map_err(Refusal::NoFighter)?
            }
            None => only(
                targets
                    .iter()
                    .copied()
                    .filter(|contender| contender.user == Some(self.user())),
            )
            .ok_or_else(|| {
                Refusal::WhoseDefence(
                    targets
                        .iter()
                        .map(|contender| contender.name.clone())
                        .collect(),
                )
            })?,
        };
        Ok(targets
            .iter()
            .position(|&contender| contender == chosen)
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
    pub(in crate::table) fn progress(&mut self, id: ExchangeId) -> Result<(), Refusal> {
        self.touch(id)?;
        self.release(id, 0, Side::Attack)?;
        for place in 0..self.table.exchange(id)?.pairings().count() {
            if self
                .table
                .exchange(id)?
                .pairing(place)
                .contest
                .is_unanswered()
            {
                self.engage_pairing(id, place)?;
            }
        }
        for place in 0..self.table.exchange(id)?.pairings().count() {
            let pairing = self.table.exchange_mut(id)?.pairing_mut(place);
            if pairing.automatic {
                pairing.contest.reroll_by_itself(self.dice);
            }
            self.release(id, place, Side::Defence)?;
            let pairing = self.table.exchange_mut(id)?.pairing_mut(place);
            if let Some(defender) = &pairing.against {
                pairing.contest.spoil(&defender.name, self.dice);
            }
        }
        if self
            .table
            .exchange(id)?
            .pairings()
            .all(|pairing| pairing.contest.wait().is_none())
        {
            self.resolve(id)?;
        }
        Ok(())
    }

    /// A roll whose step has come keeps by itself again, once no technique is on offer.
    fn release(&mut self, id: ExchangeId, place: usize, side: Side) -> Result<(), Refusal> {
        let exchange = self.table.exchange(id)?;
        let pairing = exchange.pairing(place);
        if pairing.contest.wait() == Some(Wait::Rerolls(side))
            && !self.table.has_offers(exchange, pairing, side)
        {
            let exchange = self.table.exchange_mut(id)?;
            exchange.pairing_mut(place).contest.release(side);
            exchange.share_attack();
        }
        Ok(())
    }

    fn resolve(&mut self, id: ExchangeId) -> Result<(), Refusal> {
        let exchange = self.table.exchange_mut(id)?;
        let revised = exchange.status == Status::Resolved;
        exchange.status = Status::Resolved;
        let attacker = exchange.by.fighter;
        if exchange.lead.target().is_none() {
            return Ok(());
        }
        let mut exchange = exchange.clone();
        for contender in exchange.contenders() {
            self.pay(contender)?;
        }
        self.table.refresh_holds();

        let rules = self.table.rules();
        self.advance(|combat, flow| -> Result<(), Refusal> {
            flow.exchange = Some(id);
            let first_event = flow.events.len();
            let mut resolution = Resolution::new(attacker, exchange.pairings().count(), flow);
            for helper in exchange.helpers.iter().map(|help| &help.by) {
                resolution.lenders.extend(
                    helper
                        .payment
                        .techniques
                        .first()
                        .cloned()
                        .zip(helper.fighter),
                );
            }
            for place in 0..exchange.pairings().count() {
                let pairing = exchange.pairing_mut(place);
                let target = pairing
                    .target()
                    .and_then(|id| combat.fighter(id))
                    .ok_or(Refusal::FighterLeft)?;
                pairing
                    .contest
                    .measure(target.combatant(rules), rules.house_rules());
                let target = target.id;
                resolution
                    .flow
                    .events
                    .push(exchange.event_of(exchange.pairing(place), revised));
                let pairing = exchange.pairing_mut(place);
                pairing.aftermath = resolution.land_on(combat, target, &pairing.contest)?;
            }
            exchange.follow_ups = resolution.finish(combat, &exchange.lead.contest)?;
            let first_reaction = flow.events.len();
            combat.react(flow);
            let (own, reactions) =
                flow.events[first_event..].split_at(first_reaction - first_event);
            exchange.news = own
                .iter()
                .filter(|event| is_untold(event))
                .chain(reactions)
                .cloned()
                .collect();
            exchange.news.retain_mut(|event| combat.make_public(event));
            if let Some(offer) = exchange.follows {
                combat.spend_offer(offer);
            }
            if attacker.is_some_and(|id| combat.turn == Turn::Held(id)) {
                combat.turn_attacks.push(id);
                let excess = combat.turn_attacks.len().saturating_sub(RESULTS_OF_A_TURN);
                combat.turn_attacks.drain(..excess);
            }
            Ok(())
        })??;
        exchange.affected = self.affected_by(&exchange);
        if exchange.is_encore {
            exchange.follow_ups.retain(|offer| offer.ability.is_some());
        }

        self.leave_automatic_offers(&mut exchange)?;
        // Its undo step moves to the top, as this is when it changed the combat.
        self.push_undo_step(exchange.event(revised), Some(id));
        *self.table.exchange_mut(id)? = exchange;
        Ok(())
    }

    /// An attacker who has only spent or gained is told of apart.
    fn affected_by(&self, exchange: &Exchange) -> Vec<FighterId> {
        let before = if exchange.is_on_party {
            &self.party_before
        } else {
            &self.before
        };
        let (Some(before), Ok(combat)) = (before, self.table.in_play()) else {
            return Vec::new();
        };
        let fares_otherwise = |id| {
            combat
                .fighter(id)
                .zip(before.fighter(id))
                .is_some_and(|(now, then)| now.fares_otherwise(then))
        };
        let mut affected = combat.changed_since(before);
        affected.retain(|&id| {
            let is_target = exchange.targets().any(|target| target.fighter == Some(id));
            !is_target && (exchange.by.fighter != Some(id) || fares_otherwise(id))
        });
        affected
    }

    fn pay(&mut self, contender: &Contender) -> Result<(), Refusal> {
        let Some(id) = contender.fighter else {
            return Ok(());
        };
        let fighter = self.table.in_play_mut()?.fighter_mut(id)?;
        fighter.resources.pay(&contender.payment);
        let is_news =
            !contender.payment.costs.is_empty() || !contender.payment.techniques.is_empty();
        if is_news {
            let Payment {
                costs, techniques, ..
            } = contender.payment.clone();
            self.report.events.push(Event::Paid {
                fighter: fighter.name.clone(),
                costs,
                techniques,
            });
        }
        Ok(())
    }
}

/// Whether a card's phases and its fighters' lines leave it out.
fn is_untold(event: &Event) -> bool {
    matches!(
        event,
        Event::Tested { .. } | Event::Rolled(_) | Event::ShieldHeld { .. } | Event::NotSummoned(_)
    )
}
