//! What keeps a bot that nobody watches alive and observable.

use curinga::internals::{
    bot,
    bot::Rest,
    local::{Discord, Hiccup, TOKEN},
    ui::pictures::Icon,
};

use crate::{
    discord::command_line::run,
    support::{Table, connect, execute, until},
};

#[tokio::test]
async fn health_follows_the_writer_and_the_gateway() {
    let table = Table::start().await;
    let url = table.client().bot.metrics_url().unwrap();
    let address = url
        .trim_start_matches("http://")
        .trim_end_matches("/metrics");
    let health = async || {
        run(
            table.folder.path(),
            &["health"],
            &[("CURINGA_HTTP", address)],
            "",
        )
        .await
    };
    until("it is healthy", async || {
        health().await.out == "gateway ok, writer ok\n"
    })
    .await;

    let mut other = connect(&table.database()).await;
    execute(&mut other, "BEGIN IMMEDIATE").await;
    let locked = health().await;
    assert!(
        locked.code == Some(1) && locked.err.contains("gateway ok, writer down"),
        "{}",
        locked.err
    );
    execute(&mut other, "ROLLBACK").await;
    assert_eq!(health().await.code, Some(0));

    table.client().discord.state().gateway.unplug();
    until("it notices", async || {
        health().await.err.contains("gateway down, writer ok")
    })
    .await;
    table.client().discord.state().gateway.unplugged = false;
    until("it is back", async || health().await.code == Some(0)).await;
}

#[tokio::test]
async fn the_rate_limit_is_per_user_counts_buttons_and_spares_autocomplete() {
    let mut table = Table::custom(&[], &[("CURINGA_RATE_LIMIT", "2")], async |_, _| {}).await;
    let script = "Ana: /ataque jogada:az?\nAna: /ataque jogada:azu?\nAna: /ataque azul 20\nAna: /rolar d6\n> public
        Ana: /rolar d6\n> private\n> 2 ações por minuto\nAna: [Manter]\n> private\nAna: /ataque jogada:az?\n> azul
        Bia: /rolar d6\n> public";
    table.play(script).await;
    assert_eq!(table.ended("Limited").await, 2);
}

#[tokio::test]
async fn logs_hold_no_tokens_at_any_level() {
    let mut table = Table::custom(&[], &[("RUST_LOG", "trace")], async |_, _| {}).await;
    table.fail_next(3, "callback", 500, 0);
    table.client().type_line("Ana", "/rolar d6").unwrap();
    until("the failure is logged", async || {
        table.client().bot.log().contains("did not take an answer")
    })
    .await;
    table.fail_next(1, "PATCH", 500, 0);
    table.play("Ana: /iniciativa Orc\nAna: /dano Orc 1").await;
    let log = table.client().bot.log();
    assert!(
        log.contains("client_id=") && !log.contains(TOKEN) && !log.contains("token-"),
        "{log}"
    );
}

#[tokio::test]
async fn dice_are_uploaded_once_and_a_quick_roll_takes_one_call() {
    let mut table =
        Table::custom(&[], &[], async |discord, _| discord.state().emojis.clear()).await;
    table.dice_uploaded().await;
    let uploaded = table.client().discord.state().emojis.clone();
    assert_eq!(uploaded.len(), Icon::all().count());
    table.play("restart\ndice 8,7").await;
    table.dice_uploaded().await;
    let requests = table.client().discord.state().requests;
    let card = table.say("Ana: /ataque azul 1").await.text();
    assert!(
        card.contains(&format!("<:b8c:{}>", uploaded["b8c"])),
        "{card}"
    );
    let state = table.client().discord.state();
    assert_eq!((&state.emojis, state.requests), (&uploaded, requests + 1));
}

#[tokio::test]
async fn cards_show_digits_when_the_upload_fails() {
    let refused = Hiccup {
        route: "POST /applications",
        error: Some((403, 50013)),
        ..Hiccup::default()
    };
    let mut table = Table::custom(&[8, 2], &[], async |discord, _| {
        discord.state().emojis.clear();
        discord.state().hiccups.push(refused)
    })
    .await;
    until("it gives up", async || {
        table.client().bot.log().contains("dice emojis")
    })
    .await;
    table.play("Ana: /ataque azul 1\n> 8★\n>! b8c").await;
}

#[test]
fn every_die_has_a_name_and_a_picture_of_its_own() {
    let distinct = |of: fn(Icon) -> Vec<u8>| {
        Icon::all()
            .map(of)
            .collect::<std::collections::HashSet<_>>()
            .len()
    };
    assert_eq!(
        [
            distinct(|icon| icon.name().into()),
            distinct(|icon| icon.png().unwrap())
        ],
        [75, 75]
    );
}

#[tokio::test]
async fn the_list_of_servers_is_whole_or_an_error() {
    let discord = Discord::start().await.unwrap();
    discord.state().guilds = (1..=450).collect();
    let http = Rest::new(TOKEN, Some(&discord.url)).unwrap();
    let listed = bot::list_guilds(&http).await.unwrap();
    assert_eq!(
        listed.iter().map(|guild| guild.0).collect::<Vec<_>>(),
        (1..=450).collect::<Vec<_>>()
    );
    let page = |error| Hiccup {
        route: "guilds",
        error,
        ..Hiccup::default()
    };
    discord.state().hiccups = vec![page(None), page(Some((403, 0)))];
    assert!(bot::list_guilds(&http).await.is_err());
}
