//! A fighter, as far as the rules need to know it.

use serde::{Deserialize, Serialize};

use super::{Affliction, Conditions, HouseRules, Mark};
use crate::name::Name;

/// Something that a fighter can lose and regain.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reserve {
    /// Wounds, or Pontos de Vida.
    Life,
    /// Pontos de Defesa.
    Guard,
    Armour,
}

impl Reserve {
    pub const ALL: [Self; 3] = [Self::Life, Self::Guard, Self::Armour];
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Losses {
    pub life: u32,
    pub guard: u32,
    pub armour: u32,
}

impl Losses {
    pub fn of(&mut self, reserve: Reserve) -> &mut u32 {
        match reserve {
            Reserve::Life => &mut self.life,
            Reserve::Guard => &mut self.guard,
            Reserve::Armour => &mut self.armour,
        }
    }
}

/// `S` is the type of its numbers: those of any game, or of one.
#[derive(Debug, Clone, Copy)]
pub struct Combatant<'a, S> {
    pub name: &'a Name,
    pub stats: Option<S>,
    pub lost: Losses,
    pub marks: &'a [Mark],
    pub hidden: bool,
    /// Nobody is asked how it defends.
    pub defends_by_itself: bool,
}

impl<'a, S> Combatant<'a, S> {
    /// The same fighter for one game. Numbers of another game count as none.
    pub(super) fn narrow<T: TryFrom<S>>(self) -> Combatant<'a, T> {
        Combatant {
            name: self.name,
            stats: self.stats.and_then(|stats| stats.try_into().ok()),
            lost: self.lost,
            marks: self.marks,
            hidden: self.hidden,
            defends_by_itself: self.defends_by_itself,
        }
    }

    /// Its conditions that are more than markers.
    pub(super) fn afflictions(&self, rules: HouseRules) -> Vec<Affliction> {
        let mut afflictions = Vec::new();
        if rules.conditions == Conditions::Effects {
            // Two stored words for one condition must not count twice.
            for affliction in self
                .marks
                .iter()
                .filter_map(|mark| mark.condition.affliction())
            {
                if !afflictions.contains(&affliction) {
                    afflictions.push(affliction);
                }
            }
        }
        afflictions
    }
}
