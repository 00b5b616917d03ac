//! A pool as its bearer's conditions and techniques leave it.

use super::play::Fighter;
use crate::resolver::{
    Modifier, Origin, Side,
    d8::{Clause, Colour, Pool, builder::PoolBuilder},
};

/// `colour` is the attack's.
pub(super) fn borne_by(
    mut pool: PoolBuilder,
    colour: Option<Colour>,
    bearer: Option<Fighter<'_>>,
) -> Pool {
    let Some(bearer) = bearer else {
        return pool.build();
    };
    let side = pool.side();
    let holds = |against: Option<Colour>| against.is_none() || against == colour;

    for (name, boost) in bearer.boosts(side) {
        if holds(boost.against) {
            pool.add_technique(name, boost.clauses.of_d8());
        }
    }
    for (origin, modifier) in bearer.modifiers() {
        let clause = match (modifier, side) {
            (&Modifier::AttackDice(dice), Side::Attack) => Some(Clause::Dice(dice)),
            (&Modifier::DefenceDice(dice, against), Side::Defence) if holds(against) => {
                Some(Clause::Dice(dice))
            }
            (&Modifier::Reduce(wounds, against), Side::Defence) if holds(against) => {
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
    pool.build()
}
