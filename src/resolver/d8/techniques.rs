//! Which techniques could still change a clash, and using one on it.

use super::{builder::PoolBuilder, play::Fighter};
use crate::resolver::{
    Boost, Dice, HouseRules, Side, Technique, Wait,
    d8::{Clash, Clause, DeclaredPool, Illegal},
};

/// Such a technique is offered after the roll. Any other is chosen before it.
pub fn comes_after_the_roll(clauses: &[Clause]) -> bool {
    clauses.iter().all(|clause| {
        matches!(
            clause,
            Clause::Rerolls(_) | Clause::OpenRerolls | Clause::Reduce(_)
        )
    })
}

impl Clash {
    /// Whether it is the moment for that technique, and it could change something.
    pub fn could_use(&self, boost: &Boost, user: Fighter<'_>) -> bool {
        let clauses = boost.clauses.of_d8();
        if !boost.holds_against(self.colour) {
            return false;
        }
        let Some(roll) = self.roll(boost.side) else {
            return !comes_after_the_roll(clauses) && self.own_defence(user).is_some();
        };
        if self.wait() != Some(Wait::Rerolls(boost.side)) || !comes_after_the_roll(clauses) {
            return false;
        }
        clauses.iter().any(|clause| match clause {
            Clause::Reduce(_) => self
                .verdict_so_far()
                .is_some_and(|verdict| verdict.wounds > 1),
            _ => roll.has_misses_beyond_allowance(),
        })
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
        let Some(roll) = self.roll_mut(side) else {
            let user = user.using(std::slice::from_ref(technique));
            return self.defend(&DeclaredPool::default(), Some(user), rules, dice);
        };
        let clauses = technique
            .boost(side)
            .map_or(&[][..], |boost| boost.clauses.of_d8());
        let mut builder = PoolBuilder::from(roll.pool.clone());
        builder.add_technique(&technique.name, clauses);
        roll.change_pool(builder.build());
        Ok(())
    }
}
