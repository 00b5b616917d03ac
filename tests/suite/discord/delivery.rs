//! Discord's own faults: errors, delays and lost answers.

use std::time::Duration;

use curinga::internals::{local::Hiccup, resolver::Dice};

use crate::support::{Table, until};

const FIGHT: &str = "dice 1,2, 5,5,2, 3\nMestre: /iniciativa Orc (vigor 9, defesa 1)\nAna: [Entrar]\nMestre: [Rolar]";

fn delay_next(table: &Table, route: &'static str, millis: u64) {
    table.client().discord.state().hiccups.push(Hiccup {
        route,
        delay: Duration::from_millis(millis),
        ..Hiccup::default()
    });
}

/// Types a command whose answer Discord loses for good.
async fn lose(table: &Table, who: &str, line: &str) {
    let done = table.ended("Done").await;
    table.fail_next(1, "callback", 404, 10062);
    table.fail_next(1, "POST /channels", 403, 50001);
    table.client().type_line(who, line).unwrap();
    until("it has acted", async || table.ended("Done").await > done).await;
}

#[tokio::test]
async fn a_rate_limit_or_a_server_error_is_tried_again() {
    let mut table = Table::playing(FIGHT).await;
    for (wounds, status) in [(1, 429), (2, 500), (3, 502)] {
        table.fail_next(1, "callback", status, 0);
        table
            .play(&format!("Mestre: /dano Orc 1\n> Ferimentos {wounds}/9"))
            .await;
    }
    assert_eq!(
        table
            .client()
            .metric("curinga_discord_errors_total")
            .await
            .unwrap(),
        3.0
    );
}

#[tokio::test]
async fn an_answer_that_comes_too_late_goes_to_the_channel() {
    let mut table = Table::playing(FIGHT).await;
    for _ in 0..3 {
        delay_next(&table, "callback", 3100);
    }
    table.client().type_line("Ana", "/ataque azul 3").unwrap();
    until("the card is posted", async || {
        table.client().find("Ana", "Manter").is_ok()
    })
    .await;
    table.play("Ana: [Manter]\n> Orc … Ferimentos 2/9").await;
}

#[tokio::test]
async fn a_private_answer_never_goes_to_the_channel() {
    let table = Table::start().await;
    table.fail_next(3, "callback", 500, 0);
    table
        .client()
        .type_line("Ana", "/rolar d20 secreto:sim")
        .unwrap();
    until("it has given up", async || table.ended("Done").await == 1).await;
    assert!(table.client().discord.state().messages.is_empty());
}

#[tokio::test]
async fn a_lost_attack_or_turn_can_be_reached_again() {
    let mut table = Table::playing(FIGHT).await;
    lose(&table, "Ana", "/ataque azul 3").await;
    assert!(table.client().find("Ana", "Manter").is_err());
    table.play("Ana: /iniciativa\n> Em aberto\nAna: [Mostrar um ataque] Ana\nAna: [Manter]\n> Ferimentos 2/9").await;
    lose(&table, "Mestre", "/proximo").await;
    table
        .play("Mestre: [Próximo]\n> private\nMestre: [Mostrar o painel]\n> Rodada 1\n> Vez de Ana")
        .await;

    table.play("channel 2").await;
    lose(&table, "Bia", "/ataque azul 20").await;
    table.play("Bia: /historico\nBia: [Mostrar um ataque] Bia\n> public\n> Primeira jogada\n> button Defender").await;
}

#[tokio::test]
async fn older_messages_are_tidied_and_failing_to_costs_nothing() {
    let mut table = Table::playing(FIGHT).await;
    let panels = |table: &Table| {
        let texts = table
            .client()
            .visible("Ana")
            .into_iter()
            .map(|message| message.text());
        texts
            .filter(|text| text.contains("**1.**"))
            .collect::<Vec<_>>()
    };
    // After a restart there are no interaction tokens, so the edits go through the channel.
    table
        .play("restart\nMestre: /proximo\nMestre: /dano Orc 4")
        .await;
    assert!(matches!(&panels(&table)[..], [only] if only.contains(" 4/9")));
    table.fail_next(9, "PATCH", 403, 50001);
    table
        .play("Mestre: /dano Orc 1\n> Ferimentos 5/9\nAna: [Próximo]\n> Rodada 2")
        .await;
}

#[tokio::test]
async fn slow_work_is_deferred_and_keeps_its_audience() {
    let mut table = Table::start().await;
    let sheets = crate::support::in_repository("tests/scenarios/sheets/clean.csv");
    delay_next(&table, "GET /files", 3200);
    table
        .play(&format!(
            "Ana: /ficha importar {}\n> private\n> 3 fichas",
            sheets.display()
        ))
        .await;

    // The dice do not fall until the answer has been deferred.
    let (release, released) = std::sync::mpsc::channel();
    table.host(HeldDice(released), |database| database).await;
    let client = table.client();
    let sent = client.type_line("Ana", "/ataque azul 5").unwrap();
    let token = sent.payload["token"].as_str().unwrap().to_owned();
    until("it is deferred", async || {
        client.discord.state().interactions[&token]
            .callback
            .is_some()
    })
    .await;
    drop(release);
    until("only the public card is left", async || {
    let new: Vec<_> = client.visible("Ana").into_iter().filter(|message| !message.text().contains("3 fichas")).collect();
    matches!(&new[..], [card] if card.only_for.is_none() && card.text().contains("Primeira jogada"))
}).await;
}

#[tokio::test]
async fn a_failed_download_saves_nothing_and_says_so() {
    let mut table = Table::start().await;
    let sheets = crate::support::in_repository("tests/scenarios/sheets/clean.csv");
    table.fail_next(1, "GET /files", 404, 0);
    table
        .play(&format!(
            "Ana: /ficha importar {}\n> private\n> Envie de novo",
            sheets.display()
        ))
        .await;
    table.play("Ana: /ficha ver\n>! Lobo").await;
}

fn copies_of(table: &Table, text: &str) -> usize {
    table
        .client()
        .visible("Ana")
        .iter()
        .filter(|message| message.text().contains(text))
        .count()
}

#[tokio::test]
async fn a_try_that_hangs_gets_a_second_beside_it() {
    let mut table = Table::start().await;
    delay_next(&table, "callback", 60_000);
    table.play("Ana: /ataque azul 5\n> Primeira jogada").await;
    assert_eq!(copies_of(&table, "Primeira jogada"), 1);
}

#[tokio::test]
async fn what_may_have_been_posted_is_never_posted_again() {
    let mut table = Table::playing(FIGHT).await;
    let lands = |route, delay, error| Hiccup {
        route,
        delay: Duration::from_millis(delay),
        error,
        lands: true,
    };
    let unanswered = lands("callback", 0, Some((502, 0)));
    for (hiccups, wounds) in [
        (vec![unanswered.clone()], "1 ferimento"),
        (vec![unanswered; 3], "2 ferimentos"),
        (vec![lands("callback", 60_000, None)], "3 ferimentos"),
    ] {
        table.client().discord.state().hiccups = hiccups;
        table
            .play(&format!("Mestre: /dano Orc {}", &wounds[..1]))
            .await;
        assert_eq!(copies_of(&table, &format!("sofreu {wounds}")), 1);
    }
    assert!(!table.client().bot.log().contains("second copy"));

    table.client().discord.state().hiccups = vec![lands("POST /webhooks", 0, Some((502, 0)))];
    table
        .play("Mestre: /combate adicionar Vulto (vigor 3, oculto)")
        .await;
    assert_eq!(copies_of(&table, "**Vulto** entrou"), 1);
}

#[tokio::test]
async fn being_beaten_to_an_answer_is_logged_and_counted() {
    let table = Table::start().await;
    table.fail_next(1, "callback", 400, 40060);
    table.client().type_line("Ana", "/rolar d6").unwrap();
    until("it warns", async || {
        table.client().bot.log().contains("second copy")
    })
    .await;
    table.client().settle().await.unwrap();
    assert_eq!(
        table
            .client()
            .metric("curinga_answered_elsewhere_total")
            .await
            .unwrap(),
        1.0
    );
    assert!(table.client().visible("Ana").is_empty());
}

#[tokio::test]
async fn an_edit_that_fails_goes_through_the_channel_or_is_tried_again() {
    let mut table = Table::playing(FIGHT).await;
    table.fail_next(1, "PATCH /webhooks", 401, 50027);
    table.play("Mestre: /dano Orc 1").await;
    assert_eq!(copies_of(&table, " 1/9"), 2);

    table.play("no-channel-access\nAna: /iniciativa").await;
    table.fail_next(1, "PATCH /webhooks", 429, 0);
    table.fail_next(1, "PATCH /webhooks", 500, 0);
    table.play("Mestre: /dano Orc 1").await;
    assert_eq!(copies_of(&table, " 2/9"), 2);
}

#[tokio::test]
async fn a_turn_takes_two_calls_and_tokens_do_not_pile_up() {
    let mut table = Table::playing(FIGHT).await;
    table.dice_uploaded().await;
    let before = table.client().discord.state().requests;
    table.play(&"Mestre: /proximo\n".repeat(30)).await;
    assert_eq!(table.client().discord.state().requests - before, 60);

    table.play("no-channel-access").await;
    table
        .play(&"Bia: /ataque azul 1\nBia: /rolar d6\n".repeat(30))
        .await;
    assert_eq!(
        table.client().metric("curinga_tokens_held").await.unwrap(),
        13.0
    );
    table.play("Mestre: /dano Orc 4").await;
    assert_eq!(copies_of(&table, " 4/9"), 2);
}

#[tokio::test]
async fn a_user_is_told_once_that_the_server_hides_their_cards() {
    let mut table = Table::start().await;
    table.client().discord.state().forces_private = true;
    table.play("Ana: /ajuda\n>! Só você vê\nAna: /ataque azul 5\n> Só você vê\nAna: /rolar d6\n>! Só você vê").await;
}

struct HeldDice(std::sync::mpsc::Receiver<()>);

impl Dice for HeldDice {
    fn roll(&mut self, _sides: u16) -> u16 {
        _ = self.0.recv();
        5
    }
}

#[tokio::test]
async fn a_card_that_discord_refuses_is_told_in_plain_words() {
    let mut table = Table::playing(FIGHT).await;
    table.fail_next(1, "callback", 400, 50035);
    table
        .play("Ana: /ataque azul 3\n> Ficou tudo anotado\n> public")
        .await;
    assert!(table.client().bot.log().contains("malformed"));
}

#[tokio::test]
async fn an_old_interaction_acts_only_if_discord_still_takes_an_answer() {
    let mut table = Table::playing("Mestre: /iniciativa Lobo (vigor 99)").await;
    let date_back = |seconds: u64| {
        let id = curinga::internals::local::snowflake() - ((seconds * 1000) << 22);
        table
            .client()
            .discord
            .state()
            .overrides
            .insert("id".into(), id.to_string().into());
    };
    date_back(20);
    table.fail_next(1, "callback", 404, 10062);
    table.client().type_line("Mestre", "/dano Lobo 1").unwrap();
    until("it is dropped", async || table.ended("Late").await == 1).await;
    // A clock that runs ahead makes a prompt one look just as old.
    date_back(600);
    table.play("Mestre: /dano Lobo 2\n> Lobo … 2/99").await;
}

#[tokio::test]
async fn each_opening_of_a_form_has_its_own_id() {
    let table = Table::playing("Ana: /ficha d8 Lira 6 3 3 3").await;
    let first = table.ask("Ana", "/ficha editar").await.form.unwrap();
    let second = table.ask("Ana", "/ficha editar").await.form.unwrap();
    assert_ne!(first["custom_id"], second["custom_id"]);
}
