//! What a move does, learnt by trying it many times through the real rules. So an effect is
//! weighed by what comes of it, and nothing here knows one from another.

use std::collections::BTreeMap;

use super::{Tactic, cast::Cast, fight::Fight, moves::Move};
use crate::{
    resolver::{Losses, Mark, Reserve, Roller},
    table::{Combat, Fighter, FighterId, Flow, InteractionId, Refusal, Turn},
};

/// A fighter, by its part in a move, so that a trial serves its copies too.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Part {
    Actor,
    Target,
    Other(FighterId),
}

/// What comes of a move for one fighter, on average.
#[derive(Default)]
pub(super) struct Fate {
    /// Each change in what keeps it standing, and its chance.
    pub life: BTreeMap<i32, f64>,
    pub shield: f64,
    pub resources: f64,
    /// Conditions, with the chance of gaining each, or below zero of losing it.
    pub marks: Vec<(Mark, f64)>,
}

#[derive(Default)]
pub(super) struct Trial {
    pub fates: BTreeMap<Part, Fate>,
    /// The kinds that it summons, and how many of each.
    pub newcomers: BTreeMap<usize, f64>,
}

/// How much more it can take before it falls.
pub(super) fn staying_power(fighter: &Fighter) -> u32 {
    let left = |reserve, lost: u32| fighter.capacity(reserve).saturating_sub(lost);
    left(Reserve::Life, fighter.lost.life)
        .saturating_add(left(Reserve::Guard, fighter.lost.guard))
        .saturating_add(fighter.shield)
}

/// The same dice for every trial, so that two moves that do the same come out the same.
fn dice() -> Roller {
    Roller::new(Vec::new()).reseeded(Some(8))
}

impl Trial {
    pub fn of(cast: &Cast, combat: &Combat, chosen: &Move, tries: u32) -> Result<Self, Refusal> {
        let start = bench(combat, chosen.by)?;
        let mut combat = start.clone();
        let (mut dice, mut events) = (dice(), Vec::new());
        let mut flow = Flow::new(cast.rules, InteractionId::default(), &mut dice, &mut events);
        // A move is also worth what it leads to, such as a second attack.
        let mut fight = Fight {
            cast,
            side: start.get(chosen.by)?.side(),
            tactics: [Tactic::Sensible; 2],
            judge: None,
        };
        let mut trial = Self::default();
        let share = 1.0 / f64::from(tries);
        for _ in 0..tries {
            cast.check_time()?;
            let offers = cast.carry_out(&mut combat, chosen, &mut flow)?;
            fight.follow_up(&mut combat, offers, Some(chosen), &mut flow)?;
            for newcomer in combat.fighters.drain(start.fighters.len()..) {
                *trial.newcomers.entry(cast.kind_of(&newcomer)).or_default() += share;
            }
            for (after, before) in combat.fighters.iter_mut().zip(&start.fighters) {
                if after.fares_otherwise(before) || after.resources != before.resources {
                    trial
                        .fates
                        .entry(part(chosen, before.id))
                        .or_default()
                        .note(before, after, share);
                    after.lost = before.lost;
                    after.shield = before.shield;
                    after.marks.clone_from(&before.marks);
                    after.resources.clone_from(&before.resources);
                }
            }
            combat.order.clone_from(&start.order);
            combat.pending.clear();
            flow.events.clear();
        }
        Ok(trial)
    }
}

fn part(chosen: &Move, id: FighterId) -> Part {
    if id == chosen.by {
        Part::Actor
    } else if chosen.targets.contains(&id) {
        Part::Target
    } else {
        Part::Other(id)
    }
}

/// Enemies are unhurt and allies badly hurt, so that neither harm nor healing is cut short.
fn bench(combat: &Combat, actor: FighterId) -> Result<Combat, Refusal> {
    let side = combat.get(actor)?.side();
    let mut bench = combat.clone();
    bench.pending.clear();
    for fighter in &mut bench.fighters {
        fighter.lost = Losses::default();
        if fighter.side() == side {
            fighter.lost.life = fighter.life().unwrap_or(0) * 2 / 3;
        }
    }
    Ok(bench)
}

impl Fate {
    fn note(&mut self, before: &Fighter, after: &Fighter, share: f64) {
        let new_shield = after.shield.saturating_sub(before.shield);
        let change =
            i64::from(staying_power(after) - new_shield) - i64::from(staying_power(before));
        *self.life.entry(change as i32).or_default() += share;
        self.shield += share * f64::from(new_shield);
        let held = |fighter: &Fighter| {
            fighter
                .resources
                .all()
                .iter()
                .map(|one| f64::from(one.available()))
                .sum::<f64>()
        };
        self.resources += share * (held(after) - held(before));
        for (has, lacks, by) in [(after, before, share), (before, after, -share)] {
            for mark in has.marks.iter().filter(|mark| {
                lacks
                    .marks
                    .iter()
                    .all(|other| other.condition != mark.condition)
            }) {
                match self
                    .marks
                    .iter_mut()
                    .find(|(known, _)| known.condition == mark.condition)
                {
                    Some((_, chance)) => *chance += by,
                    None => self.marks.push((mark.clone(), by)),
                }
            }
        }
    }
}

/// The life that a fighter and one enemy lose in a round between the two of them, on average, less what
/// they heal. Guard is left out, since counting it makes a caster spend all on spells that only delay.
pub(super) fn spar(cast: &Cast, pair: [Fighter; 2], tries: u32) -> Result<[f64; 2], Refusal> {
    let side = pair[0].side().clone();
    let mut start = Combat {
        game: cast.rules.game,
        round: 1,
        turn: Turn::Lobby,
        ..Combat::default()
    };
    for fighter in pair {
        start.admit(Fighter {
            lost: Losses::default(),
            ..fighter
        });
    }
    let mut fight = Fight {
        cast,
        side: &side,
        tactics: [Tactic::AtRandom; 2],
        judge: None,
    };
    let (mut dice, mut events) = (dice(), Vec::new());
    let mut flow = Flow::new(cast.rules, InteractionId::default(), &mut dice, &mut events);
    let mut losses = [0.0; 2];
    for _ in 0..tries {
        let mut combat = start.clone();
        fight.play(&mut combat, &mut flow, 1)?;
        for (loss, fighter) in losses.iter_mut().zip(&combat.fighters) {
            // One in its second wind has lost all that it had.
            let lost = if fighter.in_second_wind {
                fighter.capacity(Reserve::Life)
            } else {
                fighter.lost.life
            };
            *loss += f64::from(lost) / f64::from(tries);
        }
    }
    Ok(losses)
}
