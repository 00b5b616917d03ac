//! One connection to the gateway, from its greeting to its end. Every wait in it has a deadline.
//!
//! serenity's own runner resumes with no timeout, spins on a close frame that has no code, and
//! drops the interactions that it cannot parse.

use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use poise::serenity_prelude::{Opcode, close_codes, constants::GATEWAY_VERSION};
use serde::Deserialize;
use serde_json::{Value, json, value::RawValue};
use tokio::{
    net::TcpStream,
    time::{Instant, interval_at, sleep_until, timeout},
};
use tokio_tungstenite::{
    MaybeTlsStream, WebSocketStream,
    tungstenite::{Message, protocol::CloseFrame},
};

use super::network;

/// For connecting and being greeted, for being let in, and for each write.
pub const DEADLINE: Duration = Duration::from_secs(8);

/// What it takes to resume.
#[derive(Clone, Deserialize)]
pub struct Session {
    pub session_id: String,
    pub resume_gateway_url: String,
    #[serde(skip)]
    pub sequence: Option<u64>,
}

/// Why a connection ended.
#[derive(Debug, thiserror::Error)]
pub enum Ending {
    #[error("{0}")]
    Resumable(String),
    #[error("Discord ended the session")]
    SessionLost,
    /// Trying again would not help.
    #[error("{0}")]
    Fatal(&'static str),
}

pub enum Dispatch {
    /// The shard is in, and events flow.
    Admitted,
    Interaction(Box<RawValue>),
}

#[derive(Deserialize)]
struct Frame {
    op: Opcode,
    s: Option<u64>,
    t: Option<String>,
    d: Option<Box<RawValue>>,
}

#[derive(Deserialize)]
struct Hello {
    heartbeat_interval: u64,
}

pub struct Connection {
    socket: WebSocketStream<MaybeTlsStream<TcpStream>>,
    heartbeat: Duration,
}

fn broken(why: &str) -> Ending {
    Ending::Resumable(why.into())
}

fn data<T: serde::de::DeserializeOwned>(frame: &Frame) -> Option<T> {
    serde_json::from_str(frame.d.as_ref()?.get()).ok()
}

impl Connection {
    /// Connects, and waits for Discord's greeting.
    pub async fn open(url: &str) -> Result<Self, Ending> {
        let opening = async {
            let mut url =
                reqwest::Url::parse(url).map_err(|_| broken("its address is malformed"))?;
            url.set_query(Some(&format!("v={GATEWAY_VERSION}&encoding=json")));
            let connected =
                tokio_tungstenite::connect_async_with_config(url.as_str(), None, true).await;
            let (socket, _) =
                connected.map_err(|error| Ending::Resumable(network::cause(&error)))?;

            let mut connection = Self {
                socket,
                heartbeat: Duration::ZERO,
            };
            let hello: Hello = data(&connection.next_frame().await?)
                .ok_or_else(|| broken("it sent no greeting"))?;
            connection.heartbeat = Duration::from_millis(hello.heartbeat_interval.max(1));
            Ok(connection)
        };
        timeout(DEADLINE, opening)
            .await
            .unwrap_or_else(|_| Err(broken("it did not answer in time")))
    }

    pub async fn identify(&mut self, token: &str, shard: [u32; 2]) -> Result<(), Ending> {
        let properties =
            json!({ "os": std::env::consts::OS, "browser": "curinga", "device": "curinga" });
        let identity =
            json!({ "token": token, "intents": 0, "shard": shard, "properties": properties });
        self.send(Opcode::Identify, identity).await
    }

    pub async fn resume(&mut self, token: &str, session: &Session) -> Result<(), Ending> {
        let resume =
            json!({ "token": token, "session_id": session.session_id, "seq": session.sequence });
        self.send(Opcode::Resume, resume).await
    }

    /// Keeps the connection alive and `session` up to date, until the connection ends.
    pub async fn listen(
        &mut self,
        session: &mut Option<Session>,
        mut on: impl FnMut(Dispatch),
    ) -> Result<std::convert::Infallible, Ending> {
        let admission = Instant::now() + DEADLINE;
        let mut admitted = false;
        let mut acknowledged = true;
        let mut heartbeats = interval_at(Instant::now() + self.heartbeat / 2, self.heartbeat);
        heartbeats.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
        loop {
            let sequence = json!(session.as_ref().and_then(|session| session.sequence));
            let frame = tokio::select! {
                frame = self.next_frame() => frame?,
                () = sleep_until(admission), if !admitted => return Err(broken("it did not let \
                    the bot in")),
                _ = heartbeats.tick() => {
                    if !acknowledged {
                        return Err(broken("it stopped answering heartbeats"));
                    }
                    acknowledged = false;
                    self.send(Opcode::Heartbeat, sequence).await?;
                    continue;
                }
            };

            match frame.op {
                Opcode::Dispatch => {
                    if let Some(dispatch) = follow(session, frame) {
                        admitted |= matches!(dispatch, Dispatch::Admitted);
                        on(dispatch);
                    }
                }
                Opcode::Heartbeat => self.send(Opcode::Heartbeat, sequence).await?,
                Opcode::HeartbeatAck => acknowledged = true,
                Opcode::InvalidSession if data(&frame) != Some(true) => {
                    return Err(Ending::SessionLost);
                }
                Opcode::InvalidSession | Opcode::Reconnect => {
                    return Err(broken("Discord asked for a new connection"));
                }
                _ => {}
            }
        }
    }

    /// Ends the session too, so that the bot shows as offline at once.
    pub async fn close(mut self) {
        let normal = CloseFrame {
            code: 1000.into(),
            reason: "".into(),
        };
        let _ = timeout(Duration::from_secs(1), self.socket.close(Some(normal))).await;
    }

    async fn send(&mut self, op: Opcode, data: Value) -> Result<(), Ending> {
        let text = json!({ "op": op, "d": data }).to_string();
        match timeout(DEADLINE, self.socket.send(Message::Text(text))).await {
            Ok(Ok(())) => Ok(()),
            Ok(Err(error)) => Err(Ending::Resumable(network::cause(&error))),
            Err(_) => Err(broken("it stopped reading")),
        }
    }

    async fn next_frame(&mut self) -> Result<Frame, Ending> {
        loop {
            match self.socket.next().await {
                Some(Ok(Message::Text(text))) => match serde_json::from_str(&text) {
                    Ok(frame) => return Ok(frame),
                    Err(_) => tracing::warn!("the gateway sent a frame that cannot be read"),
                },
                Some(Ok(Message::Close(Some(frame)))) => {
                    return Err(closed_with(frame.code.into()));
                }
                Some(Ok(Message::Close(None))) | None => {
                    return Err(broken("it closed with no code"));
                }
                Some(Ok(
                    Message::Binary(_) | Message::Ping(_) | Message::Pong(_) | Message::Frame(_),
                )) => {}
                Some(Err(error)) => return Err(Ending::Resumable(network::cause(&error))),
            }
        }
    }
}

/// Notes an event in the session, and gives it if it is of any use to us.
fn follow(session: &mut Option<Session>, frame: Frame) -> Option<Dispatch> {
    if frame.t.as_deref() == Some("READY") {
        *session = data(&frame);
    }
    if let Some(session) = session {
        session.sequence = frame.s.or(session.sequence);
    }
    match frame.t?.as_str() {
        "READY" | "RESUMED" => Some(Dispatch::Admitted),
        "INTERACTION_CREATE" => frame.d.map(Dispatch::Interaction),
        _ => None,
    }
}

fn closed_with(code: u16) -> Ending {
    const INVALID_VERSION: u16 = 4012;
    match code {
        close_codes::AUTHENTICATION_FAILED => {
            Ending::Fatal("Discord rejected DISCORD_TOKEN: copy it again from the Developer Portal")
        }
        close_codes::INVALID_SHARD | close_codes::SHARDING_REQUIRED => {
            Ending::Fatal("Discord wants another number of shards: start the bot again")
        }
        INVALID_VERSION
        | close_codes::INVALID_GATEWAY_INTENTS
        | close_codes::DISALLOWED_GATEWAY_INTENTS => {
            Ending::Fatal("Discord no longer accepts this way of connecting: upgrade Curinga")
        }
        close_codes::NOT_AUTHENTICATED
        | close_codes::INVALID_SEQUENCE
        | close_codes::SESSION_TIMEOUT => Ending::SessionLost,
        _ => Ending::Resumable(format!("it closed with code {code}")),
    }
}
