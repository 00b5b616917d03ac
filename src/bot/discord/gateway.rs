//! Keeps every shard connected. twilight speaks the protocol; this adds a deadline for being let in, and pauses between failures.

use std::{
    future::poll_fn,
    sync::atomic::{AtomicU32, Ordering},
    task::Poll,
    time::Duration,
};

use anyhow::{Result, bail};
use backon::{BackoffBuilder, ExponentialBuilder};
use futures_util::{StreamExt, future::try_join_all};
use poise::serenity_prelude::BotGateway;
use serde::Deserialize;
use serde_json::value::RawValue;
use tokio::time::{Instant, sleep, timeout, timeout_at};
use tokio_util::sync::CancellationToken;
use twilight_gateway::{
    CloseFrame, ConfigBuilder, Intents, Message, Session, Shard, ShardId, ShardState,
    error::ReceiveMessageError, queue::InMemoryQueue,
};

use super::network;

/// For connecting and being greeted, and for a resume to begin.
pub const CONNECT: Duration = Duration::from_secs(8);
/// Discord sets no time for READY, and a new session may first wait for its turn.
const NEW_SESSION: Duration = Duration::from_secs(60);
/// A connection that lasts this long clears the count of failures. No pause is longer.
const STEADY: Duration = Duration::from_secs(100);
/// After this many tries at resuming that get nowhere, the session's own address is given up.
const RESUMES: u32 = 2;
/// The least time between the first two steps of connecting. It doubles at each step.
const FIRST_STEP: Duration = Duration::from_millis(10);

pub struct Gateway {
    url: String,
    token: String,
    shards: u32,
    connected: AtomicU32,
    /// Spaces out new sessions, and keeps them within the day's budget, past which Discord resets the token.
    queue: InMemoryQueue,
}

/// Why a connection ended.
struct Ending {
    cause: String,
    code: Option<u16>,
    was_greeted: bool,
    was_admitted: bool,
}

#[derive(Deserialize)]
struct Frame {
    t: Option<String>,
    d: Option<Box<RawValue>>,
}

impl Gateway {
    pub fn new(about: &BotGateway, token: &str) -> Self {
        let limit = &about.session_start_limit;
        let count = |number: u64| u32::try_from(number).unwrap_or(u32::MAX);
        let reset_after = Duration::from_millis(limit.reset_after);
        let total = limit.total.max(limit.remaining);
        Self {
            url: about.url.clone(),
            token: token.into(),
            shards: about.shards.max(1),
            connected: AtomicU32::new(0),
            queue: InMemoryQueue::new(
                1,
                count(limit.remaining.saturating_sub(1)),
                reset_after,
                count(total.saturating_sub(1)),
            ),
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
        try_join_all((0..self.shards).map(|number| self.run_shard(number, &on_interaction, stop)))
            .await?;
        Ok(())
    }

    fn shard(&self, number: u32, session: Option<&Session>, url: Option<&str>) -> Shard {
        let mut config = config(&self.url, &self.token).queue(self.queue.clone());
        if let Some(session) = session {
            config = config.session(session.clone());
        }
        if let Some(url) = url {
            config = config.resume_url(url.into());
        }
        Shard::with_config(ShardId::new(number, self.shards), config.build())
    }

    async fn run_shard(
        &self,
        number: u32,
        on_interaction: &impl Fn(Box<RawValue>),
        stop: &CancellationToken,
    ) -> Result<()> {
        let mut shard = self.shard(number, None, None);
        let mut pauses = pauses_between_failures();
        let mut failed_resumes = 0;
        loop {
            let began = Instant::now();
            let Some(ending) = stop
                .run_until_cancelled(self.listen(&mut shard, on_interaction))
                .await
            else {
                close(shard).await;
                return Ok(());
            };
            if shard.state() == ShardState::FatallyClosed {
                bail!(advice(ending.code));
            }

            failed_resumes = if ending.was_admitted {
                0
            } else {
                failed_resumes + 1
            };
            let is_ignored = ending.was_greeted && failed_resumes >= RESUMES;
            let is_lost = is_ignored || matches!(ending.code, Some(4003 | 4007 | 4009));
            let session = shard.session().filter(|_| !is_lost);
            let url = shard
                .resume_url()
                .filter(|_| !is_lost && failed_resumes < RESUMES);
            shard = self.shard(number, session, url);

            if began.elapsed() >= STEADY {
                pauses = pauses_between_failures();
            }
            let pause = pauses.next().unwrap_or(STEADY);
            if pause.is_zero() {
                tracing::info!(
                    shard = number,
                    cause = ending.cause,
                    "reconnecting to the gateway"
                );
            } else {
                tracing::warn!(
                    shard = number,
                    cause = ending.cause,
                    ?pause,
                    "reconnecting to the gateway"
                );
            }
            stop.run_until_cancelled(sleep(pause)).await;
        }
    }

    /// Follows one connection to its end.
    async fn listen(&self, shard: &mut Shard, on_interaction: &impl Fn(Box<RawValue>)) -> Ending {
        let mut deadline = Some(Instant::now() + CONNECT);
        let mut is_greeted = false;
        let mut was_admitted = false;
        let (cause, code) = loop {
            let message = next_message(shard, is_greeted);
            let next = match deadline {
                Some(deadline) => timeout_at(deadline, message).await,
                None => Ok(message.await),
            };
            let text = match next {
                Ok(Some(Ok(Message::Text(text)))) => text,
                Ok(Some(Ok(Message::Close(Some(frame))))) => {
                    break (
                        format!("it closed with code {}", frame.code),
                        Some(frame.code),
                    );
                }
                Ok(Some(Ok(Message::Close(None))) | None) => {
                    break ("it closed with no code".into(), None);
                }
                Ok(Some(Err(error))) if shard.state() != ShardState::Active => {
                    break (network::cause(&error), None);
                }
                Ok(Some(Err(_))) => {
                    tracing::warn!("the gateway sent a frame that cannot be read");
                    continue;
                }
                Err(_) => break ("it did not answer in time".into(), None),
            };

            if let Ok(Frame {
                t: Some(name),
                d: Some(data),
            }) = serde_json::from_str(&text)
                && name == "INTERACTION_CREATE"
            {
                on_interaction(data);
            }
            match shard.state() {
                ShardState::Active if !was_admitted => {
                    (was_admitted, deadline) = (true, None);
                    self.connected.fetch_add(1, Ordering::Relaxed);
                    tracing::info!(shard = shard.id().number(), "connected");
                }
                ShardState::Identifying if !is_greeted => {
                    deadline = Some(Instant::now() + NEW_SESSION * self.shards)
                }
                ShardState::Disconnected { .. }
                | ShardState::Active
                | ShardState::Identifying
                | ShardState::Resuming
                | ShardState::FatallyClosed => {}
            }
            is_greeted = true;
        };

        if was_admitted {
            self.connected.fetch_sub(1, Ordering::Relaxed);
        }
        Ending {
            cause,
            code,
            was_greeted: is_greeted,
            was_admitted,
        }
    }
}

/// Nothing, if the connection has dropped: twilight would replace it at once, with no word of it.
async fn next_message(
    shard: &mut Shard,
    mut is_connected: bool,
) -> Option<Result<Message, ReceiveMessageError>> {
    let mut step = FIRST_STEP;
    loop {
        if let Poll::Ready(message) =
            poll_fn(|context| Poll::Ready(shard.poll_next_unpin(context))).await
        {
            return message;
        }
        let was_connected = is_connected;
        is_connected = !matches!(shard.state(), ShardState::Disconnected { .. });
        if was_connected && !is_connected {
            return None;
        }
        let polled_at = Instant::now();
        woken().await;
        // One that opens and drops between two looks cannot be seen, so connecting is slowed down.
        if !is_connected {
            tokio::time::sleep_until(polled_at + step).await;
            step *= 2;
        }
    }
}

/// Completes when its task is next woken.
async fn woken() {
    let mut has_waited = false;
    poll_fn(|_| {
        if std::mem::replace(&mut has_waited, true) {
            Poll::Ready(())
        } else {
            Poll::Pending
        }
    })
    .await;
}

fn config(url: &str, token: &str) -> ConfigBuilder {
    ConfigBuilder::new(token.into(), Intents::empty()).proxy_url(url.trim_end_matches('/').into())
}

/// None after a first failure, then doubling from a second.
fn pauses_between_failures() -> impl Iterator<Item = Duration> {
    let doubling = ExponentialBuilder::new()
        .with_max_delay(STEADY)
        .without_max_times();
    [Duration::ZERO].into_iter().chain(doubling.build())
}

/// Ends the session too, so that the bot shows as offline at once.
async fn close(mut shard: Shard) {
    if shard.state() == ShardState::Active {
        shard.close(CloseFrame::NORMAL);
        _ = timeout(Duration::from_secs(1), shard.next()).await;
    }
}

/// For a close code after which trying again would not help.
fn advice(code: Option<u16>) -> &'static str {
    match code {
        Some(4004) => "Discord rejected DISCORD_TOKEN: copy it again from the Developer Portal",
        Some(4010 | 4011) => "Discord wants another number of shards: start the bot again",
        _ => "Discord no longer accepts this way of connecting: upgrade Curinga",
    }
}

/// Checks that the gateway greets us. It opens no session, and so takes nothing from a running bot.
pub async fn check(url: &str) -> Result<()> {
    let mut shard = Shard::with_config(ShardId::ONE, config(url, "").build());
    let why = match timeout(CONNECT, next_message(&mut shard, false)).await {
        Ok(Some(Ok(Message::Text(_)))) => return Ok(()),
        Ok(Some(Err(error))) => network::cause(&error),
        Ok(Some(Ok(Message::Close(_))) | None) => "it sent no greeting".into(),
        Err(_) => "it did not answer in time".into(),
    };
    bail!("cannot reach Discord's gateway: {why}")
}
