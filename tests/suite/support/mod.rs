//! Three ways into the bot: the real binary at the local table, the bot within this process, and
//! `App` alone.

pub mod adventurer;
mod census;
pub mod parsers;
mod room;
pub mod strategies;
mod table;
mod transcript;

use std::{
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

pub use census::Census;
use curinga::internals::config::Database;
use proptest::test_runner::{Config, RngSeed};
pub use room::{Room, attack, buttons, press, reply, sheet, sheet_text, using};
use sqlx::{ConnectOptions, SqliteConnection};
pub use table::Table;
pub use transcript::transcript;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_curinga");

pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The same cases in every run. `PROPTEST_RNG_SEED` and `PROPTEST_CASES` try others.
pub fn seeded(cases: u32) -> Config {
    let asked = Config::default();
    Config {
        cases: if std::env::var_os("PROPTEST_CASES").is_some() {
            asked.cases
        } else {
            cases
        },
        rng_seed: if asked.rng_seed == RngSeed::Random {
            RngSeed::Fixed(8)
        } else {
            asked.rng_seed
        },
        failure_persistence: None,
        ..asked
    }
}

/// The limit only keeps a broken test from hanging.
pub async fn until(what: &str, mut holds: impl AsyncFnMut() -> bool) {
    let started = Instant::now();
    while !holds().await {
        assert!(
            started.elapsed() < Duration::from_secs(60),
            "gave up waiting until {what}"
        );
        tokio::time::sleep(Duration::from_millis(5)).await;
    }
}

pub async fn connect(database: &Path) -> SqliteConnection {
    Database::new()
        .filename(database)
        .create_if_missing(true)
        .connect()
        .await
        .unwrap()
}

pub async fn execute(connection: &mut SqliteConnection, sql: &str) {
    sqlx::raw_sql(sqlx::AssertSqlSafe(sql))
        .execute(connection)
        .await
        .unwrap();
}

pub async fn count(database: &Path, rows: &str) -> i64 {
    let sql = sqlx::AssertSqlSafe(format!("SELECT count(*) FROM {rows}"));
    sqlx::query_scalar(sql)
        .fetch_one(&mut connect(database).await)
        .await
        .unwrap()
}

/// Which of a user's id and names can be found in the bytes of a database or of its log.
pub fn traces(database: &Path, id: i64, names: &[&str]) -> Vec<String> {
    let files = [database.to_owned(), database.with_extension("db-wal")];
    let bytes = files
        .map(|path| std::fs::read(path).unwrap())
        .concat()
        .to_ascii_lowercase();
    let mut needles: Vec<(String, Vec<u8>)> = names
        .iter()
        .map(|&name| (name.into(), name.into()))
        .collect();
    needles.push(("id as text".into(), id.to_string().into()));
    needles.push(("id as a number".into(), id.to_be_bytes().into()));
    needles.retain(|(_, needle)| {
        let needle = needle.to_ascii_lowercase();
        bytes.windows(needle.len()).any(|part| part == needle)
    });
    needles.into_iter().map(|(what, _)| what).collect()
}
