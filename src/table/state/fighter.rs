//! A participant in a combat, with its numbers, damage and conditions.

use serde::{Deserialize, Serialize};

use super::{AutoDefence, Settings};
use crate::{
    limits::Limit,
    name::Name,
    resolver::{Combatant, Condition, Infliction, Losses, Mark, Reserve, Stats, is_default},
    table::{FighterId, Refusal, UserId},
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
    pub fn new(id: FighterId, name: Name, owner: Owner, group: Name) -> Self {
        Self {
            id,
            name,
            owner,
            group,
            stats: None,
            sheet: None,
            advantage: false,
            hidden: false,
            lost: Losses::default(),
            marks: Vec::new(),
            dice: Vec::new(),
            dealt: 0,
            taken: 0,
        }
    }

    pub fn names<'a>(fighters: impl IntoIterator<Item = &'a Self>) -> Vec<Name> {
        fighters
            .into_iter()
            .map(|fighter| fighter.name.clone())
            .collect()
    }

    /// How much damage defeats it.
    pub fn life(&self) -> Option<u32> {
        self.stats?.capacity(Reserve::Life).map(u32::from)
    }

    pub fn stands(&self) -> bool {
        self.life().is_none_or(|life| self.lost.life < life)
    }

    pub(in crate::table) fn if_standing(&self) -> Result<&Self, Refusal> {
        if !self.stands() {
            return Err(Refusal::Defeated(self.name.clone()));
        }
        Ok(self)
    }

    pub fn health(&self) -> Health {
        let has_a_quarter_left = |life| (life - self.lost.life) * 4 <= life;
        if self.lost.life == 0 {
            Health::Unhurt
        } else if !self.stands() {
            Health::Defeated
        } else if self.life().is_some_and(has_a_quarter_left) {
            Health::Failing
        } else {
            Health::Hurt
        }
    }

    pub(in crate::table) fn combatant(&self, settings: Settings) -> Combatant<'_> {
        let defends_by_itself = match settings.defence {
            AutoDefence::Gm => self.owner == Owner::Gm,
            AutoDefence::All => true,
            AutoDefence::Manual => false,
        };
        Combatant {
            name: &self.name,
            stats: self.stats,
            lost: self.lost,
            marks: &self.marks,
            hidden: self.hidden,
            defends_by_itself,
        }
    }

    /// With no number for it, life has no end, and there is none of anything else.
    pub fn capacity(&self, reserve: Reserve) -> u32 {
        match self.stats.and_then(|stats| stats.capacity(reserve)) {
            Some(capacity) => capacity.into(),
            None if reserve == Reserve::Life => u32::MAX,
            None => 0,
        }
    }

    /// Gives how much of `amount` there was to lose.
    pub(in crate::table) fn lose(&mut self, reserve: Reserve, amount: u32) -> u32 {
        let capacity = self.capacity(reserve);
        let lost = self.lost.of(reserve);
        let amount = amount.min(capacity.saturating_sub(*lost));
        *lost += amount;
        amount
    }

    pub(in crate::table) fn regain(&mut self, reserve: Reserve, amount: u32) {
        let lost = self.lost.of(reserve);
        *lost = lost.saturating_sub(amount);
    }

    /// Keeps the damage, as far as the new numbers hold it.
    pub(in crate::table) fn set_stats(&mut self, stats: Option<Stats>) {
        self.stats = stats;
        for reserve in Reserve::ALL {
            let capacity = self.capacity(reserve);
            let lost = self.lost.of(reserve);
            *lost = capacity.min(*lost);
        }
    }

    /// Applies a condition, keeping the longer duration. Fails if there is no room for another.
    #[must_use]
    pub(in crate::table) fn mark(&mut self, infliction: &Infliction) -> bool {
        let new = Mark {
            condition: infliction.condition.clone(),
            turns: infliction.turns,
            counting: false,
        };
        if let Some(old) = self
            .marks
            .iter_mut()
            .find(|old| old.condition.name().same(new.condition.name()))
        {
            if new.turns_to_come() > old.turns_to_come() {
                old.turns = new.turns;
                old.counting = false;
            }
            return true;
        }
        if self.marks.len() >= Limit::Conditions.most() {
            return false;
        }
        self.marks.push(new);
        true
    }

    /// Says whether it had the condition.
    pub(in crate::table) fn unmark(&mut self, condition: &Condition) -> bool {
        let before = self.marks.len();
        self.marks
            .retain(|mark| !mark.condition.name().same(condition.name()));
        self.marks.len() < before
    }
}
