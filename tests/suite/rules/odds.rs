//! The odds engine against an outside reference, and against real rolls.

use curinga::internals::{
    notation,
    resolver::{
        Attack, Defence, Dice, Roller, Side,
        d8::{
            Allowance, Clash, Colour, DeclaredPool, Face, Matchup, Pool, Roll,
            odds::{Forecast, Hand, forecast},
        },
        fairness,
    },
};
use proptest::prelude::*;

use crate::support::{seeded, strategies::declaration};

const TRIALS: u32 = 3000;

#[derive(serde::Deserialize)]
struct Case {
    ataque: String,
    defesa: String,
    mean: f64,
    wild: f64,
    wounds: Vec<f64>,
}

fn pool(side: Side, declared: &DeclaredPool) -> Pool {
    Pool::new(
        side,
        declared.size.unwrap(),
        Allowance::NONE,
        &declared.clauses,
    )
}

/// Both files were computed with icepool, the second by `benches/ability_odds.py`.
#[test]
fn every_reference_case_matches() {
    let files = [
        include_str!("../../data/odds.json"),
        include_str!("../../data/odds-abilities.json"),
    ];
    let cases: Vec<Case> = files
        .iter()
        .flat_map(|file| serde_json::from_str::<Vec<Case>>(file).unwrap())
        .collect();
    assert_eq!(cases.len(), 39 + 12);
    for case in cases {
        let read = (
            notation::attack(&case.ataque, Default::default())
                .unwrap()
                .attack,
            notation::defence(&case.defesa, Default::default())
                .map(|typed| typed.defence)
                .unwrap(),
        );
        let (Attack::D8(attack), Defence::D8(defence)) = read else {
            panic!("not a d8 case")
        };
        let ours = Matchup::of_pools(&attack, None, &defence).unwrap().forecast;
        let at = |chances: &[f64], wounds| chances.get(wounds).copied().unwrap_or(0.0);
        let pairs =
            (0..60).map(|wounds| (at(&ours.wounds.chances, wounds), at(&case.wounds, wounds)));
        for (ours, theirs) in pairs.chain([(ours.wounds.mean(), case.mean), (ours.wild, case.wild)])
        {
            assert!(
                (ours - theirs).abs() < 1e-9,
                "{} against {}: {ours}, not {theirs}",
                case.ataque,
                case.defesa
            );
        }
    }
}

/// Plays `rolls` to the end many times. Each count must be within five standard deviations.
fn agrees(expected: &Forecast, dice: &mut Roller, mut rolls: impl FnMut(&mut Roller) -> [Roll; 2]) {
    let (mut counts, mut wild) = (vec![0_u32; expected.wounds.chances.len()], 0);
    for _ in 0..TRIALS {
        let [mut attack, mut defence] = rolls(dice);
        attack.reroll_all_it_can(dice);
        defence.reroll_all_it_can(dice);
        wild += u32::from(attack.faces().contains(&Face::WILD));
        counts[Clash {
            defence: Some(defence),
            ..Clash::new(Colour::Blue, attack)
        }
        .verdict()
        .unwrap()
        .wounds as usize] += 1;
    }
    for (count, &chance) in counts
        .into_iter()
        .zip(&expected.wounds.chances)
        .chain([(wild, &expected.wild)])
    {
        let due = chance * f64::from(TRIALS);
        let slack = if chance == 0.0 {
            0.0
        } else {
            5.0 * (due * (1.0 - chance).max(0.0)).sqrt() + 3.0
        };
        assert!(
            (f64::from(count) - due).abs() <= slack,
            "{count} times, where {due} were due"
        );
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn real_rolls_agree_with_the_engine(
        mut attack in declaration(Side::Attack, 8),
        mut defence in declaration(Side::Defence, 6),
        seed: u64,
    ) {
        let left_out = forecast(Hand::Unrolled(&pool(Side::Attack, &attack)), Hand::Unrolled(&pool(Side::Defence, &defence))).left_out;
        attack.clauses.retain(|clause| !left_out.contains(clause));
        defence.clauses.retain(|clause| !left_out.contains(clause));
        let (pools, dice) = ([pool(Side::Attack, &attack), pool(Side::Defence, &defence)], &mut Roller::seeded(seed));
        let roll_both = |dice: &mut Roller| pools.clone().map(|pool| Roll::new(pool, dice));
        agrees(&forecast(Hand::Unrolled(&pools[0]), Hand::Unrolled(&pools[1])), dice, roll_both);
        let rolled = roll_both(dice);
        agrees(&forecast(Hand::Rolled(&rolled[0]), Hand::Rolled(&rolled[1])), dice, |_| rolled.clone());
    }
}

#[test]
fn the_fairness_test_matches_the_tables_and_waits_for_enough_rolls() {
    assert_eq!(fairness(&[39, 0, 0, 0, 0, 0, 0, 0]), None);
    assert_eq!(fairness(&[5; 8]), Some(1.0));
    // Chi-square is 13.4, on five degrees of freedom.
    assert!((fairness(&[5, 8, 9, 8, 10, 20]).unwrap() - 0.0199).abs() < 1e-4);
}

#[test]
fn our_dice_pass_it() {
    let (mut dice, mut counts) = (Roller::seeded(1), [0; 8]);
    (0..80_000).for_each(|_| counts[usize::from(dice.roll(8)) - 1] += 1);
    assert!(fairness(&counts).unwrap() > 0.001, "{counts:?}");
}
