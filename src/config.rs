//! The only reader of the environment.

use std::{net::SocketAddr, num::NonZero, str::FromStr};

use anyhow::{Result, anyhow, bail};
use tracing_subscriber::filter::Targets;

pub type Database = sqlx::sqlite::SqliteConnectOptions;

/// Not `Debug`, so that the token cannot end up in a log.
#[derive(Clone)]
pub struct Config {
    pub token: Option<String>,
    pub database: Database,
    /// In place of `https://discord.com`, with no final slash.
    pub api_url: Option<String>,
    pub guild: Option<NonZero<u64>>,
    pub dice: Vec<u16>,
    /// In minutes.
    pub clock_ahead: u32,
    /// Makes the dice past the scripted ones the same in every run. Only the tests' build reads it.
    pub seed: Option<u64>,
    /// Actions a minute for a user.
    pub rate_limit: Option<NonZero<u32>>,
    pub http: Option<SocketAddr>,
    pub log: Targets,
    pub colours: bool,
}

impl Config {
    /// Reads the environment, then `.env` in the working folder for what that leaves unset.
    pub fn load() -> Result<Self> {
        let file = match std::fs::read(".env") {
            Ok(bytes) => encoding_rs::UTF_8.decode(&bytes).0.into_owned(),
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => String::new(),
            Err(error) => bail!("cannot read .env: {error}"),
        };
        let file = env_file(&file)?;
        Self::from(|name| {
            std::env::var(name)
                .ok()
                .or_else(|| Some(file.iter().rfind(|(key, _)| key == name)?.1.clone()))
        })
    }

    /// An empty value counts as none.
    pub fn from(variable: impl Fn(&str) -> Option<String>) -> Result<Self> {
        let text = |name: &str| {
            variable(name)
                .map(|value| value.trim().to_owned())
                .filter(|value| !value.is_empty())
        };
        let token = text("DISCORD_TOKEN");
        if token.as_ref().is_some_and(|token| {
            !token
                .trim_start_matches("Bot ")
                .bytes()
                .all(|byte| byte.is_ascii_graphic())
        }) {
            bail!(
                "DISCORD_TOKEN holds characters that no token has; copy it again from the \
                 Developer Portal"
            );
        }
        let setting = Setting(&text);
        let database = setting.read(
            "DATABASE_URL",
            "a SQLite file, such as sqlite://curinga.db",
            |url| {
                let in_memory = url.contains(":memory:") || url.contains("mode=memory");
                if !url.starts_with("sqlite:") || in_memory {
                    return None;
                }
                url.parse().ok()
            },
        );
        Ok(Self {
            token,
            database: database?.unwrap_or_else(|| Database::new().filename("curinga.db")),
            api_url: setting.read(
                "DISCORD_API_URL",
                "an address such as http://127.0.0.1:3000",
                |url| {
                    let web = reqwest::Url::parse(url)
                        .is_ok_and(|url| matches!(url.scheme(), "http" | "https"));
                    web.then(|| url.trim_end_matches('/').to_owned())
                },
            )?,
            guild: setting.parse("DISCORD_GUILD_ID", "a server's numeric id")?,
            dice: (setting.read(
                "CURINGA_DICE",
                "faces from 1 to 1000, such as 1,3,4,7,8",
                |list| faces(list).collect::<Result<_, _>>().ok(),
            )?)
            .unwrap_or_default(),
            clock_ahead: setting
                .parse("CURINGA_CLOCK_AHEAD", "a number of minutes")?
                .unwrap_or(0),
            seed: if cfg!(feature = "internals") {
                setting.parse("CURINGA_SEED", "a whole number")?
            } else {
                None
            },
            rate_limit: NonZero::new(
                setting
                    .parse("CURINGA_RATE_LIMIT", "a whole number, or 0 for no limit")?
                    .unwrap_or(120),
            ),
            http: setting.parse("CURINGA_HTTP", "an address such as 127.0.0.1:8080")?,
            log: (setting.parse("RUST_LOG", "a level, such as info or curinga=debug")?)
                .unwrap_or_else(|| Targets::new().with_default(tracing::Level::INFO)),
            colours: text("NO_COLOR").is_none(),
        })
    }
}

/// The error names a line by its number alone, as the line may be the token's.
fn env_file(text: &str) -> Result<Vec<(String, String)>> {
    let parse =
        |text: &str| dotenvy::from_read_iter(text.as_bytes()).collect::<Result<Vec<_>, _>>();
    let lines: Vec<String> = text.lines().map(with_literal_path).collect();
    parse(&lines.join("\n")).map_err(|_| {
        let number = lines
            .iter()
            .position(|line| parse(line).is_err())
            .map_or(lines.len(), |index| index + 1);
        anyhow!(
            "line {number} of .env is not NAME=value; put single quotes around a value with \
             spaces or backslashes"
        )
    })
}

/// Quotes a Windows path, whose backslashes would be taken for escapes.
fn with_literal_path(line: &str) -> String {
    if let Some((name, value)) = line.split_once('=')
        && name.trim() == "DATABASE_URL"
        && value.contains('\\')
        && !value.contains("\\\\")
        && !value.contains("\\ ")
        && !value.contains('\'')
    {
        let value = value.split(" #").next().unwrap_or(value);
        return format!("{name}='{}'", value.trim().trim_matches('"'));
    }
    line.to_owned()
}

/// The faces in a list such as `1,3, 4`. An error is a word that is none.
pub fn faces(list: &str) -> impl Iterator<Item = Result<u16, &str>> {
    let words = list.split([',', ' ']).filter(|word| !word.is_empty());
    words.map(|word| {
        word.parse()
            .ok()
            .filter(|face| (1..=1000).contains(face))
            .ok_or(word)
    })
}

struct Setting<'a>(&'a dyn Fn(&str) -> Option<String>);

impl Setting<'_> {
    /// The message leaves the value out, as an address may hold a password.
    fn read<T>(
        &self,
        name: &str,
        expected: &str,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>> {
        self.0(name)
            .map(|value| read(&value).ok_or_else(|| anyhow!("{name} must be {expected}")))
            .transpose()
    }

    fn parse<T: FromStr>(&self, name: &str, expected: &str) -> Result<Option<T>> {
        self.read(name, expected, |value| value.parse().ok())
    }
}
