//! One fight, from its first turn to its last.

use super::{
    Tactic,
    cast::{Cast, Deed},
    judge::Judge,
    moves,
    moves::Move,
};
use crate::{
    name::Name,
    resolver::{Dice, Effect, Modifier, Whom},
    table::{
        Applier, Combat, Fighter, FighterId, Flow, FollowUp, Pending, Purchase, Refusal, Task, Turn,
    },
};

/// How many offers and reactions one turn may lead to. People would stop somewhere too.
const MOST_SEQUELS: usize = 8;

pub(super) struct Fight<'a, 'c> {
    pub cast: &'c Cast,
    pub side: &'a Name,
    /// That side's, and the others'.
    pub tactics: [Tactic; 2],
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
                    let id = pick(&combat.candidates(), flow.dice)
                        .ok_or(Refusal::FighterLeft)?
                        .id;
                    combat.activate(id, flow);
                }
                Turn::Stalled(_) | Turn::Lobby => return Ok(round),
            }
        }
    }

    fn is_sensible(&self, combat: &Combat, id: FighterId) -> bool {
        let tactic = |fighter: &Fighter| self.tactics[usize::from(fighter.side() != self.side)];
        self.judge.is_some() && combat.fighter(id).map(tactic) == Some(Tactic::Sensible)
    }

    fn take_turn(
        &mut self,
        combat: &mut Combat,
        id: FighterId,
        flow: &mut Flow<'_>,
    ) -> Result<(), Refusal> {
        let fighter = combat.get(id)?;
        if !fighter.stands() || fighter.combatant(flow.rules).has(&Modifier::LosesTurn) {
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
        let is_defence_sensible = self.is_sensible(combat, chosen.targets[0]);
        if let Some(judge) = &mut self.judge {
            judge.add_aids(combat, &mut chosen, [is_sensible, is_defence_sensible])?;
        }
        let offers = self.cast.carry_out(combat, &chosen, flow)?;
        self.follow_up(combat, offers, Some(&chosen), flow)
    }

    fn at_random(&self, combat: &Combat, attacker: &Fighter, dice: &mut dyn Dice) -> Option<Move> {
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
    fn follow_up(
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
            if let Some(offer) = offers.pop() {
                if self.is_sensible(combat, offer.fighter) {
                    let mut next = self.take_offer(combat, &offer, cause, flow)?;
                    next.retain(|one| one.ability.is_some());
                    offers.extend(next);
                }
            } else if let Some(pending) = combat.pending.pop() {
                if self.is_sensible(combat, pending.owner) {
                    self.take_choice(combat, pending, flow)?;
                }
            } else {
                break;
            }
        }
        Ok(())
    }

    fn take_offer(
        &self,
        combat: &mut Combat,
        offer: &FollowUp,
        cause: Option<&Move>,
        flow: &mut Flow<'_>,
    ) -> Result<Vec<FollowUp>, Refusal> {
        let Some(owner) = combat.fighter(offer.fighter).filter(|one| one.stands()) else {
            return Ok(Vec::new());
        };
        let kind = &self.cast.kinds[self.cast.kind_of(owner)];
        let deed = match &offer.ability {
            Some(name) => kind.deed_named(name),
            None => cause
                .filter(|cause| cause.by == owner.id)
                .map(|cause| cause.deed),
        };
        let spared = cause
            .filter(|_| offer.elsewhere.is_some())
            .map_or(&[][..], |cause| &cause.targets);
        let enemy = offer
            .on
            .filter(|&id| combat.fighter(id).is_some_and(Fighter::stands))
            .or_else(|| weakest(combat, owner.id, spared));
        let (Some(deed), Some(enemy)) = (deed, enemy) else {
            return Ok(Vec::new());
        };
        let target = match &kind.deeds[deed] {
            Deed::Action(technique) if !harm(technique.effects().unwrap_or_default()) => owner.id,
            Deed::Action(_) | Deed::Attack(_) => enemy,
        };
        let chosen = Move {
            by: owner.id,
            deed,
            targets: vec![target],
            aids: Vec::new(),
        };
        match &kind.deeds[deed] {
            Deed::Attack(new) if offer.ability.is_none() => {
                moves::attack(combat, &new.clone().into_encore(), &chosen, flow)
            }
            Deed::Attack(_) | Deed::Action(_) => self.cast.carry_out(combat, &chosen, flow),
        }
    }

    fn take_choice(
        &self,
        combat: &mut Combat,
        pending: Pending,
        flow: &mut Flow<'_>,
    ) -> Result<(), Refusal> {
        let id = pending.owner;
        match pending.task {
            Task::Secret { .. } | Task::Option { .. } => {}
            Task::Cleanse { bearer, count } => {
                let marks = &mut combat.fighter_mut(bearer)?.marks;
                marks.drain(..marks.len().min(count.into()));
            }
            Task::Aim { effect, spared } => {
                let targets = match effect.whom {
                    Whom::Others => combat
                        .others_for(id, &spared)
                        .iter()
                        .map(|one| one.id)
                        .collect(),
                    _ => Vec::from_iter(weakest(combat, id, &spared)),
                };
                moves::act(
                    Applier::new(combat, flow, Some(id)),
                    &[Effect {
                        whom: Whom::Target,
                        ..effect
                    }],
                    &targets,
                );
            }
            Task::Ability {
                name,
                attacker,
                damage,
            } => {
                let owner = combat.get(id)?;
                let kit = self.cast.kinds[self.cast.kind_of(owner)].model.kit();
                let reaction = kit
                    .technique(&name)
                    .filter(|one| !one.reaction().is_empty());
                let paid = reaction.and_then(|open| {
                    // Of one that costs X, the most that can be paid.
                    let amounts = open
                        .price
                        .amounts()
                        .rev()
                        .filter_map(|x| kit.technique_paying(&open, x));
                    amounts.chain([open.clone().into_owned()]).find_map(|one| {
                        let payment = moves::quote(combat, owner, Purchase::of_technique(&one))?;
                        Some((one, payment))
                    })
                });
                let Some((technique, payment)) = paid else {
                    let offer = FollowUp {
                        fighter: id,
                        ability: Some(name),
                        on: attacker,

                        elsewhere: None,
                    };
                    return self.take_offer(combat, &offer, None, flow).map(drop);
                };
                let effects = technique.reaction();
                let target = if harm(effects) {
                    attacker.or_else(|| weakest(combat, id, &[]))
                } else {
                    Some(id)
                };
                combat.fighter_mut(id)?.resources.pay(&payment);
                let mut applier =
                    Applier::new(combat, flow, Some(id)).reacting_to(attacker, damage);
                applier.is_asked_for = true;
                moves::act(applier, effects, target.as_slice());
            }
        }
        combat.react(flow);
        Ok(())
    }
}

fn harm(effects: &[Effect]) -> bool {
    effects
        .iter()
        .any(|effect| effect.needs_target() && effect.verb.harms())
}

fn weakest(combat: &Combat, owner: FighterId, spared: &[FighterId]) -> Option<FighterId> {
    combat
        .others_for(owner, spared)
        .into_iter()
        .min_by_key(|one| super::trial::staying_power(one))
        .map(|one| one.id)
}

fn pick<T: Copy>(choices: &[T], dice: &mut dyn Dice) -> Option<T> {
    let count = u16::try_from(choices.len()).ok()?;
    choices.get(usize::from(dice.roll(count)) - 1).copied()
}
