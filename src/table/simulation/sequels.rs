//! What sensible play does with an offer or a choice outside its turn: it takes it, and aims at the weakest.

use super::{
    cast::{Cast, Deed},
    moves::{self, Move},
    trial::staying_power,
};
use crate::{
    resolver::{Effect, Technique, Verb, Whom},
    table::{Combat, Fighter, FighterId, FollowUp, Pending, Purchase, Task},
};

/// How many offers and reactions one turn may lead to. People would stop somewhere too.
pub const MOST_SEQUELS: usize = 8;

pub(super) enum Sequel {
    Move(Move),
    /// The same attack again, free.
    Encore(Move),
    /// With the reaction that is paid for them, if any.
    Effects(Option<Technique>, Vec<Effect>, Vec<FighterId>),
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
        .min_by_key(|one| staying_power(one))
        .map(|one| one.id)
}

impl Cast {
    /// `cause` is the deed that made the offer, and `hit` are its targets.
    pub fn answer_offer(
        &self,
        combat: &Combat,
        offer: &FollowUp,
        cause: Option<usize>,
        hit: &[FighterId],
    ) -> Option<Sequel> {
        let owner = combat.fighter(offer.fighter).filter(|one| one.stands())?;
        let kind = &self.kinds[self.kind_of(owner)];
        let deed = offer
            .ability
            .as_ref()
            .map_or(cause, |name| kind.deed_named(name))?;
        let spared = if offer.elsewhere.is_some() { hit } else { &[] };
        let enemy = offer
            .on
            .filter(|&id| combat.fighter(id).is_some_and(Fighter::stands));
        let enemy = enemy.or_else(|| weakest(combat, owner.id, spared))?;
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
        Some(if offer.ability.is_some() {
            Sequel::Move(chosen)
        } else {
            Sequel::Encore(chosen)
        })
    }

    pub fn answer_choice(&self, combat: &Combat, pending: &Pending) -> Option<Sequel> {
        let owner = combat.fighter(pending.owner)?;
        let on = |effect: Effect, targets| Some(Sequel::Effects(None, vec![effect], targets));
        match &pending.task {
            Task::Secret { .. } => None,
            Task::Cleanse { bearer, .. } => {
                let oldest = combat.fighter(*bearer)?.marks.first()?.condition.name();
                on(
                    Verb::Remove(oldest.to_string()).on(Whom::Target),
                    vec![*bearer],
                )
            }
            Task::Option {
                effect, targets, ..
            } => on(effect.clone(), targets.clone()),
            Task::Aim { effect, spared } => {
                let targets = if effect.whom == Whom::Others {
                    combat
                        .others_for(owner.id, spared)
                        .iter()
                        .map(|one| one.id)
                        .collect()
                } else {
                    vec![weakest(combat, owner.id, spared)?]
                };
                on(
                    Effect {
                        whom: Whom::Target,
                        ..effect.clone()
                    },
                    targets,
                )
            }
            Task::Offer {
                offer,
                cause,
                spared,
            } => {
                let cause = cause
                    .as_ref()
                    .and_then(|name| self.kinds[self.kind_of(owner)].deed_named(name));
                self.answer_offer(combat, offer, cause, spared)
            }
            Task::Ability { name, attacker, .. } => {
                let kit = owner.kit();
                let Some(open) = kit.technique(name).filter(|one| !one.reaction().is_empty())
                else {
                    let offer = FollowUp {
                        fighter: owner.id,
                        ability: Some(name.clone()),
                        on: *attacker,
                        elsewhere: None,
                    };
                    return self.answer_offer(combat, &offer, None, &[]);
                };
                // Of one that costs X, the most that can be paid.
                let amounts = open
                    .price
                    .amounts()
                    .rev()
                    .filter_map(|x| kit.technique_paying(&open, x));
                let can_pay = |one: &Technique| {
                    moves::quote(combat, owner, Purchase::of_technique(one)).is_some()
                };
                let technique = amounts.chain([open.clone().into_owned()]).find(can_pay)?;
                let effects = technique.reaction().to_vec();
                let target = if harm(&effects) {
                    attacker.or_else(|| weakest(combat, owner.id, &[]))?
                } else {
                    owner.id
                };
                Some(Sequel::Effects(Some(technique), effects, vec![target]))
            }
        }
    }
}
