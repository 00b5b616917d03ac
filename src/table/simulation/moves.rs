//! One attack or one action, carried out with nobody to press its buttons.

use super::cast::{Cast, Deed};
use crate::{
    resolver::{Bearer, Contest, Effect, Side, Technique},
    table::{
        Applier, Combat, Fighter, FighterId, Flow, FollowUp, NewAttack, Payment, Purchase, Refusal,
        Resolution,
    },
};

#[derive(Clone)]
pub(super) struct Move {
    pub by: FighterId,
    /// Its place among the deeds of its fighter's kind.
    pub deed: usize,
    pub targets: Vec<FighterId>,
    /// The techniques that are added to it, if it is an attack on a single target.
    pub aids: Vec<Aid>,
}

/// A technique that the defender, or an ally of either side, uses if it turns out to be of use.
#[derive(Clone, Copy)]
pub(super) struct Aid {
    pub helper: FighterId,
    /// Its place in the helper's kit.
    pub technique: usize,
    pub side: Side,
}

pub(super) fn quote(combat: &Combat, fighter: &Fighter, purchase: Purchase<'_>) -> Option<Payment> {
    if purchase.price.is_free() && purchase.techniques.is_empty() {
        return Some(Payment::default());
    }
    fighter
        .resources
        .quote(purchase, Some(combat.moment()))
        .ok()
}

impl Deed {
    pub fn quote(&self, combat: &Combat, by: &Fighter, targets: usize) -> Option<Payment> {
        match self {
            Self::Attack(new) => quote(combat, by, new.aimed_at(targets).purchase()),
            Self::Action(_) if targets == 1 => quote(combat, by, self.purchase()),
            Self::Action(technique) => {
                let mut price = technique.price.clone();
                price.aim_at(targets);
                quote(
                    combat,
                    by,
                    Purchase {
                        price: &price,
                        ..self.purchase()
                    },
                )
            }
        }
    }
}

impl Cast {
    pub fn deed_of(&self, combat: &Combat, chosen: &Move) -> Result<&Deed, Refusal> {
        Ok(&self.kinds[self.kind_of(combat.get(chosen.by)?)].deeds[chosen.deed])
    }

    /// A move that can no longer be paid for does nothing.
    pub fn carry_out(
        &self,
        combat: &mut Combat,
        chosen: &Move,
        flow: &mut Flow<'_>,
    ) -> Result<Vec<FollowUp>, Refusal> {
        let by = combat.get(chosen.by)?;
        let deed = self.deed_of(combat, chosen)?;
        let Some(payment) = deed.quote(combat, by, chosen.targets.len()) else {
            return Ok(Vec::new());
        };
        combat.fighter_mut(chosen.by)?.resources.pay(&payment);
        match deed {
            Deed::Attack(new) => attack(combat, new, chosen, flow),
            Deed::Action(technique) => {
                act(
                    Applier::new(combat, flow, Some(chosen.by)),
                    technique.effects().unwrap_or_default(),
                    &chosen.targets,
                );
                combat.react(flow);
                Ok(Vec::new())
            }
        }
    }

    pub fn answer_summons(&self, combat: &mut Combat, flow: &mut Flow<'_>) -> Result<(), Refusal> {
        for summons in flow.summons.drain(..) {
            let kind = combat
                .fighter(summons.owner)
                .map(|owner| &self.kinds[self.kind_of(owner)]);
            if let Some(called) =
                kind.and_then(|kind| kind.summons.iter().find(|one| one.text == summons.text))
            {
                combat.seat_creatures(summons.owner, &called.fighters)?;
            }
        }
        Ok(())
    }
}

/// Effects that a table would refuse come to nothing here.
pub(super) fn act(mut applier: Applier<'_, '_>, effects: &[Effect], targets: &[FighterId]) {
    _ = applier.apply_all(effects, targets);
    applier.finish_action();
}

pub(super) fn attack(
    combat: &mut Combat,
    new: &NewAttack,
    chosen: &Move,
    flow: &mut Flow<'_>,
) -> Result<Vec<FollowUp>, Refusal> {
    let rules = flow.rules;
    let guard = chosen.aids.iter().find(|aid| {
        aid.technique(combat)
            .and_then(|one| one.boost(Side::Defence))
            .is_some_and(|boost| boost.intercepts)
    });
    let ids = guard.map_or(&chosen.targets[..], |aid| std::slice::from_ref(&aid.helper));
    let targets: Vec<&Fighter> = ids.iter().filter_map(|&id| combat.fighter(id)).collect();
    let bearers: Vec<&dyn Bearer> = targets.iter().map(|&one| one as &dyn Bearer).collect();
    let attacker = combat.get(chosen.by)?;
    let using = attacker
        .combatant(rules)
        .using(&new.techniques)
        .attacking(&bearers);

    let mut contests: Vec<Contest> = Vec::new();
    let mut used = Vec::new();
    let mut thrown = None;
    for &target in &targets {
        let defender = target.combatant(rules);
        let mut contest = match contests.first() {
            Some(lead) => lead.also_against(defender, flow.dice)?,
            None => new.attack.roll(
                true,
                Some(using),
                Some(defender),
                rules.house_rules(),
                flow.dice,
            )?,
        };
        contest.face(defender);
        contest.throw(&mut thrown, flow.dice);
        let mut unused = chosen.aids.clone();
        // Some techniques come before the dice, and others only after them.
        for _ in 0..2 {
            for aid in std::mem::take(&mut unused) {
                let helped = if aid.side == Side::Attack {
                    attacker
                } else {
                    target
                };
                if aid.offer(combat, helped, &mut contest, flow)? {
                    used.push(aid);
                } else {
                    unused.push(aid);
                }
            }
            contest.play_out(Some(defender), rules.house_rules(), flow.dice)?;
            if unused.is_empty() {
                break;
            }
        }
        contests.push(contest);
    }

    let mut resolution = Resolution::new(Some(chosen.by), ids.len(), flow);
    for aid in used {
        let (Some(helper), Some(technique)) = (combat.fighter(aid.helper), aid.technique(combat))
        else {
            continue;
        };
        resolution
            .lenders
            .push((technique.name.clone(), aid.helper));
        let payment = quote(combat, helper, Purchase::of_technique(technique)).unwrap_or_default();
        combat.fighter_mut(aid.helper)?.resources.pay(&payment);
    }
    for (&id, contest) in ids.iter().zip(&contests) {
        resolution.land_on(combat, id, contest)?;
    }
    let follow_ups = resolution.finish(combat, contests.first().ok_or(Refusal::FighterLeft)?)?;
    combat.react(flow);
    Ok(follow_ups)
}

impl Aid {
    pub fn technique(self, combat: &Combat) -> Option<&Technique> {
        combat
            .fighter(self.helper)?
            .kit()
            .techniques
            .get(self.technique)
    }

    /// Says whether it was of use now.
    fn offer(
        self,
        combat: &Combat,
        helped: &Fighter,
        contest: &mut Contest,
        flow: &mut Flow<'_>,
    ) -> Result<bool, Refusal> {
        let (helper, technique) = combat
            .fighter(self.helper)
            .zip(self.technique(combat))
            .ok_or(Refusal::FighterLeft)?;
        let (user, rules) = (helped.combatant(flow.rules), flow.rules.house_rules());
        if self.side == Side::Attack && !contest.is_unanswered() {
            return Ok(false);
        }
        let is_help = technique.is_help_for(self.side);
        let lent = technique.lent(|guard| guard.holds(Some(helper), &[]));
        // A defence in d8 answers the attack's final dice.
        if self.side == Side::Defence {
            contest.finish_attack(flow.dice);
        }
        contest.hold(self.side);
        let is_of_use = contest.could_use(self.side, &lent, is_help, user, rules);
        if is_of_use && is_help {
            contest.lend(self.side, &lent, user, flow.dice)?;
        } else if is_of_use {
            contest.use_technique(self.side, technique, user, rules, flow.dice)?;
        }
        contest.release(self.side);
        Ok(is_of_use)
    }
}
