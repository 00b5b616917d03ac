//! Fighters that play themselves at real tables: how quickly, and whether as the simulator said.

use anyhow::{Context, Result, ensure};
use curinga::internals::{
    app::Shared,
    features::{
        adventure, automatic, combat,
        encounters::simulate::{Opposition, simulate},
    },
    resolver::Game,
    table::{MOST_ROUNDS, Respite, Verdict},
};
use futures_util::{StreamExt, TryStreamExt, stream};

use crate::{
    Timings,
    adventurer::next_tap,
    room::{GAMES, Room},
};

const FIGHTS: i64 = 500;
/// One forecast alone has so wide a margin that it would hide a bias.
const FORECASTS: u32 = 10;
const ADVENTURES: i64 = 50;
const AT_ONCE: usize = 8;

/// Four against six, all of the catalogue.
fn list(game: Game) -> String {
    // The enemies are enough for either side to win often.
    let (heroes, enemies) = match game {
        Game::D8 => (
            ["Muralha", "Alvorada", "Matilha", "Faísca"],
            ["3 Orcs", "2 Goblins", "Ogro"],
        ),
        Game::Dragoes => (
            ["Baluarte", "Sálvia", "Corvina", "Candeia"],
            ["2 Orcs", "2 Goblins", "2 Ogros"],
        ),
    };
    let heroes = heroes.map(|name| format!("{name} (pronto, automático, aliado)"));
    let enemies = enemies.map(|name| format!("{name} (pronto, automático)"));
    format!("{}, {}", heroes.join(", "), enemies.join(", "))
}

async fn start(room: &Room, channel: i64, game: Game) -> Result<()> {
    room.set_game(channel, game).await?;
    room.ask(channel, combat::Request::Initiative(Some(list(game))))
        .await?;
    room.ask(channel, combat::Request::Initiative(None)).await?;
    Ok(())
}

/// Says whether the heroes won.
async fn fight(room: &Room, channel: i64, game: Game) -> Result<bool> {
    start(room, channel, game).await?;
    for _ in 0..MOST_ROUNDS {
        let combat = room.table(channel).await?.combat.context("no combat")?;
        if combat.fighters.iter().all(|one| one.is_defeated()) || combat.last_side().is_some() {
            return Ok(combat.is_won());
        }
        room.tap(channel, Shared::GoOn(combat.turn_stamp)).await?;
    }
    Ok(false)
}

pub async fn fights() -> Result<()> {
    for game in GAMES {
        println!("Four against six, all playing themselves, in {game:?}");
        let room = Room::open().await?;
        let mut timings = Timings::default();
        for channel in 1..=200 {
            start(&room, -channel, game).await?;
            timings
                .time(automatic::choose(&room.app, &room.call(-channel), 0))
                .await?;
        }
        timings.report("choosing the first turn");

        room.set_game(0, game).await?;
        let (mut simulated_wins, mut simulated_fights) = (0.0, 0.0);
        for _ in 0..FORECASTS {
            let said = simulate(&room.app, room.call(0), Opposition::List(list(game))).await?;
            simulated_wins += f64::from(said.sensible.wins);
            simulated_fights += f64::from(said.sensible.fights);
        }
        let played = stream::iter(1..=FIGHTS).map(|channel| fight(&room, channel, game));
        let results: Vec<bool> = played.buffer_unordered(AT_ONCE).try_collect().await?;
        let real = results.iter().filter(|&&won| won).count() as f64 / FIGHTS as f64;
        let simulated = simulated_wins / simulated_fights;
        let variance = simulated * (1.0 - simulated);
        let margin = 1.96 * (variance / simulated_fights + variance / FIGHTS as f64).sqrt();
        println!(
            "  won {:.1}% of {FIGHTS} fights, and {:.1}% of {} simulated ones, with a margin of {:.1}",
            100.0 * real,
            100.0 * simulated,
            simulated_fights,
            100.0 * margin
        );
        ensure!(
            (real - simulated).abs() <= margin,
            "the table and the simulator disagree"
        );
    }
    Ok(())
}

/// One hero, who always rests and taps [Jogar por mim]. Says whether they won.
async fn adventure(room: &Room, channel: i64, game: Game) -> Result<bool> {
    room.set_game(channel, game).await?;
    room.ask(
        channel,
        adventure::Request {
            theme: None,
            difficulty: Verdict::Favourable,
        },
    )
    .await?;
    while let Some(control) = next_tap(&room.table(channel).await?, Respite::Rest) {
        room.tap(channel, control).await?;
    }
    Ok(room
        .table(channel)
        .await?
        .combat
        .context("no combat")?
        .is_won())
}

pub async fn adventures() -> Result<()> {
    let room = Room::open().await?;
    let mut won = 0;
    for (game, first) in GAMES.into_iter().zip([0, ADVENTURES]) {
        for channel in first..first + ADVENTURES {
            won += u32::from(adventure(&room, channel, game).await?);
        }
    }
    println!(
        "A lone hero finished {won} of {} favourable adventures",
        2 * ADVENTURES
    );
    Ok(())
}
