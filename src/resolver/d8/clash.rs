//! An attack against a defence.

use serde::{Deserialize, Serialize};

use super::{Colour, Effect, Roll, Side, Trigger};
use crate::resolver::Infliction;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clash {
    pub colour: Colour,
    pub attack: Roll,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub defence: Option<Roll>,
}

/// What fired triggers do to the count of wounds.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct WoundBonus {
    pub piercing: u32,
    pub extra: u32,
}

impl WoundBonus {
    pub fn of<'a>(triggers: impl IntoIterator<Item = &'a Trigger>) -> Self {
        let mut bonus = Self::default();
        for trigger in triggers {
            match trigger.effect {
                Effect::Pierce => bonus.piercing += 1,
                Effect::ExtraWounds(wounds) => bonus.extra += u32::from(wounds),
                Effect::Inflict(_) | Effect::Announce(_) => {}
            }
        }
        bonus
    }

    /// `defence` counts cover already.
    pub fn wounds(self, attack: u32, defence: u32) -> u32 {
        attack.saturating_sub(defence.saturating_sub(self.piercing)) + self.extra
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Verdict {
    pub attack: u32,
    /// After cover and piercing.
    pub defence: u32,
    pub pierced: u32,
    pub extra: u32,
    pub wounds: u32,
    pub inflicts: Vec<Infliction>,
}

impl Clash {
    /// The side that has yet to roll or keep.
    pub fn side_to_act(&self) -> Option<Side> {
        if !self.attack.is_kept() {
            Some(Side::Attack)
        } else if self.defence.as_ref().is_some_and(Roll::is_kept) {
            None
        } else {
            Some(Side::Defence)
        }
    }

    /// The result, once both sides have kept.
    pub fn verdict(&self) -> Option<Verdict> {
        let defence = self.defence.as_ref().filter(|_| self.side_to_act().is_none())?;
        let bonus = WoundBonus::of(self.attack.fired());
        let (attack, defence) = (self.attack.successes(), defence.successes() + u32::from(defence.is_covered()));
        let pierced = bonus.piercing.min(defence);
        let inflicts = self.attack.fired().filter_map(|trigger| match &trigger.effect {
            Effect::Inflict(infliction) => Some(infliction.clone()),
            _ => None,
        });
        Some(Verdict {
            attack,
            defence: defence - pierced,
            pierced,
            extra: bonus.extra,
            wounds: bonus.wounds(attack, defence),
            inflicts: inflicts.collect(),
        })
    }
}
