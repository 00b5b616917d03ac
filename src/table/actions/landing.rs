//! What a settled attack does: the wounds, the target's Poder, then each effect as written.

use smallvec::SmallVec;

use crate::{
    name::Name,
    resolver::{Contest, Modifier, Side, Timing, Trigger, TriggerEffect},
    table::{Aftermath, Combat, Event, Fighter, FighterId, FollowUp, Refusal, Settings, only},
};

/// An attack's result, as it is applied to one target after another.
pub(in crate::table) struct Resolution<'a> {
    attacker: FighterId,
    rules: Settings,
    events: &'a mut Vec<Event>,
    targets: SmallVec<[FighterId; 4]>,
    /// For each of the attack's triggers, the most times that it fired on any target.
    times: Vec<u32>,
    damage: u32,
    follow_ups: Vec<FollowUp>,
}

fn times_given((trigger, times): (&Trigger, u32), was_hurt: bool) -> u32 {
    if trigger.timing == Timing::IfHurt && !was_hurt {
        0
    } else {
        times
    }
}

impl<'a> Resolution<'a> {
    pub fn new(attacker: FighterId, rules: Settings, events: &'a mut Vec<Event>) -> Self {
        Self {
            attacker,
            rules,
            events,
            targets: SmallVec::new(),
            times: Vec::new(),
            damage: 0,
            follow_ups: Vec::new(),
        }
    }

    pub fn log(&mut self, event: Event) {
        self.events.push(event);
    }

    pub fn land_on(
        &mut self,
        combat: &mut Combat,
        id: FighterId,
        contest: &Contest,
    ) -> Result<Aftermath, Refusal> {
        let rules = self.rules;
        let (Some(attacker), Some(target)) = (combat.fighter(self.attacker), combat.fighter(id))
        else {
            return Err(Refusal::Gone);
        };
        let gains_power = target.resources.power().is_some() && target.is_enemy_of(attacker);
        let target = combat.fighter_mut(id)?;
        let stood = target.stands();
        let mut applied = target.suffer(&contest.effects(), rules, self.events);

        let mut fired = contest.fired(Side::Attack);
        self.times.resize(fired.len(), 0);
        for (entry, most) in fired.iter_mut().zip(&mut self.times) {
            entry.1 = times_given(*entry, applied.life_lost > 0);
            *most = entry.1.max(*most);
        }
        fired.retain(|&(_, times)| times > 0);

        let is_denied = fired
            .iter()
            .any(|(trigger, _)| trigger.effect == TriggerEffect::NoPowerGain);
        if gains_power && !is_denied && !target.combatant(rules).has(&Modifier::NoPowerFromWounds) {
            target.gain_power(applied.life_lost, rules);
        }
        for (trigger, times) in fired {
            match &trigger.effect {
                TriggerEffect::Inflict(infliction) => {
                    target.inflict(infliction, rules, &mut applied.aftermath, self.events)
                }
                TriggerEffect::Drain(cost) => {
                    self.events.extend(
                        target.drain(cost.resource.as_ref(), times * u32::from(cost.amount)),
                    );
                }
                // These are in the wounds already, are only announced, or are the attacker's.
                _ => {}
            }
        }
        applied.aftermath.fall = target.note_fall(stood, self.events);

        let attacker = self.attacker;
        for (trigger, times) in contest.fired(Side::Defence) {
            self.benefit(
                target,
                &trigger.effect,
                times,
                applied.life_lost,
                Some(attacker),
            );
        }
        self.damage += applied.damage;
        self.targets.push(id);
        Ok(applied.aftermath)
    }

    /// Gives the attacker its own effects, once for all the targets.
    pub fn finish(
        mut self,
        combat: &mut Combat,
        contest: &Contest,
    ) -> Result<Vec<FollowUp>, Refusal> {
        let attacker = combat.fighter_mut(self.attacker)?;
        attacker.dealt = attacker.dealt.saturating_add(self.damage);
        let only_target = only(self.targets.iter().copied());
        let times = std::mem::take(&mut self.times);
        for ((trigger, _), times) in contest.fired(Side::Attack).into_iter().zip(times) {
            self.benefit(attacker, &trigger.effect, times, self.damage, only_target);
        }
        Ok(self.follow_ups)
    }

    /// The fallen get nothing.
    fn benefit(
        &mut self,
        owner: &mut Fighter,
        effect: &TriggerEffect,
        times: u32,
        damage: u32,
        other: Option<FighterId>,
    ) {
        if times == 0 || !effect.is_for_owner() || !owner.stands() {
            return;
        }
        let event = match effect {
            TriggerEffect::Gain(cost) => owner.gain(
                cost.resource.as_ref(),
                times * u32::from(cost.amount),
                self.rules,
            ),
            TriggerEffect::GainDamage(resource) => {
                owner.gain(resource.as_ref(), damage, self.rules)
            }
            TriggerEffect::Heal(amount) => owner.heal(times * u32::from(*amount)),
            TriggerEffect::Offer(name) => return self.offer(owner, Some(name), other),
            TriggerEffect::AttackAgain => return self.offer(owner, None, other),
            _ => None,
        };
        self.events.extend(event);
    }

    fn offer(&mut self, owner: &Fighter, ability: Option<&Name>, on: Option<FighterId>) {
        let new = FollowUp {
            fighter: owner.id,
            ability: ability.cloned(),
            on,
            used: false,
        };
        if !self.follow_ups.contains(&new) {
            self.follow_ups.push(new);
        }
    }
}
