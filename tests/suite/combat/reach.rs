//! Whatever a person may do can be tapped, at the stated limits.

use curinga::internals::{
    app::{Input, Shared},
    features::{Control, attack::Request::Attack, combat},
    resolver::{Dice, Roller},
    ui::{Row, fit_rows},
};

use crate::support::{Room, buttons, press, reply, sheet_text};

fn names(count: usize, stem: &str) -> Vec<String> {
    (b'a'..)
        .take(count)
        .map(|letter| format!("{stem}{}", letter as char))
        .collect()
}

async fn crowded(seed: u64, lines: Vec<String>, list: &str) -> Room {
    let mut room = Room::open(seed).await;
    room.play(
        0,
        sheet_text(format!(
            "Orc: vigor 99, defesa 2, pm 20\n{}",
            lines.join("\n")
        )),
    )
    .await;
    room.play(0, combat::Request::Initiative(Some(list.into())))
        .await;
    room.play(0, combat::Request::Initiative(None)).await;
    room
}

#[tokio::test]
async fn every_action_has_a_button() {
    for seed in 0..3 {
        let mut dice = Roller::seeded(seed);
        let names = names(15, "Dom");
        let effects = ["cura X, custa X pm", "escudo X, custa X pm", "cura 1"];
        let lines = names
            .iter()
            .map(|name| format!("{name}: {}", effects[usize::from(dice.roll(3)) - 1]));
        let mut room = crowded(seed, lines.collect(), "Orc").await;
        let stamp = room.table().await.combat.unwrap().combat_stamp;
        let shown = buttons(&reply(
            room.play(0, press(Control::Shared(Shared::Use(stamp)), Input::Click))
                .await,
        ));
        assert!(
            names
                .iter()
                .all(|name| shown.iter().any(|(label, _)| label.starts_with(name))),
            "{shown:?}"
        );
    }
}

#[tokio::test]
async fn every_help_of_every_ally_has_a_button() {
    for allies in [1, 2 + usize::from(Roller::seeded(1).roll(9)), 38] {
        let lines = names(15, "Dom")
            .into_iter()
            .map(|name| format!("{name}: na defesa de um aliado: +1 dado, custa 1"));
        let list = format!("Orc x{}, Elfo (vigor 9, defesa 1, aliado)", allies + 1);
        let mut room = crowded(0, lines.collect(), &list).await;
        let attack = Attack {
            play: "azul 5, sem rerrolagem".into(),
            target: Some("Orc 1".into()),
            attacker: Some("Elfo".into()),
        };
        let mut shown = buttons(&reply(room.play(0, attack).await));
        let mut helps = std::collections::BTreeSet::new();
        loop {
            helps.extend(
                shown
                    .iter()
                    .map(|(label, _)| label.clone())
                    .filter(|label| label.starts_with("Dom")),
            );
            let Some(&(_, more)) = shown
                .iter()
                .find(|(label, _)| ["Mais técnicas", "Outras"].contains(&label.as_str()))
            else {
                break;
            };
            shown = buttons(&reply(room.play(0, press(more, Input::Click)).await));
        }
        assert_eq!(helps.len(), 15 * allies);
    }
}

#[tokio::test]
async fn a_hidden_fighter_keeps_every_attack_and_target() {
    let attacks = names(25, "Golpe")
        .into_iter()
        .map(|name| format!("{name}: azul 3"));
    let boosts = names(15, "Dom")
        .into_iter()
        .map(|name| format!("{name}: no ataque: +1 dado"));
    let mut room = crowded(
        0,
        attacks.chain(boosts).collect(),
        "Orc (oculto, iniciativa), Rato x39 (vigor 1, defesa 1, aliado)",
    )
    .await;
    let turn = room.table().await.combat.unwrap().turn_stamp;
    let menu = reply(
        room.play(
            0,
            press(Control::Shared(Shared::Attack(turn)), Input::Click),
        )
        .await,
    );
    assert_eq!(options(&menu), 25 + 15 + 39);
}

#[tokio::test]
async fn every_open_attack_is_in_the_panels_menu() {
    let mut room = crowded(0, Vec::new(), "Orc x25, Elfo (vigor 9, defesa 1, aliado)").await;
    let most = curinga::internals::limits::Limit::OpenAttacks.most();
    for number in 0..most {
        let attack = Attack {
            play: "azul 5".into(),
            target: Some("Elfo".into()),
            attacker: Some(format!("Orc {}", number % 25 + 1)),
        };
        room.play(0, attack).await;
    }
    let panel = reply(
        room.play(0, press(Control::Shared(Shared::ShowPanel), Input::Click))
            .await,
    );
    assert_eq!(options(&panel), most);
}

fn options(message: &curinga::internals::ui::Message) -> usize {
    let of_row = |row: &Row| match row {
        Row::Menu(menu) => menu.choices.len(),
        Row::Buttons(_) => 0,
    };
    fit_rows(&message.rows).iter().map(of_row).sum()
}
