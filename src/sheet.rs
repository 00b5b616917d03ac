//! Characters before they fight: saved on a sheet, or listed as participants.

use serde::{Deserialize, Serialize};

use crate::{
    limits::Limit,
    name::Name,
    resolver::{Numbers, Stats},
};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sheet {
    pub name: Name,
    pub stats: Stats,
    pub advantage: bool,
    pub attacks: Vec<SavedAttack>,
}

/// Kept as its owner typed it, once it is known to read as an attack.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedAttack {
    pub name: Name,
    pub text: String,
}

impl Sheet {
    /// Adds an attack, or replaces the one of that name.
    pub fn learn(&mut self, attack: SavedAttack) -> Result<(), Limit> {
        match self
            .attacks
            .iter_mut()
            .find(|known| known.name.same(&attack.name))
        {
            Some(known) => *known = attack,
            None => {
                Limit::Attacks.check(self.attacks.len() + 1)?;
                self.attacks.push(attack);
            }
        }
        Ok(())
    }
}

/// One item of a list of who enters a combat, holding only what the list says.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Participant {
    pub name: Name,
    /// It is a person who was mentioned, and plays it under their own name.
    pub is_mention: bool,
    pub copies: u16,
    pub numbers: Numbers,
    pub advantage: Option<bool>,
    pub hidden: Option<bool>,
    pub group: Option<Name>,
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

    pub fn named(name: Name) -> Self {
        Self {
            name,
            is_mention: false,
            copies: 1,
            numbers: Numbers::default(),
            advantage: None,
            hidden: None,
            group: None,
        }
    }
}
