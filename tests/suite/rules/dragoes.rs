//! What a blow costs in Dragões.

use curinga::internals::resolver::{
    Armour, SimpleAttack,
    dragoes::{self, Clause, Protection, Response, Stats, Strike},
};
use proptest::{prelude::*, sample::select};

use crate::support::seeded;

#[test]
fn the_odds_of_a_manoeuvre_against_a_dodger() {
    let attacker = Stats {
        skill: 4,
        strength: 3,
        armour: 0,
        guard: 0,
        life: 10,
        dodges: false,
    };
    let target = Stats {
        skill: 2,
        dodges: true,
        ..attacker
    };
    let strike = Strike {
        passives: Vec::new(),
        manoeuvre: true,
        clauses: vec![Clause::Skill(-1), Clause::Damage(2)],
    };
    let protection = Protection {
        reduction: 0,
        shield: 0,
        guard: 1,
        armour: 2,
        rule: Armour::Lasts,
    };
    let odds = dragoes::odds(&strike, &attacker, &target, protection, SimpleAttack::Hits);
    // It hits on 3 faces and is dodged on 2; of its 5 damage, PD take 1 and armour 2.
    let lands = 3.0 / 6.0 * 4.0 / 6.0;
    assert_eq!(odds.chances.len(), 3);
    assert!(
        (odds.chances[2] - lands).abs() < 1e-12 && (odds.chances[0] - (1.0 - lands)).abs() < 1e-12
    );
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_blow_takes_no_more_than_there_is_and_more_armour_never_costs_more(
        (damage, guard, armour, more) in (1..30_u32, 0..30_u32, 0..60_u32, 0..10_u32),
        rule in select(vec![Armour::Lasts, Armour::Wears]),
        response in select(vec![Response::Parry, Response::Take]),
    ) {
        let impact = Protection { reduction: 0, shield: 0, guard, armour, rule }.absorb(damage, response);
        prop_assert!(impact.guard_spent <= guard && impact.armour_worn <= armour);
        prop_assert!(impact.guard_spent + impact.armour_worn + impact.life_lost <= damage);
        let thicker = Protection { reduction: 0, shield: 0, guard, armour: armour + more, rule }.absorb(damage, response);
        prop_assert!(thicker.life_lost <= impact.life_lost);
    }
}
