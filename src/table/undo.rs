//! Taking an action back, and bringing it back again.

use serde::{Deserialize, Serialize};

use crate::table::{
    Combat, Event, Exchange, Referee, Refusal, Settings, Stale, StashId, Status, Table, Turn,
    UndoStep,
};

/// What an undo took.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Undone {
    combat: Combat,
    party: Option<Combat>,
    settings: Settings,
    pub exchanges: Vec<Exchange>,
    /// Newest first.
    steps: Vec<UndoStep>,
}

impl Referee<'_> {
    /// Takes back the first of `newest`, the latest undo steps of the table's combat.
    pub fn undo(&mut self, mut newest: Vec<UndoStep>) -> Result<(), Refusal> {
        let earlier = self.table.clone();
        let combat = earlier.combat.as_ref().ok_or(Refusal::NoCombat)?;
        match newest.first() {
            Some(step) if step.before.ended => self.undo_between_fights(step)?,
            Some(_) | None => self.undo_in_fight(combat, &newest)?,
        }
        newest.truncate(self.report.undone);
        if let Some(step) = newest.first() {
            self.put_back_exchanges(step);
        }
        self.report.taken_back = Some(Undone {
            combat: combat.clone(),
            party: earlier.party.clone(),
            settings: earlier.settings,
            exchanges: earlier
                .exchanges_changed_since(&self.table)
                .cloned()
                .collect(),
            steps: newest,
        });
        if let Some(combat) = &mut self.table.combat {
            combat.redo = Some(self.call.id.into());
        }
        self.keeps_redo = true;
        Ok(())
    }

    fn undo_in_fight(&mut self, now: &Combat, newest: &[UndoStep]) -> Result<(), Refusal> {
        now.check_runs(self.user())?;
        let (last, older) = newest.split_first().ok_or(Refusal::NothingToUndo)?;
        let activation = older
            .iter()
            .find(|step| last.exchange.is_some() && step.leads_to == last.exchange);
        self.report.undone = 1 + usize::from(activation.is_some());
        let mut restored = Combat {
            last_fighter: now.last_fighter,
            combat_stamp: if now.ended {
                self.call.id.into()
            } else {
                now.combat_stamp
            },
            turn_stamp: self.call.id.into(),
            ..activation.unwrap_or(last).before.clone()
        };
        restored.take_seats_of(now);
        restored.autoplay.is_paused = true;
        let undone = last.exchange.and_then(|id| self.table.exchange(id).ok());
        if undone.is_some_and(|one| one.by.fighter.map(Turn::Held) == Some(restored.turn)) {
            restored.autoplay.has_moved = false;
        }
        self.log(Event::Undone(last.change.clone().into()));
        self.put_back(restored);
        self.table.put_back_party(last);
        self.table.settings = last.settings.unwrap_or(self.table.settings);
        Ok(())
    }

    fn undo_between_fights(&mut self, step: &UndoStep) -> Result<(), Refusal> {
        let party = self.table.party.as_ref().filter(|_| step.party.is_some());
        party.ok_or(Refusal::NothingToUndo)?.check_gm(self.user())?;
        self.table.put_back_party(step);
        if let Some(combat) = &mut self.table.combat {
            combat.ledger = step.before.ledger.clone();
            // The defeated get back what was looted.
            combat.fighters = step.before.fighters.clone();
        }
        self.log(Event::Undone(step.change.clone().into()));
        self.report.undone = 1;
        Ok(())
    }

    fn put_back(&mut self, combat: Combat) {
        let has_turn_moved = self
            .table
            .combat
            .as_ref()
            .is_some_and(|now| now.turn != combat.turn);
        if has_turn_moved && let Some(current) = combat.current() {
            self.log(Event::TurnBegan(current.name.clone()));
        }
        self.table.combat = Some(combat);
    }

    fn put_back_exchanges(&mut self, step: &UndoStep) {
        if let Some(exchange) = step
            .exchange
            .and_then(|id| self.table.exchange_mut(id).ok())
        {
            exchange.status = Status::Void;
        }
        for earlier in step.disturbed.iter().rev() {
            // One that has been played on since keeps its newer dice.
            if let Ok(now) = self.table.exchange_mut(earlier.id)
                && (now.status == Status::Void || (now.is_open() && now.has_the_dice_of(earlier)))
            {
                *now = earlier.clone();
            }
        }
    }

    /// `undone` is what was stashed under `id`.
    pub fn redo(&mut self, id: StashId, undone: Undone) -> Result<(), Refusal> {
        let now = self
            .table
            .combat
            .as_ref()
            .filter(|combat| combat.redo == Some(id))
            .ok_or(Refusal::NothingToRedo)?;
        self.table
            .party
            .as_ref()
            .filter(|_| now.ended)
            .unwrap_or(now)
            .check_runs(self.user())?;
        let last = undone.steps.first().ok_or(Stale::Used)?;
        self.log(Event::Redone(last.change.clone().into()));
        self.put_back(undone.combat);
        self.table.party = undone.party;
        self.table.settings = undone.settings;
        for exchange in undone.exchanges {
            if let Ok(now) = self.table.exchange_mut(exchange.id) {
                *now = exchange;
            }
        }
        self.report.steps = undone.steps.into_iter().rev().collect();
        self.keeps_redo = true;
        Ok(())
    }
}

impl Table {
    /// Who runs it is not undone.
    fn put_back_party(&mut self, step: &UndoStep) {
        if let Some(mut party) = step.party.clone() {
            if let Some(now) = &self.party {
                party.take_seats_of(now);
            }
            self.party = Some(party);
        }
    }
}
