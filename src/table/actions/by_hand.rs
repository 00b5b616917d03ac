//! Damage, healing and conditions by hand. Each action gives the fighters that it changed.

use super::Referee;
use crate::{
    limits::Limit,
    name::{self, Name},
    resolver::{Effect, Infliction, Reserve},
    table::{Combat, Event, Fighter, FighterId, Refusal, UserId},
};

impl Combat {
    fn names(&self, ids: &[FighterId]) -> Vec<Name> {
        Fighter::names(ids.iter().filter_map(|&id| self.fighter(id)))
    }

    fn to_change(
        &self,
        user: UserId,
        list: &str,
        reserve: Reserve,
    ) -> Result<Vec<FighterId>, Refusal> {
        let ids = self.find_all(list)?;
        for fighter in ids.iter().filter_map(|&id| self.fighter(id)) {
            self.check_may_act(user, fighter)?;
        }
        if !self.game.has(reserve) {
            return Err(Refusal::NoReserve);
        }
        Ok(ids)
    }

    fn to_mark(&self, user: UserId, list: &str) -> Result<Vec<FighterId>, Refusal> {
        if !self.includes(user) {
            return Err(Refusal::NoFighterOfYours);
        }
        self.find_all(list)
    }
}

impl Referee<'_> {
    pub fn harm(
        &mut self,
        list: &str,
        reserve: Reserve,
        amount: u16,
    ) -> Result<Vec<FighterId>, Refusal> {
        let combat = self.table.live()?;
        let ids = combat.to_change(self.user(), list, reserve)?;
        self.log_undoable(Event::Harmed {
            fighters: combat.names(&ids),
            reserve,
            amount,
        });
        self.apply_to_each(&ids, &Effect::lose(reserve, amount.into()))?;
        Ok(ids)
    }

    pub fn heal(
        &mut self,
        list: &str,
        reserve: Reserve,
        amount: u16,
    ) -> Result<Vec<FighterId>, Refusal> {
        let combat = self.table.live()?;
        let ids = combat.to_change(self.user(), list, reserve)?;
        self.log_undoable(Event::Healed {
            fighters: combat.names(&ids),
            reserve,
            amount,
        });
        self.apply_to_each(
            &ids,
            &Effect::Gain {
                reserve,
                amount: amount.into(),
            },
        )?;
        Ok(ids)
    }

    fn apply_to_each(&mut self, ids: &[FighterId], effect: &Effect) -> Result<(), Refusal> {
        for &id in ids {
            let applied = self
                .table
                .live_mut()?
                .fighter_mut(id)?
                .apply(vec![effect.clone()]);
            self.report.events.extend(applied.events);
        }
        Ok(())
    }

    pub fn mark(&mut self, list: &str, infliction: Infliction) -> Result<Vec<FighterId>, Refusal> {
        let user = self.user();
        let combat = self.table.live_mut()?;
        let ids = combat.to_mark(user, list)?;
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
        let user = self.user();
        let combat = self.table.live_mut()?;
        let listed = combat.to_mark(user, list)?;
        let held = combat.conditions(&listed);
        let condition = name::pick(typed, &held, |one| one.name())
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
