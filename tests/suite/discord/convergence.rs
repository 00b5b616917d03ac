//! However Discord delays and reorders its calls, every message ends in the stored state.

use std::time::Duration;

use curinga::internals::local::Message;
use futures_util::future::join_all;
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

use crate::support::{Table, seeded};

const OPENING: &str = "
    Mestre: /iniciativa Orc (vigor 999, defesa 3)
    Ana: /combate entrar Lira (vigor 999, defesa 9)";

/// What several people do at once, after the one line that sets it up.
const RACES: [(&str, &[&str]); 6] = [
    (
        "Mestre: /iniciativa",
        &[
            "Bia: [Entrar]",
            "Caio: [Entrar]",
            "Davi: [Entrar]",
            "Mestre: /dano Orc 1",
            "Mestre: /proximo",
        ],
    ),
    (
        "Ana: /iniciativa",
        &[
            "Mestre: /proximo",
            "Mestre: [Próximo]",
            "Ana: /condicao aplicar Orc Choque",
            "Eva: [Entrar]",
        ],
    ),
    (
        ATTACK,
        &[
            "Mestre: [Manter]",
            "Ana: [Defender]",
            "Mestre: /dano Lira 1",
        ],
    ),
    (
        ATTACK,
        &[
            "Mestre: [Rerrolar erros]",
            "Ana: /defesa 9",
            "Mestre: /proximo",
        ],
    ),
    (
        ATTACK,
        &["Mestre: [Manter]", "Mestre: /desfazer", "Ana: [Defender]"],
    ),
    (
        "Bia: /rolar d6",
        &[
            "Mestre: /dano Orc 1",
            "Mestre: /dano Orc 2",
            "Mestre: /cura Orc 1",
            "Ana: /ataque azul 9 em Orc",
        ],
    ),
];
const ATTACK: &str = "Mestre: /ataque azul 20 alvo:Lira atacante:Orc";

async fn race(table: &Table, lines: &[&str], rng: &mut StdRng) {
    let client = table.client();
    let mut lags = StdRng::seed_from_u64(rng.random());
    client.discord.state().lag = Some(Box::new(move |_| {
        Duration::from_millis(lags.random_range(0..60))
    }));
    let mut acts = Vec::new();
    for line in lines.sample(rng, lines.len()) {
        let (who, action) = line.split_once(": ").unwrap();
        let control = action
            .strip_prefix('[')
            .map(|label| client.find(who, label.trim_end_matches(']')).unwrap());
        let after = Duration::from_millis(rng.random_range(0..40));
        acts.push(async move {
            tokio::time::sleep(after).await;
            let sent = match control {
                Some(control) => client.click(who, &control, None),
                None => client.type_line(who, action),
            };
            client.answer(sent.unwrap()).await.unwrap();
        });
    }
    join_all(acts).await;
    client.settle().await.unwrap();
    client.discord.state().lag = None;
}

fn with_control(table: &Table, start: &str) -> Vec<Message> {
    let has_it = |message: &Message| {
        let mut ids = message
            .controls()
            .map(|control| control["custom_id"].as_str().unwrap());
        ids.any(|id| id.starts_with(start))
    };
    table
        .client()
        .visible("Ana")
        .into_iter()
        .filter(has_it)
        .collect()
}

/// A panel's title and fighters, without the news above them.
fn state(panel: &Message) -> Vec<String> {
    let is_state = |line: &&str| {
        line.contains("Rodada ") || line.contains("/999") || line.contains("Em aberto")
    };
    let lines = panel.body["embeds"][0]["description"]
        .as_str()
        .unwrap()
        .lines();
    lines
        .filter(is_state)
        .map(String::from)
        .chain([panel.body["embeds"][0]["title"].to_string()])
        .collect()
}

/// There is one panel, and one card for each open attack, and each reads as it does when asked for
/// anew.
async fn check(table: &mut Table) {
    let panels = with_control(table, r#"1:{"join""#);
    assert_eq!(panels.len(), 1);
    let fresh = table.say("Ana: /iniciativa").await.messages.remove(0);
    assert_eq!(state(&panels[0]), state(&fresh));

    let cards = with_control(table, r#"1:{"cancel""#);
    assert_eq!(cards.len(), fresh.text().matches("Em aberto").count());
    for card in cards {
        let fresh = table
            .say("Ana: [Mostrar um ataque] →")
            .await
            .messages
            .remove(0);
        assert_eq!(
            card.body["embeds"][0]["description"],
            fresh.body["embeds"][0]["description"]
        );
        table.play("Mestre: [Cancelar]").await;
    }
}

#[tokio::test]
async fn panels_and_cards_end_in_the_stored_state() {
    // Every roll has hits and misses, so that it waits for its reroll.
    let mut table = Table::with_dice(&[2, 7].repeat(5000)).await;
    table.dice_uploaded().await;
    for seed in 0..u64::from(seeded(8).cases) {
        let mut rng = StdRng::seed_from_u64(seed);
        table.play(&format!("channel {}{OPENING}", seed + 1)).await;
        table.client().discord.state().channel_closed = seed % 2 == 1;
        for (first, lines) in RACES {
            println!("seed {seed}: {lines:?}");
            table.play(first).await;
            race(&table, lines, &mut rng).await;
            check(&mut table).await;
        }
    }
}

#[tokio::test]
async fn edits_that_wait_for_a_slow_one_become_one_and_other_channels_do_not_wait() {
    let mut table = Table::playing(&format!("channel 2{OPENING}\nchannel 1{OPENING}")).await;
    table.dice_uploaded().await;
    let before = table.client().discord.state().requests;
    let slow = curinga::internals::local::Hiccup {
        route: "PATCH",
        delay: Duration::from_secs(3),
        ..Default::default()
    };
    table.client().discord.state().hiccups.push(slow);
    for _ in 0..10 {
        table.ask("Mestre", "/dano Orc 1").await;
    }

    table.play("channel 2").await;
    table.ask("Mestre", "/dano Orc 7").await;
    let shows = |table: &Table, text| with_control(table, r#"1:{"join""#)[0].text().contains(text);
    crate::support::until("the other panel is edited", async || shows(&table, "7/999")).await;
    table.play("channel 1").await;
    assert!(shows(&table, " 0/999"));

    table.client().settle().await.unwrap();
    assert!(shows(&table, "10/999"));
    assert_eq!(table.client().discord.state().requests - before, 11 + 3);
}
