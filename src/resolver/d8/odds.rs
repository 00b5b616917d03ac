//! Exact odds, from the same [`Pool::grade`] and [`WoundBonus::wounds`] as real rolls.
//!
//! Allowances are spent on misses. Outcomes with no 7 are counted by doing the same sums on a die
//! whose 7 has been struck off; subtracting them from all outcomes leaves those with a Curinga.

use super::{
    Clause, Face, Grade, Pool, Roll,
    clash::{WoundBonus, annulled},
};
use crate::resolver::{Odds, Timing, Trigger, Verb, loss::reduced};

/// A side's dice: still to be rolled, or on the table with their misses still to be rerolled.
#[derive(Clone, Copy)]
pub enum Hand<'a> {
    Unrolled(&'a Pool),
    Rolled(&'a Roll),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Forecast {
    pub wounds: Odds,
    /// The chance that the attack ends with a 7.
    pub wild: f64,
    /// Triggers that change wounds and are not counted: all but `sempre`, `7` and `cada 7`.
    pub left_out: Vec<Clause>,
}

/// Whether the count of 7s alone says how many times it fires.
fn is_counted(trigger: &Trigger, pool: &Pool) -> bool {
    let on_a_seven = trigger.faces == [Face::WILD] && trigger.either.is_empty();
    let sevens_stay = pool.grade(Face::WILD).succeeds();
    !trigger.needs_dice() || (on_a_seven && (trigger.timing != Timing::Each || sevens_stay))
}

/// The chance of each count of successes with no 7, and with any.
fn without_and_with_sevens(attack: Hand<'_>) -> Vec<Vec<f64>> {
    let tame = attack.successes(Some(Face::WILD));
    let all = attack.successes(None);
    let wild = all
        .iter()
        .zip(&tame)
        .map(|(all, tame)| (all - tame).max(0.0))
        .collect();
    vec![tame, wild]
}

pub fn forecast(attack: Hand<'_>, defence: Hand<'_>) -> Forecast {
    let pool = attack.pool();
    let settled = match attack {
        Hand::Rolled(roll) if roll.misses_to_reroll().is_empty() => {
            Some(WoundBonus::of(roll.fired()))
        }
        Hand::Rolled(_) | Hand::Unrolled(_) => None,
    };
    let telling = pool
        .triggers()
        .filter(|trigger| settled.is_none() && trigger.effect.verb.changes_wounds());
    let (counted, left_out): (Vec<_>, Vec<_>) =
        telling.partition(|trigger| is_counted(trigger, pool));
    let by_sevens = if counted.iter().any(|trigger| trigger.timing == Timing::Each) {
        super::wilds::by_sevens(attack)
    } else {
        without_and_with_sevens(attack)
    };

    let blocks = defence.successes(None);
    let reduction = defence.pool().reduction();
    let annulled = match defence {
        Hand::Rolled(roll) if roll.misses_to_reroll().is_empty() => annulled(roll.fired()),
        Hand::Rolled(_) | Hand::Unrolled(_) => {
            annulled(defence.pool().triggers().map(|one| (one, one.times(&[]))))
        }
    };
    let mut chances = vec![0.0; by_sevens[0].len()];
    for (sevens, hits) in by_sevens.iter().enumerate() {
        let dice = vec![Face::WILD; sevens];
        let fired = counted
            .iter()
            .map(|&trigger| (trigger, trigger.times(&dice)));
        let bonus = settled.unwrap_or_else(|| WoundBonus::of(fired));
        chances.resize(chances.len().max(hits.len() + bonus.extra as usize), 0.0);
        for (hits, &hit_chance) in (0..).zip(hits) {
            for (blocked, &block_chance) in (0..).zip(&blocks) {
                let wounds = reduced(
                    bonus.wounds(u32::saturating_sub(hits, annulled), blocked),
                    reduction,
                );
                chances[wounds as usize] += hit_chance * block_chance;
            }
        }
    }
    Forecast {
        wounds: Odds { chances },
        wild: by_sevens[1..].iter().flatten().sum(),
        left_out: left_out
            .into_iter()
            .cloned()
            .map(Clause::Trigger)
            .chain(uncounted(pool, defence.pool()))
            .collect(),
    }
}

/// The chance of each grade on one die.
#[derive(Clone, Copy, Default)]
struct Die {
    failure: f64,
    miss: f64,
    success: f64,
    critical: f64,
}

impl Die {
    fn of(pool: &Pool, struck: Option<Face>) -> Self {
        let mut die = Self::default();
        for face in Face::all().filter(|&face| Some(face) != struck) {
            *match pool.grade(face) {
                Grade::Failure => &mut die.failure,
                Grade::Miss => &mut die.miss,
                Grade::Success => &mut die.success,
                Grade::Critical => &mut die.critical,
            } += 0.125;
        }
        die
    }

    fn hit(self) -> f64 {
        self.success + self.critical
    }
}

impl Hand<'_> {
    pub(super) fn pool(&self) -> &Pool {
        match self {
            Self::Unrolled(pool) => pool,
            Self::Rolled(roll) => &roll.pool,
        }
    }

    /// The chance of each final count of successes, cover included, with no `struck` face left
    /// among the dice.
    fn successes(&self, struck: Option<Face>) -> Vec<f64> {
        let pool = self.pool();
        let die = Die::of(pool, struck);
        let most = 2 * usize::from(pool.dice());
        let mut counts = vec![0.0; most + 1];
        match self {
            Self::Rolled(roll) => {
                let taken = roll.misses_to_reroll();
                let stays =
                    |&(index, _): &(usize, Face)| taken.iter().all(|&(other, _)| other != index);
                let staying: Vec<Face> = roll
                    .faces()
                    .iter()
                    .copied()
                    .enumerate()
                    .filter(stays)
                    .map(|(_, face)| face)
                    .collect();
                if !struck.is_some_and(|face| staying.contains(&face)) {
                    let miss_stays = staying.iter().any(|&face| pool.grade(face) == Grade::Miss);
                    let gains = rerolled(die, taken.len(), pool.has_cover(), miss_stays);
                    add_shifted(&mut counts, &gains, roll.successes() as usize, 1.0);
                }
            }
            Self::Unrolled(_) => {
                let limit = pool.allowance.limit().min(most);
                let mut rows = first_roll(die, pool.dice().into(), limit);
                // A 7 that misses is the last to be rerolled: it goes only when every miss does.
                if struck.is_some_and(|face| pool.grade(face) == Grade::Miss) {
                    let whole = first_roll(Die::of(pool, None), pool.dice().into(), limit);
                    let all_rerolled = (limit + 1) * (most + 1);
                    rows[..all_rerolled].copy_from_slice(&whole[..all_rerolled]);
                }
                for (misses, row) in rows.chunks(most + 1).enumerate() {
                    let gains = rerolled(die, misses.min(limit), pool.has_cover(), misses > limit);
                    for (gain, &chance) in gains.iter().enumerate() {
                        add_shifted(&mut counts, row, gain, chance);
                    }
                }
            }
        }
        counts
    }
}

/// The chances after the first roll and its added dice: a row for each count of misses, a column
/// for each count of successes. The last row stands for more misses than `limit`.
fn first_roll(die: Die, dice: usize, limit: usize) -> Vec<f64> {
    let width = 2 * dice + 1;
    let outcomes = [
        (0, 0, die.failure),
        (1, 0, die.miss),
        (0, 1, die.success + die.critical * die.failure),
        (1, 1, die.critical * die.miss),
        (0, 2, die.critical * die.hit()),
    ];
    let mut rows = vec![0.0; (limit + 2) * width];
    let mut next = rows.clone();
    rows[0] = 1.0;
    for rolled in 0..dice {
        next.fill(0.0);
        for (misses, row) in rows.chunks(width).enumerate().take(rolled + 1) {
            for (more_misses, gain, chance) in outcomes {
                let to = (misses + more_misses).min(limit + 1) * width;
                add_shifted(&mut next[to..to + width], &row[..=2 * rolled], gain, chance);
            }
        }
        std::mem::swap(&mut rows, &mut next);
    }
    rows
}

/// The chance of each gain in successes from rerolling `dice` misses, and then from cover.
fn rerolled(die: Die, dice: usize, cover: bool, miss_stays: bool) -> Vec<f64> {
    let mut gains = vec![0.0; dice + 2];
    let mut ways = 1.0;
    for hits in 0..=dice {
        let rest = (dice - hits) as i32;
        let hit = ways * die.hit().powi(hits as i32);
        let any = hit * (die.miss + die.failure).powi(rest);
        let uncovered = match (cover, miss_stays) {
            (false, _) => any,
            (true, true) => 0.0,
            (true, false) => hit * die.failure.powi(rest),
        };
        gains[hits] += uncovered;
        gains[hits + 1] += any - uncovered;
        ways *= f64::from(rest) / (hits + 1) as f64;
    }
    gains
}

pub(super) fn add_shifted(sum: &mut [f64], part: &[f64], shift: usize, weight: f64) {
    for (sum, part) in sum.iter_mut().skip(shift).zip(part) {
        *sum += part * weight;
    }
}

/// The clauses that change the wounds in ways that no forecast follows.
pub(super) fn uncounted<'a>(
    attack: &'a Pool,
    defence: &'a Pool,
) -> impl Iterator<Item = Clause> + 'a {
    let is_uncounted = |clause: &&Clause| match clause {
        Clause::RerollsAgain(_) | Clause::Spoil(_) | Clause::Worth(..) | Clause::Chain(..) => true,
        Clause::CancelCriticals => defence.clauses.contains(clause),
        Clause::Trigger(trigger) => {
            trigger.effect.harms_the_target()
                || (matches!(trigger.effect.verb, Verb::Annul(_)) && trigger.needs_dice())
        }
        _ => false,
    };
    attack
        .clauses
        .iter()
        .chain(&defence.clauses)
        .filter(is_uncounted)
        .cloned()
}
