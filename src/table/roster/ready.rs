//! Giving a sheet to a fighter that is in the fight already.

use crate::{
    name::Name,
    sheet::Participant,
    table::{
        Combat, Event, Fighter, OwnedSheet, Owner, Referee, Refusal, SheetRef, Stale, Turn, UserId,
    },
};

impl Fighter {
    /// It keeps its damage.
    fn take_sheet(&mut self, owned: &OwnedSheet) {
        self.is_ready = owned.is_ready();
        self.sheet = (!self.is_ready).then(|| SheetRef::new(owned.owner, &owned.sheet.name));
        if self.is_ready {
            self.abilities.fill_from(owned.sheet.abilities());
        }
        self.take_build(owned.sheet.build());
        self.kit.0 = None;
    }
}

impl Combat {
    /// The GM's fighters that have no numbers.
    pub fn blank_fighters(&self) -> impl Iterator<Item = &Fighter> {
        self.fighters
            .iter()
            .chain(&self.ambush)
            .filter(|one| one.owner == Owner::Gm && one.game().is_none())
    }

    /// The user's fighter that a chosen hero would replace: one with no numbers, or one that was only just chosen.
    pub fn stand_in(&self, user: UserId) -> Option<&Fighter> {
        let is_untried = |one: &&Fighter| {
            self.turn == Turn::Lobby
                && one.party_id.is_none()
                && (one.is_ready || self.adventure.is_some())
                && one.dealt + one.taken == 0
        };
        self.numberless(user).or(self
            .joined_as(user)
            .filter(is_untried)
            .filter(|_| !self.is_party()))
    }
}

impl Event {
    /// Tells who came with a ready sheet, of those whose numbers are no secret.
    pub(in crate::table) fn readied<'a>(
        fighters: impl IntoIterator<Item = &'a Fighter>,
    ) -> Option<Self> {
        let names = Fighter::names(
            fighters
                .into_iter()
                .filter(|one| one.is_ready && one.is_in_the_open()),
        );
        (!names.is_empty()).then_some(Self::Readied(names))
    }
}

impl Referee<'_> {
    /// Gives each of the GM's fighters with no numbers the sheet that `sheet_of` finds for its name.
    pub fn give_ready_sheets(
        &mut self,
        sheet_of: impl Fn(&Name) -> Option<OwnedSheet>,
    ) -> Result<(), Refusal> {
        self.table.live()?.check_gm(self.user())?;
        let combat = self.table.live_mut()?;
        let mut given = Vec::new();
        for fighter in combat
            .fighters
            .iter_mut()
            .chain(&mut combat.ambush)
            .filter(|one| one.owner == Owner::Gm && one.stats.is_none())
        {
            if let Some(sheet) = sheet_of(&fighter.name) {
                fighter.take_sheet(&sheet);
                given.push(fighter.name.clone());
            }
        }
        if given.is_empty() {
            return Err(Stale::Used.into());
        }
        let event = Event::readied(
            combat
                .fighters
                .iter()
                .filter(|one| given.contains(&one.name)),
        );
        match event {
            Some(event) => self.log_undoable(event),
            None => self.prepare_in_secret(),
        }
        Ok(())
    }

    /// The hero takes the place of the user's stand-in, or else enters.
    pub fn take_hero(&mut self, owned: &OwnedSheet) -> Result<(), Refusal> {
        let user = self.user();
        self.gather();
        let combat = self.table.gathering_mut()?;
        let Some(id) = combat.stand_in(user).map(|one| one.id) else {
            if let Some(own) = combat.joined_as(user) {
                return Err(Refusal::AlreadyIn(own.name.clone()));
            }
            return self.join(
                &[Participant::named(owned.sheet.name.clone())],
                std::slice::from_ref(owned),
            );
        };
        if owned.sheet.stats.game() != combat.game {
            return Err(crate::resolver::Illegal::WrongGame(combat.game).into());
        }
        combat.give_hero(id, owned)?;
        let event = Event::Joined(vec![combat.get(id)?.name.clone()]);
        self.lend_heroes();
        self.log_undoable(event);
        Ok(())
    }
}

impl Combat {
    pub(in crate::table) fn give_hero(
        &mut self,
        id: crate::table::FighterId,
        owned: &OwnedSheet,
    ) -> Result<(), Refusal> {
        self.fighter_mut(id)?.name = Name::unknown();
        let name = &owned.sheet.name;
        let is_taken = self.fighters.iter().any(|other| other.name.same(name));
        let name = if is_taken {
            self.free_name(name, false)
        } else {
            name.clone()
        };
        let is_duel = self.is_duel;
        let fighter = self.fighter_mut(id)?;
        if fighter.stats.is_some() {
            *fighter = Fighter::new(id, name.clone(), fighter.owner, fighter.group.clone());
        }
        fighter.name = name;
        fighter.take_sheet(owned);
        fighter.hidden &= !is_duel;
        Ok(())
    }
}
