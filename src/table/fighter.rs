//! A participant in a combat, with its numbers, damage and conditions.

use serde::{Deserialize, Serialize};

use super::{AutoDefence, Conditions, FighterId, Settings, UserId};
use crate::{
    name::Name,
    notation::Limit,
    resolver::{
        Affliction, Condition, Infliction, Stats,
        d8::{self, Allowance, Colour, PoolSize},
        dragoes::{self, Protection},
        is_default,
    },
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Owner {
    /// Whoever has the GM's seat.
    Gm,
    Player(UserId),
}

/// Where a fighter's saved attacks are read from, if there is such a sheet when it attacks.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SheetRef {
    pub user: UserId,
    pub name: Name,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reserve {
    /// Wounds, or Pontos de Vida.
    Life,
    Guard,
    Armour,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Losses {
    pub life: u32,
    pub guard: u32,
    pub armour: u32,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mark {
    pub condition: Condition,
    #[serde(default, skip_serializing_if = "is_default")]
    pub turns: Option<u16>,
    /// Its bearer's turn is under way, and began with this mark in place.
    #[serde(default, skip_serializing_if = "is_default")]
    pub counting: bool,
}

/// All that players learn of a hidden fighter.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Health {
    Unhurt,
    Hurt,
    Failing,
    Defeated,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fighter {
    pub id: FighterId,
    pub name: Name,
    pub owner: Owner,
    pub group: Name,
    #[serde(default, skip_serializing_if = "is_default")]
    pub stats: Option<Stats>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub sheet: Option<SheetRef>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub advantage: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub hidden: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub lost: Losses,
    #[serde(default, skip_serializing_if = "is_default")]
    pub marks: Vec<Mark>,
    /// The dice of its latest initiative.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dice: Vec<u16>,
    /// For the summary, and only ever as announced in public.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dealt: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub taken: u32,
}

impl Fighter {
    pub fn life(&self) -> Option<u32> {
        self.stats?.life().map(u32::from)
    }

    pub fn stands(&self) -> bool {
        self.life().is_none_or(|life| self.lost.life < life)
    }

    pub fn health(&self) -> Health {
        match self.life() {
            _ if self.lost.life == 0 => Health::Unhurt,
            _ if !self.stands() => Health::Defeated,
            Some(life) if (life - self.lost.life) * 4 <= life => Health::Failing,
            _ => Health::Hurt,
        }
    }

    pub fn d8(&self) -> Option<d8::Stats> {
        if let Some(Stats::D8(stats)) = self.stats { Some(stats) } else { None }
    }

    pub fn dragoes(&self) -> Option<dragoes::Stats> {
        if let Some(Stats::Dragoes(stats)) = self.stats { Some(stats) } else { None }
    }

    /// Its own d8 defence against a colour.
    pub fn defence(&self, colour: Colour) -> Option<(PoolSize, Allowance)> {
        let stats = self.d8()?;
        Some((stats.defence(colour)?, Allowance::UpTo(stats.rerolls)))
    }

    pub fn protection(&self, settings: Settings) -> Protection {
        let left = |reserve, lost| self.capacity(reserve).saturating_sub(lost);
        Protection {
            guard: left(Reserve::Guard, self.lost.guard),
            armour: left(Reserve::Armour, self.lost.armour),
            rule: settings.armour,
        }
    }

    pub fn defends_by_itself(&self, settings: Settings) -> bool {
        match settings.defence {
            AutoDefence::Gm => self.owner == Owner::Gm,
            AutoDefence::All => true,
            AutoDefence::Manual => false,
        }
    }

    /// Its conditions that have an effect in a d8 combat.
    pub fn afflictions(&self, settings: Settings) -> Vec<Affliction> {
        let marks = self.marks.iter().filter(|_| settings.conditions == Conditions::Effects);
        marks.filter_map(|mark| mark.condition.affliction()).collect()
    }

    fn capacity(&self, reserve: Reserve) -> u32 {
        match reserve {
            Reserve::Life => self.life().unwrap_or(u32::MAX),
            Reserve::Guard => self.dragoes().map_or(0, |stats| stats.guard.into()),
            Reserve::Armour => self.dragoes().map_or(0, |stats| stats.armour.into()),
        }
    }

    fn lost_mut(&mut self, reserve: Reserve) -> &mut u32 {
        match reserve {
            Reserve::Life => &mut self.lost.life,
            Reserve::Guard => &mut self.lost.guard,
            Reserve::Armour => &mut self.lost.armour,
        }
    }

    /// Gives how much of `amount` there was to lose.
    pub(super) fn lose(&mut self, reserve: Reserve, amount: u32) -> u32 {
        let capacity = self.capacity(reserve);
        let lost = self.lost_mut(reserve);
        let amount = amount.min(capacity.saturating_sub(*lost));
        *lost += amount;
        amount
    }

    /// Loses life, and gives what the summary may count: `announced`, if the true loss is a secret.
    pub(super) fn suffer(&mut self, amount: u32, announced: u32) -> u32 {
        let lost = self.lose(Reserve::Life, amount);
        let counted = if self.hidden { announced } else { lost };
        self.taken = self.taken.saturating_add(counted);
        counted
    }

    pub(super) fn regain(&mut self, reserve: Reserve, amount: u32) {
        let lost = self.lost_mut(reserve);
        *lost = lost.saturating_sub(amount);
    }

    /// Keeps the damage, as far as the new numbers hold it.
    pub(super) fn set_stats(&mut self, stats: Option<Stats>) {
        self.stats = stats;
        for reserve in [Reserve::Life, Reserve::Guard, Reserve::Armour] {
            let capacity = self.capacity(reserve);
            let lost = self.lost_mut(reserve);
            *lost = capacity.min(*lost);
        }
    }

    /// Applies a condition, keeping the longer duration. Fails if there is no room for another.
    #[must_use]
    pub(super) fn mark(&mut self, infliction: &Infliction) -> bool {
        let new = Mark { condition: infliction.condition.clone(), turns: infliction.turns, counting: false };
        let left = |mark: &Mark| mark.turns.map_or(u32::MAX, |turns| u32::from(turns) - u32::from(mark.counting));
        let full = self.marks.len() >= Limit::Conditions.most();
        match self.marks.iter_mut().find(|old| old.condition.name().same(new.condition.name())) {
            Some(old) if left(&new) > left(old) => (old.turns, old.counting) = (new.turns, false),
            Some(_) => {}
            None if full => return false,
            None => self.marks.push(new),
        }
        true
    }
}
