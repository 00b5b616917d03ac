//! A Dragões fighter's numbers.

use serde::{Deserialize, Serialize};

use crate::resolver::Reserve;

pub const RESERVES: [Reserve; 3] = [Reserve::Life, Reserve::Guard, Reserve::Armour];

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Number {
    Skill,
    Strength,
    Armour,
    Life,
    Guard,
    Dodges,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stats {
    pub skill: u16,
    pub strength: u16,
    pub armour: u16,
    /// Pontos de Defesa.
    pub guard: u16,
    /// Pontos de Vida.
    pub life: u16,
    pub dodges: bool,
}

impl Stats {
    /// Nothing, without Habilidade, Força and Pontos de Vida.
    pub fn new(value: impl Fn(Number) -> Option<u16>) -> Option<Self> {
        Some(Self {
            skill: value(Number::Skill)?,
            strength: value(Number::Strength)?,
            life: value(Number::Life)?,
            armour: value(Number::Armour).unwrap_or(0),
            guard: value(Number::Guard).unwrap_or(0),
            dodges: value(Number::Dodges) == Some(1),
        })
    }

    pub fn get(self, number: Number) -> u16 {
        match number {
            Number::Skill => self.skill,
            Number::Strength => self.strength,
            Number::Armour => self.armour,
            Number::Life => self.life,
            Number::Guard => self.guard,
            Number::Dodges => self.dodges.into(),
        }
    }

    pub fn capacity(self, reserve: Reserve) -> u16 {
        match reserve {
            Reserve::Life => self.life,
            Reserve::Guard => self.guard,
            Reserve::Armour => self.armour,
        }
    }
}
