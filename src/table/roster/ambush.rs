//! Those who lie in wait, and how they join the fight.

use crate::{
    limits::Limit,
    name,
    name::{Name, Spelling, Tag},
    sheet::Participant,
    table::{Call, Combat, Event, Fighter, Naming, OwnedSheet, Owner, Referee, Refusal, Table},
};

impl Combat {
    /// Gives the names that they go by from now on.
    fn spring(&mut self, is_chosen: impl Fn(&Fighter) -> bool) -> Vec<Name> {
        let chosen: Vec<Fighter> = self.ambush.extract_if(.., |one| is_chosen(one)).collect();
        let first = self.fighters.len();
        for fighter in chosen {
            self.admit(fighter);
        }
        self.seat_latecomers();
        Fighter::names(&self.fighters[first..])
    }

    pub fn spring_all(&mut self) {
        self.spring(|_| true);
    }

    /// The fight looks won, and is not.
    pub fn has_forgotten_ambush(&self) -> bool {
        !self.ambush.is_empty() && self.round > 0 && self.last_side().is_some()
    }
}

impl Table {
    /// The one in wait that a GM means by `typed`, unless somebody in sight has that very name.
    pub fn ambusher(&self, call: &Call, typed: &str) -> Option<Tag> {
        let combat = self
            .live()
            .ok()
            .filter(|combat| combat.is_gm(call.actor.id))?;
        let (fit, found) = name::best(&Spelling::of(typed), &combat.ambush, |one| &one.name)?;
        let is_meant = match combat.finder(call).naming(typed) {
            Naming::Exactly => false,
            Naming::Loosely => fit.is_whole_name(),
            Naming::No | Naming::Misspelt => fit.is_whole_name() || found.len() == 1,
        };
        found.first().filter(|_| is_meant).map(|one| one.name.tag())
    }

    /// With no tag, all of them.
    pub fn spring(&mut self, tag: Option<Tag>) -> Result<Vec<Name>, Refusal> {
        let combat = self.live_mut()?;
        let names = combat.spring(|one| tag.is_none_or(|tag| one.name.tag() == tag));
        if names.is_empty() {
            return Err(Refusal::Gone);
        }
        Limit::Fighters.check(combat.fighters.len())?;
        Ok(names)
    }
}

impl Referee<'_> {
    /// They are numbered among themselves, since a gap in the names in sight would give them away.
    pub(in crate::table) fn lay_ambush(
        &mut self,
        participant: &Participant,
        owner: Owner,
        sheets: &[OwnedSheet],
    ) -> Result<(), Refusal> {
        let user = self.user();
        let combat = self
            .table
            .live_mut()
            .ok()
            .filter(|_| owner == Owner::Gm)
            .ok_or(Refusal::CannotAmbush)?;
        let mut hiding = Combat {
            game: combat.game,
            ..Combat::default()
        };
        for fighter in std::mem::take(&mut combat.ambush) {
            hiding.admit(fighter);
        }
        let mut recruit = combat.recruit(participant, Some(user), sheets)?;
        recruit.group = recruit.group.map(|group| combat.group(group));
        for _ in 0..participant.copies {
            hiding.seat(&recruit, owner, None, user)?;
        }
        combat.ambush = hiding.fighters;
        self.report.has_secrets = true;
        combat.check_room(user)
    }

    pub(in crate::table) fn prepare_in_secret(&mut self) {
        self.happened = true;
        self.push_undo_step(Event::Prepared, None);
    }

    pub fn call_off(&mut self, tag: Tag) -> Result<(), Refusal> {
        self.table
            .live_mut()?
            .ambush
            .retain(|one| one.name.tag() != tag);
        self.prepare_in_secret();
        Ok(())
    }

    pub fn spring(&mut self, tag: Option<Tag>) -> Result<(), Refusal> {
        self.table.live()?.check_gm(self.user())?;
        let names = self.table.spring(tag)?;
        self.log_undoable(Event::Joined(names));
        Ok(())
    }

    /// The action is that of one who showed itself to make it, and is undone together with that.
    pub fn after_springing(&mut self, earlier: &Table, names: Vec<Name>) {
        self.before.clone_from(&earlier.combat);
        self.last_greeted = earlier.last_to_enter();
        self.report.entrance = Some(Event::Joined(names));
    }
}
