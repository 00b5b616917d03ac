//! Whom an action calls.

use super::{
    Fault,
    focus::{Focus, shown_exchange},
};
use crate::{
    name::Name,
    resolver::{Side, Wait},
    store::Reader,
    table::{Call, Event, Exchange, FighterId, Owner, Pairing, Person, Table, Time, Turn, UserId},
};

/// Whoever acted in the channel within this many seconds is taken to be watching.
const WATCHING: i64 = 10 * 60;

/// A player who may not be watching, and why they are called.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Ping {
    MustAct(UserId),
    MustPass(UserId, Name),
    MustEnd(UserId),
    Fell(UserId, Name),
}

impl Ping {
    pub fn user(&self) -> UserId {
        match self {
            Self::MustAct(user)
            | Self::MustPass(user, _)
            | Self::MustEnd(user)
            | Self::Fell(user, _) => *user,
        }
    }
}

/// A turn, an attack to defend and a fall always call. Any other wait calls only one who is away.
pub async fn after(
    db: &mut Reader<'_>,
    before: &Table,
    after: &Table,
    focus: &Focus,
    events: &[Event],
    call: &Call,
) -> Result<Vec<Ping>, Fault> {
    let mut pings = falls(before, after);
    for user in next_to_act(before, after, focus, events) {
        if !pings.contains(&Ping::MustAct(user)) {
            pings.push(Ping::MustAct(user));
        }
    }
    pings.retain(|ping| ping.user() != call.actor.id && ping.user() != Person::nobody().id);
    let known = waits(before, focus);
    for ping in waits(after, focus) {
        let is_told = pings
            .iter()
            .any(|other| other.user() == ping.user() && !matches!(other, Ping::Fell(..)));
        let is_callers = [call.actor.id, Person::nobody().id].contains(&ping.user())
            || (matches!(ping, Ping::MustEnd(_)) && after.is_gm(call.actor.id));
        if !is_told
            && !is_callers
            && !known.contains(&ping)
            && !db
                .has_acted_since(call.channel, ping.user(), Time(call.now.0 - WATCHING))
                .await?
        {
            pings.push(ping);
        }
    }
    Ok(pings)
}

/// Nobody is called for a fighter that plays itself.
fn is_a_persons(table: &Table, fighter: Option<FighterId>) -> bool {
    !table
        .live()
        .ok()
        .zip(fighter)
        .is_some_and(|(combat, id)| combat.is_automatic(id, table.rules()))
}

fn falls(before: &Table, after: &Table) -> Vec<Ping> {
    let mut pings = Vec::new();
    let (Ok(earlier), Ok(combat)) = (before.in_play(), after.in_play()) else {
        return pings;
    };
    for fighter in combat.fighters.iter().filter(|_| earlier.id == combat.id) {
        if let Owner::Player(user) = fighter.owner
            && !fighter.stands()
            && earlier.fighter(fighter.id).is_some_and(|one| one.stands())
        {
            pings.push(Ping::Fell(user, fighter.name.clone()));
        }
    }
    pings
}

fn next_to_act(before: &Table, after: &Table, focus: &Focus, events: &[Event]) -> Vec<UserId> {
    if let Some(exchange) = shown_exchange(after, focus) {
        let earlier = before
            .exchange(exchange.id)
            .ok()
            .filter(|earlier| earlier.lead.against.is_some());
        let was_called = |user: &UserId| {
            earlier.is_some_and(|earlier| {
                earlier
                    .pairings()
                    .any(|old| defender(earlier, old) == Some(*user))
            })
        };
        let called = exchange
            .pairings()
            .filter(|pairing| earlier.is_none() || pairing.contest.takes_defence());
        let called = called.filter(|pairing| is_a_persons(after, pairing.target()));
        return called
            .filter_map(|pairing| defender(exchange, pairing))
            .filter(|user| !was_called(user))
            .collect();
    }
    let turn_moved = events.iter().any(Event::begins_a_turn);
    let (Ok(combat), true) = (after.live(), turn_moved) else {
        return Vec::new();
    };
    let next = combat.current().into_iter().chain(combat.candidates());
    next.filter(|one| is_a_persons(after, Some(one.id)))
        .map(|fighter| combat.player(fighter))
        .collect()
}

/// A defence that rolled by itself may still wait for a technique.
fn defender(exchange: &Exchange, pairing: &Pairing) -> Option<UserId> {
    let waits = pairing.contest.awaits_defender()
        || exchange.wait_of(pairing) == Some(Wait::Rerolls(Side::Defence));
    pairing
        .against
        .as_ref()
        .filter(|_| exchange.is_open() && waits)?
        .user
}

/// Those whom the table cannot go on without.
fn waits(table: &Table, focus: &Focus) -> Vec<Ping> {
    if let Some(exchange) = shown_exchange(table, focus).filter(|one| one.is_open()) {
        let awaited = exchange.pairings().filter_map(|pairing| {
            exchange
                .waits_for(pairing)
                .filter(|one| is_a_persons(table, one.fighter))?
                .user
        });
        return awaited.map(Ping::MustAct).collect();
    }
    let Some(combat) = table
        .live()
        .ok()
        .filter(|combat| combat.turn != Turn::Lobby && table.waiting().is_empty())
    else {
        return Vec::new();
    };
    if combat.last_side().is_some() || !combat.can_go_on() {
        return Vec::from_iter(combat.has_gm().then_some(Ping::MustEnd(combat.gm.id)));
    }
    let done = combat.current().filter(|current| {
        (combat.has_attacked() || !current.stands()) && is_a_persons(table, Some(current.id))
    });
    Vec::from_iter(done.map(|current| Ping::MustPass(combat.player(current), current.name.clone())))
}
