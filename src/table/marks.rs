//! Damage, healing and conditions by hand.

use super::{Combat, Event, FighterId, Focus, Referee, Refusal, Reserve, UserId};
use crate::{
    name::{self, Name},
    notation::Limit,
    resolver::{Game, Infliction},
};

impl Combat {
    fn names(&self, ids: &[FighterId]) -> Vec<Name> {
        ids.iter().filter_map(|&id| Some(self.fighter(id)?.name.clone())).collect()
    }

    fn to_change(&self, user: UserId, list: &str, reserve: Reserve) -> Result<Vec<FighterId>, Refusal> {
        let ids = self.find_all(list)?;
        ids.iter().filter_map(|&id| self.fighter(id)).try_for_each(|fighter| self.check_may_act(user, fighter))?;
        if reserve != Reserve::Life && self.game != Game::Dragoes { Err(Refusal::NoReserve) } else { Ok(ids) }
    }

    fn to_mark(&self, user: UserId, list: &str) -> Result<Vec<FighterId>, Refusal> {
        if !self.includes(user) {
            return Err(Refusal::NoFighterOfYours);
        }
        self.find_all(list)
    }
}

impl Referee<'_> {
    pub fn harm(&mut self, list: &str, reserve: Reserve, amount: u16) -> Result<Focus, Refusal> {
        let combat = self.table.live()?;
        let ids = combat.to_change(self.user(), list, reserve)?;
        self.step(Event::Harmed { fighters: combat.names(&ids), reserve, amount });
        for &id in &ids {
            let fighter = self.table.live_mut()?.fighter_mut(id)?;
            let stood = fighter.stands();
            match reserve {
                Reserve::Life => fighter.suffer(amount.into(), amount.into()),
                _ => fighter.lose(reserve, amount.into()),
            };
            if stood && !fighter.stands() {
                self.changes.events.push(Event::Defeated(fighter.name.clone()));
            }
        }
        Ok(Focus::Fighters(ids))
    }

    pub fn heal(&mut self, list: &str, reserve: Reserve, amount: u16) -> Result<Focus, Refusal> {
        let combat = self.table.live()?;
        let ids = combat.to_change(self.user(), list, reserve)?;
        self.step(Event::Healed { fighters: combat.names(&ids), reserve, amount });
        for &id in &ids {
            self.table.live_mut()?.fighter_mut(id)?.regain(reserve, amount.into());
        }
        Ok(Focus::Fighters(ids))
    }

    pub fn mark(&mut self, list: &str, infliction: Infliction) -> Result<Focus, Refusal> {
        let user = self.user();
        let combat = self.table.live_mut()?;
        let ids = combat.to_mark(user, list)?;
        for &id in &ids {
            if !combat.fighter_mut(id)?.mark(&infliction) {
                return Err(Limit::Conditions.into());
            }
        }
        let fighters = combat.names(&ids);
        self.step(Event::Marked { fighters, infliction });
        Ok(Focus::Fighters(ids))
    }

    /// Of several fighters, it is enough that one has the condition.
    pub fn unmark(&mut self, list: &str, typed: &str) -> Result<Focus, Refusal> {
        let user = self.user();
        let combat = self.table.live_mut()?;
        let mut ids = combat.to_mark(user, list)?;
        let condition =
            name::pick(typed, &combat.conditions(&ids), |one| one.name()).map_err(Refusal::NoCondition)?.clone();
        ids.retain(|&id| {
            let marks = combat.fighter_mut(id).map(|fighter| &mut fighter.marks);
            marks.is_ok_and(|marks| {
                marks.extract_if(.., |mark| mark.condition.name().same(condition.name())).count() > 0
            })
        });
        let fighters = combat.names(&ids);
        self.step(Event::Unmarked { fighters, condition });
        Ok(Focus::Fighters(ids))
    }
}

impl Combat {
    /// The conditions that any of these fighters has, each once.
    pub fn conditions(&self, ids: &[FighterId]) -> Vec<crate::resolver::Condition> {
        let marks = ids.iter().filter_map(|&id| self.fighter(id)).flat_map(|fighter| &fighter.marks);
        let distinct: std::collections::BTreeMap<_, _> =
            marks.map(|mark| (mark.condition.name().key(), &mark.condition)).collect();
        distinct.into_values().cloned().collect()
    }
}
