//! The joint odds of an attack's successes and its 7s, for triggers that count them.
//!
//! It holds only where a 7 is a success, and so is never rerolled.

use super::odds::Hand;
use crate::resolver::d8::{Face, Grade, Pool};

/// `grid[sevens][successes]`.
type Grid = Vec<Vec<f64>>;

/// What a die, with any die that it adds, comes to.
#[derive(Clone, Copy, Default, PartialEq)]
struct Gain {
    misses: usize,
    sevens: usize,
    successes: usize,
}

impl Gain {
    fn with(self, face: Face, pool: &Pool) -> Self {
        let grade = pool.grade(face);
        Self {
            misses: self.misses + usize::from(grade == Grade::Miss),
            sevens: self.sevens + usize::from(face == Face::WILD),
            successes: self.successes + usize::from(grade.succeeds()),
        }
    }
}

fn outcomes(pool: &Pool, adds_dice: bool) -> Vec<(Gain, f64)> {
    let mut outcomes: Vec<(Gain, f64)> = Vec::new();
    for face in Face::all() {
        for added in Face::all() {
            let mut gain = Gain::default().with(face, pool);
            if adds_dice && pool.grade(face) == Grade::Critical {
                gain = gain.with(added, pool);
            }
            match outcomes.iter_mut().find(|(known, _)| *known == gain) {
                Some((_, chance)) => *chance += 1.0 / 64.0,
                None => outcomes.push((gain, 1.0 / 64.0)),
            }
        }
    }
    outcomes
}

fn add_shifted(sum: &mut Grid, part: &Grid, by: Gain, weight: f64) {
    for (sum, part) in sum.iter_mut().skip(by.sevens).zip(part) {
        super::odds::add_shifted(sum, part, by.successes, weight);
    }
}

/// A grid for each count of misses that will be rerolled.
fn first_roll(pool: &Pool, empty: &Grid) -> Vec<Grid> {
    let dice = usize::from(pool.dice());
    let limit = pool.allowance.limit().min(dice);
    let outcomes = outcomes(pool, true);
    let mut grids = vec![empty.clone()];
    grids[0][0][0] = 1.0;
    for _ in 0..dice {
        let mut next = vec![empty.clone(); grids.len().min(limit) + 1];
        for (misses, grid) in grids.iter().enumerate() {
            for &(gain, chance) in &outcomes {
                add_shifted(
                    &mut next[(misses + gain.misses).min(limit)],
                    grid,
                    gain,
                    chance,
                );
            }
        }
        grids = next;
    }
    grids
}

pub(super) fn by_sevens(hand: Hand<'_>) -> Grid {
    let pool = hand.pool();
    let side = 2 * usize::from(pool.dice()) + 1;
    let empty = vec![vec![0.0; side]; side];
    let grids = match hand {
        Hand::Unrolled(pool) => first_roll(pool, &empty),
        Hand::Rolled(roll) => {
            let shown = roll
                .faces()
                .iter()
                .fold(Gain::default(), |gain, &face| gain.with(face, pool));
            let rerolls = roll.misses_to_reroll().len();
            let mut grids = vec![empty.clone(); rerolls + 1];
            grids[rerolls][shown.sevens][shown.successes] = 1.0;
            grids
        }
    };

    // Horner's rule: each step rerolls one die of all that has been summed so far.
    let reroll = outcomes(pool, false);
    let mut total = empty;
    for mut grid in grids.into_iter().rev() {
        for &(gain, chance) in &reroll {
            add_shifted(&mut grid, &total, gain, chance);
        }
        total = grid;
    }
    total
}
