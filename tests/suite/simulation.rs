//! The simulator against an exact calculation, which shares none of its turn-taking.

use std::collections::BTreeMap;

use curinga::internals::{
    features::{combat, reports},
    notation,
    resolver::{Roller, SimpleAttack},
    table::{FIGHTS, Fighter, NewAttack, PLAYERS, SettingsPatch, Simulation, SimulationResults},
};

use crate::support::Room;

/// The life that each has left, with its chance. The first is the hero, alone against the others.
type States = BTreeMap<Vec<usize>, f64>;

fn is_over(lives: &[usize]) -> bool {
    lives[0] == 0 || lives[1..].iter().all(|&life| life == 0)
}

/// `damage` is the distribution of what the attacker deals.
fn after_turn(states: States, attacker: usize, damage: &[f64]) -> States {
    let mut next = States::new();
    for (lives, chance) in states {
        if is_over(&lives) || lives[attacker] == 0 {
            *next.entry(lives).or_default() += chance;
            continue;
        }
        let targets: Vec<usize> = (0..lives.len())
            .filter(|&at| (at == 0) != (attacker == 0) && lives[at] > 0)
            .collect();
        for &target in &targets {
            for (dealt, odds) in damage.iter().enumerate() {
                let mut after = lives.clone();
                after[target] = after[target].saturating_sub(dealt);
                *next.entry(after).or_default() += chance * odds / targets.len() as f64;
            }
        }
    }
    next
}

/// The hero's chance against two like enemies, and that of the fight ending in each round.
fn exact(lives: [usize; 3], hero: &[f64], enemy: &[f64]) -> (f64, Vec<f64>) {
    let orders = [
        [0, 1, 2],
        [0, 2, 1],
        [1, 0, 2],
        [1, 2, 0],
        [2, 0, 1],
        [2, 1, 0],
    ];
    let mut states = States::from([(lives.to_vec(), 1.0)]);
    let mut wins = 0.0;
    let mut rounds = vec![0.0];
    for _ in 0..50 {
        let mut next = States::new();
        for order in orders {
            let play = |states, who| after_turn(states, who, if who == 0 { hero } else { enemy });
            for (lives, chance) in order.into_iter().fold(states.clone(), play) {
                *next.entry(lives).or_default() += chance / 6.0;
            }
        }
        let over: States = next.extract_if(.., |lives, _| is_over(lives)).collect();
        wins += over
            .iter()
            .filter(|(lives, _)| lives[0] > 0)
            .map(|(_, chance)| chance)
            .sum::<f64>();
        rounds.push(over.values().sum());
        states = next;
    }
    (wins, rounds)
}

async fn simulated(
    list: &str,
    rules: SettingsPatch,
    has_time: impl FnMut() -> bool,
) -> SimulationResults {
    let mut room = Room::open(0).await;
    room.play(0, combat::Request::Rules(rules)).await;
    room.play(0, combat::Request::Initiative(Some(list.into())))
        .await;
    let table = room.table().await;
    let attacks = |fighter: &Fighter| {
        let texts = fighter
            .abilities
            .attacks
            .iter()
            .map(|one| notation::attack(&one.text, Default::default()).unwrap());
        texts
            .map(|typed| NewAttack {
                price: typed.price,
                ..NewAttack::plain(typed.attack)
            })
            .collect()
    };
    let simulation = Simulation::new(
        table.combat.unwrap(),
        table.settings,
        PLAYERS.clone(),
        attacks,
    )
    .unwrap();
    simulation.run(&mut Roller::seeded(8), has_time).unwrap()
}

fn assert_agrees(results: &SimulationResults, (wins, rounds): (f64, Vec<f64>)) {
    assert!((0.2..0.8).contains(&wins), "{wins} would prove little");
    for (&count, chance) in results
        .rounds
        .iter()
        .zip(rounds)
        .chain([(&results.wins, wins), (&results.falls[0].1, 1.0 - wins)])
    {
        let due = chance * f64::from(FIGHTS);
        assert!(
            (f64::from(count) - due).abs() <= 4.0 * (due * (1.0 - chance)).sqrt() + 2.0,
            "{count} times, where {due} were due"
        );
    }
}

async fn wounds(attack: &str, defence: &str) -> Vec<f64> {
    let room = Room::open(0).await;
    let (call, attack, defence) = (room.call.clone(), attack.to_owned(), defence.to_owned());
    let read = room.app.store.read(move |db| {
        Box::pin(async move { reports::chances(db, &call, &attack, &defence).await })
    });
    let chances = read.await.unwrap();
    chances.damage.chances
}

#[tokio::test]
async fn a_d8_fight_agrees_with_an_exact_calculation() {
    let list = "Lira (vigor 6, defesa 2, rerrola 1, grupo Jogadores, ataque azul 1, ataque azul 4, rerrola 1, ataque azul 9, custa 9 pm, pm 8), \
                Lobo x2 (vigor 3, defesa 2, ataque vermelho 3, 7: +1 ferimento)";
    let expected = exact(
        [6, 3, 3],
        &wounds("4, rerrola 1", "2").await,
        &wounds("3, 7: +1 ferimento", "2, rerrola 1").await,
    );
    assert_agrees(
        &simulated(list, SettingsPatch::default(), || true).await,
        expected,
    );
}

#[tokio::test]
async fn a_dragoes_fight_agrees_with_an_exact_calculation() {
    let list = "Brisa (H4 F4 A1 PV4, esquiva, grupo Jogadores), Orc x2 (H3 F3 PV8)";
    let rules = SettingsPatch {
        simple_attack: Some(SimpleAttack::Tested),
        ..Default::default()
    };
    // She hits on 4 of 6 faces. They hit on 3, she fails to dodge on 2, and her armour takes 1.
    let expected = exact(
        [4, 8, 8],
        &[2.0 / 6.0, 0.0, 0.0, 0.0, 4.0 / 6.0],
        &[5.0 / 6.0, 0.0, 1.0 / 6.0],
    );
    assert_agrees(&simulated(list, rules, || true).await, expected);
}

#[tokio::test]
async fn a_fight_that_nobody_can_win_is_a_draw_and_can_be_cut_short() {
    let mut allowed = 0..9;
    let results = simulated(
        "Muro (H1 F1 A9 PV5, aliado), Torre (H1 F1 A9 PV5)",
        SettingsPatch::default(),
        || allowed.next().is_some(),
    )
    .await;
    assert_eq!(
        (results.fights, results.draws, results.rounds[50]),
        (10, 10, 10)
    );
}
