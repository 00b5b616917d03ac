//! Which techniques could still change a clash, and using one on it.

use super::{Change, Face, builder::PoolBuilder, rolling::Fighter};
use crate::{
    name::Name,
    resolver::{
        Boost, Dice, HouseRules, Side, Technique, Verb, Wait,
        d8::{Clash, Clause, DeclaredPool, Illegal},
        settled,
    },
};

/// Whether its owner chooses it once the dice are seen.
pub fn comes_after_the_roll(clauses: &[Clause]) -> bool {
    let comes_after = |clause: &Clause| match clause {
        Clause::Rerolls(_)
        | Clause::OpenRerolls
        | Clause::RerollsAgain(_)
        | Clause::Spoil(_)
        | Clause::Reduce(_) => true,
        Clause::Trigger(trigger) => {
            matches!(trigger.effect.verb, Verb::Annul(_)) && !trigger.needs_dice()
        }
        Clause::If(_, clause) => comes_after_the_roll(std::slice::from_ref(clause)),
        Clause::Threshold(_)
        | Clause::Worth(..)
        | Clause::Chain(..)
        | Clause::CancelCriticals
        | Clause::AsSuccess(_)
        | Clause::AsCritical(_)
        | Clause::Cover
        | Clause::Dice(_)
        | Clause::IgnoreCover
        | Clause::Type(_) => false,
    };
    !clauses.is_empty() && clauses.iter().all(comes_after)
}

impl Clause {
    /// Whether an ally can add it to an attack that has rolled.
    pub fn can_be_added_late(&self) -> bool {
        match self {
            Self::If(_, clause) => clause.can_be_added_late(),
            other => !matches!(
                other,
                Self::Dice(_)
                    | Self::Chain(..)
                    | Self::AsCritical(_)
                    | Self::Type(_)
                    | Self::IgnoreCover
            ),
        }
    }
}

impl Clash {
    /// Whether it is the moment for that technique, and it could change something.
    pub fn could_use(&self, boost: &Boost, is_help: bool, user: Fighter<'_>) -> bool {
        let clauses = settled(boost.clauses.of_d8(), |guard| user.meets(guard));
        let is_unable = boost.side == Side::Defence && user.is_helpless() && !boost.intercepts;
        if is_unable || !boost.holds_against(&self.threat()) {
            return false;
        }
        let Some(roll) = self.roll(boost.side) else {
            let can_roll = is_help || self.own_defence(user).is_some();
            return boost.intercepts
                || (can_roll && !clauses.is_empty() && !comes_after_the_roll(&clauses));
        };
        let is_in_time = comes_after_the_roll(&clauses) || (is_help && boost.side == Side::Attack);
        if self.wait() != Some(Wait::Rerolls(boost.side)) || boost.intercepts || !is_in_time {
            return false;
        }
        let wounds = self
            .verdict_so_far()
            .map_or(0, |verdict| verdict.wounds + verdict.shielded);
        clauses.iter().any(|clause| match clause {
            Clause::Reduce(_) => wounds > 1,
            Clause::Spoil(_) => {
                wounds > 0 && roll.misses_to_reroll().is_empty() && self.faced().successes() > 0
            }
            Clause::Rerolls(_) | Clause::OpenRerolls => roll.has_misses_beyond_allowance(false),
            Clause::RerollsAgain(_) => roll.has_misses_beyond_allowance(true),
            Clause::Trigger(trigger) if boost.side == Side::Attack => {
                trigger.times(&roll.faces()) > 0
            }
            Clause::Trigger(_) => wounds > 0,
            _ => true,
        })
    }

    /// An ally's, which a defence that is not rolled yet keeps for then.
    pub fn lend(
        &mut self,
        side: Side,
        technique: &Technique,
        user: Fighter<'_>,
        dice: &mut dyn Dice,
    ) {
        let clauses = technique
            .boost(side)
            .map_or(&[][..], |boost| boost.clauses.of_d8());
        let clauses = settled(clauses, |guard| user.meets(guard));
        let Some(roll) = self.roll_mut(side) else {
            return self
                .aid
                .push((technique.name.clone(), clauses.into_owned()));
        };
        let mut builder = PoolBuilder::from(roll.pool.clone());
        builder.add_technique(&technique.name, &clauses);
        roll.change_pool(builder.build());
        if clauses
            .iter()
            .any(|clause| matches!(clause, Clause::Spoil(_)))
        {
            self.spoil(&technique.name, dice);
        }
    }

    /// Rerolls the attack's highest successes, as far as the defence still may.
    pub fn spoil(&mut self, by: &Name, dice: &mut dyn Dice) {
        let allowed = self
            .defence
            .as_ref()
            .map_or(0, |defence| defence.pool.spoils()) as usize;
        if allowed <= self.spoiled.len() {
            return;
        }
        let is_fresh_success = |&(die, face): &(usize, Face)| {
            self.attack.pool.grade(face).succeeds()
                && self.spoiled.iter().all(|change| change.die != die)
        };
        let mut successes: Vec<_> = self
            .attack
            .faces()
            .iter()
            .copied()
            .enumerate()
            .filter(is_fresh_success)
            .collect();
        successes.sort_by_key(|&(_, face)| std::cmp::Reverse(face));
        successes.truncate(allowed - self.spoiled.len());
        for (die, from) in successes {
            self.spoiled.push(Change {
                die,
                from,
                to: Face::roll(dice),
                by: Some(by.clone()),
            });
        }
    }

    /// A defence that has yet to be rolled is rolled with it.
    pub fn use_technique(
        &mut self,
        side: Side,
        technique: &Technique,
        user: Fighter<'_>,
        rules: HouseRules,
        dice: &mut dyn Dice,
    ) -> Result<(), Illegal> {
        if self.roll(side).is_none() {
            let user = user.using(std::slice::from_ref(technique));
            return self.defend(&DeclaredPool::default(), Some(user), rules, dice);
        }
        self.lend(side, technique, user, dice);
        Ok(())
    }
}
