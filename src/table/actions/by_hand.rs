//! Damage, healing and conditions by hand. Each action gives the fighters that it changed.

use std::collections::BTreeMap;

use super::Referee;
use crate::{
    limits::Limit,
    name::{self, Name},
    resolver::{Affliction, Effect, Infliction, Reserve},
    table::{Call, Combat, Event, Fighter, FighterId, Refusal},
};

impl Combat {
    fn names(&self, ids: &[FighterId]) -> Vec<Name> {
        Fighter::names(ids.iter().filter_map(|&id| self.fighter(id)))
    }

    fn to_change(
        &self,
        call: &Call,
        list: &str,
        reserve: Reserve,
    ) -> Result<Vec<FighterId>, Refusal> {
        let ids = self.finder(call).all(list)?;
        for fighter in ids.iter().filter_map(|&id| self.fighter(id)) {
            self.check_may_act(call.actor.id, fighter)?;
        }
        if !self.game.has(reserve) {
            return Err(Refusal::NoReserve);
        }
        Ok(ids)
    }

    fn to_mark(&self, call: &Call, list: &str) -> Result<Vec<FighterId>, Refusal> {
        if !self.includes(call.actor.id) {
            return Err(Refusal::NoFighterOfYours);
        }
        self.finder(call).all(list)
    }
}

impl Referee<'_> {
    pub fn harm(
        &mut self,
        list: &str,
        reserve: Reserve,
        amount: u16,
    ) -> Result<Vec<FighterId>, Refusal> {
        let effect = Effect::lose(reserve, amount.into());
        self.change(list, reserve, amount, &effect, |fighters, amount| {
            Event::Harmed {
                fighters,
                reserve,
                amount,
            }
        })
    }

    pub fn heal(
        &mut self,
        list: &str,
        reserve: Reserve,
        amount: u16,
    ) -> Result<Vec<FighterId>, Refusal> {
        let effect = Effect::Gain {
            reserve,
            amount: amount.into(),
        };
        self.change(list, reserve, amount, &effect, |fighters, amount| {
            Event::Healed {
                fighters,
                reserve,
                amount,
            }
        })
    }

    /// Logs an `event` for each amount by which fighters really changed. A hidden fighter is said
    /// to have changed by what was `asked`.
    fn change(
        &mut self,
        list: &str,
        reserve: Reserve,
        asked: u16,
        effect: &Effect,
        event: impl Fn(Vec<Name>, u16) -> Event,
    ) -> Result<Vec<FighterId>, Refusal> {
        let combat = self.table.live_mut()?;
        let ids = combat.to_change(self.call, list, reserve)?;

        let mut by_amount: BTreeMap<u16, Vec<Name>> = BTreeMap::new();
        let mut consequences = Vec::new();
        for &id in &ids {
            let fighter = combat.fighter_mut(id)?;
            let lost_before = *fighter.lost.of(reserve);
            consequences.extend(fighter.apply(vec![effect.clone()]).events);
            let real =
                u16::try_from(fighter.lost.of(reserve).abs_diff(lost_before)).unwrap_or(asked);
            let told = if fighter.hidden { asked } else { real };
            by_amount
                .entry(told)
                .or_default()
                .push(fighter.name.clone());
        }

        let mut changes = by_amount
            .into_iter()
            .rev()
            .map(|(amount, names)| event(names, amount));
        if let Some(largest) = changes.next() {
            self.log_undoable(largest);
        }
        self.report.events.extend(changes.chain(consequences));
        Ok(ids)
    }

    pub fn mark(&mut self, list: &str, infliction: Infliction) -> Result<Vec<FighterId>, Refusal> {
        let combat = self.table.live_mut()?;
        let ids = combat.to_mark(self.call, list)?;
        for &id in &ids {
            if !combat.fighter_mut(id)?.mark(&infliction) {
                return Err(Limit::Conditions.into());
            }
        }
        let fighters = combat.names(&ids);
        self.log_undoable(Event::Marked {
            fighters,
            infliction,
        });
        Ok(ids)
    }

    /// Of several fighters, it is enough that one has the condition.
    pub fn unmark(&mut self, list: &str, typed: &str) -> Result<Vec<FighterId>, Refusal> {
        let combat = self.table.live_mut()?;
        let listed = combat.to_mark(self.call, list)?;
        let held = combat.conditions(&listed);
        let built_in = Affliction::called(&name::key(typed)).map(Affliction::name);
        let condition = name::pick(built_in.unwrap_or(typed), &held, |one| one.name())
            .map_err(Refusal::NoCondition)?
            .clone();

        let mut freed = Vec::new();
        for id in listed {
            if combat.fighter_mut(id)?.unmark(&condition) {
                freed.push(id);
            }
        }
        let fighters = combat.names(&freed);
        self.log_undoable(Event::Unmarked {
            fighters,
            condition,
        });
        Ok(freed)
    }
}
