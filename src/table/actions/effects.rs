//! The one place where effects are applied: those of attacks, of actions, of conditions and of the GM's commands.

use std::collections::BTreeMap;

use super::Flow;
use crate::{
    limits::{Limit, MAX_NUMBER},
    name::{self, Name},
    resolver::{
        Amount, BuiltIn, Damage, Effect, Infliction, Reserve, Supply, Verb, Whom, formula::Formula,
    },
    table::{
        Aftermath, AmountRoll, Combat, Direction, Event, Fall, FighterId, FollowUp, Refusal,
        Unaffordable, only,
    },
};

/// Applies the effects of one fighter, or of nobody, and gathers what a card needs to know of them.
pub(in crate::table) struct Applier<'a, 'f> {
    pub combat: &'a mut Combat,
    pub flow: &'a mut Flow<'f>,
    pub owner: Option<FighterId>,
    /// Somebody asked for these effects just now, so one that cannot be done is refused, and one that does nothing says so.
    pub is_asked_for: bool,
    /// What `igual ao dano` stands for.
    pub damage: u32,
    pub results: Results,
}

#[derive(Default)]
pub(in crate::table) struct Results {
    pub rolls: Vec<AmountRoll>,
    pub texts: Vec<String>,
    pub follow_ups: Vec<FollowUp>,
    /// The conditions that did not take.
    pub aftermath: Aftermath,
}

impl<'a, 'f> Applier<'a, 'f> {
    pub fn new(combat: &'a mut Combat, flow: &'a mut Flow<'f>, owner: Option<FighterId>) -> Self {
        Self {
            combat,
            flow,
            owner,
            is_asked_for: false,
            damage: 0,
            results: Results::default(),
        }
    }

    /// One that fires several `times` multiplies its amount.
    pub fn apply(
        &mut self,
        effect: &Effect,
        targets: &[FighterId],
        times: u32,
    ) -> Result<(), Refusal> {
        let ids = &self.recipients(effect.whom, targets)?;
        match &effect.verb {
            Verb::Harm(amount) => {
                let amount = self.amount(amount, times)?;
                self.change(ids, Reserve::Life, amount, Direction::Harm)?;
            }
            Verb::Heal(amount) => {
                let amount = self.amount(amount, times)?;
                self.change(ids, Reserve::Life, amount, Direction::Heal)?;
            }
            Verb::Inflict(infliction) => self.inflict(ids, infliction)?,
            Verb::Remove(typed) => _ = self.remove(ids, typed)?,
            Verb::Gain(amount, resource)
            | Verb::Drain(amount, resource)
            | Verb::Raise(amount, resource)
            | Verb::Lower(amount, resource) => {
                let amount = self.amount(amount, times)?;
                self.change_resource(ids, &effect.verb, resource.as_ref(), amount)?;
            }
            Verb::Announce(text) => self.results.texts.push(text.clone()),
            Verb::Offer(name) => self.offer(ids, Some(name), targets),
            Verb::AttackAgain => self.offer(ids, None, targets),
            Verb::ExtraWounds(_) | Verb::Pierce | Verb::NoPowerGain => {}
        }
        Ok(())
    }

    /// A fallen owner gets nothing that nobody asked for.
    fn recipients(&self, whom: Whom, targets: &[FighterId]) -> Result<Vec<FighterId>, Refusal> {
        match whom {
            Whom::Target => Ok(targets.to_vec()),
            Whom::Owner => {
                let owner = self.owner.and_then(|id| self.combat.fighter(id));
                let owner = owner.ok_or(Refusal::NoFighterOfYours)?;
                Ok(Vec::from_iter(
                    (self.is_asked_for || owner.stands()).then_some(owner.id),
                ))
            }
        }
    }

    /// One roll serves all the recipients.
    fn amount(&mut self, amount: &Amount, times: u32) -> Result<u16, Refusal> {
        let total = match amount {
            Amount::Fixed(number) => u32::from(*number) * times,
            Amount::Damage => self.damage,
            Amount::Dice { text, formula } => u32::from(self.roll(text, formula)?) * times,
        };
        Ok(u16::try_from(total).unwrap_or(u16::MAX))
    }

    fn roll(&mut self, text: &str, formula: &Formula) -> Result<u16, Refusal> {
        let rolled = formula.roll(self.flow.dice).map_err(|_| Refusal::Gone)?;
        let total: f64 = rolled.repeats.iter().map(|repeat| repeat.total).sum();
        let total = total.clamp(0.0, MAX_NUMBER.into()) as u16;
        let throws = rolled.repeats.into_iter().flat_map(|repeat| repeat.throws);
        let faces: Vec<i32> = throws.flat_map(|throw| throw.faces).collect();
        if !faces.is_empty() {
            self.results.rolls.push(AmountRoll {
                text: text.into(),
                faces,
                total,
            });
        }
        Ok(total)
    }

    /// Logs an event for each amount by which fighters changed, largest first.
    pub fn change(
        &mut self,
        ids: &[FighterId],
        reserve: Reserve,
        asked: u16,
        direction: Direction,
    ) -> Result<(), Refusal> {
        // A roll of 0 shows on the card, and has nothing more to tell.
        if asked == 0 {
            return Ok(());
        }
        let mut by_amount: BTreeMap<u16, Vec<Name>> = BTreeMap::new();
        for &id in ids {
            let fighter = self.combat.fighter_mut(id)?;
            let lost_before = *fighter.lost.of(reserve);
            match direction {
                Direction::Harm => _ = fighter.suffer(Damage::of(reserve, asked.into())),
                Direction::Heal => fighter.regain(reserve, asked.into()),
            }
            let real = fighter.lost.of(reserve).abs_diff(lost_before);
            let is_news =
                self.is_asked_for || direction == Direction::Harm || fighter.tells_of_healing(real);
            if is_news {
                let told = u16::try_from(fighter.told(real, asked.into())).unwrap_or(asked);
                by_amount
                    .entry(told)
                    .or_default()
                    .push(fighter.name.clone());
            }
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
        Ok(())
    }

    pub fn inflict(&mut self, ids: &[FighterId], infliction: &Infliction) -> Result<(), Refusal> {
        let first_event = self.flow.events.len();
        let mut fighters = Vec::new();
        for &id in ids {
            let fighter = self.combat.fighter_mut(id)?;
            let condition = infliction.condition.clone();
            if fighter.combatant(self.flow.rules).is_immune_to(&condition) {
                self.results.aftermath.immune_to.push(condition.clone());
                self.flow.events.push(Event::Immune {
                    fighter: fighter.name.clone(),
                    condition,
                });
            } else if fighter.mark(infliction) {
                fighters.push(fighter.name.clone());
            } else if self.is_asked_for {
                return Err(Limit::Conditions.into());
            } else {
                self.results.aftermath.unapplied.push(condition);
            }
        }
        if !fighters.is_empty() {
            self.flow.events.insert(
                first_event,
                Event::Marked {
                    fighters,
                    infliction: infliction.clone(),
                },
            );
        }
        Ok(())
    }

    /// Of several fighters, it is enough that one has the condition. Gives those who had.
    pub fn remove(&mut self, ids: &[FighterId], typed: &str) -> Result<Vec<FighterId>, Refusal> {
        let combat = &mut *self.combat;
        let mut conditions = combat.conditions(ids);
        let key = name::key(typed);
        let means_all = matches!(&*key, "todas" | "todos" | "tudo" | "todasascondicoes")
            && conditions.iter().all(|one| one.name().key() != key);
        if !means_all || conditions.is_empty() {
            let built_in = BuiltIn::called(&key).map(BuiltIn::name);
            let picked = name::pick(built_in.unwrap_or(typed), &conditions, |one| one.name());
            conditions = vec![picked.map_err(Refusal::NoCondition)?.clone()];
        }

        let mut freed = Vec::new();
        let mut fighters = Vec::new();
        for &id in ids {
            let fighter = combat.fighter_mut(id)?;
            if fighter.unmark(&conditions) {
                freed.push(id);
                fighters.push(fighter.name.clone());
            }
        }
        let event = match only(conditions) {
            Some(condition) => Event::Unmarked {
                fighters,
                condition,
            },
            None => Event::Cleansed(fighters),
        };
        self.flow.events.push(event);
        Ok(freed)
    }

    /// One that is asked for needs somebody who has the resource, or might be hiding it.
    fn change_resource(
        &mut self,
        ids: &[FighterId],
        verb: &Verb,
        resource: Option<&Name>,
        amount: u16,
    ) -> Result<(), Refusal> {
        if amount == 0 {
            return Ok(());
        }
        let adds = matches!(verb, Verb::Gain(..) | Verb::Raise(..));
        let mut lacking = Vec::new();
        for &id in ids {
            let fighter = self.combat.fighter_mut(id)?;
            let index = if adds {
                fighter.resources.find_or_add(resource)
            } else {
                fighter.resources.find(resource)
            };
            let Some(index) = index else {
                if fighter.admits_lacking()
                    || self.owner == Some(id) && matches!(verb, Verb::Gain(..))
                {
                    lacking.push(fighter.name.clone());
                }
                continue;
            };
            let by = match verb {
                Verb::Gain(..) => fighter.allowed_gain(index, amount.into(), self.flow.rules),
                _ if adds => amount.into(),
                _ => -i32::from(amount),
            };
            self.flow.events.push(fighter.change_resource(index, by));
        }
        let is_refused =
            self.is_asked_for && lacking.len() == ids.len() && !matches!(verb, Verb::Drain(..));
        if is_refused && let Some(fighter) = lacking.pop() {
            let resource = resource.cloned().unwrap_or(Supply::power(0).name);
            return Err(Refusal::Unaffordable(
                fighter,
                Unaffordable::NoResource(resource),
            ));
        }
        Ok(())
    }

    fn offer(&mut self, ids: &[FighterId], ability: Option<&Name>, targets: &[FighterId]) {
        for &fighter in ids {
            let new = FollowUp {
                fighter,
                ability: ability.cloned(),
                on: only(targets.iter().copied()),
                used: false,
            };
            if !self.results.follow_ups.contains(&new) {
                self.results.follow_ups.push(new);
            }
        }
    }
}

impl Combat {
    /// Who stands now, to tell later who has fallen.
    pub(in crate::table) fn standing_ids(&self) -> Vec<FighterId> {
        self.standing().map(|fighter| fighter.id).collect()
    }

    pub(in crate::table) fn note_falls(&self, stood: &[FighterId], events: &mut Vec<Event>) {
        for fighter in stood.iter().filter_map(|&id| self.fighter(id)) {
            match fighter.fall() {
                Some(Fall::Defeated) => events.push(Event::Defeated(fighter.name.clone())),
                Some(Fall::OutOfAction) => events.push(Event::OutOfAction(fighter.name.clone())),
                None => {}
            }
        }
    }
}
