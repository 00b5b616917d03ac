//! What a settled attack does: the wounds, the target's Poder, then each effect as written.

use super::{Flow, effects::Applier};
use crate::{
    resolver::{Contest, Effect, Modifier, Side, Timing, Verb},
    table::{Aftermath, Combat, Fighter, FighterId, FollowUp, Refusal},
};

/// An attack's result, as it is applied to one target after another.
pub(in crate::table) struct Resolution<'a, 'f> {
    attacker: FighterId,
    pub flow: &'a mut Flow<'f>,
    targets: Vec<FighterId>,
    /// For each of the attack's triggers, the most times that it fired on any target.
    times: Vec<u32>,
    damage: u32,
    follow_ups: Vec<FollowUp>,
}

impl<'a, 'f> Resolution<'a, 'f> {
    pub fn new(attacker: FighterId, flow: &'a mut Flow<'f>) -> Self {
        Self {
            attacker,
            flow,
            targets: Vec::new(),
            times: Vec::new(),
            damage: 0,
            follow_ups: Vec::new(),
        }
    }

    pub fn land_on(
        &mut self,
        combat: &mut Combat,
        id: FighterId,
        contest: &Contest,
    ) -> Result<Aftermath, Refusal> {
        let rules = self.flow.rules;
        let stood = combat.standing_ids();
        let attacker = combat.fighter(self.attacker).ok_or(Refusal::Gone)?;
        let is_enemy = combat
            .fighter(id)
            .is_some_and(|one| one.is_enemy_of(attacker));
        let target = combat.fighter_mut(id)?;
        let damage = contest.damage();
        let life_lost = target.suffer(damage);
        self.damage += target.told(life_lost, damage.announced);
        self.targets.push(id);

        let fired = self.count_fired(contest, life_lost > 0);
        let is_denied = fired
            .iter()
            .any(|(effect, _)| effect.verb == Verb::NoPowerGain);
        if is_enemy && !is_denied && !target.combatant(rules).has(&Modifier::NoPowerFromWounds) {
            target.gain_power(life_lost, rules);
        }

        let mut applier = Applier {
            damage: life_lost,
            ..Applier::new(combat, self.flow, Some(self.attacker))
        };
        for infliction in contest.inflictions() {
            applier.inflict(&[id], infliction)?;
        }
        for (effect, times) in fired {
            if !effect.is_for_owner() {
                applier.apply(effect, &[id], times)?;
            }
        }
        applier.combat.note_falls(&stood, applier.flow.events);

        applier.owner = Some(id);
        for (trigger, times) in contest.fired(Side::Defence) {
            if times > 0 {
                applier.apply(&trigger.effect, &[self.attacker], times)?;
            }
        }
        let results = applier.results;
        self.follow_ups.extend(results.follow_ups);
        Ok(Aftermath {
            fall: combat.fighter(id).and_then(Fighter::fall),
            ..results.aftermath
        })
    }

    /// The attack's effects that fire on one target, each with how many times.
    fn count_fired<'c>(&mut self, contest: &'c Contest, was_hurt: bool) -> Vec<(&'c Effect, u32)> {
        let triggers = contest.fired(Side::Attack);
        self.times.resize(triggers.len(), 0);
        let mut fired = Vec::new();
        for ((trigger, times), most) in triggers.into_iter().zip(&mut self.times) {
            if times > 0 && (was_hurt || trigger.timing != Timing::IfHurt) {
                *most = times.max(*most);
                fired.push((&trigger.effect, times));
            }
        }
        fired
    }

    /// Gives the attacker its own effects, once for all the targets.
    pub fn finish(
        mut self,
        combat: &mut Combat,
        contest: &Contest,
    ) -> Result<Vec<FollowUp>, Refusal> {
        let attacker = combat.fighter_mut(self.attacker)?;
        attacker.dealt = attacker.dealt.saturating_add(self.damage);
        let mut applier = Applier {
            damage: self.damage,
            ..Applier::new(combat, self.flow, Some(self.attacker))
        };
        for ((trigger, _), times) in contest.fired(Side::Attack).into_iter().zip(self.times) {
            if times > 0 && trigger.effect.is_for_owner() {
                applier.apply(&trigger.effect, &self.targets, times)?;
            }
        }
        self.follow_ups.extend(applier.results.follow_ups);
        Ok(self.follow_ups)
    }
}
