//! An attack against a defence.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::{Change, Clause, Colour, Roll};
use crate::{
    name::Name,
    resolver::{
        Damage, Facing, Landing, Reserve, Side, Threat, Trigger, Verb, Wait, is_default,
        loss::reduced,
    },
};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clash {
    pub colour: Colour,
    pub attack: Roll,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub defence: Option<Roll>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub facing: Facing,
    /// What allies have lent to a defence that is not rolled yet.
    #[serde(default, skip_serializing_if = "is_default")]
    pub aid: Vec<(Name, Vec<Clause>)>,
    /// The attack's dice that this target had rerolled.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spoiled: Vec<Change>,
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
    pub annulled: u32,
    pub shielded: u32,
    pub is_immune: bool,
    pub wounds: u32,
}

/// How many of the attack's successes a defence's triggers take.
pub(super) fn annulled<'a>(triggers: impl Iterator<Item = (&'a Trigger, u32)>) -> u32 {
    let amount = |(trigger, times): (&Trigger, u32)| {
        if let Verb::Annul(hits) = trigger.effect.verb {
            times * u32::from(hits)
        } else {
            0
        }
    };
    triggers.map(amount).sum()
}

impl Clash {
    pub fn new(colour: Colour, attack: Roll) -> Self {
        Self {
            colour,
            attack,
            defence: None,
            facing: Facing::default(),
            aid: Vec::new(),
            spoiled: Vec::new(),
        }
    }

    pub fn threat(&self) -> Threat {
        self.attack.pool.threat(Some(self.colour))
    }

    /// The attack as this target meets it.
    pub fn faced(&self) -> Cow<'_, Roll> {
        let mut attack = self.attack.changed_by(&self.spoiled);
        if self
            .defence
            .iter()
            .any(|defence| defence.pool.clauses.contains(&Clause::CancelCriticals))
        {
            attack.to_mut().cancel_criticals();
        }
        attack
    }

    pub fn fired(&self, side: Side) -> Vec<(&Trigger, u32)> {
        match side {
            Side::Attack => {
                let times = |trigger: &Trigger| {
                    if self.facing.lets_fire(trigger) {
                        trigger.times(&self.faced().faces())
                    } else {
                        0
                    }
                };
                self.attack
                    .pool
                    .triggers()
                    .map(|trigger| (trigger, times(trigger)))
                    .collect()
            }
            Side::Defence => self.defence.iter().flat_map(Roll::fired).collect(),
        }
    }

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
        let rolled = self.faced().successes();
        let annulled = annulled(defence.fired()).min(rolled);
        let hits = rolled - annulled;
        let blocks = defence.successes() + u32::from(defence.is_covered());
        let bonus = WoundBonus::of(self.fired(Side::Attack));
        let pierced = bonus.piercing.min(blocks);

        let dealt = bonus.wounds(hits, blocks);
        let left = reduced(dealt, defence.pool.reduction());
        let through = if self.facing.is_immune { 0 } else { left };
        let shielded = through.min(self.facing.shield);
        Some(Verdict {
            attack: hits,
            defence: blocks - pierced,
            pierced,
            extra: bonus.extra,
            reduced: dealt - left,
            annulled,
            shielded,
            is_immune: self.facing.is_immune,
            wounds: through - shielded,
        })
    }

    pub fn damage(&self) -> Damage {
        Damage::of(
            Reserve::Life,
            self.verdict()
                .map_or(0, |verdict| verdict.wounds + verdict.shielded),
        )
    }

    pub fn landing(&self, target_is_hidden: bool) -> Landing {
        let Some(Verdict {
            attack,
            defence,
            wounds,
            shielded,
            is_immune,
            ..
        }) = self.verdict()
        else {
            return Landing::Pending;
        };
        if is_immune {
            return Landing::Immune;
        }
        Landing::Wounds {
            attack,
            defence,
            wounds: if target_is_hidden {
                wounds + shielded
            } else {
                wounds
            },
        }
    }
}
