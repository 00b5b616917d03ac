//! A channel's state, and the bookkeeping that every action on it shares.

use serde::{Deserialize, Serialize};

use super::{
    ChannelId, Combat, Event, Exchange, ExchangeId, Fighter, FighterId, GuildId, MessageId, Refusal, Settings, Stale,
    Stamp, Status, Time, UserId,
};
use crate::{
    name::Name,
    resolver::{Dice, Game, is_default},
};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Person {
    pub id: UserId,
    pub name: Name,
}

/// Who asks, where and when.
#[derive(Debug, Clone)]
pub struct Call {
    pub stamp: Stamp,
    pub channel: ChannelId,
    pub guild: Option<GuildId>,
    pub actor: Person,
    pub moderator: bool,
    pub now: Time,
    /// The message whose control was used.
    pub pressed: Option<MessageId>,
}

/// A message that we posted. It may be gone, and nothing depends on it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Post {
    /// The interaction that last wrote it.
    pub stamp: Stamp,
    #[serde(default, skip_serializing_if = "is_default")]
    pub message: Option<MessageId>,
}

/// The latest panel, and the events that it reports.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Panel {
    pub post: Post,
    pub news: Vec<Event>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Table {
    pub channel: ChannelId,
    pub guild: Option<GuildId>,
    pub settings: Settings,
    /// Counts the things that have happened here.
    pub seq: i64,
    /// The latest combat, which may have ended.
    pub combat: Option<Combat>,
    pub board: Panel,
    /// The combat's open exchanges, and any other that the action needs.
    pub exchanges: Vec<Exchange>,
}

/// What undo puts back.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct UndoStep {
    pub change: Event,
    pub before: Combat,
    pub settings: Option<Settings>,
    pub exchange: Option<ExchangeId>,
}

/// What the answer to an action shows.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Focus {
    Card(ExchangeId),
    Panel,
    /// The panel, in answer to a command that holds hidden numbers.
    SecretPanel,
    Fighters(Vec<FighterId>),
    Rules,
    Summary,
    Nothing,
}

#[derive(Debug, Clone, Default)]
pub struct Changes {
    /// Whether anything happened in the game, as opposed to being shown again.
    pub happened: bool,
    pub events: Vec<Event>,
    pub combat_changed: bool,
    pub board_changed: bool,
    /// Users and names that the combat has not held before, or may not have.
    pub members: Vec<Person>,
    pub exchanges: Vec<ExchangeId>,
    pub voided: Vec<ExchangeId>,
    /// Exchanges whose undo steps go, before `step` is added.
    pub dropped_steps: Vec<ExchangeId>,
    pub step: Option<UndoStep>,
    pub undone: bool,
    pub ping: Option<UserId>,
    /// The answer takes the place of the message that was pressed.
    pub in_place: bool,
    pub old_card: Option<Post>,
    pub old_board: Option<Panel>,
}

impl Table {
    pub fn live(&self) -> Result<&Combat, Refusal> {
        self.combat.as_ref().filter(|combat| !combat.ended).ok_or(Refusal::NoCombat)
    }

    pub(super) fn live_mut(&mut self) -> Result<&mut Combat, Refusal> {
        self.combat.as_mut().filter(|combat| !combat.ended).ok_or(Refusal::NoCombat)
    }

    /// The combat, if a button that carries `era` belongs to it.
    pub fn in_era(&self, era: Stamp) -> Result<&Combat, Refusal> {
        self.live().and_then(|combat| if combat.era == era { Ok(combat) } else { Err(Stale::Panel.into()) })
    }

    /// The combat, if a button that carries `turn` belongs to its present turn.
    pub fn in_turn(&self, turn: Stamp) -> Result<&Combat, Refusal> {
        self.live().and_then(|combat| if combat.turn_stamp == turn { Ok(combat) } else { Err(Stale::Panel.into()) })
    }

    pub fn is_gm(&self, user: UserId) -> bool {
        self.live().is_ok_and(|combat| combat.gm.id == user)
    }

    pub(super) fn defender(&self, exchange: &Exchange) -> Option<&Fighter> {
        self.live().ok()?.fighter(exchange.target()?)
    }

    pub fn game(&self) -> Game {
        self.live().map_or(self.settings.game, |combat| combat.game)
    }

    pub fn exchange(&self, id: ExchangeId) -> Result<&Exchange, Refusal> {
        self.exchanges.iter().find(|exchange| exchange.id == id).ok_or(Refusal::Gone)
    }

    pub(super) fn exchange_mut(&mut self, id: ExchangeId) -> Result<&mut Exchange, Refusal> {
        self.exchanges.iter_mut().find(|exchange| exchange.id == id).ok_or(Refusal::Gone)
    }

    /// The combat's attacks that still wait, oldest first.
    pub fn waiting(&self) -> Vec<&Exchange> {
        let mut open: Vec<_> = self.exchanges.iter().filter(|one| one.waits_in_combat()).collect();
        open.sort_by_key(|exchange| exchange.id);
        open
    }

    /// Takes in exchanges that were loaded for this action.
    pub fn include(&mut self, exchanges: impl IntoIterator<Item = Exchange>) {
        for exchange in exchanges {
            if self.exchange(exchange.id).is_err() {
                self.exchanges.push(exchange);
            }
        }
    }

    /// Notes which message answered an interaction.
    pub fn posted(&mut self, post: Post) -> Changes {
        let mut changes = Changes::default();
        if self.board.post.stamp == post.stamp {
            (self.board.post, changes.board_changed) = (post, true);
        }
        for exchange in self.exchanges.iter_mut().filter(|exchange| exchange.card.stamp == post.stamp) {
            exchange.card = post;
            changes.exchanges.push(exchange.id);
        }
        changes
    }
}

/// One action under way. It owns its copy of the table, so a refusal leaves nothing behind.
pub struct Referee<'a> {
    pub table: Table,
    pub(super) call: &'a Call,
    pub(super) dice: &'a mut dyn Dice,
    pub(super) before: Option<Combat>,
    pub(super) changes: Changes,
    /// The exchanges that had long been idle when the action came, and whom each waited for.
    idle: Vec<(ExchangeId, Option<UserId>)>,
}

/// After this many seconds with no change, a player is called when an exchange comes to their step.
const IDLE: i64 = 5 * 60;

impl<'a> Referee<'a> {
    pub fn new(table: Table, call: &'a Call, dice: &'a mut dyn Dice) -> Self {
        let idle = table.exchanges.iter().filter(|exchange| call.now.0 - exchange.changed_at.0 >= IDLE);
        let idle = idle.map(|exchange| (exchange.id, exchange.waits_for().and_then(|party| party.user))).collect();
        Self { before: table.combat.clone(), table, call, dice, changes: Changes::default(), idle }
    }

    pub(super) fn user(&self) -> UserId {
        self.call.actor.id
    }

    pub(super) fn log(&mut self, event: Event) {
        self.changes.happened = true;
        self.changes.events.push(event);
    }

    /// Logs the event that stands for this action, and makes the action a step that undo takes back.
    pub(super) fn step(&mut self, change: Event) {
        self.log(change.clone());
        self.undoable(change, None);
    }

    pub(super) fn undoable(&mut self, change: Event, exchange: Option<ExchangeId>) {
        let before = self.before.clone().filter(|before| !before.ended);
        self.changes.step = before.map(|before| UndoStep { change, before, settings: None, exchange });
    }

    /// Something that is no part of the table's state happened in the channel.
    pub fn aside(&mut self) -> Focus {
        self.changes.happened = true;
        Focus::Nothing
    }

    /// Answers in the pressed message.
    pub fn in_place(&mut self) {
        self.changes.in_place = self.call.pressed.is_some();
    }

    pub(super) fn ping(&mut self, user: Option<UserId>) {
        if user.is_some_and(|user| user != self.user()) {
            self.changes.ping = user;
        }
    }

    pub fn finish(mut self, focus: &Focus) -> (Table, Changes) {
        if let Ok(combat) = self.table.live_mut() {
            combat.seat_latecomers();
        }
        self.changes.combat_changed |= self.table.combat != self.before;
        if self.changes.combat_changed {
            self.void_what_cannot_go_on();
        }
        self.note_members();
        self.table.seq += i64::from(self.changes.happened);
        if self.changes.events.iter().any(|event| matches!(event, Event::TurnBegan(_))) {
            self.ping(self.table.live().ok().and_then(|combat| Some(combat.player(combat.current()?))));
        }
        match focus {
            Focus::Card(id) => self.move_card(*id),
            Focus::Panel | Focus::SecretPanel | Focus::Summary => self.move_board(),
            Focus::Fighters(_) | Focus::Rules | Focus::Nothing => {}
        }
        (self.table, self.changes)
    }

    fn void_what_cannot_go_on(&mut self) {
        let Some(combat) = &self.table.combat else { return };
        for exchange in self.table.exchanges.iter_mut().filter(|one| one.waits_in_combat()) {
            let parties = (exchange.by.clone(), exchange.against.clone());
            if !exchange.follow(combat) {
                exchange.status = Status::Void;
                self.changes.voided.push(exchange.id);
                self.changes.dropped_steps.push(exchange.id);
            } else if (&parties.0, &parties.1) == (&exchange.by, &exchange.against) {
                continue;
            }
            self.changes.exchanges.push(exchange.id);
        }
    }

    fn note_members(&mut self) {
        let Some(combat) = &self.table.combat else { return };
        if self.changes.combat_changed {
            let known = self
                .before
                .iter()
                .filter(|before| before.id == combat.id)
                .flat_map(Combat::members)
                .collect::<Vec<_>>();
            self.changes.members.extend(combat.members().into_iter().filter(|member| !known.contains(member)));
        }
        if !self.changes.events.is_empty() || self.changes.step.is_some() {
            self.changes.members.push(self.call.actor.clone());
        }
    }

    fn new_post(&self) -> Post {
        Post { stamp: self.call.stamp, message: self.call.pressed.filter(|_| self.changes.in_place) }
    }

    fn was_pressed(&self, post: Post) -> bool {
        self.changes.in_place && (post.message.is_none() || post.message == self.call.pressed)
    }

    fn move_card(&mut self, id: ExchangeId) {
        let post = self.new_post();
        let Ok(exchange) = self.table.exchange_mut(id) else { return };
        let old = std::mem::replace(&mut exchange.card, post);
        let next = exchange.waits_for().and_then(|party| party.user);
        if self.idle.iter().any(|&(idle, waited_for)| idle == id && waited_for != next) {
            self.ping(next);
        }
        self.changes.old_card = Some(old).filter(|&old| old.stamp != post.stamp && !self.was_pressed(old));
        self.changes.exchanges.push(id);
    }

    fn move_board(&mut self) {
        self.changes.in_place = self.was_pressed(self.table.board.post);
        self.changes.board_changed = true;
        if self.changes.in_place {
            self.table.board.post = self.new_post();
        } else {
            let board = Panel { post: self.new_post(), news: self.changes.events.clone() };
            let old = std::mem::replace(&mut self.table.board, board);
            // A summary stays as it is.
            self.changes.old_board = Some(old).filter(|_| self.before.as_ref().is_some_and(|before| !before.ended));
        }
    }
}
