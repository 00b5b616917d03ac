//! The Discord edge: commands and controls in, answers out, and starting and stopping.

mod chores;
mod commands;
mod connection;
mod emojis;
mod gate;
mod incoming;
mod monitor;
mod responder;
mod serve;
mod upkeep;
mod wire;

use std::{
    sync::{Arc, OnceLock},
    time::{Duration, SystemTime},
};

use anyhow::{Context, Result};
use poise::serenity_prelude::{ClientBuilder, GatewayIntents};
use tokio_util::task::TaskTracker;

#[cfg(feature = "internals")]
pub use self::{
    chores::{Outage, list_guilds, prune_buckets},
    connection::http,
    wire::new_body,
};
pub use monitor::check_health;

use crate::{
    app::App,
    config::Config,
    resolver::Dice,
    table::Time,
    view::{DiceStyle, Emojis},
};

const DRAIN: Duration = Duration::from_secs(5);

/// What every interaction shares. None of it is game state.
struct Bot {
    app: App,
    faces: OnceLock<Emojis>,
    test_dice: bool,
    web: reqwest::Client,
    limiter: Option<gate::Limiter>,
    editor: upkeep::Editor,
    metrics: monitor::Metrics,
    in_flight: TaskTracker,
}

impl Bot {
    fn dice_style(&self) -> DiceStyle<'_> {
        DiceStyle {
            faces: self.faces.get(),
            test_dice: self.test_dice,
        }
    }
}

fn now() -> Time {
    Time(
        SystemTime::UNIX_EPOCH
            .elapsed()
            .map_or(0, |elapsed| elapsed.as_secs().cast_signed()),
    )
}

/// Runs the bot until `stop` completes, or until it can no longer work.
pub async fn run(
    config: Config,
    dice: Box<dyn Dice>,
    stop: impl Future<Output = ()>,
) -> Result<()> {
    let token = config
        .token
        .as_deref()
        .context("DISCORD_TOKEN is not set: put the bot's token in .env, or try `curinga local`")?;
    let bot = Arc::new(Bot {
        test_dice: dice.is_scripted(),
        app: App::open(&config.database, dice).await?,
        faces: OnceLock::new(),
        web: reqwest::Client::builder()
            .timeout(Duration::from_secs(10))
            .build()?,
        limiter: config.rate_limit.map(gate::Limiter::new),
        editor: upkeep::Editor::default(),
        metrics: monitor::Metrics::default(),
        in_flight: TaskTracker::new(),
    });
    let shards = OnceLock::new();
    let serving = async {
        let listener = monitor::listen(config.http).await?;
        let http = connection::http(token, config.api_url.as_deref(), bot.web.clone());
        let session = connection::prepare(&http, &config, commands::all()).await?;
        let gate = gate::Gate::new(bot.clone(), session.user);
        let mut client = ClientBuilder::new_with_http(http, GatewayIntents::empty())
            .framework(gate)
            .await?;
        // Left to itself, serenity falls back on Discord's own gateway when a stand-in does not
        // answer.
        *client.ws_url.lock().await = session.gateway;
        let gateway = shards.get_or_init(|| chores::Gateway {
            manager: client.shard_manager.clone(),
            shards: session.shards,
        });
        let http = client.http.clone();
        tokio::select! {
            ended = client.start_shards(session.shards) => ended.context("Discord closed the connection for good"),
            failed = monitor::serve(listener, bot.clone(), gateway.clone()) => failed,
            failed = chores::run(&bot, &http, gateway) => failed,
        }
    };
    // `shutdown_all` does nothing before a shard exists, so the whole start is raced against the
    // signal.
    let result = tokio::select! {
        result = serving => result,
        () = stop => Ok(()),
    };
    if let Some(gateway) = shards.get() {
        let _ = tokio::time::timeout(Duration::from_secs(1), gateway.manager.shutdown_all()).await;
    }
    bot.in_flight.close();
    if tokio::time::timeout(DRAIN, bot.in_flight.wait())
        .await
        .is_err()
    {
        tracing::warn!(
            interactions = bot.in_flight.len(),
            "stopping before every answer was delivered"
        );
    }
    bot.app.close().await;
    result
}
