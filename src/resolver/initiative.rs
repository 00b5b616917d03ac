//! Who acts first: the lowest d6, with ties rolled again.

use super::Dice;

pub struct Entrant<K> {
    /// Entrants with equal keys share one die, and act in the order given.
    pub team: K,
    pub advantage: bool,
}

/// An entrant, by its index, and the dice that placed it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Place {
    pub entrant: usize,
    pub dice: Vec<u16>,
}

struct Team {
    members: Vec<usize>,
    dice: Vec<u16>,
}

pub fn roll<K: PartialEq>(entrants: &[Entrant<K>], dice: &mut dyn Dice) -> Vec<Place> {
    let mut places = Vec::new();
    for advantage in [true, false] {
        let mut teams: Vec<Team> = Vec::new();
        for (index, entrant) in entrants
            .iter()
            .enumerate()
            .filter(|(_, entrant)| entrant.advantage == advantage)
        {
            match teams
                .iter_mut()
                .find(|team| entrants[team.members[0]].team == entrant.team)
            {
                Some(team) => team.members.push(index),
                None => teams.push(Team {
                    members: vec![index],
                    dice: Vec::new(),
                }),
            }
        }
        rank(&mut teams, dice);
        for team in teams {
            places.extend(team.members.iter().map(|&entrant| Place {
                entrant,
                dice: team.dice.clone(),
            }));
        }
    }
    places
}

fn rank(teams: &mut [Team], dice: &mut dyn Dice) {
    if teams.len() < 2 {
        return;
    }
    for team in teams.iter_mut() {
        team.dice.push(dice.roll(6));
    }
    teams.sort_by_key(|team| team.dice.last().copied());
    for tied in teams.chunk_by_mut(|a, b| a.dice.last() == b.dice.last()) {
        rank(tied, dice);
    }
}
