//! Who acts first: the lowest d6, with ties rolled again.

use super::Dice;

/// Only test dice tie this often. Those still tied then keep their order.
const MOST_DICE: usize = 20;

/// The first die, and those that broke its ties.
pub type Faces = Vec<u16>;

pub struct Entrant<K> {
    /// Entrants of one team share a die, and act in the order given.
    pub team: Option<K>,
    pub advantage: bool,
}

impl<K: PartialEq> Entrant<K> {
    fn rolls_with(&self, other: &Self) -> bool {
        self.team.is_some() && self.team == other.team && self.advantage == other.advantage
    }
}

/// An entrant, by its index, and the dice that placed it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Place {
    pub entrant: usize,
    pub dice: Faces,
}

pub fn roll<K: PartialEq>(entrants: &[Entrant<K>], dice: &mut dyn Dice) -> Vec<Place> {
    // Each team's first entrant rolls for it.
    let mut places = Vec::with_capacity(entrants.len());
    for advantage in [true, false] {
        let ranked = places.len();
        for (index, entrant) in entrants.iter().enumerate() {
            let follows = || {
                entrants[..index]
                    .iter()
                    .any(|earlier| entrant.rolls_with(earlier))
            };
            if entrant.advantage == advantage && !follows() {
                places.push(Place {
                    entrant: index,
                    dice: Faces::new(),
                });
            }
        }
        rank(&mut places[ranked..], dice);
    }

    let mut everybody = Vec::with_capacity(entrants.len());
    for leader in places {
        for (index, entrant) in entrants.iter().enumerate() {
            if index == leader.entrant || entrant.rolls_with(&entrants[leader.entrant]) {
                everybody.push(Place {
                    entrant: index,
                    dice: leader.dice.clone(),
                });
            }
        }
    }
    everybody
}

fn rank(teams: &mut [Place], dice: &mut dyn Dice) {
    if teams.len() < 2 {
        return;
    }
    for team in teams.iter_mut() {
        team.dice.push(dice.roll(6));
    }
    teams.sort_by_key(|team| team.dice.last().copied());
    for tied in teams.chunk_by_mut(|a, b| a.dice.last() == b.dice.last()) {
        if tied[0].dice.len() < MOST_DICE {
            rank(tied, dice);
        }
    }
}
