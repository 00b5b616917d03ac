//! All that a character can do, compiled from the texts of its abilities. A kit is shared by every
//! fighter with those texts, and is never stored.

use std::{borrow::Cow, sync::Arc};

use super::{Abilities, Ability};
use crate::{
    name::{Name, Tag},
    resolver::{Attack, Game, Price, Scope, Technique},
};

#[derive(Debug, Clone, Default)]
pub struct Kit {
    pub game: Game,
    /// The texts, as they were written.
    pub abilities: Abilities,
    pub names: KnownNames,
    pub attacks: Vec<SavedAttack>,
    pub techniques: Vec<Technique>,
    /// The abilities whose text does not read in this game.
    pub unreadable: Vec<Name>,
    pub auras: Vec<Aura>,
    pub power_need: PowerNeed,
    pub has_reactions: bool,
    /// An empty kit needs none.
    pub compiler: Option<&'static dyn Compiler>,
}

/// Gives X its value, in an ability that costs X.
pub trait Compiler: std::fmt::Debug + Sync {
    fn attack(&self, kit: &Kit, ability: &Ability, x: u16) -> Option<SavedAttack>;
    fn technique(&self, kit: &Kit, ability: &Ability, x: u16) -> Option<Technique>;
}

#[derive(Debug, Clone, PartialEq)]
pub struct SavedAttack {
    pub name: Name,
    pub attack: Attack,
    pub price: Price,
    /// The techniques that its text adds to it.
    pub techniques: Vec<Name>,
    pub narration: Option<String>,
}

/// A passive that reaches other fighters.
#[derive(Debug, Clone)]
pub struct Aura {
    pub scope: Scope,
    /// Its place among the kit's techniques.
    pub technique: usize,
    /// What the others get, if that does not depend on its owner's state.
    pub constant: Option<Arc<Technique>>,
}

/// Whether any ability costs or gains Poder.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum PowerNeed {
    #[default]
    No,
    /// An amount names no resource, so it is of Poder unless the fighter has just one other.
    Unnamed,
    Yes,
}

/// The names that a character's texts may call on.
#[derive(Debug, Clone, Default)]
pub struct KnownNames {
    pub abilities: Vec<Name>,
    pub techniques: Vec<Name>,
    /// Those that cost X, and so may be followed by an amount.
    pub variable: Vec<Name>,
}

impl KnownNames {
    pub fn extend(&mut self, other: &Self) {
        self.abilities.extend_from_slice(&other.abilities);
        self.techniques.extend_from_slice(&other.techniques);
        self.variable.extend_from_slice(&other.variable);
    }
}

impl Kit {
    /// The attack of that name. `Raio 2` is Raio, with 2 for its X.
    pub fn attack(&self, name: &Name) -> Option<Cow<'_, SavedAttack>> {
        if let Some(attack) = self.attacks.iter().find(|one| one.name.same(name)) {
            return Some(Cow::Borrowed(attack));
        }
        name.stem_and_number()
            .1
            .and_then(|_| self.attack_tagged(name.tag()))
    }

    /// The technique of that name. `Brasa 2` is Brasa, with 2 for its X.
    pub fn technique(&self, name: &Name) -> Option<Cow<'_, Technique>> {
        if let Some(technique) = self.techniques.iter().find(|one| one.name.same(name)) {
            return Some(Cow::Borrowed(technique));
        }
        name.stem_and_number()
            .1
            .and_then(|_| self.technique_tagged(name.tag()))
    }

    pub fn has(&self, name: &Name) -> bool {
        self.attack(name).is_some() || self.technique(name).is_some()
    }

    pub fn attack_tagged(&self, tag: Tag) -> Option<Cow<'_, SavedAttack>> {
        if let Some(attack) = self.attacks.iter().find(|one| one.name.tag() == tag) {
            return Some(Cow::Borrowed(attack));
        }
        self.attacks.iter().find_map(|open| {
            let x = open.price.amount_tagged(&open.name, tag)?;
            self.attack_paying(open, x).map(Cow::Owned)
        })
    }

    pub fn technique_tagged(&self, tag: Tag) -> Option<Cow<'_, Technique>> {
        if let Some(technique) = self.techniques.iter().find(|one| one.name.tag() == tag) {
            return Some(Cow::Borrowed(technique));
        }
        self.techniques.iter().find_map(|open| {
            let x = open.price.amount_tagged(&open.name, tag)?;
            self.technique_paying(open, x).map(Cow::Owned)
        })
    }

    pub fn attack_paying(&self, open: &SavedAttack, x: u16) -> Option<SavedAttack> {
        let written = self
            .abilities
            .attacks
            .iter()
            .find(|one| one.name == open.name)?;
        self.compiler?.attack(self, written, x)
    }

    pub fn technique_paying(&self, open: &Technique, x: u16) -> Option<Technique> {
        let written = self
            .abilities
            .techniques
            .iter()
            .find(|one| one.name == open.name)?;
        self.compiler?.technique(self, written, x)
    }
}
