//! The bot comes back by itself from whatever the gateway does, or says why it cannot.

use serde_json::Value;

use crate::support::{Table, until};

async fn answers_again(table: &mut Table) {
    until("it is back", async || {
        table.client().discord.state().gateway.socket.is_some()
    })
    .await;
    table.play("Ana: /rolar d6\n> Total").await;
}

fn sessions(table: &Table) -> usize {
    table.client().discord.state().gateway.sessions
}

#[tokio::test]
async fn a_connection_that_drops_or_closes_is_resumed_and_loses_nothing() {
    for close in [None, Some(None), Some(Some(1001)), Some(Some(4000))] {
        let mut table = Table::playing("Ana: /rolar d6").await;
        match close {
            None => table.client().discord.state().gateway.socket = None,
            Some(code) => table.client().discord.state().gateway.close(code),
        }
        table.play("Ana: /rolar d6\n> Total").await;
        assert_eq!(
            (sessions(&table), table.ended("Done").await),
            (1, 2),
            "{close:?}"
        );
    }
}

#[tokio::test]
async fn a_session_that_is_lost_is_opened_again() {
    let mut table = Table::start().await;
    table.client().discord.state().gateway.close(Some(4009));
    answers_again(&mut table).await;
    assert_eq!(sessions(&table), 2);
}

#[tokio::test]
async fn a_resume_that_stalls_shows_as_down_and_is_tried_again() {
    let mut table = Table::start().await;
    table.client().discord.state().gateway.stalls = 2;
    table.client().discord.state().gateway.socket = None;
    until("it has stalled", async || {
        let stalls = table.client().discord.state().gateway.stalls;
        stalls < 2 && table.client().metric("curinga_gateway_up").await.unwrap() == 0.0
    })
    .await;

    answers_again(&mut table).await;
    assert_eq!(
        table.client().metric("curinga_gateway_up").await.unwrap(),
        1.0
    );
}

#[tokio::test]
async fn a_refusal_for_good_stops_the_bot_with_its_cause() {
    let mut table = Table::start().await;
    table.client().discord.state().gateway.close(Some(4004));
    assert_eq!(
        table.session.client.bot.child.wait().await.unwrap().code(),
        Some(1)
    );
    until("it says why", async || {
        table.client().bot.log().contains("rejected DISCORD_TOKEN")
    })
    .await;
}

#[tokio::test]
async fn an_interaction_that_cannot_be_parsed_gets_an_apology_a_warning_and_a_count() {
    let mut table = Table::start().await;
    table
        .client()
        .discord
        .state()
        .overrides
        .insert("locale".into(), Value::Null);
    table.play("Ana: /rolar d6\n> private\n> Desculpe").await;
    assert_eq!(table.ended("Unreadable").await, 1);
    until("it warns", async || {
        table.client().bot.log().contains("cannot be read")
    })
    .await;
    assert!(!table.client().bot.log().contains("token-"));
}
