//! A pool on the table: its first faces and everything done to them since.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::{Face, Grade, Pool, PoolSize};
use crate::{
    name::Name,
    resolver::{Dice, Guarded, Side, Trigger, d8::Allowance, is_default},
};

/// Some dice of a roll, each with its index.
type Picked = Vec<(usize, Face)>;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Roll {
    pub pool: Pool,
    /// The first roll, then the dice that its criticals added.
    rolled: Vec<Face>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    changes: Vec<Change>,
    kept: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    hold: Hold,
}

/// A roll does not keep by itself while its owner may have a technique to use on it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Hold {
    #[default]
    No,
    Yes,
    /// Its misses were rerolled, and only the hold stops it from being kept.
    AfterRerolls,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Change {
    pub die: usize,
    pub from: Face,
    pub to: Face,
    /// Who modified it; nobody, for a reroll from the allowance.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub by: Option<Name>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Unmodifiable {
    Failure,
    Absent { wanted: Face, shown: Vec<Face> },
    Unchanged(Face),
}

/// What a side may do with its dice while it has rerolls left.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DiceMove {
    Keep,
    RerollMisses,
    /// One die, by its index and the face that the presser saw.
    Reroll(usize, Face),
}

/// A change to one die from outside the allowance. With no `to`, the die is rolled again.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Modification {
    pub side: Side,
    pub from: Face,
    pub to: Option<Face>,
}

impl Roll {
    pub fn new(pool: Pool, dice: &mut dyn Dice) -> Self {
        let mut rolled: Vec<Face> = (0..pool.dice()).map(|_| Face::roll(dice)).collect();
        let added: u32 = rolled.iter().map(|&face| pool.adds(face)).sum();
        for _ in 0..added.min(PoolSize::MAX.into()) {
            rolled.push(Face::roll(dice));
        }
        let mut roll = Self {
            pool,
            rolled,
            changes: Vec::new(),
            kept: false,
            hold: Hold::No,
        };
        roll.keep_if_spent();
        roll
    }

    pub fn first(&self) -> &[Face] {
        &self.rolled[..self.rolled.len().min(self.pool.size.get().into())]
    }

    pub fn added(&self) -> &[Face] {
        &self.rolled[self.first().len()..]
    }

    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    pub fn rerolls(&self) -> impl Iterator<Item = &Change> {
        self.changes.iter().filter(|change| change.by.is_none())
    }

    /// The dice as they now stand.
    pub fn faces(&self) -> Cow<'_, [Face]> {
        let mut faces = Cow::from(&self.rolled[..]);
        for change in &self.changes {
            if let Some(face) = faces.to_mut().get_mut(change.die) {
                *face = change.to;
            }
        }
        faces
    }

    pub fn successes(&self) -> u32 {
        self.faces().iter().map(|&face| self.pool.worth(face)).sum()
    }

    /// Whether cover turns one of its misses into a success.
    pub fn is_covered(&self) -> bool {
        self.pool.has_cover()
            && self
                .faces()
                .iter()
                .copied()
                .any(|face| self.pool.grade(face) == Grade::Miss)
    }

    /// Each of its triggers, with how many times it fires.
    pub fn fired(&self) -> impl Iterator<Item = (&Trigger, u32)> {
        self.pool
            .triggers()
            .map(|trigger| (trigger, trigger.times(&self.faces())))
    }

    pub fn is_kept(&self) -> bool {
        self.kept
    }

    pub fn rerolls_left(&self) -> usize {
        if self.kept {
            0
        } else {
            self.pool
                .allowance
                .limit()
                .saturating_sub(self.rerolls().count())
        }
    }

    /// The dice that the allowance may still take, lowest face first.
    pub fn rerollable(&self) -> Picked {
        self.rerollable_showing(|_| true)
    }

    /// The dice that [`Self::reroll_misses`] takes.
    pub fn misses_to_reroll(&self) -> Picked {
        let mut misses = self.rerollable_showing(|face| self.pool.grade(face) == Grade::Miss);
        // Rerolls that may repeat a die are fewer, so those dice go last.
        misses.sort_by_key(|&(die, _)| self.was_rerolled(die));
        let fresh = misses
            .iter()
            .filter(|&&(die, _)| !self.was_rerolled(die))
            .count();
        misses.truncate(fresh + self.repeats_left());
        misses.truncate(self.rerolls_left());
        misses
    }

    fn rerollable_showing(&self, is_wanted: impl Fn(Face) -> bool) -> Picked {
        let mut dice = Picked::new();
        if self.rerolls_left() == 0 {
            return dice;
        }
        for (die, &face) in self.faces().iter().enumerate() {
            if is_wanted(face) && self.is_free(die, face) {
                dice.push((die, face));
            }
        }
        dice.sort_by_key(|&(_, face)| face);
        dice
    }

    /// Says whether the dice allowed the move.
    #[must_use]
    pub fn make(&mut self, action: DiceMove, dice: &mut dyn Dice) -> bool {
        match action {
            DiceMove::Keep => self.keep(),
            DiceMove::RerollMisses => self.reroll_misses(dice),
            DiceMove::Reroll(die, seen) => return self.reroll(die, seen, dice),
        }
        true
    }

    pub fn keep(&mut self) {
        self.kept = true;
        self.hold = Hold::No;
    }

    /// For a roll that has just been made.
    pub fn hold(&mut self) {
        self.kept = false;
        self.hold = Hold::Yes;
    }

    /// Lets it keep by itself again.
    pub fn release(&mut self) {
        match std::mem::take(&mut self.hold) {
            Hold::No => {}
            Hold::Yes => self.keep_if_spent(),
            Hold::AfterRerolls => self.keep(),
        }
    }

    /// With a larger allowance, there is more to choose from.
    pub(super) fn change_pool(&mut self, pool: Pool) {
        if pool.allowance != self.pool.allowance || self.hold == Hold::No {
            self.hold = Hold::Yes;
        }
        self.pool = pool;
    }

    pub(super) fn has_misses_beyond_allowance(&self, may_repeat: bool) -> bool {
        let is_free_miss = |&(die, &face): &(usize, &Face)| {
            self.pool.grade(face) == Grade::Miss && (may_repeat || !self.was_rerolled(die))
        };
        self.faces().iter().enumerate().filter(is_free_miss).count() > self.misses_to_reroll().len()
    }

    /// Rerolls one die, if it shows `seen` and may be rerolled.
    #[must_use]
    pub fn reroll(&mut self, die: usize, seen: Face, dice: &mut dyn Dice) -> bool {
        let allowed = self.rerollable().contains(&(die, seen));
        if allowed {
            self.changes.push(Change {
                die,
                from: seen,
                to: Face::roll(dice),
                by: None,
            });
            self.keep_if_spent();
        }
        allowed
    }

    pub fn reroll_misses(&mut self, dice: &mut dyn Dice) {
        for (die, from) in self.misses_to_reroll() {
            self.changes.push(Change {
                die,
                from,
                to: Face::roll(dice),
                by: None,
            });
        }
        if !self.misses_to_reroll().is_empty() {
            return;
        }
        if self.hold == Hold::No {
            self.keep();
        } else {
            self.hold = Hold::AfterRerolls;
        }
    }

    pub fn reroll_all_it_can(&mut self, dice: &mut dyn Dice) {
        self.reroll_misses(dice);
        while self.pool.rerolls_again() > 0 && !self.misses_to_reroll().is_empty() {
            self.reroll_misses(dice);
        }
    }

    /// Gives up the rerolls that are left, and goes on waiting.
    pub fn end_rerolls(&mut self) {
        self.pool.allowance = Allowance::UpTo(self.rerolls().count() as u16);
    }

    /// With the changes that one of several targets made to it.
    pub(super) fn changed_by(&self, changes: &[Change]) -> Cow<'_, Self> {
        let mut roll = Cow::Borrowed(self);
        if !changes.is_empty() {
            roll.to_mut().changes.extend_from_slice(changes);
        }
        roll
    }

    /// Its criticals are misses, and so added no dice.
    pub(super) fn cancel_criticals(&mut self) {
        self.pool.has_no_criticals = true;
        let added: u32 = self.first().iter().map(|&face| self.pool.adds(face)).sum();
        self.rolled.truncate(self.first().len() + added as usize);
    }

    fn repeats_left(&self) -> usize {
        let allowed = self.pool.rerolls_again() as usize;
        if allowed == 0 {
            return 0;
        }
        let dice = (0..self.rolled.len())
            .filter(|&die| self.was_rerolled(die))
            .count();
        allowed.saturating_sub(self.rerolls().count() - dice)
    }

    /// Turns a die that shows `from` into `to`, or rolls it again, outside the allowance.
    pub fn modify(
        &mut self,
        from: Face,
        to: Option<Face>,
        by: Name,
        dice: &mut dyn Dice,
    ) -> Result<(), Unmodifiable> {
        if from == Face::FAILURE {
            return Err(Unmodifiable::Failure);
        }
        let shown = self.faces().into_owned();
        // Of equal dice, a spent one is taken, so that the other keeps its reroll.
        let die = (0..shown.len())
            .filter(|&die| shown[die] == from)
            .max_by_key(|&die| self.was_rerolled(die));
        let die = die.ok_or(Unmodifiable::Absent {
            wanted: from,
            shown,
        })?;
        if to == Some(from) {
            return Err(Unmodifiable::Unchanged(from));
        }
        self.changes.push(Change {
            die,
            from,
            to: to.unwrap_or_else(|| Face::roll(dice)),
            by: Some(by),
        });
        self.keep_if_spent();
        Ok(())
    }

    fn is_free(&self, die: usize, face: Face) -> bool {
        face != Face::FAILURE && (!self.was_rerolled(die) || self.repeats_left() > 0)
    }

    fn was_rerolled(&self, die: usize) -> bool {
        self.rerolls().any(|change| change.die == die)
    }

    fn keep_if_spent(&mut self) {
        let has_free_die = || {
            (0..)
                .zip(self.faces().iter())
                .any(|(die, &face)| self.is_free(die, face))
        };
        self.kept |= self.hold == Hold::No && (self.rerolls_left() == 0 || !has_free_die());
    }

    pub fn drop_secrets(&mut self, is_public: impl Fn(&Name) -> bool) {
        let used = self.rerolls().count() as u16;
        let has_more = self.rerolls_left() > 0;
        let pool = &mut self.pool;
        if pool.allowance != Allowance::Open {
            pool.allowance = if has_more {
                Allowance::Secret
            } else {
                Allowance::UpTo(used)
            };
        }
        pool.sources.retain(|source| is_public(&source.name));
        pool.clauses.retain(|clause| {
            !clause
                .trigger()
                .is_some_and(|one| one.effect.is_for_owner())
        });
    }
}
