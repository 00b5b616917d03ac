//! The WebSocket that brings interactions to the bot: one shard, which can resume.

use std::collections::VecDeque;

use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::{
    net::{TcpListener, TcpStream},
    sync::mpsc,
    task::JoinSet,
};
use tokio_tungstenite::tungstenite::{Error, Message};

use super::{APPLICATION, Shared, State, bot_user};

/// How many events a resumed session can catch up on.
const REPLAY: usize = 256;

#[derive(Default)]
pub struct Link {
    /// Dropping it breaks the connection.
    pub socket: Option<mpsc::UnboundedSender<Message>>,
    /// The bot can connect, and is never let in.
    pub unplugged: bool,
    /// How many connections to accept and then leave unanswered.
    pub stalls: usize,
    /// How many sessions have been opened.
    pub sessions: usize,
    sequence: u64,
    sent: VecDeque<(u64, String)>,
}

impl Link {
    #[cfg(feature = "internals")]
    pub fn unplug(&mut self) {
        let invalid_session = Message::Text(json!({ "op": 9, "d": false }).to_string());
        self.socket
            .take()
            .map(|socket| socket.send(invalid_session));
        self.unplugged = true;
    }

    /// Sends a close frame, with or without a code.
    #[cfg(feature = "internals")]
    pub fn close(&mut self, code: Option<u16>) {
        let frame = code.map(
            |code| tokio_tungstenite::tungstenite::protocol::CloseFrame {
                code: code.into(),
                reason: "".into(),
            },
        );
        self.socket
            .take()
            .map(|socket| socket.send(Message::Close(frame)));
    }

    pub fn dispatch(&mut self, name: &str, data: &Value) {
        self.sequence += 1;
        let event = format!(
            r#"{{"op":0,"t":"{name}","s":{},"d":{data}}}"#,
            self.sequence
        );
        self.socket
            .iter()
            .for_each(|socket| _ = socket.send(Message::Text(event.clone())));
        self.sent.push_back((self.sequence, event));
        if self.sent.len() > REPLAY {
            self.sent.pop_front();
        }
    }
}

pub(super) async fn serve(listener: TcpListener, state: Shared) {
    let mut connections = JoinSet::new();
    while let Ok((stream, _)) = listener.accept().await {
        connections.spawn(converse(stream, state.clone()));
    }
}

async fn converse(stream: TcpStream, state: Shared) -> Result<(), Box<Error>> {
    let stalls = state.lock().gateway.stalls;
    if stalls > 0 {
        state.lock().gateway.stalls = stalls - 1;
        return std::future::pending().await;
    }
    stream.set_nodelay(true).map_err(Error::Io)?;
    let mut socket = tokio_tungstenite::accept_async(stream).await?;
    socket
        .send(Message::Text(
            json!({ "op": 10, "d": { "heartbeat_interval": 41_250 } }).to_string(),
        ))
        .await?;
    let (sender, mut outgoing) = mpsc::unbounded_channel();
    let mut sender = Some(sender);
    loop {
        tokio::select! {
            event = outgoing.recv() => match event {
                Some(event) => socket.send(event).await?,
                None => return Ok(()),
            },
            // Reading on is what makes the library answer a Close.
            frame = socket.next() => match frame.transpose()? {
                Some(Message::Text(frame)) => {
                    let frame: Value = serde_json::from_str(&frame).unwrap_or_default();
                    if frame["op"] == 1 {
                        socket.send(Message::Text(json!({ "op": 11 }).to_string())).await?;
                    } else if let Some(sender) = sender.take_if(|_| frame["op"] == 2 || frame["op"] == 6) {
                        attach(&mut state.lock(), sender, &frame);
                    }
                }
                Some(_) => {}
                None => return Ok(()),
            },
        }
    }
}

/// Answers an Identify or a Resume.
fn attach(state: &mut State, socket: mpsc::UnboundedSender<Message>, frame: &Value) {
    if state.gateway.unplugged {
        return;
    }
    if let Some(seen) = frame["d"]["seq"].as_u64() {
        state
            .gateway
            .sent
            .iter()
            .filter(|(sequence, _)| *sequence > seen)
            .for_each(|(_, event)| _ = socket.send(Message::Text(event.clone())));
        state.gateway.socket = Some(socket);
        return state.gateway.dispatch("RESUMED", &json!({}));
    }
    if frame["d"]["intents"] != 0 {
        state.faults.push("the bot asked for intents".into());
    }
    state.gateway = Link {
        socket: Some(socket),
        sessions: state.gateway.sessions + 1,
        ..Link::default()
    };
    let ready = json!({
        "v": 10, "user": bot_user(), "guilds": [], "session_id": "local",
        "resume_gateway_url": state.gateway_url,
        "shard": [0, 1], "application": { "id": APPLICATION, "flags": 0 },
    });
    state.gateway.dispatch("READY", &ready);
}
