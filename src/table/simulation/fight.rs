//! One fight, from its first turn to its last.

use super::{
    Tactic,
    attack::attack,
    cast::{Cast, Deed},
    judge::Judge,
    moves,
    moves::Move,
    sequels::{MOST_SEQUELS, Sequel},
};
use crate::{
    name::Name,
    resolver::Dice,
    table::{Applier, Combat, Fighter, FighterId, Flow, FollowUp, Purchase, Refusal, Task, Turn},
};

pub(super) struct Fight<'a, 'c> {
    pub cast: &'c Cast,
    pub side: &'a Name,
    /// That side's, and the others'.
    pub tactics: [Tactic; 2],
    /// Without one, moves are made at random, and no technique is added to an attack.
    pub judge: Option<&'a mut Judge<'c>>,
}

pub(super) fn is_over(combat: &Combat, side: &Name) -> bool {
    let left = || combat.fighters.iter().filter(|one| !one.is_defeated());
    left().all(|one| one.side() == side) || left().all(|one| one.side() != side)
}

impl Fight<'_, '_> {
    /// Gives how many rounds it took.
    pub fn play(
        &mut self,
        combat: &mut Combat,
        flow: &mut Flow<'_>,
        most_rounds: u32,
    ) -> Result<u32, Refusal> {
        let rounds_before = combat.round;
        combat.begin_round(flow);
        combat.hand_turn_on(0, flow);
        loop {
            let round = combat.round - rounds_before;
            if round > most_rounds {
                return Ok(most_rounds);
            }
            self.cast.check_time()?;
            flow.events.clear();
            match combat.turn {
                Turn::Held(id) => {
                    self.follow_up(combat, Vec::new(), None, flow)?;
                    self.take_turn(combat, id, flow)?;
                    if is_over(combat, self.side) {
                        return Ok(round);
                    }
                    combat.pass_turn(id, flow);
                    // Somebody may have bled to death.
                    if is_over(combat, self.side) {
                        return Ok(round);
                    }
                }
                Turn::Choosing => {
                    let first = combat.candidates().first().map(|one| one.id);
                    combat.activate(first.ok_or(Refusal::FighterLeft)?, flow);
                }
                Turn::Stalled(_) | Turn::Lobby => return Ok(round),
            }
        }
    }

    fn is_sensible(&self, combat: &Combat, id: FighterId) -> bool {
        let tactic = |fighter: &Fighter| self.tactics[usize::from(fighter.side() != self.side)];
        combat.fighter(id).map(tactic) == Some(Tactic::Sensible)
    }

    fn take_turn(
        &mut self,
        combat: &mut Combat,
        id: FighterId,
        flow: &mut Flow<'_>,
    ) -> Result<(), Refusal> {
        let fighter = combat.get(id)?;
        if !fighter.can_take_turn(flow.rules) {
            return Ok(());
        }
        let is_sensible = self.is_sensible(combat, id);
        let chosen = match &mut self.judge {
            Some(judge) if is_sensible => judge.best_move(combat, fighter)?,
            Some(_) | None => self.at_random(combat, fighter, flow.dice),
        };
        let Some(mut chosen) = chosen else {
            return Ok(());
        };
        self.add_aids(combat, &mut chosen)?;
        let offers = self.cast.carry_out(combat, &chosen, flow)?;
        self.follow_up(combat, offers, Some(&chosen), flow)
    }

    fn add_aids(&mut self, combat: &Combat, chosen: &mut Move) -> Result<(), Refusal> {
        let is_sensible = [chosen.by, chosen.targets[0]].map(|id| self.is_sensible(combat, id));
        match &mut self.judge {
            Some(judge) => judge.add_aids(combat, chosen, is_sensible),
            None => Ok(()),
        }
    }

    pub fn at_random(
        &self,
        combat: &Combat,
        attacker: &Fighter,
        dice: &mut dyn Dice,
    ) -> Option<Move> {
        let enemies: Vec<&Fighter> = combat.enemies_of(attacker).collect();
        let target = pick(&enemies, dice)?;
        let kind = self.cast.kind_of(attacker);
        let mut best_first = self
            .cast
            .ranking(kind, self.cast.kind_of(target))
            .iter()
            .map(|&(deed, _)| deed);
        let deed = best_first.find(|&deed| {
            self.cast.kinds[kind].deeds[deed]
                .quote(combat, attacker, 1)
                .is_some()
        })?;
        Some(Move {
            by: attacker.id,
            deed,
            targets: vec![target.id],
            aids: Vec::new(),
        })
    }

    /// Sensible fighters take whatever is offered outside their turn, and aim it at the weakest.
    pub fn follow_up(
        &mut self,
        combat: &mut Combat,
        mut offers: Vec<FollowUp>,
        cause: Option<&Move>,
        flow: &mut Flow<'_>,
    ) -> Result<(), Refusal> {
        for _ in 0..MOST_SEQUELS {
            flow.summons
                .retain(|one| self.is_sensible(combat, one.owner));
            self.cast.answer_summons(combat, flow)?;
            // The referee does these two after every action.
            combat.seat_latecomers();
            combat.drop_lapsed_choices();
            if let Some(offer) = offers.pop() {
                if self.is_sensible(combat, offer.fighter) {
                    let deed = cause
                        .filter(|cause| cause.by == offer.fighter)
                        .map(|cause| cause.deed);
                    let sequel = self.cast.answer_offer(
                        combat,
                        &offer,
                        deed,
                        cause.map_or(&[], |cause| &cause.targets),
                    );
                    let mut next = self.carry_out(combat, offer.fighter, sequel, None, flow)?;
                    next.retain(|one| one.ability.is_some());
                    offers.extend(next);
                }
            } else if let Some(pending) = combat.pending.last().cloned() {
                combat.use_up(&pending, flow.stamp);
                if self.is_sensible(combat, pending.owner) {
                    let sequel = self.cast.answer_choice(combat, &pending);
                    self.carry_out(combat, pending.owner, sequel, Some(&pending.task), flow)?;
                }
            } else {
                break;
            }
        }
        Ok(())
    }

    fn carry_out(
        &mut self,
        combat: &mut Combat,
        owner: FighterId,
        sequel: Option<Sequel>,
        task: Option<&Task>,
        flow: &mut Flow<'_>,
    ) -> Result<Vec<FollowUp>, Refusal> {
        match sequel {
            None => Ok(Vec::new()),
            Some(Sequel::Move(mut chosen)) => {
                self.add_aids(combat, &mut chosen)?;
                self.cast.carry_out(combat, &chosen, flow)
            }
            Some(Sequel::Encore(mut chosen)) => match self.cast.deed_of(combat, &chosen)? {
                Deed::Attack(new) => {
                    self.add_aids(combat, &mut chosen)?;
                    attack(combat, &new.clone().into_encore(), &chosen, flow)
                }
                Deed::Action(_) => Ok(Vec::new()),
            },
            Some(Sequel::Effects(technique, effects, targets)) => {
                let payment = technique.as_ref().and_then(|one| {
                    moves::quote(combat, combat.fighter(owner)?, Purchase::of_technique(one))
                });
                let unpaid = combat.get(owner)?.resources.clone();
                combat
                    .fighter_mut(owner)?
                    .resources
                    .pay(&payment.unwrap_or_default());
                let paid = technique.map(|_| combat.clone());
                let mut applier = Applier::new(combat, flow, Some(owner));
                if let Some(&Task::Ability {
                    attacker, damage, ..
                }) = task
                {
                    applier = applier.reacting_to(attacker, damage);
                }
                applier.is_asked_for = true;
                let results = moves::act(applier, &effects, &targets);
                combat.react(flow);
                // The referee refuses a reaction that would change nothing, so it costs nothing.
                if paid.is_some_and(|paid| results.are_idle(&paid, combat)) {
                    combat.fighter_mut(owner)?.resources = unpaid;
                }
                Ok(Vec::new())
            }
        }
    }
}

fn pick<T: Copy>(choices: &[T], dice: &mut dyn Dice) -> Option<T> {
    let count = u16::try_from(choices.len()).ok()?;
    choices.get(usize::from(dice.roll(count)) - 1).copied()
}
