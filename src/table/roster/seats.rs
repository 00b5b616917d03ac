//! Who runs a combat or a party, and what each person may do in it.

use serde::{Deserialize, Serialize};

use crate::table::{Combat, Fighter, Person, Refusal, Table, UserId};

/// One who has the GM's authority beside the GM.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct CoGm {
    pub person: Person,
    /// The GM who added them, and whose sheets and encounters they may enter here.
    pub lender: Option<UserId>,
}

impl Combat {
    pub fn gms(&self) -> impl Iterator<Item = &Person> {
        [&self.gm]
            .into_iter()
            .chain(self.co_gms.iter().map(|one| &one.person))
    }

    pub fn is_gm(&self, user: UserId) -> bool {
        self.gms().any(|gm| gm.id == user)
    }

    /// Whose fighters `user` plays unless they name one: a second GM with none plays the GM's.
    pub fn usual_player(&self, user: UserId) -> UserId {
        if self.is_gm(user) && self.fighters_of(user).next().is_none() {
            self.gm.id
        } else {
            user
        }
    }

    pub(in crate::table) fn take_seats_of(&mut self, other: &Self) {
        self.gm = other.gm.clone();
        self.co_gms = other.co_gms.clone();
    }

    pub(in crate::table) fn dismiss(&mut self, user: UserId) {
        self.co_gms.retain(|one| one.person.id != user);
        for one in &mut self.co_gms {
            one.lender.take_if(|lender| *lender == user);
        }
    }

    /// Whether `user` is its GM or has a fighter in it.
    pub(in crate::table) fn includes(&self, user: UserId) -> bool {
        self.is_gm(user) || self.fighters_of(user).next().is_some()
    }

    pub fn check_includes(&self, user: UserId) -> Result<(), Refusal> {
        if self.includes(user) {
            Ok(())
        } else if self.is_party() && !self.has_gm() {
            Err(Refusal::EmptySeat)
        } else {
            Err(Refusal::NoFighterOfYours)
        }
    }

    /// Whether `user` may start it, undo, change its rules or end it.
    pub fn check_runs(&self, user: UserId) -> Result<(), Refusal> {
        if !self.is_duel {
            return self.check_gm(user);
        }
        if self.fighters.is_empty() {
            return Ok(());
        }
        self.check_includes(user)
    }

    pub fn has_gm(&self) -> bool {
        self.gm.id != Person::nobody().id
    }

    pub fn may_act(&self, user: UserId, fighter: &Fighter) -> bool {
        self.is_gm(user) || user == self.player(fighter)
    }

    pub fn check_may_act(&self, user: UserId, fighter: &Fighter) -> Result<(), Refusal> {
        if !self.may_act(user, fighter) {
            return Err(Refusal::NotYours(fighter.name.clone()));
        }
        Ok(())
    }

    pub fn check_gm(&self, user: UserId) -> Result<(), Refusal> {
        if self.is_gm(user) {
            Ok(())
        } else if self.is_duel {
            Err(Refusal::NoGmInDuel)
        } else if !self.has_gm() {
            // The seat of a GM who was erased is any member's.
            self.check_includes(user)
        } else {
            Err(Refusal::GmOnly(self.gm.name.clone()))
        }
    }
}

impl Table {
    /// The GM whose sheets and encounters `user` may enter in this channel.
    pub fn lender(&self, user: UserId) -> Option<&Person> {
        self.live()
            .into_iter()
            .chain(&self.party)
            .find_map(|combat| {
                let lender = combat
                    .co_gms
                    .iter()
                    .find(|one| one.person.id == user)?
                    .lender?;
                combat.gms().find(|gm| gm.id == lender)
            })
    }
}
