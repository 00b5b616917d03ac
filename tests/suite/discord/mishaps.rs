//! Crashes, races, and a database or a handler that fails.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use curinga::internals::{
    local::Reply,
    resolver::{Dice, Roller},
    store::QUEUE,
};
use futures_util::future::join_all;
use rand::{RngExt, SeedableRng, rngs::StdRng};

use crate::support::{Table, connect, count, execute, until};

const DUMMY: &str = "Mestre: /iniciativa Boneco";
const WOUND: &str = "/dano Boneco 1";

fn is_apology(reply: &Reply) -> bool {
    reply.holds("private") && reply.holds("Desculpe")
}

#[tokio::test]
async fn kill_9_under_load_loses_no_answered_change_and_repeats_none() {
    const LOAD: usize = 40;
    let (mut table, mut rng) = (Table::playing(DUMMY).await, StdRng::seed_from_u64(9));
    let mut cut_short = 0;
    for round in 1..=12 {
        let mut sent: Vec<_> = (0..LOAD)
            .map(|_| table.client().type_line("Mestre", WOUND).unwrap())
            .collect();
        let payloads: Vec<_> = sent.iter().map(|sent| sent.payload.clone()).collect();
        table
            .client()
            .answer(sent.swap_remove(rng.random_range(0..LOAD / 2)))
            .await
            .unwrap();
        table.session.client.restart(&[]).await.unwrap();
        let is_answered = |payload: &&serde_json::Value| {
            table.client().discord.state().interactions[payload["token"].as_str().unwrap()]
                .callback
                .is_some()
        };
        let answered: Vec<&str> = payloads
            .iter()
            .filter(is_answered)
            .map(|one| one["id"].as_str().unwrap())
            .collect();
        cut_short += usize::from(answered.len() < LOAD);
        let stored = count(
            &table.database(),
            &format!("interactions WHERE id IN ({})", answered.join(",")),
        )
        .await;
        assert_eq!(stored as usize, answered.len());

        for payload in &payloads {
            table
                .client()
                .discord
                .state()
                .gateway
                .dispatch("INTERACTION_CREATE", payload);
        }
        until("all are redelivered", async || {
            table.ended("Done").await + table.ended("Repeated").await == LOAD
        })
        .await;
        assert!(table.ended("Repeated").await >= answered.len());
        table
            .play(&format!(
                "Bia: /iniciativa\n> Boneco … Ferimentos {}",
                round * LOAD
            ))
            .await;
    }
    assert!(cut_short > 0, "no kill came while there was work to do");
}

async fn clicks_that_act(table: &Table, who: &str, label: &str) -> usize {
    let client = table.client();
    let control = client.find(who, label).unwrap();
    let sent: Vec<_> = (0..32)
        .map(|_| client.click(who, &control, None).unwrap())
        .collect();
    let replies = join_all(sent.into_iter().map(|sent| client.answer(sent))).await;
    client.settle().await.unwrap();
    replies
        .into_iter()
        .filter(|reply| reply.as_ref().unwrap().holds("public"))
        .count()
}

#[tokio::test]
async fn thirty_two_simultaneous_clicks_act_once() {
    let mut table =
        Table::playing("dice 1,2,3, 2,5,5, 3, 6\nMestre: /iniciativa A, B (vigor 9, defesa 1)")
            .await;
    assert_eq!(clicks_that_act(&table, "Ana", "Entrar").await, 1);
    assert_eq!(
        clicks_that_act(&table, "Mestre", "Rolar iniciativa").await,
        1
    );
    table.play("Ana: /ataque vermelho 3 em B").await;
    assert_eq!(clicks_that_act(&table, "Ana", "2").await, 1);
    assert_eq!(clicks_that_act(&table, "Ana", "Manter").await, 1);
    assert_eq!(clicks_that_act(&table, "Mestre", "Próximo").await, 1);
    table
        .play("Ana: /iniciativa\n> Rodada 1\n> Vez de B\n> B … 3/9\n>! Ana 2")
        .await;
}

#[tokio::test]
async fn an_interaction_that_arrives_twice_at_once_acts_once() {
    let mut table = Table::playing(DUMMY).await;
    let sent = table.client().type_line("Mestre", WOUND).unwrap();
    table
        .client()
        .discord
        .state()
        .gateway
        .dispatch("INTERACTION_CREATE", &sent.payload);
    assert!(
        table
            .client()
            .answer(sent)
            .await
            .unwrap()
            .holds("Ferimentos 1")
    );
    until("the copy is dropped", async || {
        table.ended("Repeated").await == 1
    })
    .await;
    table.play("Bia: /iniciativa\n> Ferimentos 1").await;
}

#[tokio::test]
async fn a_locked_database_gets_an_apology_and_recovers() {
    let mut table = Table::playing(DUMMY).await;
    let mut other = connect(&table.database()).await;
    execute(&mut other, "BEGIN IMMEDIATE").await;
    let replies = join_all((0..8).map(|_| table.ask("Mestre", WOUND))).await;
    assert!(replies.iter().all(is_apology));
    let reference = replies[0].text().split('`').nth(1).unwrap().to_owned();
    until("the reference is logged", async || {
        table.client().bot.log().contains(&reference)
    })
    .await;
    table.play("Mestre: /historico\n> Boneco entrou").await;
    execute(&mut other, "ROLLBACK").await;
    table.play("Mestre: /dano Boneco 1\n> Ferimentos 1").await;
}

#[tokio::test]
async fn a_full_database_acknowledges_only_what_it_stored_and_recovers() {
    let mut table = Table::playing(DUMMY).await;
    let mut other = connect(&table.database()).await;
    execute(
        &mut other,
        "CREATE TABLE ballast AS SELECT zeroblob(400000)",
    )
    .await;
    let pages: i64 = sqlx::query_scalar("PRAGMA page_count")
        .fetch_one(&mut other)
        .await
        .unwrap();
    table
        .host(Roller::seeded(0), |database| {
            database.pragma("max_page_count", (pages + 2).to_string())
        })
        .await;
    let (mut acknowledged, mut refused) = (0, 0);
    while refused < 12 {
        for reply in join_all((0..4).map(|_| table.ask("Mestre", WOUND))).await {
            *if is_apology(&reply) {
                &mut refused
            } else {
                &mut acknowledged
            } += 1;
        }
        assert!(acknowledged < 500, "the database never filled up");
    }
    execute(&mut other, "DROP TABLE ballast").await;
    assert!(
        table
            .ask("Mestre", WOUND)
            .await
            .holds(&format!("Ferimentos {}", acknowledged + 1))
    );
}

/// Dice that run a function of the test's before each roll.
struct Rigged<F>(F);

impl<F: FnMut() + Send> Dice for Rigged<F> {
    fn roll(&mut self, _sides: u16) -> u16 {
        self.0();
        2
    }
}

#[tokio::test]
async fn a_panic_in_a_command_or_a_button_costs_that_interaction_only() {
    let (mut table, broken) = (Table::start().await, Arc::new(AtomicBool::new(false)));
    let switch = broken.clone();
    table
        .host(
            Rigged(move || assert!(!switch.load(Ordering::SeqCst), "the dice broke")),
            |database| database,
        )
        .await;
    table.ask("Ana", "/ataque azul 2").await;
    broken.store(true, Ordering::SeqCst);
    let (command, button, bystander) = tokio::join!(
        table.ask("Bia", "/ataque azul 2"),
        table.press("Ana", "Rerrolar"),
        table.ask("Caio", "/iniciativa")
    );
    assert!(is_apology(&command) && is_apology(&button) && bystander.holds("Combate aberto"));
    broken.store(false, Ordering::SeqCst);
    assert!(table.press("Ana", "Rerrolar").await.holds("Rerrolagem"));
    assert_eq!(count(&table.database(), "exchanges").await, 1);
}

#[tokio::test]
async fn a_full_queue_refuses_without_waiting_for_the_writer() {
    let (mut table, (release, held)) = (Table::start().await, std::sync::mpsc::channel::<()>());
    table
        .host(Rigged(move || _ = held.recv()), |database| database)
        .await;
    let is_busy = |text: String| text.contains("sobrecarregado");
    let said = || {
        table
            .client()
            .discord
            .state()
            .messages
            .values()
            .map(|message| message.text())
            .collect::<Vec<_>>()
    };
    // Past the queue and one batch, in bursts that a debug build can answer in time.
    for _ in 0..(QUEUE + 64) / 64 + 1 {
        (0..64).for_each(|_| drop(table.client().type_line("Ana", "/rolar d6")));
        table.ask("Ana", "/privacidade").await;
    }
    until("the queue is full", async || {
        said().into_iter().any(is_busy)
    })
    .await;
    let refused = table.ask("Bia", "/ataque azul 5").await;
    assert!(refused.holds("private") && is_busy(refused.text()));
    drop(release);
    // Behind so long a queue, the attack that gets in may be deferred.
    until("there is room again", async || {
        !is_busy(table.ask("Bia", "/ataque azul 5").await.text())
    })
    .await;
    until("the attack is shown", async || {
        said().iter().any(|text| text.contains("Primeira jogada"))
    })
    .await;
    assert_eq!(count(&table.database(), "exchanges").await, 1);
}

#[tokio::test]
async fn a_flood_of_simulations_waits_behind_itself_and_not_the_tables() {
    const FLOOD: usize = 6;
    let table = Table::start().await;
    let simulated = || {
        let state = table.client().discord.state();
        let cards = state.messages.values();
        cards
            .filter(|card| {
                card.text().contains("Chance de vitória") || card.text().contains("veredito")
            })
            .count()
    };
    // Nobody can fall, so each one runs for as long as it may.
    let endless = "/encontro simular Muro x20 (vigor 9999, defesa 9, ataque azul 9), Torre x20 (vigor 9999, defesa 9, ataque azul 9, aliado)";
    for user in 0..FLOOD {
        drop(table.client().type_line(&format!("Mestre{user}"), endless));
    }
    until("the first has ended", async || simulated() > 0).await;

    assert!(
        table
            .ask("Ana", "/ataque azul 5")
            .await
            .holds("Primeira jogada")
    );
    assert!(
        table
            .ask("Ana", "/chances ataque:5 defesa:3")
            .await
            .holds("%")
    );
    assert!(simulated() < FLOOD);
    until("all have ended", async || simulated() == FLOOD).await;
}

#[cfg(unix)]
#[tokio::test]
async fn sigterm_delivers_what_is_under_way_and_exits_with_zero() {
    let mut table = Table::playing(DUMMY).await;
    let delay = std::time::Duration::from_millis(1200);
    let slow = curinga::internals::local::Hiccup {
        route: "callback",
        delay,
        error: Some((500, 0)),
        lands: false,
    };
    table.client().discord.state().hiccups.push(slow);
    let sent = table.client().type_line("Mestre", WOUND).unwrap();
    until("the answer is on its way", async || {
        table.client().discord.state().hiccups.is_empty()
    })
    .await;
    let kill = format!("kill -TERM {}", table.client().bot.child.id().unwrap());
    assert!(
        std::process::Command::new("sh")
            .args(["-c", &kill])
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(
        table.session.client.bot.child.wait().await.unwrap().code(),
        Some(0)
    );
    assert!(
        table
            .client()
            .answer(sent)
            .await
            .unwrap()
            .holds("Ferimentos 1")
    );
    assert!(
        !table.folder.path().join("test.db-wal").exists(),
        "the database was not closed"
    );
}
