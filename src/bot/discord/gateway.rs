//! Keeps every shard connected, for as long as Discord allows it at all.

use std::{
    convert::Infallible,
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering},
    },
    time::Duration,
};

use anyhow::{Result, anyhow, bail};
use futures_util::future::try_join_all;
use poise::serenity_prelude::{
    self as serenity, GatewayIntents, Http, Shard, ShardId, ShardInfo, ShardManager,
    ShardManagerOptions, ShardMessenger, ShardRunner, ShardRunnerOptions,
};
use serde_json::value::RawValue;
use tokio::{
    sync::Mutex,
    time::{Instant, sleep, sleep_until, timeout},
};
use tokio_util::sync::CancellationToken;

use super::shard::{Connection, DEADLINE, Dispatch, Ending, Session};

/// Discord takes one new session in five seconds.
const BETWEEN_SESSIONS: Duration = Duration::from_secs(5);
/// At this pace, a bot that is thrown out again and again stays under Discord's 1,000 sessions a
/// day, past which its token is reset.
const LONGEST_PAUSE: Duration = Duration::from_secs(100);
/// A connection that lasts this long clears the count of failures.
const STEADY: Duration = LONGEST_PAUSE;
/// After this many tries at resuming that get nowhere, the session is given up.
const RESUMES: u32 = 2;

pub struct Gateway {
    url: String,
    token: String,
    shards: u32,
    connected: AtomicU32,
    next_session: Mutex<Instant>,
}

/// What one shard carries from a connection to the next.
#[derive(Default)]
struct Progress {
    session: Option<Session>,
    admitted: bool,
}

impl Gateway {
    pub fn new(url: String, token: &str, shards: u32) -> Self {
        Self {
            url,
            token: token.into(),
            shards,
            connected: AtomicU32::new(0),
            next_session: Mutex::new(Instant::now()),
        }
    }

    pub fn is_connected(&self) -> bool {
        self.connected.load(Ordering::Relaxed) == self.shards
    }

    /// Returns once `stop` is cancelled, or when Discord refuses the bot for good.
    pub async fn run(
        &self,
        on_interaction: impl Fn(Box<RawValue>),
        stop: &CancellationToken,
    ) -> Result<()> {
        try_join_all((0..self.shards).map(|shard| self.run_shard(shard, &on_interaction, stop)))
            .await?;
        Ok(())
    }

    async fn run_shard(
        &self,
        shard: u32,
        on_interaction: &impl Fn(Box<RawValue>),
        stop: &CancellationToken,
    ) -> Result<()> {
        let mut progress = Progress::default();
        let mut failures = 0;
        let mut unadmitted = 0;
        loop {
            let began = Instant::now();
            let mut connection = None;
            let attempt = self.connect(shard, &mut connection, &mut progress, on_interaction);
            let Some(Err(ending)) = stop.run_until_cancelled(attempt).await else {
                if let Some(connection) = connection {
                    connection.close().await;
                }
                return Ok(());
            };
            drop(connection);

            if std::mem::take(&mut progress.admitted) {
                self.connected.fetch_sub(1, Ordering::Relaxed);
                unadmitted = 0;
            } else {
                unadmitted += 1;
            }
            match &ending {
                Ending::Fatal(why) => bail!("{why}"),
                Ending::Resumable(_) if unadmitted < RESUMES => {}
                Ending::Resumable(_) | Ending::SessionLost => progress.session = None,
            }

            failures = if began.elapsed() >= STEADY {
                0
            } else {
                failures + 1
            };
            let pause = self.pause(failures);
            if failures == 0 {
                tracing::info!(shard, cause = %ending, "reconnecting to the gateway");
            } else {
                tracing::warn!(shard, cause = %ending, ?pause, "reconnecting to the gateway");
            }
            stop.run_until_cancelled(sleep(pause)).await;
        }
    }

    /// None after a first failure, then doubling from a second.
    fn pause(&self, failures: u32) -> Duration {
        let Some(doublings) = failures.checked_sub(2) else {
            return Duration::ZERO;
        };
        Duration::from_secs(1 << doublings.min(16)).min(LONGEST_PAUSE * self.shards)
    }

    async fn connect(
        &self,
        shard: u32,
        slot: &mut Option<Connection>,
        progress: &mut Progress,
        on_interaction: &impl Fn(Box<RawValue>),
    ) -> Result<Infallible, Ending> {
        let connection = match &progress.session {
            Some(session) => {
                let connection = slot.insert(Connection::open(&session.resume_gateway_url).await?);
                connection.resume(&self.token, session).await?;
                connection
            }
            None => {
                let mut next_session = self.next_session.lock().await;
                sleep_until(*next_session).await;
                let connection = slot.insert(Connection::open(&self.url).await?);
                connection
                    .identify(&self.token, [shard, self.shards])
                    .await?;
                *next_session = Instant::now() + BETWEEN_SESSIONS;
                connection
            }
        };

        let on = |dispatch| match dispatch {
            Dispatch::Interaction(payload) => on_interaction(payload),
            Dispatch::Admitted if progress.admitted => {}
            Dispatch::Admitted => {
                progress.admitted = true;
                self.connected.fetch_add(1, Ordering::Relaxed);
                tracing::info!(shard, "connected");
            }
        };
        connection.listen(&mut progress.session, on).await
    }
}

/// Checks that the gateway greets us. It opens no session, and so takes nothing from a running bot.
pub async fn check(url: &str) -> Result<()> {
    let connection = Connection::open(url)
        .await
        .map_err(|why| anyhow!("cannot reach Discord's gateway: {why}"))?;
    connection.close().await;
    Ok(())
}

/// What poise needs to run a command, of which it uses only the `Http`. serenity makes these only
/// from a connected shard, so one is connected, and dropped before it identifies.
pub async fn poise_context(
    url: &str,
    http: Arc<Http>,
) -> Result<(serenity::Context, Arc<ShardManager>)> {
    let ws_url = Arc::new(Mutex::new(url.to_owned()));
    let intents = GatewayIntents::empty();
    let only_shard = ShardInfo {
        id: ShardId(0),
        total: 1,
    };
    let connecting = Shard::new(ws_url.clone(), http.token(), only_shard, intents, None);
    let Ok(Ok(shard)) = timeout(DEADLINE, connecting).await else {
        check(url).await?;
        bail!(
            "cannot reach Discord's gateway: it failed once, and then answered; start the bot again"
        );
    };

    let data = Arc::new(tokio::sync::RwLock::new(serenity::prelude::TypeMap::new()));
    let (manager, _) = ShardManager::new(ShardManagerOptions {
        data: data.clone(),
        event_handlers: Vec::new(),
        raw_event_handlers: Vec::new(),
        framework: Arc::default(),
        shard_index: 0,
        shard_init: 0,
        shard_total: 0,
        ws_url,
        http: http.clone(),
        intents,
        presence: None,
    });
    let runner = ShardRunner::new(ShardRunnerOptions {
        data: data.clone(),
        event_handlers: Vec::new(),
        raw_event_handlers: Vec::new(),
        framework: None,
        manager: manager.clone(),
        shard,
        http: http.clone(),
    });
    let context = serenity::Context {
        data,
        shard: ShardMessenger::new(&runner),
        shard_id: ShardId(0),
        http,
    };
    Ok((context, manager))
}
