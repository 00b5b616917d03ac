//! The bookkeeping that every action shares.

use crate::{
    name::Name,
    resolver::Dice,
    table::{
        Call, Combat, Event, Exchange, ExchangeId, Fighter, FighterId, Flow, OfferId, Pending,
        Person, Refusal, Status, Summons, Table, UndoStep, Undone, UserId,
    },
};

/// What an action did, beyond what shows in the table itself.
#[derive(Debug, Clone, Default)]
pub struct Report {
    pub events: Vec<Event>,
    /// People whom the events name, and who may be in the combat under no such name.
    pub people: Vec<Person>,
    /// Names that stay with other people's things, each with who made it up, for erasure to find.
    pub coined: Vec<Person>,
    /// How many of the newest undo steps were taken back.
    pub undone: usize,
    /// New undo steps. An action that lets an open attack resolve makes more than one.
    pub steps: Vec<UndoStep>,
    /// The command spelt out something that a hidden fighter keeps secret.
    pub has_secrets: bool,
    /// How many old attacks were voided to make room for a new one.
    pub crowded_out: usize,
    pub taken_back: Option<Undone>,
    /// Nothing before it can be undone any more.
    pub ends_undo: bool,
    /// It comes before all the other events.
    pub(in crate::table) entrance: Option<Event>,
}

/// Carries out one action. It owns its copy of the table, so a refusal leaves nothing behind.
pub struct Referee<'a> {
    pub(in crate::table) table: Table,
    pub(in crate::table) call: &'a Call,
    pub(in crate::table) dice: &'a mut dyn Dice,
    /// The combat that undoing this action would put back.
    pub(in crate::table) before: Option<Combat>,
    pub(in crate::table) party_before: Option<Combat>,
    /// The follow-up that the next action takes.
    pub(in crate::table) offer: Option<OfferId>,
    /// The choice that this action makes.
    pub(in crate::table) choice: Option<Pending>,
    pub(in crate::table) summons: Vec<Summons>,
    /// Attacks that lost a target, and have yet to be looked at again.
    shrunk: Vec<ExchangeId>,
    /// The last fighter for whom the fight has begun, once it has.
    pub(in crate::table) last_greeted: Option<FighterId>,
    pub(in crate::table) report: Report,
    /// Whether anything happened in the game, as opposed to being shown again.
    pub(in crate::table) happened: bool,
    /// It changed nothing that a redo would overwrite.
    pub(in crate::table) keeps_redo: bool,
}

impl<'a> Referee<'a> {
    pub fn new(table: Table, call: &'a Call, dice: &'a mut dyn Dice) -> Self {
        Self {
            last_greeted: table.last_to_enter(),
            before: table.combat.clone(),
            party_before: table.party.clone(),
            offer: None,
            choice: None,
            summons: Vec::new(),
            table,
            call,
            dice,
            shrunk: Vec::new(),
            report: Report::default(),
            happened: false,
            keeps_redo: false,
        }
    }

    pub(in crate::table) fn user(&self) -> UserId {
        self.call.actor.id
    }

    pub fn table(&self) -> &Table {
        &self.table
    }

    /// For the loader, which equips those who came in during the action.
    pub fn table_to_equip(&mut self) -> &mut Table {
        &mut self.table
    }

    /// Works on the live combat, or else on the party.
    pub(in crate::table) fn advance<T>(
        &mut self,
        step: impl FnOnce(&mut Combat, &mut Flow<'_>) -> T,
    ) -> Result<T, Refusal> {
        if !self
            .table
            .in_play()?
            .fighters
            .iter()
            .all(Fighter::is_equipped)
        {
            return Err(Refusal::Bug("a fighter reached the rules with no kit"));
        }
        let mut flow = Flow::new(
            self.table.rules(),
            self.call.id,
            self.dice,
            &mut self.report.events,
        );
        let value = step(self.table.in_play_mut()?, &mut flow);
        self.summons.extend(flow.summons);
        Ok(value)
    }

    pub(in crate::table) fn log(&mut self, event: Event) {
        self.happened = true;
        self.report.events.push(event);
    }

    /// Logs the event that stands for this action, and lets undo take the action back.
    pub(in crate::table) fn log_undoable(&mut self, change: Event) {
        self.log(change.clone());
        self.push_undo_step(change, None);
    }

    /// An exchange has one step at most.
    pub(in crate::table) fn push_undo_step(&mut self, change: Event, exchange: Option<ExchangeId>) {
        if let Some(before) = self.before.clone() {
            self.report
                .steps
                .retain(|step| exchange.is_none() || step.exchange != exchange);
            self.report.steps.push(UndoStep {
                change,
                before,
                settings: None,
                exchange,
                party: None,
                leads_to: None,
                disturbed: Vec::new(),
            });
        }
    }

    /// What follows is undone apart from what came before.
    pub(in crate::table) fn begin_next_step(&mut self) {
        self.before = self.table.combat.clone();
    }

    /// Something that is no part of the table's state happened in the channel.
    pub fn note_aside(&mut self) {
        self.happened = true;
        self.keeps_redo = true;
    }

    pub fn finish(mut self) -> (Table, Report) {
        self.settle();
        self.note_choices();
        self.report.events.splice(..0, self.report.entrance.take());
        self.table.refresh_holds();
        if self.happened {
            if let Ok(combat) = self.table.gathering_mut() {
                combat.note_players(self.report.people.iter().chain([&self.call.actor]));
            }
            self.table.seq += 1;
        }
        self.complete_steps();
        if let Ok(combat) = self.table.in_play() {
            self.report
                .events
                .retain_mut(|event| combat.make_public(event));
            for step in &mut self.report.steps {
                combat.make_public(&mut step.change);
            }
        }
        self.keep_records();
        (self.table, self.report)
    }

    fn keep_records(&mut self) {
        let Some(combat) = &mut self.table.combat else {
            return;
        };
        if self.happened && !self.keeps_redo {
            combat.redo = None;
        }
        let in_play = self.table.party.as_ref().filter(|_| combat.ended);
        let fighters = in_play.map_or(&combat.fighters, |party| &party.fighters);
        let is_hero = |name: &Name| {
            fighters
                .iter()
                .any(|one| one.name == *name && one.belongs_to_party())
        };
        for event in &self.report.events {
            combat.ledger.note(event, is_hero);
        }
    }

    /// Follows up on what has changed, until nothing more does.
    pub(in crate::table) fn settle(&mut self) {
        loop {
            if let Ok(combat) = self.table.live_mut() {
                combat.seat_latecomers();
            }
            if !self.follow_exchanges() && !self.settle_choice() {
                break;
            }
        }
    }

    fn note_choices(&mut self) {
        let is_another_step = !self.report.steps.is_empty();
        if let Ok(combat) = self.table.in_play_mut() {
            for pending in combat
                .pending
                .iter_mut()
                .filter(|one| one.id.0 != self.call.id)
            {
                pending.is_overtaken |= is_another_step;
            }
        }
        for combat in self.table.combat.iter_mut().chain(&mut self.table.party) {
            combat.drop_lapsed_choices();
            combat
                .fighters
                .iter_mut()
                .for_each(|one| one.resources.drop_used_up());
            combat.refresh_auras();
        }
    }

    /// With no live combat before it, only a change to the party can be undone.
    fn complete_steps(&mut self) {
        if self.table.party == self.party_before {
            return self.report.steps.retain(|step| !step.before.ended);
        }
        if let Some(step) = self.report.steps.first_mut() {
            step.party = Some(
                self.party_before
                    .take()
                    .unwrap_or_else(|| Combat::no_party(&step.before)),
            );
        }
    }

    /// Voids what cannot go on. Says whether an attack lost a target, and so may have resolved.
    fn follow_exchanges(&mut self) -> bool {
        let Some(combat) = &self.table.combat else {
            return false;
        };
        let mut shrunk = Vec::new();
        for exchange in self
            .table
            .exchanges
            .iter_mut()
            .filter(|one| one.waits_in_combat())
        {
            let earlier = exchange.clone();
            let arena = self
                .table
                .party
                .as_ref()
                .filter(|_| exchange.is_on_party)
                .unwrap_or(combat);
            let is_in_time =
                exchange.combat == Some(combat.id) && exchange.is_on_party == combat.ended;
            if !is_in_time || !exchange.follow(arena) {
                exchange.status = Status::Void;
            } else if exchange.others.len() < earlier.others.len() {
                shrunk.push(exchange.id);
            } else {
                continue;
            }
            if let Some(step) = self.report.steps.last_mut() {
                step.disturbed.push(earlier);
            }
        }
        self.shrunk.extend(shrunk);

        // One at a time, as each result may fell the targets of the next.
        let Some(id) = self.shrunk.pop() else {
            return false;
        };
        if self.table.exchange(id).is_ok_and(Exchange::is_open) {
            self.table.refresh_holds();
            self.begin_next_step();
            if self.progress(id).is_err()
                && let Ok(exchange) = self.table.exchange_mut(id)
            {
                exchange.status = Status::Void;
            }
        }
        true
    }
}
