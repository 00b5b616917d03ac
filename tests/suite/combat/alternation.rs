//! In `alternado`, nobody acts twice in a round and nobody standing is skipped.

use std::collections::HashSet;

use curinga::internals::{
    app::{Input, Outcome, Pick},
    features::{Control, Request, attack, combat},
    resolver::Reserve,
    table::{Combat, Direction, Event, Mode, Order, SettingsPatch},
};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

use crate::support::{Room, press, seeded};

fn random_move(rng: &mut StdRng, combat: &Combat, step: usize) -> Request {
    let someone = combat
        .fighters
        .choose(rng)
        .map(|one| one.name.to_string())
        .unwrap_or_default();
    let group = ["Lobos", "Ursos", "Jogadores", "Aliados"]
        .choose(rng)
        .unwrap();
    let reserve = Reserve::Life;
    match rng.random_range(0..16) {
        0 => combat::Request::Add {
            list: format!("Novo{step} (vigor 2, defesa 1, grupo {group})"),
            player: None,
        }
        .into(),
        1 => combat::Request::Remove(someone).into(),
        2 | 3 => combat::Request::HarmOrHeal(Direction::Harm, someone, reserve, 2).into(),
        4 | 5 => combat::Request::HarmOrHeal(Direction::Heal, someone, reserve, 2).into(),
        6 => combat::Request::Adjust(format!("{someone} (grupo {group})")).into(),
        7 => combat::Request::Mark {
            targets: someone,
            condition: "Sono (perde a vez)".into(),
            turns: Some(1),
        }
        .into(),
        8 => attack::Request::Attack {
            play: "azul 1, sem rerrolagem em todos".into(),
            target: None,
            attacker: Some(someone),
        }
        .into(),
        _ => match combat.candidates().choose(rng) {
            Some(chosen) => press(
                Control::Combat(combat::Control::Activate(
                    combat.turn_stamp,
                    Pick::One(chosen.id),
                )),
                Input::Click,
            ),
            None => combat::Request::Next.into(),
        },
    }
}

#[tokio::test]
async fn everybody_standing_acts_once_a_round() {
    let mut rounds = 0;
    for seed in 0..u64::from(seeded(6).cases) {
        let mut rng = StdRng::seed_from_u64(seed);
        let mut room = Room::open(seed).await;
        let order = Some(if seed % 2 == 0 {
            Order::Fixed
        } else {
            Order::EachRound
        });
        room.play(
            0,
            combat::Request::Rules(SettingsPatch {
                mode: Some(Mode::Alternating),
                order,
                ..Default::default()
            }),
        )
        .await;
        let list = "Lobo x3 (vigor 2+2, defesa 1, grupo Lobos), Urso x2 (vigor 4, defesa 1, grupo Ursos), Lira (vigor 9, defesa 1, grupo Jogadores)";
        room.play(0, combat::Request::Initiative(Some(list.into())))
            .await;

        let mut acted = HashSet::new();
        let mut request = Request::from(combat::Request::Initiative(None));
        for step in 0..250 {
            let before = room.table().await.combat.unwrap();
            let outcome = room.ask(0, request).await;
            let after = room.table().await.combat.unwrap();
            let events = if let Ok(Outcome::Scene(scene)) = outcome {
                scene.events
            } else {
                Vec::new()
            };
            let fell = |name| events.contains(&Event::OutOfAction(name));
            for event in &events {
                match event {
                    Event::TurnBegan(name) | Event::TurnLost(name) => {
                        assert!(acted.insert(name.to_string()), "seed {seed}: {name} twice")
                    }
                    Event::RoundBegan { round, .. } => {
                        let stood = before.standing().filter(|one| {
                            after.fighter(one.id).is_some_and(|now| now.stands())
                                && !fell(one.name.clone())
                        });
                        for fighter in stood.filter(|_| *round > 1) {
                            assert!(
                                acted.contains(fighter.name.as_str()),
                                "seed {seed}: {} was skipped",
                                fighter.name
                            );
                        }
                        acted.clear();
                        rounds += 1;
                    }
                    _ => {}
                }
            }
            request = random_move(&mut rng, &after, step);
        }
    }
    assert!(rounds > 60, "only {rounds} rounds were played");
}
