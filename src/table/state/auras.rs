//! What fighters' passives give to others, while they stand.

use std::sync::Arc;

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

    fn auras_given(&self) -> Vec<(Scope, Arc<Technique>)> {
        if !self.kit().has_auras || !self.stands() {
            return Vec::new();
        }
        let lend = |technique: &Technique| technique.lent(|guard| guard.holds(Some(self), &[]));
        let give = |technique: &Technique| {
            // Cards name what bears on a roll, and a hidden fighter's techniques have no public name.
            let aura = if self.hidden {
                lend(&Technique {
                    name: self.name.clone(),
                    ..technique.clone()
                })
            } else {
                lend(technique)
            };
            (technique.scope, Arc::new(aura))
        };
        let auras = self.kit().techniques.iter().filter(|one| one.is_aura());
        auras.map(give).collect()
    }
}

impl Combat {
    pub fn refresh_auras(&mut self) {
        for fighter in &mut self.fighters {
            fighter.auras.clear();
        }
        for owner in 0..self.fighters.len() {
            for (scope, aura) in self.fighters[owner].auras_given() {
                for place in 0..self.fighters.len() {
                    if self.fighters[place].is_reached_by(&self.fighters[owner], scope) {
                        self.fighters[place].auras.push(aura.clone());
                    }
                }
            }
        }
    }
}
