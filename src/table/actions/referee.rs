//! The bookkeeping that every action shares.

use crate::{
    resolver::Dice,
    table::{Call, Combat, Event, ExchangeId, Person, Status, Table, UndoStep, UserId},
};

/// What an action did, beyond what shows in the table itself.
#[derive(Debug, Clone, Default)]
pub struct Report {
    pub events: Vec<Event>,
    /// People whom the events name, and who may be in the combat under no such name.
    pub people: Vec<Person>,
    pub undo: UndoChange,
    /// How many old attacks were voided to make room for a new one.
    pub crowded_out: usize,
}

#[derive(Debug, Clone, Default)]
pub enum UndoChange {
    #[default]
    None,
    Push(Box<UndoStep>),
    Pop,
}

/// Carries out one action. It owns its copy of the table, so a refusal leaves nothing behind.
pub struct Referee<'a> {
    pub(super) table: Table,
    pub(super) call: &'a Call,
    pub(super) dice: &'a mut dyn Dice,
    /// The combat that undoing this action would put back.
    pub(super) before: Option<Combat>,
    pub(super) report: Report,
    /// Whether anything happened in the game, as opposed to being shown again.
    pub(super) happened: bool,
}

impl<'a> Referee<'a> {
    pub fn new(table: Table, call: &'a Call, dice: &'a mut dyn Dice) -> Self {
        Self {
            before: table.combat.clone(),
            table,
            call,
            dice,
            report: Report::default(),
            happened: false,
        }
    }

    pub(super) fn user(&self) -> UserId {
        self.call.actor.id
    }

    pub(super) fn log(&mut self, event: Event) {
        self.happened = true;
        self.report.events.push(event);
    }

    /// Logs the event that stands for this action, and lets undo take the action back.
    pub(super) fn log_undoable(&mut self, change: Event) {
        self.log(change.clone());
        self.push_undo_step(change, None);
    }

    pub(super) fn push_undo_step(&mut self, change: Event, exchange: Option<ExchangeId>) {
        if let Some(before) = &self.before
            && !before.ended
        {
            let step = UndoStep {
                change,
                before: before.clone(),
                settings: None,
                exchange,
            };
            self.report.undo = UndoChange::Push(step.into());
        }
    }

    /// Something that is no part of the table's state happened in the channel.
    pub fn note_aside(&mut self) {
        self.happened = true;
    }

    pub fn finish(mut self) -> (Table, Report) {
        if let Ok(combat) = self.table.live_mut() {
            combat.seat_latecomers();
            if self.happened {
                combat.note_players(self.report.people.iter().chain([&self.call.actor]));
            }
        }
        self.void_what_cannot_go_on();
        if self.happened {
            self.table.seq += 1;
        }
        (self.table, self.report)
    }

    fn void_what_cannot_go_on(&mut self) {
        let Some(combat) = &self.table.combat else {
            return;
        };
        for exchange in &mut self.table.exchanges {
            if exchange.waits_in_combat() && !exchange.follow(combat) {
                exchange.status = Status::Void;
            }
        }
    }
}
