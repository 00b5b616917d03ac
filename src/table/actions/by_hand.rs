//! Damage, healing and conditions by hand. Each action gives the fighters that it changed.

use std::collections::BTreeMap;

use super::Referee;
use crate::{
    limits::Limit,
    name,
    name::Name,
    resolver::{BuiltIn, Effect, Infliction, Reserve, Stats},
    table::{Event, FighterId, Refusal, only},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Harm,
    Heal,
}

impl Direction {
    fn effect(self, reserve: Reserve, amount: u32) -> Effect {
        match self {
            Self::Harm => Effect::lose(reserve, amount),
            Self::Heal => Effect::Gain { reserve, amount },
        }
    }

    fn event(self, fighters: Vec<Name>, reserve: Reserve, amount: u16) -> Event {
        match self {
            Self::Harm => Event::Harmed {
                fighters,
                reserve,
                amount,
            },
            Self::Heal => Event::Healed {
                fighters,
                reserve,
                amount,
            },
        }
    }
}

impl Referee<'_> {
    /// The first event stands for the whole action.
    fn log_step(&mut self, events: Vec<Event>) {
        let mut events = events.into_iter();
        if let Some(first) = events.next() {
            self.log_undoable(first);
        }
        self.report.events.extend(events);
    }

    /// `/dano` and `/cura`. A player may also heal an ally.
    pub fn harm_or_heal(
        &mut self,
        list: &str,
        reserve: Reserve,
        amount: u16,
        direction: Direction,
    ) -> Result<Vec<FighterId>, Refusal> {
        let user = self.user();
        let combat = self.table.in_play()?;
        let ids = combat.finder(self.call).all(list)?;
        for fighter in ids.iter().filter_map(|&id| combat.fighter(id)) {
            let is_ally = combat
                .fighters_of(user)
                .any(|own| !own.is_enemy_of(fighter));
            if !(direction == Direction::Heal && is_ally) {
                combat.check_may_act(user, fighter)?;
            }
            if !fighter.stats.map_or(combat.game, Stats::game).has(reserve) {
                return Err(Refusal::NoReserve);
            }
        }
        let events = self.change(&ids, reserve, amount, direction)?;
        self.log_step(events);
        Ok(ids)
    }

    /// Gives an event for each amount by which fighters really changed, largest first. A hidden
    /// fighter is said to have changed by what was `asked`.
    pub(super) fn change(
        &mut self,
        ids: &[FighterId],
        reserve: Reserve,
        asked: u16,
        direction: Direction,
    ) -> Result<Vec<Event>, Refusal> {
        let rules = self.table.rules();
        let combat = self.table.in_play_mut()?;
        let mut by_amount: BTreeMap<u16, Vec<Name>> = BTreeMap::new();
        let mut consequences = Vec::new();
        for &id in ids {
            let fighter = combat.fighter_mut(id)?;
            let lost_before = *fighter.lost.of(reserve);
            fighter.apply(
                &[direction.effect(reserve, asked.into())],
                rules,
                &mut consequences,
            );
            let real =
                u16::try_from(fighter.lost.of(reserve).abs_diff(lost_before)).unwrap_or(asked);
            let told = if fighter.hidden { asked } else { real };
            by_amount
                .entry(told)
                .or_default()
                .push(fighter.name.clone());
        }
        let changes = by_amount
            .into_iter()
            .rev()
            .map(|(amount, names)| direction.event(names, reserve, amount));
        Ok(changes.chain(consequences).collect())
    }

    fn to_mark(&self, list: &str) -> Result<Vec<FighterId>, Refusal> {
        let combat = self.table.in_play()?;
        combat.check_includes(self.user())?;
        combat.finder(self.call).all(list)
    }

    pub fn mark(&mut self, list: &str, infliction: Infliction) -> Result<Vec<FighterId>, Refusal> {
        let ids = self.to_mark(list)?;
        let events = self.mark_each(&ids, infliction)?;
        self.log_step(events);
        Ok(ids)
    }

    pub(super) fn mark_each(
        &mut self,
        ids: &[FighterId],
        infliction: Infliction,
    ) -> Result<Vec<Event>, Refusal> {
        let rules = self.table.rules();
        let combat = self.table.in_play_mut()?;
        let mut fighters = Vec::new();
        let mut events = Vec::new();
        for &id in ids {
            let fighter = combat.fighter_mut(id)?;
            let name = fighter.name.clone();
            if fighter.combatant(rules).is_immune_to(&infliction.condition) {
                events.push(Event::Immune {
                    fighter: name,
                    condition: infliction.condition.clone(),
                });
            } else if fighter.mark(&infliction) {
                fighters.push(name);
            } else {
                return Err(Limit::Conditions.into());
            }
        }
        if !fighters.is_empty() {
            events.insert(
                0,
                Event::Marked {
                    fighters,
                    infliction,
                },
            );
        }
        Ok(events)
    }

    pub fn unmark(&mut self, list: &str, typed: &str) -> Result<Vec<FighterId>, Refusal> {
        let (events, freed) = self.unmark_each(&self.to_mark(list)?, typed)?;
        self.log_step(events);
        Ok(freed)
    }

    /// Of several fighters, it is enough that one has the condition. Also gives those who had.
    pub(super) fn unmark_each(
        &mut self,
        ids: &[FighterId],
        typed: &str,
    ) -> Result<(Vec<Event>, Vec<FighterId>), Refusal> {
        let combat = self.table.in_play_mut()?;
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
        Ok((vec![event], freed))
    }
}
