//! What fighters' passives give to others, while they stand.

use std::sync::Arc;

use crate::{
    resolver::{Scope, Technique},
    sheet::Aura,
    table::{Combat, Fighter},
};

impl Fighter {
    fn is_reached_by(&self, owner: &Self, scope: Scope) -> bool {
        match scope {
            Scope::Owner => false,
            Scope::Ally => !self.is_enemy_of(owner) && self.id != owner.id,
            Scope::EachAlly => !self.is_enemy_of(owner),
            Scope::EachEnemy => self.is_enemy_of(owner),
        }
    }

    fn auras_given(&self) -> impl Iterator<Item = (Scope, Arc<Technique>)> {
        let auras = if self.stands() {
            &self.kit().auras[..]
        } else {
            &[]
        };
        auras.iter().map(|aura| (aura.scope, self.aura_given(aura)))
    }

    fn aura_given(&self, aura: &Aura) -> Arc<Technique> {
        if let Some(constant) = aura.constant.as_ref().filter(|_| !self.hidden) {
            return constant.clone();
        }
        let mut technique = self.kit().techniques[aura.technique].clone();
        // Cards name what bears on a roll, and a hidden fighter's techniques have no public name.
        if self.hidden {
            technique.name = self.name.clone();
        }
        Arc::new(technique.lent(|guard| guard.holds(Some(self), &[])))
    }
}

impl Combat {
    pub fn refresh_auras(&mut self) {
        let mut given = Vec::new();
        for (owner, fighter) in self.fighters.iter().enumerate() {
            given.extend(
                fighter
                    .auras_given()
                    .map(|(scope, aura)| (owner, scope, aura)),
            );
        }
        if given.is_empty() && self.fighters.iter().all(|one| one.auras.0.is_empty()) {
            return;
        }

        // A whole side shares one list, unless some aura passes over its own owner.
        let is_by_side = given.iter().all(|&(_, scope, _)| scope != Scope::Ally);
        for place in 0..self.fighters.len() {
            let fighter = &self.fighters[place];
            let ally = self.fighters[..place]
                .iter()
                .find(|one| !one.is_enemy_of(fighter));
            self.fighters[place].auras.0 = match ally {
                Some(ally) if is_by_side => ally.auras.0.clone(),
                Some(_) | None => given
                    .iter()
                    .filter(|&&(owner, scope, _)| {
                        fighter.is_reached_by(&self.fighters[owner], scope)
                    })
                    .map(|(.., aura)| aura.clone())
                    .collect(),
            };
        }
    }
}
