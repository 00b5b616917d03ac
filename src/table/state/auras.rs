//! What fighters' passives give to others, while they stand.

use super::{Combat, Fighter};
use crate::resolver::{Scope, Technique};

impl Fighter {
    fn is_reached_by(&self, owner: &Self, scope: Scope) -> bool {
        match scope {
            Scope::Owner => false,
            Scope::Ally => !self.is_enemy_of(owner) && self.id != owner.id,
            Scope::EachAlly => !self.is_enemy_of(owner),
            Scope::EachEnemy => self.is_enemy_of(owner),
        }
    }
}

impl Combat {
    pub fn refresh_auras(&mut self) {
        let mut auras: Vec<(usize, Technique)> = Vec::new();
        for owner in self
            .fighters
            .iter()
            .filter(|one| one.kit().has_auras && one.stands())
        {
            for technique in owner.kit().techniques.iter().filter(|one| one.is_aura()) {
                // Cards name what bears on a roll, and a hidden fighter's techniques have no public name.
                let name = if owner.hidden {
                    &owner.name
                } else {
                    &technique.name
                };
                let lent = Technique {
                    name: name.clone(),
                    ..technique.clone()
                }
                .lent(|guard| guard.holds(Some(owner), &[]));
                let reached = self
                    .fighters
                    .iter()
                    .enumerate()
                    .filter(|(_, one)| one.is_reached_by(owner, technique.scope));
                auras.extend(reached.map(|(place, _)| (place, lent.clone())));
            }
        }
        self.fighters.iter_mut().for_each(|one| one.auras.clear());
        for (place, aura) in auras {
            self.fighters[place].auras.push(aura);
        }
    }
}
