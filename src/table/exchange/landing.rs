//! What a settled attack does: the wounds, the target's Poder, then each effect as written.

use crate::{
    name::Name,
    resolver::{Contest, Modifier, Occasion, Side, Timing, Trigger, Verb},
    table::{Aftermath, Applier, Combat, Event, Fighter, FighterId, Flow, FollowUp, Refusal},
};

/// An attack as it lands on each of its targets in turn.
pub(in crate::table) struct Resolution<'a, 'f> {
    /// A trap has none.
    attacker: Option<FighterId>,
    pub flow: &'a mut Flow<'f>,
    count: u32,
    /// The owner of each technique that lent a trigger.
    pub lenders: Vec<(Name, FighterId)>,
    targets: Vec<FighterId>,
    /// For each of the attack's triggers, the most times that it fired on a target, and on how many.
    fired: Vec<(u32, u32)>,
    /// As far as anyone may know.
    damage: u32,
    follow_ups: Vec<FollowUp>,
}

impl<'a, 'f> Resolution<'a, 'f> {
    pub fn new(attacker: Option<FighterId>, count: usize, flow: &'a mut Flow<'f>) -> Self {
        Self {
            attacker,
            flow,
            count: count as u32,
            lenders: Vec::new(),
            targets: Vec::new(),
            fired: Vec::new(),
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
        let attacker = self.attacker.and_then(|id| combat.fighter(id));
        let is_enemy = combat
            .fighter(id)
            .zip(attacker)
            .is_some_and(|(one, attacker)| one.is_enemy_of(attacker));
        let target = combat.fighter_mut(id)?;
        let stood = target.stands();
        let damage = contest.damage();
        let life_lost = target.suffer(damage);
        let told = target.told(life_lost, damage.announced);
        self.damage += told;
        self.targets.push(id);
        if life_lost > 0 {
            self.flow.note(target, Occasion::Hurt, self.attacker, told);
        }
        let fired = self.count_fired(contest, life_lost > 0);
        let is_denied = fired
            .iter()
            .any(|(trigger, _)| trigger.effect.verb == Verb::NoPowerGain);
        let mut fresh_power = 0;
        if is_enemy
            && !is_denied
            && life_lost > 0
            && !target.combatant(rules).has(&Modifier::NoPowerFromWounds)
        {
            fresh_power = target.gain_power(life_lost, rules);
        }
        let fallen = Vec::from_iter((stood && !target.stands()).then_some(id));
        let types = contest.threat().types;
        let mut applier = Applier {
            fresh_power,
            fallen,
            types: &types,
            targets: self.count,
            ..Applier::new(combat, self.flow, self.attacker)
        };
        for infliction in contest.inflictions() {
            applier.inflict(&[id], infliction)?;
        }
        for (trigger, times) in fired {
            if trigger.effect.is_for_each_target() || self.count == 1 {
                applier.damage = if trigger.effect.is_for_each_target() {
                    life_lost
                } else {
                    told
                };
                apply(
                    &mut applier,
                    trigger,
                    &[id],
                    times,
                    self.attacker,
                    self.attacker,
                    &self.lenders,
                )?;
            }
        }
        applier.owner = self.attacker;
        applier.note_falls();
        applier.types = &[];
        applier.damage = told;
        for (trigger, times) in contest
            .fired(Side::Defence)
            .into_iter()
            .filter(|&(_, times)| times > 0)
        {
            let about = if trigger.effect.is_for_each_target() {
                Some(id)
            } else {
                self.attacker
            };
            apply(
                &mut applier,
                trigger,
                about.as_slice(),
                times,
                Some(id),
                self.attacker,
                &self.lenders,
            )?;
        }
        applier.note_falls();
        let results = applier.results;
        self.follow_ups.extend(results.follow_ups);
        Ok(Aftermath {
            fall: combat.fighter(id).and_then(Fighter::fall),
            ..results.aftermath
        })
    }

    fn count_fired<'c>(&mut self, contest: &'c Contest, was_hurt: bool) -> Vec<(&'c Trigger, u32)> {
        let triggers = contest.fired(Side::Attack);
        self.fired.resize(triggers.len(), (0, 0));
        let mut fired = Vec::new();
        for ((trigger, times), (most, targets)) in triggers.into_iter().zip(&mut self.fired) {
            if times > 0 && (was_hurt || trigger.timing != Timing::IfHurt) {
                *most = times.max(*most);
                *targets += 1;
                fired.push((trigger, times));
            }
        }
        fired
    }

    /// Applies what happens once however many targets there were. The reactions that it sets off are left to the caller.
    pub fn finish(
        mut self,
        combat: &mut Combat,
        contest: &Contest,
    ) -> Result<Vec<FollowUp>, Refusal> {
        if let Some(id) = self.attacker {
            let attacker = combat.fighter_mut(id)?;
            attacker.dealt = attacker.dealt.saturating_add(self.damage);
        }
        if self.count == 1 {
            return Ok(self.follow_ups);
        }
        let types = contest.threat().types;
        let mut applier = Applier {
            damage: self.damage,
            types: &types,
            ..Applier::new(combat, self.flow, self.attacker)
        };
        for ((trigger, _), (times, targets)) in
            contest.fired(Side::Attack).into_iter().zip(self.fired)
        {
            if times > 0 && !trigger.effect.is_for_each_target() {
                applier.targets = targets;
                apply(
                    &mut applier,
                    trigger,
                    &self.targets,
                    times,
                    self.attacker,
                    self.attacker,
                    &self.lenders,
                )?;
            }
        }
        applier.note_falls();
        self.follow_ups.extend(applier.results.follow_ups);
        Ok(self.follow_ups)
    }
}

/// `owner` is whose roll it is of, unless an ally lent it.
fn apply(
    applier: &mut Applier<'_, '_>,
    trigger: &Trigger,
    targets: &[FighterId],
    times: u32,
    owner: Option<FighterId>,
    attacker: Option<FighterId>,
    lenders: &[(Name, FighterId)],
) -> Result<(), Refusal> {
    let lender = lenders
        .iter()
        .find(|(name, _)| trigger.lent_by.as_ref() == Some(name));
    applier.owner = lender.map(|&(_, id)| id).or(owner);
    applier.attacker = attacker;
    if applier.owner.is_none() && trigger.effect.needs_owner() {
        return Ok(());
    }
    let first_event = applier.flow.events.len();
    applier.apply(&trigger.effect, targets, times)?;
    let tests = applier.flow.events[first_event..]
        .iter()
        .take_while(|event| matches!(event, Event::Tested { .. }))
        .count();
    let at = first_event + tests;
    applier
        .flow
        .events
        .splice(at..at, applier.results.rolls.drain(..).map(Event::Rolled));
    Ok(())
}
