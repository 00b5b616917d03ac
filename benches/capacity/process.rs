//! The real program behind the local table: whole commands, and its memory as they add up.

use std::time::Instant;

use anyhow::{Result, ensure};
use curinga::internals::local::{Client, Discord, Launch};
use futures_util::future::try_join_all;

use crate::{Timings, folder, per_second, usage::Usage};

const LINE: &str = "/ataque azul 5";
const COMMANDS: i64 = 200_000;
const REPORTS: i64 = 5;
const AT_ONCE: i64 = 50;
const USERS: i64 = 5000;

pub async fn run() -> Result<()> {
    println!("The program at the local table, answering {LINE}");
    let folder = folder()?;
    let launch = Launch {
        program: env!("CARGO_BIN_EXE_curinga").into(),
        database: folder.path().join("bench.db"),
        // On, so that what it remembers of each user counts.
        settings: vec![("CURINGA_RATE_LIMIT", "120".into())],
    };
    let mut client = Client::start(Discord::start().await?, launch, &[]).await?;
    println!("  idle: {}", memory(&client));
    let mut alone = Timings::default();
    for n in 0..1000 {
        alone
            .time(client.answer(client.type_line(&format!("Jogador {n}"), LINE)?))
            .await?;
    }
    alone.report("one at a time");
    for report in 0..REPORTS {
        let (started, share) = (Instant::now(), COMMANDS / REPORTS);
        for first in (report * share..(report + 1) * share).step_by(AT_ONCE as usize) {
            burst(&mut client, first).await?;
        }
        println!(
            "  after {}: {}, {:.0} a second",
            (report + 1) * share,
            memory(&client),
            per_second(share, started)
        );
    }
    Ok(())
}

async fn burst(client: &mut Client, first: i64) -> Result<()> {
    let mut sent = Vec::new();
    for n in first..first + AT_ONCE {
        client.channel = Some((1 + n % (USERS / 5)).unsigned_abs());
        sent.push(client.type_line(&format!("Jogador {}", n % USERS), LINE)?);
    }
    for reply in try_join_all(sent.into_iter().map(|sent| client.answer(sent))).await? {
        ensure!(reply.holds("public"), "refused: {}", reply.text());
    }
    // The stand-in would otherwise keep every message.
    let mut state = client.discord.state();
    state.messages.clear();
    state.interactions.clear();
    Ok(())
}

fn memory(client: &Client) -> String {
    match client.bot.child.id().and_then(Usage::of) {
        Some(usage) => format!("{:.1} MB", usage.megabytes),
        None => "memory is read only on Linux".into(),
    }
}
