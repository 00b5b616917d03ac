//! Taking one user out of a combat, and leaving the others' game whole.

use std::collections::HashSet;

use super::Referee;
use crate::{
    name::Name,
    table::{Combat, Event, Exchange, Owner, Person, Refusal, Table, UndoStep, UserId},
};

/// A user who is being erased, and the names that they went by.
pub struct Erased {
    pub user: UserId,
    keys: HashSet<String>,
}

impl Erased {
    pub fn new(user: UserId, names: &[Name]) -> Self {
        Self {
            user,
            keys: names.iter().map(|name| name.key().into()).collect(),
        }
    }

    pub fn is_theirs(&self, name: &Name) -> bool {
        self.keys.contains(name.key())
    }

    /// Says whether the name was theirs.
    pub fn blank(&self, name: &mut Name) -> bool {
        let theirs = self.is_theirs(name);
        if theirs {
            *name = Name::unknown();
        }
        theirs
    }

    pub fn blank_event(&self, event: &mut Event) -> bool {
        let mut any = false;
        for name in event.names_mut() {
            any |= self.blank(name);
        }
        if any && let Event::Used(record) = event {
            record.texts.clear();
        }
        any
    }

    /// Blanks their names in an exchange that they had no hand in: labels, and fighters that later
    /// became theirs.
    pub fn blank_exchange(&self, exchange: &mut Exchange) -> bool {
        let mut any = exchange.by.fighter.is_some() && self.blank(&mut exchange.by.name);
        for target in exchange
            .pairings_mut()
            .flat_map(|pairing| &mut pairing.against)
        {
            any |= self.blank(&mut target.name);
        }
        any
    }

    pub fn is_in(&self, step: &mut UndoStep) -> bool {
        let named = |member: &mut Person| member.id == self.user || self.blank(&mut member.name);
        let mut members = step.before.members();
        members.extend(step.party.iter().flat_map(Combat::members));
        let names_a_side = step
            .before
            .side_order
            .iter()
            .any(|side| self.is_theirs(side));
        names_a_side || members.iter_mut().any(named) || self.blank_event(&mut step.change)
    }
}

impl Referee<'_> {
    /// Erases the actor from the table's combat, live or ended. `names` are those they went by in
    /// it.
    pub fn erase(&mut self, mut names: Vec<Name>) -> Result<Erased, Refusal> {
        let user = self.user();
        let own_name = &self.call.actor.name;
        let combat = self.table.combat.as_mut().ok_or(Refusal::NoCombat)?;
        let theirs: Vec<_> = combat.fighters_of(user).map(|fighter| fighter.id).collect();
        // A fighter that they handed over is its new player's, name and all.
        names.retain(|name| {
            !combat
                .fighters
                .iter()
                .any(|one| !theirs.contains(&one.id) && one.name.same(name))
        });
        names.push(own_name.clone());
        let erased = Erased::new(user, &names);

        let ends = combat.gm.id == user && !combat.ended;
        if combat.gm.id == user {
            combat.end(self.call.id);
        }
        combat.forget(&self.call.actor);
        if combat.is_duel {
            for side in &mut combat.side_order {
                erased.blank(side);
            }
        }
        self.withdraw(&theirs)?;
        if ends {
            self.table.keep_party();
        }
        self.report.events.clear();
        Ok(erased)
    }
}

impl Combat {
    /// Drops all that it holds of a person, but for their fighters.
    fn forget(&mut self, person: &Person) {
        if self.gm.id == person.id {
            self.gm = Person::nobody();
        }
        self.players.retain(|player| player.id != person.id);
        for fighter in &mut self.fighters {
            if fighter
                .sheet
                .take_if(|sheet| sheet.user == person.id)
                .is_some()
            {
                fighter.sheet_seen = None;
            }
            // The GM may have listed them before they joined.
            if fighter.owner == Owner::Gm
                && fighter.stats.is_none()
                && fighter.name.same(&person.name)
            {
                fighter.name = Name::unknown().numbered(fighter.id.0 as u32);
                fighter.sheet = None;
            }
        }
    }
}

impl Table {
    pub fn erase_from_party(&mut self, person: &Person) {
        if let Some(party) = &mut self.party {
            let theirs: Vec<_> = party
                .fighters_of(person.id)
                .map(|member| member.id)
                .collect();
            party.fighters.retain(|member| !theirs.contains(&member.id));
            party.forget(person);
        }
    }
}
