//! After an action on a table: what the answer shows, and whom it calls.

use super::{Delivery, Focus, shown_exchange};
use crate::{
    name::Name,
    posts::Channel,
    resolver::{Condition, Side, Wait},
    table::{Call, Event, Exchange, Owner, Pairing, Seen, Table, UserId},
    ui::Message,
};

/// After this many seconds with no change, a player is called when an exchange comes to them.
const IDLE: i64 = 5 * 60;

/// A channel after an action.
#[derive(Debug, Clone)]
pub struct Scene {
    pub channel: Seen<Channel>,
    pub events: Vec<Event>,
    /// Whether anything happened in the game, as opposed to being shown again.
    pub happened: bool,
    pub focus: Focus,
    pub pings: Vec<Ping>,
    /// How many old attacks were voided to make room for this one.
    pub crowded_out: usize,
    /// Conditions with no effect that nobody in the combat had before.
    pub new_markers: Vec<Name>,
    /// For the caller alone.
    pub notes: Vec<Message>,
    /// The command's text must not be shown with a public answer.
    pub is_secret: bool,
    /// Who acted, in a combat with no GM.
    pub duellist: Option<Name>,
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

pub fn new_markers(before: &Table, events: &[Event]) -> Vec<Name> {
    let fighters = before
        .in_play()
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
            && condition.built_in().is_none()
            && infliction.modifiers.is_empty()
            && known
                .iter()
                .all(|other| !other.name().same(condition.name()))
        {
            known.push(condition);
            markers.push(condition.name().clone());
        }
    }
    markers
}

pub fn joined_without_numbers(before: &Table, after: &Table, call: &Call) -> bool {
    let lacks_numbers = |table: &Table| {
        table
            .live()
            .is_ok_and(|combat| combat.numberless(call.actor.id).is_some())
    };
    lacks_numbers(after)
        && !lacks_numbers(before)
        && after.live().is_ok_and(|combat| !combat.has_party)
}

/// The caller is never among them.
pub fn pings(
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
    for user in next_to_act(before, after, focus, events, call) {
        if !pings.contains(&Ping::MustAct(user)) {
            pings.push(Ping::MustAct(user));
        }
    }
    pings.retain(|ping| ping.user() != call.actor.id);
    pings
}

fn next_to_act(
    before: &Table,
    after: &Table,
    focus: &Focus,
    events: &[Event],
    call: &Call,
) -> Vec<UserId> {
    if let Some(exchange) = shown_exchange(after, focus) {
        let earlier = before.exchange(exchange.id).ok();
        return exchange
            .pairings()
            .filter_map(|pairing| called_to(exchange, pairing, earlier, call))
            .collect();
    }
    let turn_moved = events
        .iter()
        .any(|event| matches!(event, Event::TurnBegan(_) | Event::SideChooses(_)));
    let (Ok(combat), true) = (after.live(), turn_moved) else {
        return Vec::new();
    };
    let next = combat.current().into_iter().chain(combat.candidates());
    next.map(|fighter| combat.player(fighter)).collect()
}

fn called_to(
    exchange: &Exchange,
    pairing: &Pairing,
    earlier: Option<&Exchange>,
    call: &Call,
) -> Option<UserId> {
    if let Some(earlier) = earlier
        && call.now.0 - earlier.changed_at.0 >= IDLE
        && let Some(next) = exchange
            .waits_for(pairing)
            .and_then(|contender| contender.user)
        && earlier
            .pairings()
            .filter_map(|old| earlier.waits_for(old))
            .all(|contender| contender.user != Some(next))
        && next != call.actor.id
    {
        return Some(next);
    }
    let just_aimed = earlier.is_none_or(|earlier| earlier.lead.against.is_none());
    // A defence that rolled by itself may still wait for a technique.
    let waits = pairing.contest.takes_defence()
        || exchange.wait_of(pairing) == Some(Wait::Rerolls(Side::Defence));
    if just_aimed && exchange.is_open() && waits {
        return pairing.against.as_ref()?.user;
    }
    None
}
