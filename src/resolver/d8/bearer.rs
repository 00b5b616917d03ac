//! A pool as its bearer's conditions and techniques leave it.

use super::rolling::Fighter;
use crate::resolver::{
    Against, Modifier, Origin, Side, Threat,
    d8::{Clause, Pool, builder::PoolBuilder},
    settled,
};

/// `colour` is the attack's.
pub(super) fn borne_by(
    mut pool: PoolBuilder,
    threat: &Threat,
    bearer: Option<Fighter<'_>>,
) -> Pool {
    let Some(bearer) = bearer else {
        return pool.build();
    };
    let side = pool.side();
    let holds = |against: &Option<Against>| threat.is_met_by(against.as_ref());
    for (name, boost) in bearer.boosts(side) {
        let clauses = settled(boost.clauses.of_d8(), |guard| bearer.meets(guard));
        if holds(&boost.against) && !clauses.is_empty() {
            pool.add_technique(name, &clauses);
        }
    }
    for (origin, modifier) in bearer.modifiers() {
        let clause = match (modifier, side) {
            (&Modifier::AttackDice(dice), Side::Attack) => Some(Clause::Dice(dice)),
            (&Modifier::DefenceDice(dice, ref against), Side::Defence) if holds(against) => {
                Some(Clause::Dice(dice))
            }
            (&Modifier::Reduce(wounds, ref against), Side::Defence) if holds(against) => {
                Some(Clause::Reduce(wounds))
            }
            (Modifier::NoExtraDice, _) | (Modifier::Cover, Side::Defence) => None,
            _ => continue,
        };
        match origin {
            Origin::BuiltIn(built_in) => pool.add_built_in(built_in, clause),
            Origin::Named(name) => pool.add_technique(name, clause.as_slice()),
        }
    }
    Pool {
        is_helpless: side == Side::Defence && bearer.is_helpless(),
        ..pool.build()
    }
}
