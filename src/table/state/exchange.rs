//! One attack and its defence, from the first roll to the result.

use serde::{Deserialize, Serialize};

use super::{Combat, Event, Fighter, Person};
use crate::{
    name::Name,
    resolver::{Condition, Contest, Landing, Side, Wait, is_default},
    table::{CombatId, ExchangeId, FighterId, Refusal, Stale, Time, UserId},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Open,
    Resolved,
    Cancelled,
    Void,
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
    /// What its player said that it does.
    #[serde(default, skip_serializing_if = "is_default")]
    pub narration: Option<String>,
}

impl Party {
    pub(in crate::table) fn label(name: Name) -> Self {
        Self {
            name,
            user: None,
            fighter: None,
            hidden: false,
            played_by: None,
            narration: None,
        }
    }

    pub(in crate::table) fn fighter(combat: &Combat, fighter: &Fighter) -> Self {
        let user = Some(combat.player(fighter));
        Self {
            user,
            fighter: Some(fighter.id),
            hidden: fighter.hidden,
            ..Self::label(fighter.name.clone())
        }
    }

    /// Notes that `actor` acts for it. A party that was nobody's becomes theirs.
    pub(in crate::table) fn played(&mut self, actor: &Person) {
        let user = *self.user.get_or_insert(actor.id);
        if user != actor.id || (self.fighter.is_none() && !self.name.same(&actor.name)) {
            self.played_by = Some(actor.clone());
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Exchange {
    pub id: ExchangeId,
    /// The table's count of actions when this last changed.
    pub seq: i64,
    pub changed_at: Time,
    pub status: Status,
    /// The combat that it affects, if any.
    pub combat: Option<CombatId>,
    /// The attacker, or whoever rolled a lone defence.
    pub by: Party,
    pub against: Option<Party>,
    pub contest: Contest,
    /// The saved attack that was used.
    pub title: Option<Name>,
    /// What a fighter declared, so that it can be repeated.
    pub text: Option<String>,
    pub out_of_turn: bool,
    /// The defence rolled by itself, and so rerolls by itself.
    pub automatic: bool,
    /// Conditions that the target had no room for.
    pub unapplied: Vec<Condition>,
    /// Everyone who changed it, so that erasing any of them finds it.
    pub actors: Vec<UserId>,
}

impl Exchange {
    pub fn is_open(&self) -> bool {
        self.status == Status::Open
    }

    pub fn waits_in_combat(&self) -> bool {
        self.is_open() && self.combat.is_some()
    }

    pub fn party(&self, side: Side) -> Option<&Party> {
        if side == self.contest.opened_by() {
            Some(&self.by)
        } else {
            self.against.as_ref()
        }
    }

    pub(in crate::table) fn party_mut(&mut self, side: Side) -> Option<&mut Party> {
        if side == self.contest.opened_by() {
            Some(&mut self.by)
        } else {
            self.against.as_mut()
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

    pub fn needs_target(&self) -> bool {
        self.waits_in_combat() && self.against.is_none()
    }

    pub fn is_undefended(&self) -> bool {
        self.is_open() && self.contest.takes_defence()
    }

    pub fn wait(&self) -> Option<Wait> {
        if !self.is_open() {
            return None;
        }
        match self.contest.wait()? {
            Wait::Defence if self.needs_target() => Some(Wait::Target),
            wait => Some(wait),
        }
    }

    /// The party that must act next.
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
        let landing = match self.status {
            Status::Open | Status::Resolved => self.contest.landing(self.target_is_hidden()),
            Status::Cancelled | Status::Void => Landing::Cancelled,
        };
        let target = self.against.as_ref().map(|target| target.name.clone());
        Event::Attacked {
            attacker: self.by.name.clone(),
            target,
            landing,
            revised,
        }
    }

    /// Follows its fighters as they change hands or are hidden, and says whether it can go on.
    pub(in crate::table) fn follow(&mut self, combat: &Combat) -> bool {
        let mut present = !combat.ended && self.combat == Some(combat.id);
        for party in [&mut self.by].into_iter().chain(&mut self.against) {
            match party.fighter.and_then(|id| combat.fighter(id)) {
                Some(fighter) => {
                    party.user = Some(combat.player(fighter));
                    party.hidden = fighter.hidden;
                }
                None => present = false,
            }
        }
        let target = self.target().and_then(|id| combat.fighter(id));
        present && self.contest.game() == combat.game && target.is_none_or(Fighter::stands)
    }
}
