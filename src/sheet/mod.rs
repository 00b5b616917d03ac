//! Characters before they fight: saved on a sheet, or listed as participants.

use serde::{Deserialize, Serialize};

use crate::{
    limits::Limit,
    name::Name,
    resolver::{Author, Game, Number, Numbers, Stats, Supply, is_default},
};

mod kit;

pub use kit::{Aura, Compiler, Kit, KnownNames, PowerNeed, SavedAttack};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sheet {
    pub name: Name,
    pub stats: Stats,
    pub advantage: bool,
    pub attacks: Vec<Ability>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub techniques: Vec<Ability>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub resources: Vec<Supply>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub traits: Traits,
}

/// What makes a boss.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Traits {
    /// Beyond the first of each round.
    pub extra_turns: u8,
    pub hidden: bool,
}

/// An attack or a technique, kept as its owner typed it once it is known to read.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Ability {
    pub name: Name,
    pub text: String,
    /// A sheet stores none, since its owner is the author of all of it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub author: Option<Author>,
    /// It is what the item of its name does, and costs one of them.
    #[serde(skip)]
    pub is_of_an_item: bool,
}

impl Ability {
    pub fn new(name: Name, text: impl Into<String>) -> Self {
        Self {
            name,
            text: text.into(),
            author: None,
            is_of_an_item: false,
        }
    }
    /// What an attack is called when a list gives it no name.
    pub const UNNAMED: &str = "Ataque";

    /// What it is called once its X has that value.
    pub fn name_paying(&self, x: Option<u16>) -> Name {
        match x {
            Some(x) => self.name.numbered(x.into()),
            None => self.name.clone(),
        }
    }

    pub fn is_unnamed(name: &Name) -> bool {
        name.stem_and_number().0.as_str() == Self::UNNAMED
    }

    /// Its name or, if it has none, its roll.
    pub fn label(&self) -> &str {
        if Self::is_unnamed(&self.name) {
            &self.text
        } else {
            self.name.as_str()
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum AbilityKind {
    Attack,
    Technique,
}

/// A character's attacks and techniques, which share their names.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Abilities {
    pub attacks: Vec<Ability>,
    pub techniques: Vec<Ability>,
}

impl Abilities {
    pub fn all(&self) -> impl Iterator<Item = &Ability> {
        self.attacks.iter().chain(&self.techniques)
    }
    pub fn sign(&mut self, author: Option<Author>) {
        for ability in self.attacks.iter_mut().chain(&mut self.techniques) {
            ability.author = author;
        }
    }
    /// What `author` wrote goes or, if it `was_given` away, stays with no author.
    pub fn disown(&mut self, author: Author, was_given: bool) {
        for list in [&mut self.attacks, &mut self.techniques] {
            list.retain_mut(|one| one.author.take_if(|its| *its == author).is_none() || was_given);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.attacks.is_empty() && self.techniques.is_empty()
    }

    pub fn has(&self, name: &Name) -> bool {
        self.all().any(|known| known.name.same(name))
    }

    /// Adds those of `others` whose names are free.
    pub fn fill_from(&mut self, mut others: Self) {
        others.attacks.retain(|attack| !self.has(&attack.name));
        others
            .techniques
            .retain(|technique| !self.has(&technique.name));
        self.attacks.extend(others.attacks);
        self.techniques.extend(others.techniques);
    }
}

/// What a sheet gives a fighter as it enters. Abilities are read afresh at each action.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Build {
    pub stats: Stats,
    pub advantage: bool,
    pub resources: Vec<Supply>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub traits: Traits,
}

impl Sheet {
    pub fn new(name: Name, stats: Stats) -> Self {
        Self {
            name,
            stats,
            advantage: false,
            attacks: Vec::new(),
            techniques: Vec::new(),
            resources: Vec::new(),
            traits: Traits::default(),
        }
    }

    /// Adds an attack or a technique, in place of whichever had that name.
    pub fn learn(&mut self, kind: AbilityKind, ability: Ability) -> Result<(), Limit> {
        let (list, other, limit) = match kind {
            AbilityKind::Attack => (&mut self.attacks, &mut self.techniques, Limit::Attacks),
            AbilityKind::Technique => (&mut self.techniques, &mut self.attacks, Limit::Techniques),
        };
        match list.iter_mut().find(|known| known.name.same(&ability.name)) {
            Some(known) => *known = ability,
            None => {
                limit.check(list.len() + 1)?;
                other.retain(|known| !known.name.same(&ability.name));
                list.push(ability);
            }
        }
        Ok(())
    }

    pub fn each_ability(&self) -> impl Iterator<Item = (AbilityKind, &Ability)> {
        let attacks = self.attacks.iter().map(|one| (AbilityKind::Attack, one));
        attacks.chain(
            self.techniques
                .iter()
                .map(|one| (AbilityKind::Technique, one)),
        )
    }

    pub fn abilities(&self) -> Abilities {
        Abilities {
            attacks: self.attacks.clone(),
            techniques: self.techniques.clone(),
        }
    }

    pub fn abilities_by(&self, owner: Author) -> Abilities {
        let mut abilities = self.abilities();
        abilities.sign(Some(owner));
        abilities
    }

    pub fn build(&self) -> Build {
        Build {
            stats: self.stats,
            advantage: self.advantage,
            resources: self.resources.clone(),
            traits: self.traits,
        }
    }
}

/// One item of a list of who enters a combat, holding only what the list says.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Participant {
    pub name: Name,
    /// It is a person who was mentioned, and plays it under their own name.
    pub is_mention: bool,
    pub copies: u16,
    pub numbers: Numbers,
    /// Numbers with a sign, which change those that it has.
    pub changes: Vec<(Number, i32)>,
    pub advantage: Option<bool>,
    pub hidden: Option<bool>,
    pub group: Option<Name>,
    pub resources: Vec<Supply>,
    pub abilities: Abilities,
    /// The game that its abilities are of, if they tell.
    pub abilities_game: Option<Game>,
    pub wounds: Option<u16>,
    pub new_name: Option<Name>,
    pub extra_turns: Option<u8>,
    pub lies_in_wait: bool,
    /// `pronto`: it is of the catalogue, unless its user has a sheet of its name.
    pub is_ready: bool,
    pub automatic: Option<bool>,
}

impl Participant {
    pub fn typed_name(&self) -> String {
        if self.is_mention {
            format!("@{}", self.name)
        } else {
            self.name.to_string()
        }
    }

    /// Whether the list says nothing of it but its name.
    pub fn is_bare(&self) -> bool {
        *self
            == Self {
                is_mention: self.is_mention,
                ..Self::named(self.name.clone())
            }
    }

    /// Whether the list spells out anything that a hidden fighter keeps secret.
    pub fn tells_numbers(&self) -> bool {
        self.numbers.game().is_some()
            || !self.changes.is_empty()
            || !self.resources.is_empty()
            || !self.abilities.is_empty()
            || self.wounds.is_some()
            || self.extra_turns.is_some()
    }

    pub fn named(name: Name) -> Self {
        Self {
            name,
            copies: 1,
            ..Self::default()
        }
    }
}

/// A list of participants, kept as it was typed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Encounter {
    pub name: Name,
    pub list: String,
    /// The game of a `vida` that no other number explains.
    pub game: Game,
    /// The sheets that it drew on when it was saved.
    pub sheets: Vec<Name>,
}
