//! Given the same dice, the simulator and a table that plays itself have the same fight.

use std::sync::{Arc, Mutex};

use curinga::internals::{
    app::{Input, Shared},
    features::{Control, automatic, combat},
    resolver::{Dice, Game, Roller},
    table::{MOST_ROUNDS, Mode, SettingsPatch, Tactic},
};

use crate::support::{Room, press};

/// Dice that note the sides of each one that is rolled.
#[derive(Clone)]
struct Noted(Arc<Mutex<(Roller, Vec<u16>)>>);

impl Noted {
    fn seeded(seed: u64) -> Self {
        Self(Arc::new(Mutex::new((Roller::seeded(seed), Vec::new()))))
    }

    fn rolled(&self) -> Vec<u16> {
        self.0.lock().unwrap().1.clone()
    }
}

impl Dice for Noted {
    fn roll(&mut self, sides: u16) -> u16 {
        let (roller, rolled) = &mut *self.0.lock().unwrap();
        rolled.push(sides);
        roller.roll(sides)
    }
}

#[derive(Debug, PartialEq)]
struct Ending {
    is_won: bool,
    round: usize,
    dice: Vec<u16>,
}

async fn simulated(room: &Room, list: &str, mut dice: Noted) -> Ending {
    let simulation = room.simulation(list).await;
    let results = simulation.run([Tactic::Sensible; 2], &mut dice, |_| false);
    let results = results.unwrap();
    Ending {
        is_won: results.wins == 1,
        round: results.typical_rounds(),
        dice: dice.rolled(),
    }
}

async fn played(room: &mut Room, list: &str, dice: Noted) -> Ending {
    room.play(0, combat::Request::Initiative(Some(list.into())))
        .await;
    room.play(0, combat::Request::Initiative(None)).await;
    for _ in 0..MOST_ROUNDS {
        automatic::play(&room.app, &room.call).await.unwrap();
        let combat = room.table().await.combat.unwrap();
        if combat.last_side().is_some() {
            return Ending {
                is_won: combat.is_won(),
                round: combat.round as usize,
                dice: dice.rolled(),
            };
        }
        room.call.id.0 += 1 << 22;
        let go_on = Control::Shared(Shared::GoOn(combat.turn_stamp));
        room.play(0, press(go_on, Input::Click)).await;
    }
    panic!("the fight is stuck");
}

/// Each fighter is given as its name and what goes in its parentheses.
async fn compare(game: Game, mode: Mode, fighters: &[(&str, &str)]) {
    let listed = |(name, rest): &(&str, &str)| format!("{name} (automático, {rest})");
    let list = fighters.iter().map(listed).collect::<Vec<_>>().join(", ");
    for seed in 0..3 {
        let dice = Noted::seeded(seed);
        let mut room = Room::with_dice(Box::new(dice.clone())).await;
        let rules = SettingsPatch {
            game: Some(game),
            mode: Some(mode),
            ..SettingsPatch::default()
        };
        room.play(0, combat::Request::Rules(rules)).await;
        let expected = simulated(&room, &list, Noted::seeded(seed)).await;
        assert_eq!(played(&mut room, &list, dice).await, expected, "{seed}");
    }
}

#[tokio::test]
async fn with_one_who_is_healed_from_a_fall() {
    let fighters = [
        ("Ana", "aliado, H3 F6 PV2"),
        ("Bia", "aliado, H3 F1 PV12, técnica Alento: cura 1d4+1"),
        ("Orc", "H3 F3 PV20"),
    ];
    compare(Game::Dragoes, Mode::Individual, &fighters).await;
}

#[tokio::test]
async fn with_a_guard_dodges_and_an_area() {
    let fighters = [
        ("Ana", "aliado, H3 F5 PV6, esquiva"),
        (
            "Bia",
            "aliado, H3 F1 A2 PV12, esquiva, PM 2, \
             técnica Guarda: na defesa de um aliado: recebe o ataque, custa 1",
        ),
        (
            "Orc",
            "H5 F4 PV14, ataque Sopro: manobra força 1d4+1, 2 alvos, 1x por combate",
        ),
    ];
    compare(Game::Dragoes, Mode::Individual, &fighters).await;
}

#[tokio::test]
async fn with_a_second_attack_and_a_reaction_that_is_not_always_of_use() {
    let fighters = [
        (
            "Ana",
            "aliado, H5 F3 PV12, PM 2, técnica Sopro: no fim do turno: cura 1d4, custa 1, \
             ataque Rajada: manobra, se ferir: ataca de novo",
        ),
        (
            "Orc",
            "H3 F4 PV14, PM 4, técnica Finta: na defesa: esquiva, custa 1",
        ),
    ];
    compare(Game::Dragoes, Mode::Individual, &fighters).await;
}

/// With no rerolls, since a table may roll a defence before them.
#[tokio::test]
async fn with_sides_that_alternate_and_a_choice_of_effects() {
    let fighters = [
        (
            "Ana",
            "aliado, vigor 4, defesa 2, ataque Talho: azul 5, 7: Choque ou Sangramento",
        ),
        ("Bia", "aliado, vigor 3, defesa 1, ataque Soco: azul 3"),
        ("Orc", "vigor 7, defesa 2, ataque Clava: vermelho 5"),
    ];
    compare(Game::D8, Mode::Alternating, &fighters).await;
}

/// Neither strikes an ally for what its fall would bring.
#[tokio::test]
async fn with_one_who_summons_as_it_falls() {
    let fighters = [
        ("Ana", "aliado, H3 F6 PV14"),
        ("Bruxo", "H3 F1 PV12, PM 2, técnica Praga: dano 1, custa 1"),
        (
            "Casulo",
            "H1 F1 PV3, técnica Eclodir: ao cair: invoca Vespa (H3 F6 PV18)",
        ),
    ];
    compare(Game::Dragoes, Mode::Individual, &fighters).await;
}
