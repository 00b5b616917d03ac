//! Taking one user out of a combat, and leaving the others' game whole.

use std::collections::HashSet;

use super::Referee;
use crate::{
    name::Name,
    table::{Event, Exchange, Owner, Person, Refusal, UndoStep, UserId},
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
        any
    }

    /// Blanks their names in an exchange that they had no hand in: labels, and fighters that later
    /// became theirs.
    pub fn blank_exchange(&self, exchange: &mut Exchange) -> bool {
        let attacker = exchange.by.fighter.is_some() && self.blank(&mut exchange.by.name);
        exchange
            .against
            .as_mut()
            .is_some_and(|target| self.blank(&mut target.name))
            || attacker
    }

    pub fn is_in(&self, step: &mut UndoStep) -> bool {
        let named = |member: &mut Person| member.id == self.user || self.blank(&mut member.name);
        step.before.members().iter_mut().any(named) || self.blank_event(&mut step.change)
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

        if combat.gm.id == user {
            combat.end(self.call.stamp);
            combat.gm = Person {
                id: UserId::default(),
                name: Name::unknown(),
            };
        }
        combat.players.retain(|player| player.id != user);
        for fighter in &mut combat.fighters {
            fighter.sheet.take_if(|sheet| sheet.user == user);
            // The GM may have listed them before they joined.
            if fighter.owner == Owner::Gm && fighter.stats.is_none() && fighter.name.same(own_name)
            {
                fighter.name = Name::unknown().numbered(fighter.id.0 as u32);
                fighter.sheet = None;
            }
        }
        self.withdraw(&theirs)?;
        self.report.events.clear();
        Ok(erased)
    }
}
