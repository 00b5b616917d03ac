//! The effects on conditions.

use crate::{
    limits::Limit,
    name,
    resolver::{BuiltIn, Infliction},
    table::{Applier, Event, FighterId, Refusal, Task, only},
};

impl Applier<'_, '_> {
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

    /// With more to choose from than it takes, its owner is asked.
    pub(in crate::table) fn remove_some(
        &mut self,
        ids: &[FighterId],
        count: u16,
    ) -> Result<(), Refusal> {
        for &bearer in ids {
            match self.combat.fighter_mut(bearer)?.marks.len() {
                0 if self.is_asked_for && ids.len() == 1 => _ = self.remove(&[bearer], "todas")?,
                0 => {}
                held if held <= count.into() => _ = self.remove(&[bearer], "todas")?,
                _ => self.leave(
                    self.owner.unwrap_or(bearer),
                    Task::Cleanse { bearer, count },
                ),
            }
        }
        Ok(())
    }
}
