//! Plays one fight many times over, by the rules that play real ones.

mod attack;
mod cast;
mod fight;
mod judge;
mod lineup;
mod moves;
mod seated;
mod sequels;
mod trial;
mod verdict;

use std::time::Instant;

pub use cast::Creatures;
pub(super) use seated::Seated;
pub(super) use sequels::MOST_SEQUELS;
pub use verdict::Verdict;

use self::{cast::Cast, fight::Fight, judge::Judge};
use super::{Combat, Fighter, InteractionId, Refusal, Settings};
use crate::{name::Name, resolver::Dice, table::Flow};

pub const FIGHTS: u32 = 10_000;
/// After these, a fight is a draw.
pub const MOST_ROUNDS: u32 = 50;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tactic {
    /// Any standing enemy, with the strongest attack that can be paid for, and no techniques.
    AtRandom,
    /// Whatever is worth the most.
    Sensible,
}

/// Less is quicker, and plays a little worse.
#[derive(Debug, Clone, Copy)]
pub enum Care {
    Full,
    Hurried,
    /// For a host so slow that it would otherwise finish no fight.
    Least,
}

pub struct Simulation {
    start: Combat,
    cast: Cast,
    /// Whose chance it gives.
    pub side: Name,
}

#[derive(Debug)]
pub struct SimulationResults {
    pub fights: u32,
    pub wins: u32,
    pub draws: u32,
    /// How many fights took each number of rounds.
    pub rounds: Vec<u32>,
    /// Each of the side's fighters, and in how many fights it fell.
    pub falls: Vec<(Name, u32)>,
}

impl Simulation {
    pub fn new(
        mut start: Combat,
        settings: Settings,
        side: Name,

        creatures: Vec<Creatures>,
    ) -> Result<Self, Refusal> {
        start.pending.clear();
        start.ambush.clear();
        let rules = start.rules(settings);
        let cast = Cast::new(&mut start, rules, creatures);
        cast.check(&start)?;
        if fight::is_over(&start, &side) {
            return Err(Refusal::NobodyToFight);
        }
        Ok(Self { start, cast, side })
    }

    /// The techniques that sensible play has no use for.
    pub fn left_out(&self) -> &[Name] {
        &self.cast.left_out
    }

    /// One name for each kind of enemy that came from the catalogue.
    pub fn ready_enemies(&self) -> Vec<Name> {
        let ready = self
            .start
            .fighters
            .iter()
            .filter(|one| one.is_ready && *one.side() != self.side);
        let mut names: Vec<Name> = ready.map(|one| one.name.stem_and_number().0).collect();
        names.dedup();
        names
    }

    /// Sensible play weighs its moves with so much care.
    pub fn weigh(&mut self, care: Care) {
        self.cast.tries = match care {
            Care::Full => cast::TRIES,
            Care::Hurried => cast::TRIES / 10,
            Care::Least => cast::TRIES / 100,
        };
    }

    /// Whatever is under way then is dropped, be it the weighing of one move.
    pub fn stop_at(&self, deadline: Instant) {
        self.cast.deadline.set(Some(deadline));
    }

    /// Begins a fight at least, and more while `has_time`, told how many were played, says so.
    pub fn run(
        &self,
        [ours, theirs]: [Tactic; 2],
        dice: &mut dyn Dice,
        mut has_time: impl FnMut(u32) -> bool,
    ) -> Result<SimulationResults, Refusal> {
        let is_ours = |fighter: &&Fighter| *fighter.side() == self.side;
        let mut results = SimulationResults {
            fights: 0,
            wins: 0,
            draws: 0,
            rounds: vec![0; MOST_ROUNDS as usize + 1],
            falls: self
                .start
                .fighters
                .iter()
                .filter(is_ours)
                .map(|one| (one.name.clone(), 0))
                .collect(),
        };
        let mut judge = [ours, theirs]
            .contains(&Tactic::Sensible)
            .then(|| Judge::new(&self.cast));
        let mut fight = Fight {
            cast: &self.cast,
            side: &self.side,
            tactics: [ours, theirs],
            judge: judge.as_mut(),
        };
        let mut events = Vec::new();
        let mut flow = Flow::new(self.cast.rules, InteractionId::default(), dice, &mut events);
        let mut combat = self.start.clone();
        while results.fights < FIGHTS && (results.fights == 0 || has_time(results.fights)) {
            combat.clone_from(&self.start);
            let rounds = match fight.play(&mut combat, &mut flow, MOST_ROUNDS) {
                Err(Refusal::OutOfTime) => break,
                played => played?,
            };
            results.fights += 1;
            results.rounds[rounds as usize] += 1;
            results.wins += u32::from(combat.last_side() == Some(&self.side));
            results.draws += u32::from(!fight::is_over(&combat, &self.side));
            for ((_, falls), fighter) in results
                .falls
                .iter_mut()
                .zip(combat.fighters.iter().filter(is_ours))
            {
                *falls += u32::from(fighter.is_defeated());
            }
        }
        Ok(results)
    }
}

impl SimulationResults {
    /// The median length of a fight.
    pub fn typical_rounds(&self) -> usize {
        let mut shorter = 0;
        let reaches_half = |count: &u32| {
            shorter += count;
            shorter * 2 >= self.fights
        };
        self.rounds.iter().position(reaches_half).unwrap_or(0)
    }
}
