//! Which step comes next: what an open attack waits for, then choices, and then the turn.

use crate::{
    resolver::{DiceMove, Side, Wait},
    table::{
        Combat, Creatures, Exchange, FighterId, Pairing, Step, Table,
        simulation::{MOST_SEQUELS, Seated},
    },
};

impl Table {
    /// With the fighter that takes it. `sequels` counts the choices that this turn has answered.
    pub fn automatic_step(
        &self,
        creatures: &[Creatures],
        sequels: usize,
    ) -> Option<(FighterId, Step)> {
        let (combat, rules) = (self.live().ok()?, self.rules());
        let seated_for = |id| Seated::new(combat, id, rules, creatures);
        let waiting = self.waiting();
        for exchange in &waiting {
            let mut asked = Vec::new();
            for pairing in exchange.pairings() {
                // The referee takes a person's targets in order, so the first of them goes first.
                let user = exchange.waits_for(pairing).map(|one| one.user);
                if user.is_some() && !asked.contains(&user) {
                    asked.push(user);
                    if let Some(step) = self.in_exchange(combat, exchange, pairing, creatures) {
                        return Some(step);
                    }
                }
            }
        }
        if combat.autoplay.is_paused {
            return None;
        }
        if let Some(pending) = combat
            .pending
            .iter()
            .rfind(|one| combat.is_automatic(one.owner, rules))
        {
            let play = if sequels < MOST_SEQUELS {
                seated_for(pending.owner).answer(pending)
            } else {
                None
            };
            return Some((pending.owner, Step::Answer(pending.id, play)));
        }
        if combat.is_adventure_over() {
            return Some((combat.fighters.first()?.id, Step::EndAdventure));
        }
        if !combat.has_automatic_turn(rules) || !waiting.is_empty() {
            return None;
        }
        let Some(current) = combat.current() else {
            return Some((combat.candidates().first()?.id, Step::Activate));
        };
        if combat.autoplay.has_moved || combat.has_attacked() || !current.can_take_turn(rules) {
            return Some((current.id, Step::Pass));
        }
        let play = seated_for(current.id).turn_of(current.id);
        Some((current.id, Step::Move(play)))
    }

    fn in_exchange(
        &self,
        combat: &Combat,
        exchange: &Exchange,
        pairing: &Pairing,
        creatures: &[Creatures],
    ) -> Option<(FighterId, Step)> {
        let (id, wait) = (exchange.id, exchange.wait_of(pairing)?);
        if wait == Wait::Target {
            return None;
        }
        let side = wait.side();
        let contender = exchange.contender(pairing, side)?;
        let fighter = contender.fighter?;
        let is_automatic = |id| combat.is_automatic(id, self.rules());
        if is_automatic(fighter) && pairing.contest.has_misses_to_reroll(side) {
            return Some((fighter, Step::Dice(id, side, DiceMove::RerollMisses)));
        }
        let own = self
            .techniques_on_offer(exchange, pairing, side)
            .into_iter()
            .map(|one| (fighter, one));
        let lent = self
            .help_on_offer(exchange, pairing, side)
            .into_iter()
            .map(|(helper, one)| (helper.id, one));
        let offers: Vec<_> = own
            .chain(lent)
            .filter(|&(owner, _)| is_automatic(owner))
            .collect();
        let target = pairing.target().filter(|_| side == Side::Defence);
        // As in the simulator: one technique to a side, against a single target.
        let has_used_one = exchange
            .helpers
            .iter()
            .any(|help| help.target.is_some() == target.is_some())
            || (side == Side::Defence && !contender.payment.techniques.is_empty());
        // Where a player's fighter may answer, the choice is made with what a player may know.
        let chooser = offers
            .iter()
            .map(|&(owner, _)| owner)
            .find(|&owner| combat.belongs_to_a_player(owner))
            .unwrap_or(fighter);
        if !offers.is_empty()
            && !has_used_one
            && !exchange.has_several_targets()
            && let mut seated = Seated::new(combat, chooser, self.rules(), creatures)
            && let Some((owner, technique)) = seated.aid(exchange, side)
            && offers
                .iter()
                .any(|&(other, offer)| other == owner && offer.is_same_ability(technique))
        {
            let tag = technique.name.tag();
            return Some((
                owner,
                if owner == fighter {
                    Step::Technique(id, side, tag)
                } else {
                    Step::Help(id, tag, target)
                },
            ));
        }
        let step = if wait == Wait::Defence {
            Step::Defend(id)
        } else {
            Step::Dice(id, side, DiceMove::Keep)
        };
        is_automatic(fighter).then_some((fighter, step))
    }
}
