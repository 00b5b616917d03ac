//! What the bot does in the background for as long as it runs.

use std::{
    sync::Arc,
    time::{Duration, Instant, SystemTime},
};

use anyhow::{Result, bail};
use poise::serenity_prelude::{
    self as serenity, ConnectionStage, GuildPagination, Http, ShardManager,
};
use tokio::time::sleep;

use super::{Bot, emojis, now};
use crate::table::GuildId;

const MINUTE: Duration = Duration::from_secs(60);
const HOUR: Duration = Duration::from_secs(60 * 60);
const GUILD_PAGE: usize = 200;

#[derive(Clone)]
pub struct Gateway {
    pub manager: Arc<ShardManager>,
    pub shards: u32,
}

impl Gateway {
    pub async fn is_connected(&self) -> bool {
        let runners = self.manager.runners.lock().await;
        runners
            .values()
            .filter(|runner| runner.stage == ConnectionStage::Connected)
            .count()
            == self.shards as usize
    }
}

/// serenity retries some fatal close codes for ever. Exiting lets a supervisor notice.
pub struct Outage {
    since: Option<Instant>,
    limit: Duration,
}

impl Outage {
    /// Shards connect five seconds apart.
    pub fn new(shards: u32) -> Self {
        Self {
            since: None,
            limit: 5 * MINUTE + shards * Duration::from_secs(6),
        }
    }

    pub fn is_hopeless(&mut self, connected: bool, now: Instant) -> bool {
        self.since = (!connected).then(|| self.since.unwrap_or(now));
        self.since.is_some_and(|since| now - since > self.limit)
    }
}

/// Returns only when the gateway has been down for too long.
pub async fn run(bot: &Bot, http: &Http, gateway: &Gateway) -> Result<()> {
    let background = async {
        tokio::join!(upload_dice(bot, http), sweep(bot), watch_guilds(bot, http));
    };
    tokio::select! {
        () = background => Ok(()),
        failed = watch(bot, http, gateway) => failed,
    }
}

async fn watch(bot: &Bot, http: &Http, gateway: &Gateway) -> Result<()> {
    let mut outage = Outage::new(gateway.shards);
    loop {
        sleep(MINUTE / 2).await;
        if outage.is_hopeless(gateway.is_connected().await, Instant::now()) {
            bail!("the gateway has been disconnected for over five minutes");
        }
        bot.limiter.iter().for_each(|limiter| limiter.forget_idle());
        prune_buckets(http).await;
    }
}

async fn upload_dice(bot: &Bot, http: &Http) {
    loop {
        match emojis::provide(http).await {
            Ok(faces) => {
                bot.faces.get_or_init(|| faces);
                return;
            }
            Err(error) => {
                tracing::warn!(%error, "could not upload the dice emojis; cards show digits until the next try")
            }
        }
        sleep(10 * MINUTE).await;
    }
}

async fn sweep(bot: &Bot) {
    loop {
        if let Err(failure) = bot.app.sweep(now()).await {
            tracing::warn!(%failure, "could not delete expired data");
        }
        sleep(HOUR).await;
    }
}

/// With no intents, Discord does not say when the bot is removed from a server.
async fn watch_guilds(bot: &Bot, http: &Http) {
    sleep(5 * MINUTE).await;
    loop {
        let noted =
            async { anyhow::Ok(bot.app.note_guilds(list_guilds(http).await?, now()).await?) };
        if let Err(error) = noted.await {
            tracing::warn!(%error, "could not check which servers the bot is in");
        }
        sleep(24 * HOUR).await;
    }
}

/// Every server that the bot is in, or an error: a partial list would pass for removals.
pub async fn list_guilds(http: &Http) -> serenity::Result<Vec<GuildId>> {
    let mut guilds = Vec::new();
    let mut last = None;
    loop {
        let page = http
            .get_guilds(last.map(GuildPagination::After), Some(GUILD_PAGE as u64))
            .await?;
        guilds.extend(page.iter().map(|guild| GuildId(guild.id.into())));
        if page.len() < GUILD_PAGE {
            return Ok(guilds);
        }
        last = page.iter().map(|guild| guild.id).max();
    }
}

/// serenity keeps a rate-limit bucket for every interaction. This drops those that hold nothing
/// back.
pub async fn prune_buckets(http: &Http) {
    let Some(limiter) = &http.ratelimiter else {
        return;
    };
    let routes = limiter.routes();
    let now = SystemTime::now();
    let mut routes = routes.write().await;
    routes.retain(|_, bucket| {
        Arc::strong_count(bucket) > 1
            || bucket.try_lock().map_or(true, |bucket| {
                bucket.reset().is_some_and(|reset| reset > now)
            })
    });
    routes.shrink_to_fit();
}
