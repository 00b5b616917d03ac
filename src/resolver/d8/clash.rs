//! An attack against a defence.

use serde::{Deserialize, Serialize};

use super::{Colour, Roll};
use crate::resolver::{Damage, Landing, Reserve, Side, Trigger, Verb, Wait, loss::reduced};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clash {
    pub colour: Colour,
    pub attack: Roll,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub defence: Option<Roll>,
}

/// A defence with no attack to answer.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct LoneDefence {
    pub colour: Colour,
    pub roll: Roll,
}

impl LoneDefence {
    pub fn wait(&self) -> Option<Wait> {
        (!self.roll.is_kept()).then_some(Wait::Rerolls(Side::Defence))
    }
}

/// What fired triggers do to the count of wounds.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct WoundBonus {
    pub piercing: u32,
    pub extra: u32,
}

impl WoundBonus {
    /// Each trigger comes with how many times it fires.
    pub fn of<'a>(triggers: impl IntoIterator<Item = (&'a Trigger, u32)>) -> Self {
        let mut bonus = Self::default();
        for (trigger, times) in triggers {
            if trigger.effect.verb == Verb::Pierce {
                bonus.piercing += times;
            }
            if let Verb::ExtraWounds(wounds) = trigger.effect.verb {
                bonus.extra += times * u32::from(wounds);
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
    /// What `reduz` took off.
    pub reduced: u32,
    pub wounds: u32,
}

impl Clash {
    pub fn roll(&self, side: Side) -> Option<&Roll> {
        match side {
            Side::Attack => Some(&self.attack),
            Side::Defence => self.defence.as_ref(),
        }
    }

    pub fn roll_mut(&mut self, side: Side) -> Option<&mut Roll> {
        match side {
            Side::Attack => Some(&mut self.attack),
            Side::Defence => self.defence.as_mut(),
        }
    }

    pub fn wait(&self) -> Option<Wait> {
        if !self.attack.is_kept() {
            return Some(Wait::Rerolls(Side::Attack));
        }
        match &self.defence {
            None => Some(Wait::Defence),
            Some(defence) if defence.is_kept() => None,
            Some(_) => Some(Wait::Rerolls(Side::Defence)),
        }
    }

    /// The result, once both sides have kept.
    pub fn verdict(&self) -> Option<Verdict> {
        if self.wait().is_some() {
            return None;
        }
        self.verdict_so_far()
    }

    pub(super) fn verdict_so_far(&self) -> Option<Verdict> {
        let defence = self.defence.as_ref()?;
        let hits = self.attack.successes();
        let blocks = defence.successes() + u32::from(defence.is_covered());
        let bonus = WoundBonus::of(self.attack.fired());
        let pierced = bonus.piercing.min(blocks);

        let dealt = bonus.wounds(hits, blocks);
        let wounds = reduced(dealt, defence.pool.reduction());
        Some(Verdict {
            attack: hits,
            defence: blocks - pierced,
            pierced,
            extra: bonus.extra,
            reduced: dealt - wounds,
            wounds,
        })
    }

    pub fn damage(&self) -> Damage {
        Damage::of(
            Reserve::Life,
            self.verdict().map_or(0, |verdict| verdict.wounds),
        )
    }

    pub fn landing(&self) -> Landing {
        match self.verdict() {
            Some(Verdict {
                attack,
                defence,
                wounds,
                ..
            }) => Landing::Wounds {
                attack,
                defence,
                wounds,
            },
            None => Landing::Pending,
        }
    }
}
