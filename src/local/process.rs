//! The bot as a child process, so that a restart is as real as a crash.

use std::{
    path::PathBuf,
    process::Stdio,
    sync::{Arc, Mutex, PoisonError},
};

use anyhow::{Context, Result};
use tokio::{
    io::{AsyncBufReadExt, AsyncRead, BufReader},
    process::{Child, Command},
};

use super::discord::TOKEN;

/// How to start the bot.
#[derive(Debug, Clone)]
pub struct Launch {
    pub program: PathBuf,
    pub database: PathBuf,
    /// Further settings, which win over the table's own.
    pub settings: Vec<(&'static str, String)>,
}

pub struct Process {
    pub child: Child,
    log: Arc<Mutex<String>>,
}

impl Process {
    /// Every setting is given, so that none comes from a `.env` that is meant for the real bot.
    pub fn start(launch: &Launch, api_url: &str, dice: &[u16]) -> Result<Self> {
        let path = launch
            .database
            .to_string_lossy()
            .replace('%', "%25")
            .replace('?', "%3F");
        let dice: Vec<String> = dice.iter().map(u16::to_string).collect();
        let mut child = Command::new(&launch.program)
            .arg("bot")
            .envs([
                ("DISCORD_TOKEN", TOKEN),
                ("DISCORD_API_URL", api_url),
                ("DISCORD_GUILD_ID", ""),
                ("NO_PROXY", "127.0.0.1"),
            ])
            .envs([
                ("CURINGA_HTTP", "127.0.0.1:0"),
                ("CURINGA_RATE_LIMIT", "0"),
                ("RUST_LOG", "warn"),
            ])
            .envs([
                ("DATABASE_URL", format!("sqlite://{path}")),
                ("CURINGA_DICE", dice.join(",")),
            ])
            .envs(launch.settings.iter().cloned())
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .kill_on_drop(true)
            .spawn()
            .with_context(|| format!("cannot start {}", launch.program.display()))?;
        let log = Arc::default();
        tokio::spawn(record(child.stdout.take(), Arc::clone(&log)));
        tokio::spawn(record(child.stderr.take(), Arc::clone(&log)));
        Ok(Self { child, log })
    }

    /// All that it has printed.
    pub fn log(&self) -> String {
        self.log
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .clone()
    }

    pub fn metrics_url(&self) -> Option<String> {
        self.log()
            .lines()
            .find_map(|line| line.strip_prefix("Metrics: ").map(String::from))
    }
}

async fn record(output: Option<impl AsyncRead + Unpin>, log: Arc<Mutex<String>>) {
    let Some(mut lines) = output.map(|output| BufReader::new(output).lines()) else {
        return;
    };
    while let Ok(Some(line)) = lines.next_line().await {
        *log.lock().unwrap_or_else(PoisonError::into_inner) += &format!("{line}\n");
    }
}
