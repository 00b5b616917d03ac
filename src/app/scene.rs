//! After an action on a table: what the answer shows.

use super::{Delivery, Focus, pings::Ping};
use crate::{
    name::Name,
    posts::Channel,
    resolver::Condition,
    table::{Call, Combat, CombatStamp, Event, Fighter, Seen, Table, UserId},
};

/// A channel after an action.
#[derive(Debug, Clone)]
pub struct Scene {
    pub channel: Seen<Channel>,
    pub events: Vec<Event>,
    /// Whether anything happened in the game, as opposed to being shown again.
    pub happened: bool,
    pub focus: Focus,
    pub pings: Vec<Ping>,
    /// What the GM alone is told of an ambush.
    pub backstage: Option<Backstage>,
    /// How many old attacks were voided to make room for this one.
    pub crowded_out: usize,
    /// Conditions with no effect that nobody in the combat had before.
    pub new_markers: Vec<Name>,
    /// The caller has just entered with no numbers.
    pub offers_sheet: bool,
    /// A feature's own private note, after the answer.
    pub note: Option<crate::ui::Message>,
    /// The command's text must not be shown with a public answer.
    pub is_secret: bool,
    /// Who acted, in a combat with no GM.
    pub duellist: Option<Name>,
    pub delivery: Delivery,
}

pub fn new_markers(before: &Table, events: &[Event]) -> Vec<Name> {
    let has_built_ins = before.rules().game.has_built_in_conditions();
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
            && (condition.built_in().is_none() || !has_built_ins)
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

/// The names of those who lie in wait, for a message that only a GM gets.
#[derive(Debug, Clone)]
pub struct Ambush {
    pub combat: CombatStamp,
    pub names: Vec<Name>,
}

#[derive(Debug, Clone)]
pub enum Backstage {
    Laid(Ambush),
    /// The fight looks over, and some have yet to show themselves.
    Forgotten(Ambush),
    LeftBehind(Ambush),
}

impl Ambush {
    /// Nothing, unless `user` is a GM and somebody lies in wait.
    pub fn told_to(user: UserId, combat: &Combat) -> Option<Self> {
        let names = Fighter::names(&combat.ambush);
        (combat.is_gm(user) && !names.is_empty()).then_some(Self {
            combat: combat.combat_stamp,
            names,
        })
    }
}

impl Backstage {
    pub fn of(before: &Table, after: &Table, call: &Call) -> Option<Self> {
        let combat = after.combat.as_ref()?;
        let earlier = before.live().ok();
        if combat.ended {
            return Ambush::told_to(call.actor.id, earlier?).map(Self::LeftBehind);
        }
        let ambush = Ambush::told_to(call.actor.id, combat)?;
        if combat.ambush.len() > earlier.map_or(0, |earlier| earlier.ambush.len()) {
            return Some(Self::Laid(ambush));
        }
        combat
            .has_forgotten_ambush()
            .then_some(Self::Forgotten(ambush))
    }
}
