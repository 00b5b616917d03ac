//! Just enough of Discord for one bot: a gateway, a few REST routes, and Discord's refusals.

mod gateway;
pub mod limits;
mod messages;
mod rest;

use std::{
    collections::{BTreeMap, HashMap},
    net::Ipv4Addr,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicU64, Ordering},
    },
    time::{Duration, Instant, SystemTime},
};

use axum::serve::ListenerExt;
pub use messages::Message;
use serde_json::{Value, json};
use tokio::{
    net::{TcpListener, TcpSocket},
    sync::oneshot,
    task::JoinSet,
};

pub const APPLICATION: &str = "900000000000000001";
pub const TOKEN: &str = "local-table";
pub const GUILD: u64 = 1 << 32;
pub const TIMESTAMP: &str = "2026-01-01T00:00:00Z";

/// When Discord's ids began.
const EPOCH_MILLIS: u64 = 1_420_070_400_000;

/// Rises with time, as Discord's ids do.
pub fn snowflake() -> u64 {
    static LAST: AtomicU64 = AtomicU64::new(0);
    let millis = SystemTime::UNIX_EPOCH
        .elapsed()
        .map_or(0, |elapsed| elapsed.as_millis() as u64);
    LAST.fetch_max(millis.saturating_sub(EPOCH_MILLIS) << 22, Ordering::Relaxed);
    LAST.fetch_add(1, Ordering::Relaxed) + 1
}

fn bot_user() -> Value {
    json!({ "id": APPLICATION, "username": "Curinga", "avatar": null, "bot": true })
}

/// A fault of Discord's own, for the next request whose `METHOD path` holds `route`.
#[derive(Debug, Clone, Default)]
pub struct Hiccup {
    pub route: &'static str,
    pub delay: Duration,
    /// An HTTP status and Discord's code. With none, the request goes through after the delay.
    pub error: Option<(u16, u32)>,
    /// The request is carried out at once, and it is the answer that is late or an error.
    pub lands: bool,
}

type Lag = dyn FnMut(&str) -> Duration + Send;

pub struct Interaction {
    pub user: String,
    pub channel: u64,
    pub kind: u64,
    pub pressed: Option<Message>,
    pub sent: Instant,
    pub callback: Option<Value>,
    pub original: Option<u64>,
    /// The messages that it made or changed.
    pub messages: Vec<u64>,
    pub pings: Vec<String>,
    pub answered: Option<oneshot::Sender<()>>,
}

#[derive(Default)]
pub struct State {
    /// Those of every scope.
    pub commands: Arc<[Value]>,
    /// By server; the global ones have none.
    pub scopes: BTreeMap<Option<u64>, Vec<Value>>,
    /// Fields that replace those of the application.
    pub application: serde_json::Map<String, Value>,
    /// How long each request takes to arrive, by its `METHOD path`.
    pub lag: Option<Box<Lag>>,
    /// The bot is only user-installed, in a server that makes such apps' answers private.
    pub forces_private: bool,
    /// Fields that replace those of every interaction.
    pub overrides: serde_json::Map<String, Value>,
    /// Ids by name.
    pub emojis: BTreeMap<String, u64>,
    pub messages: std::collections::BTreeMap<u64, Message>,
    /// By token.
    pub interactions: HashMap<String, Interaction>,
    pub uploads: HashMap<u64, Vec<u8>>,
    pub guilds: Vec<u64>,
    pub channel_closed: bool,
    pub hiccups: Vec<Hiccup>,
    pub requests: u64,
    /// What the bot did that Discord would refuse.
    pub faults: Vec<String>,
    pub gateway: gateway::Link,
    gateway_url: String,
}

/// An HTTP status, and Discord's code.
type Rejection = (u16, u32);

impl State {
    fn refuse(&mut self, faults: Vec<String>) -> Rejection {
        self.faults.extend(faults);
        (400, 50035)
    }

    fn require(&mut self, faults: Vec<String>) -> Result<(), Rejection> {
        if faults.is_empty() {
            Ok(())
        } else {
            Err(self.refuse(faults))
        }
    }
}

#[derive(Clone, Default)]
struct Shared(Arc<Mutex<State>>);

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Serves until it is dropped.
pub struct Discord {
    pub url: String,
    state: Shared,
    _servers: JoinSet<()>,
}

impl Discord {
    pub async fn start() -> std::io::Result<Self> {
        // A burst of connections would overflow the usual backlog, and wait a second.
        let rest = TcpSocket::new_v4()?;
        rest.bind((Ipv4Addr::LOCALHOST, 0).into())?;
        let rest = rest.listen(4096)?;
        let sockets = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
        let url = format!("http://{}", rest.local_addr()?);
        let state = Shared::default();
        state.lock().gateway_url = format!("ws://{}", sockets.local_addr()?);
        state.lock().guilds = vec![GUILD];
        let routes = rest::routes(state.clone());
        let mut servers = JoinSet::new();
        // With Nagle's algorithm on, small writes wait tens of milliseconds.
        servers.spawn(async {
            _ = axum::serve(rest.tap_io(|stream| _ = stream.set_nodelay(true)), routes).await
        });
        servers.spawn(gateway::serve(sockets, state.clone()));
        Ok(Self {
            url,
            state,
            _servers: servers,
        })
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock()
    }
}

/// The items of a JSON array, or none.
pub fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// A JSON string, or nothing.
pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
