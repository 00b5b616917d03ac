//! The one place where effects are applied: those of attacks, of actions, of conditions and of the GM's commands.

use std::collections::BTreeMap;

use crate::{
    name::Name,
    resolver::{
        Amount, AmountRoll, Bearer, Condition, Damage, Effect, Guard, Occasion, Reserve, Threat,
        Verb, Whom,
    },
    table::{
        Aftermath, Combat, Direction, Event, Fighter, FighterId, Flow, FollowUp, Refusal, Task,
        bag::shares,
    },
};

/// Applies the effects of one fighter, or of nobody, and gathers what a card needs to know of them.
pub(in crate::table) struct Applier<'a, 'f> {
    pub combat: &'a mut Combat,
    pub flow: &'a mut Flow<'f>,
    pub owner: Option<FighterId>,
    /// Somebody asked for these effects just now, so one that cannot be done is refused, and one that does nothing says so.
    pub is_asked_for: bool,
    /// What is lowered beside another effect pays for it.
    pub has_several_effects: bool,
    /// What `igual ao dano` stands for.
    pub damage: u32,
    /// What `no atacante` stands for.
    pub attacker: Option<FighterId>,
    /// What `por alvo` multiplies.
    pub targets: u32,
    /// The Poder that the target has just had from its wounds, which cannot be stolen.
    pub fresh_power: u16,
    /// Those of the attack whose effects these are.
    pub types: &'a [Name],
    /// Its owner gets its own effects even if it has fallen.
    pub reaches_the_fallen: bool,
    /// Who has passed or failed a test to resist, with which modifier. One serves all the effects that follow it.
    pub tests: Vec<(FighterId, i16, bool)>,
    /// Those whom its harm has brought down.
    pub fallen: Vec<FighterId>,
    pub results: Results,
}

#[derive(Default)]
pub(in crate::table) struct Results {
    pub rolls: Vec<AmountRoll>,
    pub texts: Vec<String>,
    pub follow_ups: Vec<FollowUp>,
    /// The conditions that did not take.
    pub aftermath: Aftermath,
    /// A text, a roll, a choice or a summons, which changes no fighter.
    pub has_left_something: bool,
}

impl Results {
    /// Whether the effects came to nothing.
    pub fn are_idle(&self, before: &Combat, after: &Combat) -> bool {
        !self.has_left_something && after.changed_since(before).is_empty()
    }
}

impl<'a, 'f> Applier<'a, 'f> {
    pub fn new(combat: &'a mut Combat, flow: &'a mut Flow<'f>, owner: Option<FighterId>) -> Self {
        Self {
            combat,
            flow,
            owner,
            is_asked_for: false,
            has_several_effects: false,
            damage: 0,
            attacker: None,
            targets: 1,
            fresh_power: 0,
            types: &[],
            reaches_the_fallen: false,
            tests: Vec::new(),
            fallen: Vec::new(),
            results: Results::default(),
        }
    }

    pub fn reacting_to(self, attacker: Option<FighterId>, damage: u32) -> Self {
        Self {
            attacker,
            damage,
            ..self
        }
    }

    /// Those of an action or a reaction, whose guards are all read first.
    pub fn apply_all(&mut self, effects: &[Effect], targets: &[FighterId]) -> Result<(), Refusal> {
        self.targets = targets.len() as u32;
        self.has_several_effects = effects.len() > 1;
        let is_answering = self.damage > 0;
        let aimed: Vec<_> = effects
            .iter()
            .map(|effect| self.meeting(effect.guard.as_ref(), targets))
            .collect();
        for (effect, targets) in effects.iter().zip(aimed) {
            let Some(targets) = targets else { continue };
            match self.apply(effect, &targets, 1) {
                Ok(dealt) if !is_answering => self.damage += dealt,
                Ok(_) => {}
                Err(Refusal::NoCondition(_)) if effects.len() > 1 => {}
                Err(refusal) => return Err(refusal),
            }
        }
        Ok(())
    }

    /// Each amount is parted among the targets.
    pub fn share_all(&mut self, effects: &[Effect], targets: &[FighterId]) -> Result<(), Refusal> {
        for effect in effects {
            let mut effect = effect.clone();
            let total = effect
                .verb
                .amount_mut()
                .map_or(0, |amount| self.amount(amount, 1));
            for (id, share) in shares(total.into(), targets) {
                let keeps_own = Some(id) == self.owner && matches!(effect.verb, Verb::Give(..));
                if let Some(amount) = effect.verb.amount_mut().filter(|_| !keeps_own) {
                    *amount = Amount::Fixed(share as u16);
                    self.apply(&effect, &[id], 1)?;
                }
            }
        }
        Ok(())
    }

    /// The targets for which a guard holds, unless it holds for none.
    fn meeting(&self, guard: Option<&Guard>, targets: &[FighterId]) -> Option<Vec<FighterId>> {
        let bearer = |id: Option<FighterId>| self.combat.fighter(id?).map(|one| one as &dyn Bearer);
        let Some(guard) = guard else {
            return Some(targets.to_vec());
        };
        let holds =
            |target: Option<FighterId>| guard.holds(bearer(self.owner), bearer(target).as_slice());
        let meeting: Vec<FighterId> = targets
            .iter()
            .copied()
            .filter(|&id| holds(Some(id)))
            .collect();
        (!meeting.is_empty() || holds(None)).then_some(meeting)
    }

    /// Gives the damage that it did. An effect that fires several `times` multiplies its amount.
    pub fn apply(
        &mut self,
        effect: &Effect,
        targets: &[FighterId],
        times: u32,
    ) -> Result<u32, Refusal> {
        if matches!(effect.whom, Whom::Other | Whom::Others)
            && !effect.verb.leads_to_another_action()
        {
            self.leave_choice(effect, targets, times);
            return Ok(0);
        }
        let mut ids = self.recipients(effect, targets)?;
        if let Some(modifier) = effect.resist {
            ids.retain(|&id| !self.resists(id, modifier));
        }
        let ids = &ids;
        match &effect.verb {
            Verb::Announce(text) if effect.resist.is_none() || !ids.is_empty() => {
                self.results.texts.push(text.clone());
                self.results.has_left_something = true;
            }
            _ if ids.is_empty() => {}
            Verb::Harm(amount) => {
                let amount = self.amount(amount, times);
                return self.harm(ids, amount, &effect.types);
            }
            Verb::Heal(amount) => {
                let amount = self.amount(amount, times);
                self.change(
                    ids.iter().map(|&id| (id, amount)),
                    Reserve::Life,
                    Direction::Heal,
                )?;
            }
            Verb::Shield(amount) => {
                let amount = self.amount(amount, times);
                self.shield(ids, amount.into())?;
            }
            Verb::Inflict(infliction) => self.inflict(ids, infliction)?,
            Verb::Remove(typed) => match self.remove(ids, typed) {
                Err(refusal) if self.is_asked_for => return Err(refusal),
                Ok(_) | Err(_) => {}
            },
            Verb::RemoveSome(count) => self.remove_some(ids, count.saturating_mul(times as u16))?,
            Verb::Gain(amount, resource)
            | Verb::Drain(amount, resource)
            | Verb::Raise(amount, resource)
            | Verb::Lower(amount, resource) => {
                let amount = self.amount(amount, times);
                self.change_resource(ids, &effect.verb, resource.as_ref(), amount)?;
            }
            Verb::Steal(amount, resource) => {
                let amount = self.amount(amount, times);
                self.steal(ids, resource.as_ref(), amount)?;
            }
            Verb::Give(amount, item) => {
                let amount = self.amount(amount, times);
                match self.give(ids, item, amount) {
                    Err(refusal) if self.is_asked_for => return Err(refusal),
                    Ok(()) | Err(_) => {}
                }
            }
            Verb::Offer(name) => self.offer(ids, Some(name), effect.whom, targets),
            Verb::AttackAgain => self.offer(ids, None, effect.whom, targets),
            Verb::Summon(text, copies, author, _) => self.summon(ids[0], text, *copies, *author)?,
            Verb::OneOf(options) => self.leave_options(options, ids, times)?,
            Verb::Test(modifier) => ids.iter().for_each(|&id| _ = self.test(id, *modifier)),
            Verb::Roll(amount) => {
                self.amount(amount, 1);
                self.results.has_left_something = true;
            }
            Verb::Announce(_)
            | Verb::ExtraWounds(_)
            | Verb::Pierce
            | Verb::NoPowerGain
            | Verb::Annul(_) => {}
        }
        Ok(0)
    }

    /// Tells who has fallen by now.
    pub fn note_falls(&mut self) {
        let mut fallen = std::mem::take(&mut self.fallen);
        fallen.sort_by_key(|&id| self.combat.index_of(id));
        fallen.dedup();
        for id in fallen {
            self.combat.note_fall(id, self.owner, self.flow);
        }
    }

    /// Outside an attack, what `usa` offers has no card to stand on.
    pub fn finish_action(mut self) -> Results {
        self.note_falls();
        for FollowUp {
            fighter, ability, ..
        } in std::mem::take(&mut self.results.follow_ups)
        {
            if let Some(name) = ability {
                self.leave(
                    fighter,
                    Task::Ability {
                        name,
                        attacker: self.attacker,
                        damage: 0,
                    },
                );
            }
        }
        self.results
    }

    /// One who has fallen gets nothing that nobody asked for.
    fn recipients(
        &self,
        effect: &Effect,
        targets: &[FighterId],
    ) -> Result<Vec<FighterId>, Refusal> {
        let owner = self
            .owner
            .and_then(|id| self.combat.fighter(id))
            .ok_or(Refusal::NoFighterOfYours);
        let ids = |keep: &dyn Fn(&Fighter) -> bool| {
            self.combat
                .standing()
                .filter(|one| keep(one))
                .map(|one| one.id)
                .collect()
        };
        Ok(match (effect.whom, owner) {
            (Whom::Target, _) => targets.to_vec(),
            (Whom::Attacker, _) => ids(&|one| Some(one.id) == self.attacker),
            (_, Err(refusal)) => return Err(refusal),
            (Whom::Allies, Ok(owner)) => ids(&|one| !one.is_enemy_of(owner)),
            (Whom::Enemies, Ok(owner)) => ids(&|one| one.is_enemy_of(owner)),
            (Whom::Owner | Whom::Other | Whom::Others, Ok(owner)) => Vec::from_iter(
                (self.is_asked_for || self.reaches_the_fallen || owner.stands())
                    .then_some(owner.id),
            ),
        })
    }

    /// One roll serves all the recipients.
    pub(in crate::table) fn amount(&mut self, amount: &Amount, times: u32) -> u16 {
        let total = match amount {
            Amount::Fixed(number) => u32::from(*number) * times,
            Amount::PerTarget(each) => u32::from(*each) * self.targets * times,
            Amount::Damage => self.damage,
            Amount::Dice { text, formula } => {
                let roll = AmountRoll::of(text, formula, self.flow.dice);
                let total = roll.total.saturating_mul(times);
                self.results.has_left_something |= total == 0;
                if !roll.faces.is_empty() {
                    self.results.rolls.push(roll);
                }
                total
            }
        };
        u16::try_from(total).unwrap_or(u16::MAX)
    }

    /// Whether it passed. One with no Habilidade fails.
    fn test(&mut self, id: FighterId, modifier: i16) -> bool {
        let Some(fighter) = self.combat.fighter(id) else {
            return false;
        };
        let Ok(test) = fighter
            .combatant(self.flow.rules)
            .test_skill(modifier.into(), self.flow.dice)
        else {
            return false;
        };
        self.flow.events.push(Event::Tested {
            fighter: fighter.name.clone(),
            test,
        });
        self.results.has_left_something = true;
        test.passed()
    }

    fn resists(&mut self, id: FighterId, modifier: i16) -> bool {
        if let Some(&(.., passed)) = self
            .tests
            .iter()
            .find(|&&(other, its, _)| (other, its) == (id, modifier))
        {
            return passed;
        }
        let passed = self.test(id, modifier);
        self.tests.push((id, modifier, passed));
        passed
    }

    /// Only what is against its type by name stops an effect's damage.
    fn harm(&mut self, ids: &[FighterId], amount: u16, own_types: &[Name]) -> Result<u32, Refusal> {
        let threat = Threat {
            colour: None,
            types: [self.types, own_types].concat(),
        };
        let mut amounts = Vec::new();
        for fighter in ids.iter().filter_map(|&id| self.combat.fighter(id)) {
            let target = fighter.combatant(self.flow.rules);
            let immunity = threat
                .types
                .iter()
                .map(|name| Condition::new(name.clone()))
                .find(|one| target.is_immune_to(one));
            match immunity {
                Some(condition) => self.flow.events.push(Event::Immune {
                    fighter: fighter.name.clone(),
                    condition,
                }),
                None => amounts.push((fighter.id, target.lessen(amount, &threat))),
            }
        }
        self.change(amounts, Reserve::Life, Direction::Harm)
    }

    /// The greater of two holds.
    fn shield(&mut self, ids: &[FighterId], amount: u32) -> Result<(), Refusal> {
        for &id in ids {
            let fighter = self.combat.fighter_mut(id)?;
            if amount > fighter.shield || self.is_asked_for {
                fighter.shield = fighter.shield.max(amount);
                self.flow.events.push(Event::Shielded {
                    fighter: fighter.name.clone(),
                    amount: fighter.shield,
                });
            }
        }
        Ok(())
    }

    /// Logs an event for each amount by which fighters changed, largest first, and gives their sum.
    pub fn change(
        &mut self,
        amounts: impl IntoIterator<Item = (FighterId, u16)>,
        reserve: Reserve,
        direction: Direction,
    ) -> Result<u32, Refusal> {
        let mut by_amount: BTreeMap<u16, Vec<Name>> = BTreeMap::new();
        let mut total = 0;
        let mut dealt = 0;
        // A roll of 0 shows on the card, and has nothing more to tell.
        for (id, asked) in amounts.into_iter().filter(|&(_, asked)| asked > 0) {
            let fighter = self.combat.fighter_mut(id)?;
            let (stood, lost_before, shield_before) =
                (fighter.stands(), *fighter.lost.of(reserve), fighter.shield);
            match direction {
                Direction::Harm => _ = fighter.suffer(Damage::of(reserve, asked.into())),
                Direction::Heal => fighter.regain(reserve, asked.into()),
            }
            let real = fighter.lost.of(reserve).abs_diff(lost_before);
            let told = fighter.told(real, asked.into());
            let held = shield_before - fighter.shield;
            if held > 0 {
                self.flow.events.push(Event::ShieldHeld {
                    fighter: fighter.name.clone(),
                    amount: held,
                });
            }
            if direction == Direction::Harm && reserve == Reserve::Life && real > 0 {
                self.flow.note(fighter, Occasion::Hurt, self.owner, told);
                self.fallen
                    .extend((stood && !fighter.stands()).then_some(id));
                dealt += if self.owner == Some(id) { 0 } else { told };
            }
            // Healing that nobody asked for would tell of a hidden fighter's passive.
            let is_news = self.is_asked_for
                || direction == Direction::Harm
                || (real > 0 && fighter.is_in_the_open());
            if is_news && (told > 0 || held == 0) {
                total += told;
                by_amount
                    .entry(u16::try_from(told).unwrap_or(asked))
                    .or_default()
                    .push(fighter.name.clone());
            }
        }
        if let Some(owner) = self.owner.and_then(|id| self.combat.fighter_mut(id).ok()) {
            owner.dealt = owner.dealt.saturating_add(dealt);
        }
        for (amount, fighters) in by_amount.into_iter().rev() {
            self.flow.events.push(match direction {
                Direction::Harm => Event::Harmed {
                    fighters,
                    reserve,
                    amount,
                },
                Direction::Heal => Event::Healed {
                    fighters,
                    reserve,
                    amount,
                },
            });
        }
        Ok(total)
    }
}
