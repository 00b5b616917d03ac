//! The simulator against an exact calculation, which shares none of its turn-taking.

use std::collections::BTreeMap;

use curinga::internals::{
    app::{Input, SheetOrigin},
    features::{Control, combat, reports, sheets},
    resolver::{Game, Roller, SimpleAttack},
    table::{AutoDefence, SettingsPatch, Simulation, SimulationResults, Tactic},
};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

use crate::support::{Room, press, seeded};

/// The life that each has left, with its chance. The first is the hero, alone against the others.
type States = BTreeMap<Vec<usize>, f64>;

fn is_over(lives: &[usize]) -> bool {
    lives[0] == 0 || lives[1..].iter().all(|&life| life == 0)
}

/// `damage` is the distribution of what the attacker deals. Among like enemies, the sensible
/// thing is to finish the weakest.
fn after_turn(states: States, attacker: usize, damage: &[f64], tactic: Tactic) -> States {
    let mut next = States::new();
    for (lives, chance) in states {
        if is_over(&lives) || lives[attacker] == 0 {
            *next.entry(lives).or_default() += chance;
            continue;
        }
        let mut targets: Vec<usize> = (0..lives.len())
            .filter(|&at| (at == 0) != (attacker == 0) && lives[at] > 0)
            .collect();
        if tactic == Tactic::Sensible {
            targets.sort_by_key(|&at| lives[at]);
            targets.truncate(1);
        }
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
fn exact(lives: [usize; 3], hero: &[f64], enemy: &[f64], tactic: Tactic) -> (f64, Vec<f64>) {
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
            let play =
                |states, who| after_turn(states, who, if who == 0 { hero } else { enemy }, tactic);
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

async fn simulation(list: &str, rules: SettingsPatch) -> Simulation {
    let mut room = Room::open(0).await;
    room.play(0, combat::Request::Rules(rules)).await;
    room.simulation(list).await
}

fn run(simulation: &Simulation, tactics: [Tactic; 2], fights: u32) -> SimulationResults {
    simulation
        .run(tactics, &mut Roller::seeded(8), |played| played < fights)
        .unwrap()
}

const BOTH: [Tactic; 2] = [Tactic::AtRandom, Tactic::Sensible];

fn assert_agrees(results: &SimulationResults, (wins, rounds): (f64, Vec<f64>)) {
    assert!((0.15..0.85).contains(&wins), "{wins} would prove little");
    for (&count, chance) in results
        .rounds
        .iter()
        .zip(rounds)
        .chain([(&results.wins, wins), (&results.falls[0].1, 1.0 - wins)])
    {
        let due = chance * f64::from(results.fights);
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
    let (hero, wolf) = (
        wounds("4, rerrola 1", "2").await,
        wounds("3, 7: +1 ferimento", "2, rerrola 1").await,
    );
    let simulation = simulation(list, SettingsPatch::default()).await;
    for tactic in BOTH {
        assert_agrees(
            &run(&simulation, [tactic; 2], seeded(2500).cases),
            exact([6, 3, 3], &hero, &wolf, tactic),
        );
    }
}

#[tokio::test]
async fn a_dragoes_fight_agrees_with_an_exact_calculation() {
    let list = "Brisa (H4 F4 A1 PV4, esquiva, grupo Jogadores), Orc x2 (H3 F3 PV8)";
    let rules = SettingsPatch {
        simple_attack: Some(SimpleAttack::Tested),
        ..Default::default()
    };
    // She hits on 4 of 6 faces. They hit on 3, she fails to dodge on 2, and her armour takes 1.
    let (hero, orc) = (
        [2.0 / 6.0, 0.0, 0.0, 0.0, 4.0 / 6.0],
        [5.0 / 6.0, 0.0, 1.0 / 6.0],
    );
    let simulation = simulation(list, rules).await;
    for tactic in BOTH {
        assert_agrees(
            &run(&simulation, [tactic; 2], seeded(2500).cases),
            exact([4, 8, 8], &hero, &orc, tactic),
        );
    }
}

#[tokio::test]
async fn a_fight_that_nobody_can_win_is_a_draw_and_can_be_cut_short() {
    let walls = simulation(
        "Muro (H1 F1 A9 PV5, aliado), Torre (H1 F1 A9 PV5)",
        SettingsPatch::default(),
    )
    .await;
    let results = run(&walls, [Tactic::Sensible; 2], 10);
    assert_eq!(
        (results.fights, results.draws, results.rounds[50]),
        (10, 10, 10)
    );
}

/// The fight of a list whose names are the sheets of these texts.
async fn with_sheets(game: Game, texts: &[&str], list: &str) -> Simulation {
    let mut room = Room::open(0).await;
    room.play(
        0,
        combat::Request::Rules(SettingsPatch {
            game: Some(game),
            ..Default::default()
        }),
    )
    .await;
    for text in texts {
        let save = Control::Sheets(sheets::Control::SaveSheet(SheetOrigin::Anywhere));
        room.play(0, press(save, Input::Text(text.to_string())))
            .await;
    }
    room.simulation(list).await
}

#[tokio::test]
async fn a_side_that_plays_sensibly_does_no_worse_than_at_random() {
    const FIGHTS: u32 = 100;
    let mut rng = StdRng::seed_from_u64(23);
    let (mut gained, mut close) = (0.0, 0);
    for game in Game::ALL.repeat(5) {
        let entries = curinga::internals::catalogue::models(game);
        let models: Vec<&str> = entries[..6].iter().map(|entry| entry.text).collect();
        let names: Vec<&str> = entries.iter().map(|entry| entry.name.as_str()).collect();
        let mut side = |group: &str| -> Vec<String> {
            let size = rng.random_range(2..=3);
            (0..size)
                .map(|_| format!("{} (grupo {group})", names[..6].choose(&mut rng).unwrap()))
                .collect()
        };
        let list = [side("Jogadores"), side("Inimigos")].concat().join(", ");
        let simulation = with_sheets(game, &models, &list).await;
        let [at_random, sensible] = BOTH.map(|ours| {
            f64::from(run(&simulation, [ours, Tactic::AtRandom], FIGHTS).wins) / f64::from(FIGHTS)
        });
        // Three standard deviations of the difference, at their widest.
        assert!(
            sensible >= at_random - 3.0 * (0.5 / f64::from(FIGHTS)).sqrt(),
            "{list}: {sensible} against {at_random}"
        );
        gained += sensible - at_random;
        close += u32::from((0.05..0.95).contains(&at_random));
    }
    assert!(close >= 3, "only {close} fights were in doubt");
    assert!(gained > 0.6, "sense gained only {gained} in all");
}

/// This party wins four fights in five, but three if Candeia keeps putting enemies to sleep.
#[tokio::test]
async fn a_caster_does_not_spend_all_on_a_spell_that_only_delays() {
    let heroes = ["Baluarte", "Sálvia", "Corvina", "Candeia"];
    let heroes = heroes.map(|name| format!("{name} (pronto, aliado)"));
    let enemies = ["2 Orcs", "2 Goblins", "2 Ogros"].map(|name| format!("{name} (pronto)"));
    let list = format!("{}, {}", heroes.join(", "), enemies.join(", "));
    let simulation = with_sheets(Game::Dragoes, &[], &list).await;
    let wins = run(&simulation, [Tactic::Sensible; 2], 200).wins;
    assert!(wins > 145, "{wins} of 200");
}

/// In each of these, plain attacks always lose, and the technique nearly always wins.
#[tokio::test]
async fn every_kind_of_technique_is_played_when_it_decides_the_fight() {
    let hero = "Brisa: habilidade 4, força 2, pv 5, iniciativa, PM 4";
    for (techniques, enemies) in [
        (
            "Foco: no ataque: habilidade +2, dano +7, custa 4",
            "Orc (H2 F5 PV9)",
        ),
        ("Redoma: na defesa: armadura +5, custa 1", "Orc (H2 F5 PV9)"),
        ("Chuva: dano 4, 3 alvos, custa 4", "3 Orcs (H2 F5 PV4)"),
        (
            "Sono: manobra habilidade +2, condição Dormindo (perde a vez), custa 4",
            "Orc (H2 F5 PV9)",
        ),
        (
            "Chamado: invoca Urso (H4 F9 PV30), custa 4",
            "Orc (H2 F3 PV9)",
        ),
        ("Alento: cura 4, custa 1", "Orc (H2 F1 PV16)"),
        ("Teima: ao cair: cura 5, custa 1", "Orc (H2 F5 PV7)"),
    ] {
        let simulation = with_sheets(
            Game::Dragoes,
            &[&format!("{hero}\n{techniques}")],
            &format!("Brisa (grupo Jogadores), {enemies}"),
        )
        .await;
        let [at_random, sensible] = BOTH.map(|tactic| run(&simulation, [tactic; 2], 50).wins);
        assert!(
            at_random == 0 && sensible >= 40,
            "{techniques}: {at_random} and {sensible} of 50"
        );
        assert_eq!(simulation.left_out(), []);
    }
}

#[tokio::test]
async fn what_changes_nothing_in_a_fight_is_named() {
    let sheet = "Brisa: habilidade 4, força 2, pv 5\nErvas: teste +1\nChamado: invoca Quimera";
    let simulation = with_sheets(
        Game::Dragoes,
        &[sheet],
        "Brisa (grupo Jogadores), Orc (H2 F5 PV9)",
    )
    .await;
    let names: Vec<&str> = simulation
        .left_out()
        .iter()
        .map(|name| name.as_str())
        .collect();
    assert_eq!(names, ["Ervas", "Chamado"]);
}

#[tokio::test]
async fn a_technique_that_the_table_would_not_offer_is_not_counted_on() {
    let hero = "Brisa (H4 F2 PV5, iniciativa, PM 4, grupo Jogadores, \
                técnica Redoma: na defesa: armadura +5, custa 1)";
    let list = format!("{hero}, Orc (H2 F5 PV9)");
    for (defence, wins) in [(AutoDefence::Gm, 50), (AutoDefence::All, 0)] {
        let rules = SettingsPatch {
            game: Some(Game::Dragoes),
            defence: Some(defence),
            ..Default::default()
        };
        let results = run(&simulation(&list, rules).await, [Tactic::Sensible; 2], 50);
        assert_eq!(results.wins, wins, "{defence:?}");
    }
}
