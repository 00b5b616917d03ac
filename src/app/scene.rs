//! After an action on a table: what the answer shows, and whom it calls.

use super::{Delivery, Focus, shown_exchange};
use crate::{
    name::Name,
    notation::Doubt,
    posts::Channel,
    resolver::{Condition, Side},
    table::{Call, Event, Exchange, Owner, Table, UserId},
};

/// After this many seconds with no change, a player is called when an exchange comes to them.
const IDLE: i64 = 5 * 60;

/// A channel after an action.
#[derive(Debug, Clone)]
pub struct Scene {
    pub channel: Channel,
    pub events: Vec<Event>,
    /// Whether anything happened in the game, as opposed to being shown again.
    pub happened: bool,
    pub focus: Focus,
    pub pings: Vec<Ping>,
    /// How many old attacks were voided to make room for this one.
    pub crowded_out: usize,
    /// Conditions with no effect that nobody in the combat had before.
    pub new_markers: Vec<Condition>,
    /// For the caller alone.
    pub doubts: Vec<Doubt>,
    pub delivery: Delivery,
}

/// A player who may not be watching, and why they are called.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Ping {
    MustAct(UserId),
    Fell(UserId, Name),
}

impl Ping {
    pub fn user(&self) -> UserId {
        match self {
            Self::MustAct(user) | Self::Fell(user, _) => *user,
        }
    }
}

pub(super) fn new_markers(before: &Table, events: &[Event]) -> Vec<Condition> {
    let fighters = before
        .live()
        .into_iter()
        .flat_map(|combat| &combat.fighters);
    let mut known: Vec<&Condition> = fighters
        .flat_map(|fighter| &fighter.marks)
        .map(|mark| &mark.condition)
        .collect();
    let mut markers = Vec::new();
    for event in events {
        if let Event::Marked { infliction, .. } = event
            && let condition = &infliction.condition
            && condition.affliction().is_none()
            && known
                .iter()
                .all(|other| !other.name().same(condition.name()))
        {
            known.push(condition);
            markers.push(condition.clone());
        }
    }
    markers
}

/// The caller is never among them.
pub(super) fn pings(
    before: &Table,
    after: &Table,
    focus: &Focus,
    events: &[Event],
    call: &Call,
) -> Vec<Ping> {
    let mut pings = Vec::new();
    for fighter in after.live().iter().flat_map(|combat| &combat.fighters) {
        if let Owner::Player(user) = fighter.owner
            && !fighter.stands()
            && before
                .fighter(fighter.id)
                .is_some_and(|earlier| earlier.stands())
        {
            pings.push(Ping::Fell(user, fighter.name.clone()));
        }
    }
    pings.extend(next_to_act(before, after, focus, events, call).map(Ping::MustAct));
    pings.retain(|ping| ping.user() != call.actor.id);
    pings
}

fn next_to_act(
    before: &Table,
    after: &Table,
    focus: &Focus,
    events: &[Event],
    call: &Call,
) -> Option<UserId> {
    if let Some(exchange) = shown_exchange(after, focus) {
        return called_to(exchange, before.exchange(exchange.id).ok(), call);
    }
    if !events
        .iter()
        .any(|event| matches!(event, Event::TurnBegan(_)))
    {
        return None;
    }
    let combat = after.live().ok()?;
    Some(combat.player(combat.current()?))
}

fn called_to(exchange: &Exchange, earlier: Option<&Exchange>, call: &Call) -> Option<UserId> {
    let waits_for = |exchange: &Exchange| exchange.waits_for()?.user;
    if let Some(earlier) = earlier
        && call.now.0 - earlier.changed_at.0 >= IDLE
        && let Some(next) = waits_for(exchange)
        && waits_for(earlier) != Some(next)
        && next != call.actor.id
    {
        return Some(next);
    }
    let just_aimed = earlier.is_none_or(|earlier| earlier.against.is_none());
    if just_aimed && exchange.is_undefended() {
        return exchange.party(Side::Defence)?.user;
    }
    None
}
