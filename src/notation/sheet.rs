//! A character sheet and its saved attacks.

use serde::{Deserialize, Serialize};

use super::{Limit, Mistake, Play};
use crate::{
    name::{self, Name},
    resolver::{Game, Stats},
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

impl SavedAttack {
    /// A name for an attack, which `/ataque` must not be able to take for a declaration.
    pub fn check_name(name: &str) -> Result<Name, Mistake> {
        let name = Name::new(name)?;
        let is_play = super::attack(name.as_str()).is_ok_and(|aimed| match aimed.play {
            Play::D8(declaration) => declaration.colour.is_some() || declaration.size.is_some(),
            Play::Dragoes(_) => true,
        });
        if is_play { Err(Mistake::AttackNameIsPlay(name.to_string())) } else { Ok(name) }
    }

    /// The attack, and the game that it belongs to.
    pub fn new(name: Name, text: &str) -> Result<(Self, Game), Mistake> {
        let text = name::tidy(&text.trim().replace('\n', ", "));
        let aimed = super::attack(&text)?;
        if aimed.target.is_some() {
            return Err(Mistake::TargetNotAllowed);
        }
        if let Play::D8(declaration) = &aimed.play {
            declaration.complete()?;
        }
        Ok((Self { name, text }, aimed.play.game()))
    }
}

impl Sheet {
    /// Adds an attack, or replaces the one of that name.
    pub fn learn(&mut self, attack: SavedAttack) -> Result<(), Mistake> {
        match self.attacks.iter_mut().find(|known| known.name.same(&attack.name)) {
            Some(known) => *known = attack,
            None => {
                Limit::Attacks.check(self.attacks.len() + 1)?;
                self.attacks.push(attack);
            }
        }
        Ok(())
    }
}
