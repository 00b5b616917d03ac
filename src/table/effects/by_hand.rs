//! Damage, healing and conditions by hand. Each action gives the fighters that it changed.

use serde::{Deserialize, Serialize};

use crate::{
    resolver::{Infliction, Reserve, Stats},
    table::{Applier, FighterId, Referee, Refusal, Results},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Direction {
    Harm,
    Heal,
}

impl Referee<'_> {
    /// Applies what somebody asked for, to the live combat or else to the party.
    pub(in crate::table) fn apply<T>(
        &mut self,
        owner: Option<FighterId>,
        work: impl FnOnce(&mut Applier<'_, '_>) -> Result<T, Refusal>,
    ) -> Result<(T, Results), Refusal> {
        self.advance(|combat, flow| {
            let mut applier = Applier::new(combat, flow, owner);
            applier.is_asked_for = true;
            let value = work(&mut applier)?;
            let results = applier.finish_action();
            combat.react(flow);
            Ok((value, results))
        })?
    }

    /// The first event stands for the whole step.
    fn by_hand<T>(
        &mut self,
        work: impl FnOnce(&mut Applier<'_, '_>) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let (value, _) = self.apply(None, work)?;
        self.happened = true;
        let first = self
            .report
            .events
            .first()
            .ok_or(Refusal::Bug("a change by hand left no event"))?;
        self.push_undo_step(first.clone(), None);
        Ok(value)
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
        self.by_hand(|applier| {
            applier.change(ids.iter().map(|&id| (id, amount)), reserve, direction)
        })?;
        Ok(ids)
    }

    fn to_mark(&self, list: &str) -> Result<Vec<FighterId>, Refusal> {
        let combat = self.table.in_play()?;
        combat.check_includes(self.user())?;
        combat.finder(self.call).all(list)
    }

    pub fn mark(&mut self, list: &str, infliction: Infliction) -> Result<Vec<FighterId>, Refusal> {
        let ids = self.to_mark(list)?;
        self.by_hand(|applier| applier.inflict(&ids, &infliction))?;
        Ok(ids)
    }

    pub fn unmark(&mut self, list: &str, typed: &str) -> Result<Vec<FighterId>, Refusal> {
        let ids = self.to_mark(list)?;
        self.by_hand(|applier| applier.remove(&ids, typed))
    }
}
