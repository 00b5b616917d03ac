//! The rules of a d8 roll, whatever is done to it.

use curinga::internals::{
    name::Name,
    resolver::{
        Roller, Side,
        d8::{Allowance, Clause, Face, Pool, Roll},
    },
};
use proptest::{collection::vec, prelude::*};

use crate::support::{
    seeded,
    strategies::{declaration, face},
};

#[derive(Debug, Clone)]
enum Move {
    Reroll(usize),
    RerollMisses,
    Modify(Face, Option<Face>),
}

/// A roll as it was first made, and after random moves, legal or not.
fn played() -> impl Strategy<Value = (Roll, Roll)> {
    let one_move = prop_oneof![
        12 => (0..12_usize).prop_map(Move::Reroll),
        1 => Just(Move::RerollMisses),
        4 => (face(), proptest::option::of(face())).prop_map(|(from, to)| Move::Modify(from, to)),
    ];
    (
        declaration(Side::Attack, 20),
        any::<u64>(),
        vec(one_move, 0..40),
    )
        .prop_map(|(declared, seed, moves)| {
            let dice = &mut Roller::seeded(seed);
            let first = Roll::new(
                Pool::new(
                    Side::Attack,
                    declared.size.unwrap(),
                    Allowance::Open,
                    &declared.clauses,
                ),
                dice,
            );
            let mut roll = first.clone();
            for one in moves {
                match one {
                    Move::Reroll(die) => {
                        _ = roll.reroll(die, *roll.faces().get(die).unwrap_or(&Face::WILD), dice)
                    }
                    Move::RerollMisses => roll.reroll_misses(dice),
                    Move::Modify(from, to) => _ = roll.modify(from, to, Name::unknown(), dice),
                }
            }
            (first, roll)
        })
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_one_never_changes((first, last) in played()) {
        let mut faces = first.faces();
        for change in last.changes() {
            prop_assert_ne!(faces[change.die], Face::FAILURE);
            faces.to_mut()[change.die] = change.to;
        }
        prop_assert_eq!(faces, last.faces());
    }

    #[test]
    fn only_criticals_of_the_first_roll_add_dice((first, last) in played()) {
        let is_critical = |face: &&Face| face.get() == 8 || first.pool.clauses.contains(&Clause::AsCritical(**face));
        let criticals = first.first().iter().filter(is_critical).count();
        prop_assert_eq!(last.faces().len(), usize::from(first.pool.size.get()) + criticals);
    }

    #[test]
    fn the_allowance_repeats_only_by_a_rule_and_takes_no_more_than_it_has((_, last) in played()) {
        let dice: Vec<usize> = last.rerolls().map(|change| change.die).collect();
        let repeats = dice.len() - dice.iter().collect::<std::collections::HashSet<_>>().len();
        prop_assert!(repeats <= last.pool.rerolls_again() as usize);
        prop_assert!(dice.len() <= last.pool.allowance.limit());
    }
}
