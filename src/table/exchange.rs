//! One attack and its defence, from the first roll to the result.

use serde::{Deserialize, Serialize};

use super::{
    Combat, CombatId, Event, ExchangeId, Fighter, FighterId, Landing, Person, Post, Refusal, Stale, Time, UserId,
};
use crate::{
    name::Name,
    resolver::{
        Condition,
        d8::{Clash, Colour, Roll, Side},
        dragoes::Blow,
        is_default,
    },
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Open,
    Resolved,
    Cancelled,
    Void,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Contest {
    D8(Clash),
    /// A d8 defence with no attack to answer.
    Lone {
        colour: Colour,
        roll: Roll,
    },
    Dragoes(Blow),
}

/// One side of an exchange: a fighter, a person, or a mere label.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Party {
    pub name: Name,
    /// Whose it is. A label is nobody's until somebody defends for it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub user: Option<UserId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fighter: Option<FighterId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub hidden: bool,
    /// Who acted for it, when the card should say so.
    #[serde(default, skip_serializing_if = "is_default")]
    pub played_by: Option<Person>,
}

impl Party {
    pub(super) fn label(name: Name) -> Self {
        Self { name, user: None, fighter: None, hidden: false, played_by: None }
    }

    pub(super) fn fighter(combat: &Combat, fighter: &Fighter) -> Self {
        let user = Some(combat.player(fighter));
        Self { user, fighter: Some(fighter.id), hidden: fighter.hidden, ..Self::label(fighter.name.clone()) }
    }

    /// Notes that `actor` acts for it. A party that was nobody's becomes theirs.
    pub(super) fn played(&mut self, actor: &Person) {
        let user = *self.user.get_or_insert(actor.id);
        if user != actor.id || (self.fighter.is_none() && !self.name.same(&actor.name)) {
            self.played_by = Some(actor.clone());
        }
    }
}

/// What an open exchange needs next.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wait {
    Rerolls(Side),
    Target,
    Defence,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Exchange {
    pub id: ExchangeId,
    /// The table's count of actions when this last changed.
    pub seq: i64,
    pub changed_at: Time,
    pub status: Status,
    /// The combat that it affects, if any.
    #[serde(default, skip_serializing_if = "is_default")]
    pub combat: Option<CombatId>,
    /// The attacker, or whoever rolled a lone defence.
    pub by: Party,
    #[serde(default, skip_serializing_if = "is_default")]
    pub against: Option<Party>,
    pub contest: Contest,
    /// The saved attack that was used.
    #[serde(default, skip_serializing_if = "is_default")]
    pub title: Option<Name>,
    /// What a fighter declared, so that it can be repeated.
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub out_of_turn: bool,
    /// The defence rolled by itself, and so rerolls by itself.
    #[serde(default, skip_serializing_if = "is_default")]
    pub automatic: bool,
    /// Conditions that the target had no room for.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unapplied: Vec<Condition>,
    /// Everyone who changed it, so that erasing any of them finds it.
    pub actors: Vec<UserId>,
    pub card: Post,
}

impl Exchange {
    pub fn is_open(&self) -> bool {
        self.status == Status::Open
    }

    pub fn waits_in_combat(&self) -> bool {
        self.is_open() && self.combat.is_some()
    }

    pub fn party(&self, side: Side) -> Option<&Party> {
        match (side, &self.contest) {
            (Side::Attack, Contest::Lone { .. }) => None,
            (Side::Attack, _) | (Side::Defence, Contest::Lone { .. }) => Some(&self.by),
            (Side::Defence, _) => self.against.as_ref(),
        }
    }

    pub(super) fn party_mut(&mut self, side: Side) -> Option<&mut Party> {
        match (side, &self.contest) {
            (Side::Defence, Contest::D8(_) | Contest::Dragoes(_)) => self.against.as_mut(),
            _ => Some(&mut self.by),
        }
    }

    pub fn parties(&self) -> impl Iterator<Item = &Party> {
        [&self.by].into_iter().chain(&self.against)
    }

    pub fn involves(&self, user: UserId) -> bool {
        self.actors.contains(&user) || self.parties().any(|party| party.user == Some(user))
    }

    pub fn target(&self) -> Option<FighterId> {
        self.against.as_ref()?.fighter
    }

    pub fn target_is_hidden(&self) -> bool {
        self.against.as_ref().is_some_and(|target| target.hidden)
    }

    pub fn colour(&self) -> Option<Colour> {
        match self.contest {
            Contest::D8(Clash { colour, .. }) | Contest::Lone { colour, .. } => Some(colour),
            Contest::Dragoes(_) => None,
        }
    }

    pub fn roll(&self, side: Side) -> Option<&Roll> {
        match (&self.contest, side) {
            (Contest::D8(clash), Side::Attack) => Some(&clash.attack),
            (Contest::D8(clash), Side::Defence) => clash.defence.as_ref(),
            (Contest::Lone { roll, .. }, Side::Defence) => Some(roll),
            _ => None,
        }
    }

    pub(super) fn roll_mut(&mut self, side: Side) -> Option<&mut Roll> {
        match (&mut self.contest, side) {
            (Contest::D8(clash), Side::Attack) => Some(&mut clash.attack),
            (Contest::D8(clash), Side::Defence) => clash.defence.as_mut(),
            (Contest::Lone { roll, .. }, Side::Defence) => Some(roll),
            _ => None,
        }
    }

    pub fn needs_target(&self) -> bool {
        self.waits_in_combat() && self.against.is_none()
    }

    pub fn is_undefended(&self) -> bool {
        self.is_open() && matches!(self.contest, Contest::D8(Clash { defence: None, .. }) | Contest::Dragoes(_))
    }

    pub fn wait(&self) -> Option<Wait> {
        match &self.contest {
            _ if !self.is_open() => None,
            Contest::D8(clash) => clash.side_to_act().map(|side| match side {
                Side::Defence if self.needs_target() => Wait::Target,
                Side::Defence if clash.defence.is_none() => Wait::Defence,
                side => Wait::Rerolls(side),
            }),
            Contest::Lone { roll, .. } => (!roll.is_kept()).then_some(Wait::Rerolls(Side::Defence)),
            Contest::Dragoes(_) => Some(Wait::Defence),
        }
    }

    /// The party whose step it is.
    pub fn waits_for(&self) -> Option<&Party> {
        self.party(match self.wait()? {
            Wait::Rerolls(side) => side,
            Wait::Target => Side::Attack,
            Wait::Defence => Side::Defence,
        })
    }

    /// Why a button of this exchange no longer works.
    pub fn stale(&self) -> Refusal {
        Refusal::Stale(match self.status {
            Status::Open | Status::Resolved => Stale::Card(self.id),
            Status::Cancelled => Stale::Cancelled,
            Status::Void => Stale::Void,
        })
    }

    /// How it stands, in a line of history.
    pub fn event(&self, revised: bool) -> Event {
        let landing = match &self.contest {
            _ if matches!(self.status, Status::Cancelled | Status::Void) => Landing::Cancelled,
            Contest::D8(clash) => clash.verdict().map_or(Landing::Pending, |verdict| Landing::Wounds {
                attack: verdict.attack,
                defence: verdict.defence,
                wounds: verdict.wounds,
            }),
            Contest::Lone { .. } => Landing::Pending,
            Contest::Dragoes(blow) if blow.lands() => blow.impact.map_or(Landing::Pending, |impact| Landing::Hit {
                damage: blow.damage(),
                life: (!self.target_is_hidden()).then_some(impact.life_lost),
            }),
            Contest::Dragoes(Blow { dodge: Some(_), .. }) => Landing::Dodged,
            Contest::Dragoes(_) => Landing::Missed,
        };
        let target = self.against.as_ref().map(|target| target.name.clone());
        Event::Attacked { attacker: self.by.name.clone(), target, landing, revised }
    }

    /// Follows its fighters as they change hands or are hidden, and says whether it can go on.
    pub(super) fn follow(&mut self, combat: &Combat) -> bool {
        let mut present = !combat.ended && self.combat == Some(combat.id);
        for party in [&mut self.by].into_iter().chain(&mut self.against) {
            match party.fighter.and_then(|id| combat.fighter(id)) {
                Some(fighter) => (party.user, party.hidden) = (Some(combat.player(fighter)), fighter.hidden),
                None => present = false,
            }
        }
        let same_game = matches!(self.contest, Contest::Dragoes(_)) == (combat.game == crate::resolver::Game::Dragoes);
        present && same_game && self.target().and_then(|id| combat.fighter(id)).is_none_or(Fighter::stands)
    }
}
