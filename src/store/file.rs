//! The database file: checking whose it is, migrating it and copying it.

use std::{path::Path, time::Duration};

use anyhow::{Context, Result, anyhow, bail, ensure};
use sqlx::{
    AssertSqlSafe, ConnectOptions, Connection, SqlSafeStr, SqliteConnection, SqlitePool,
    migrate::{Migration, MigrationType, Migrator},
    sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous},
};

use super::format::MIGRATIONS;

const APPLICATION_ID: i64 = 0x4355_5249;

/// Two of these waits still leave time to apologise within Discord's three seconds.
const PATIENCE: Duration = Duration::from_millis(750);

fn read_only(options: &SqliteConnectOptions) -> SqliteConnectOptions {
    options
        .clone()
        .create_if_missing(false)
        .read_only(true)
        .busy_timeout(PATIENCE)
        .disable_statement_logging()
}

pub fn readers(options: &SqliteConnectOptions) -> SqlitePool {
    let pool = SqlitePoolOptions::new()
        .max_connections(4)
        .acquire_timeout(2 * PATIENCE)
        .test_before_acquire(false);
    pool.connect_lazy_with(read_only(options))
}

pub async fn open(options: &SqliteConnectOptions) -> Result<SqliteConnection> {
    let path = options.get_filename();
    let opened = async {
        if path.exists() {
            inspect(options).await?.close().await?;
        }
        let options = (options
            .clone()
            .create_if_missing(true)
            .busy_timeout(PATIENCE)
            .disable_statement_logging())
        .journal_mode(SqliteJournalMode::Wal)
        .synchronous(SqliteSynchronous::Full)
        // What is erased must not linger in free pages.
        .pragma("secure_delete", "ON")
        .pragma("journal_size_limit", "8388608");
        let mut connection = options.connect().await?;
        let migrations = (1..).zip(MIGRATIONS).map(|(version, (name, sql))| {
            Migration::new(
                version,
                name.into(),
                MigrationType::Simple,
                sql.into_sql_str(),
                false,
            )
        });
        Migrator::with_migrations(migrations.collect())
            .run_direct(None, &mut connection, false)
            .await?;
        // A file that cannot be written opens without complaint.
        sqlx::query("BEGIN IMMEDIATE; DELETE FROM interactions WHERE id = 0; COMMIT")
            .execute(&mut connection)
            .await?;
        anyhow::Ok(connection)
    };
    opened
        .await
        .map_err(|error| anyhow!("cannot use the database {}: {error}", path.display()))
}

/// Opens the file for reading, if it is empty or ours and no newer than we are.
async fn inspect(options: &SqliteConnectOptions) -> Result<SqliteConnection> {
    let mut connection = read_only(options).connect().await?;
    let tables =
        "SELECT count(*) FROM sqlite_schema WHERE type = 'table' AND name <> '_sqlx_migrations'";
    if sqlx::query_scalar::<_, i64>(tables)
        .fetch_one(&mut connection)
        .await?
        > 0
    {
        let owner: i64 = sqlx::query_scalar("PRAGMA application_id")
            .fetch_one(&mut connection)
            .await?;
        ensure!(
            owner == APPLICATION_ID,
            "it belongs to another program, and was left untouched"
        );
        let version: i64 = sqlx::query_scalar("SELECT max(version) FROM _sqlx_migrations")
            .fetch_one(&mut connection)
            .await?;
        ensure!(
            version <= MIGRATIONS.len() as i64,
            "it is from a newer release of Curinga, and was left untouched"
        );
    }
    Ok(connection)
}

/// Empties the write-ahead log, unless somebody is reading from it. Says whether it did.
pub async fn empty_log(connection: &mut SqliteConnection) -> sqlx::Result<bool> {
    // Long enough for our own readers, and short enough not to hold up the tables for a backup.
    sqlx::query("PRAGMA busy_timeout = 25")
        .execute(&mut *connection)
        .await?;
    let busy = sqlx::query_scalar::<_, bool>("PRAGMA wal_checkpoint(TRUNCATE)")
        .fetch_one(&mut *connection)
        .await;
    let restore = format!("PRAGMA busy_timeout = {}", PATIENCE.as_millis());
    sqlx::query(AssertSqlSafe(restore))
        .execute(connection)
        .await?;
    Ok(!busy?)
}

/// Says in what state the database is, and changes nothing.
pub async fn examine(options: &SqliteConnectOptions) -> Result<String> {
    let path = options.get_filename();
    let shown = path.display();
    let folder = path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."));
    // A file with no name, which leaves no trace.
    if let Err(error) = tempfile::tempfile_in(folder) {
        bail!("cannot write in the folder of {shown}: {error}; create it, or change DATABASE_URL");
    }
    if !path.exists() {
        return Ok(format!(
            "{shown} does not exist yet; `curinga bot` creates it"
        ));
    }

    let examined = async {
        std::fs::OpenOptions::new().append(true).open(path)?;
        // With no log, no bot has it open, and an ordinary reader would leave a log behind.
        let is_at_rest = !Path::new(&format!("{shown}-wal")).exists();
        let mut connection = inspect(&options.clone().immutable(is_at_rest)).await?;
        let verdict: String = sqlx::query_scalar("PRAGMA quick_check(1)")
            .fetch_one(&mut connection)
            .await?;
        ensure!(verdict == "ok", "it is damaged");
        Ok(connection.close().await?)
    };
    examined.await.map_err(|error| {
        anyhow!("cannot use {shown}: {error}; change DATABASE_URL, or restore a backup")
    })?;
    Ok(format!("{shown} is sound, and can be written"))
}

/// Writes a consistent copy, whether or not the bot is running.
pub async fn backup(options: &SqliteConnectOptions, to: &Path) -> Result<()> {
    let from = options.get_filename().display();
    ensure!(
        !to.exists(),
        "{} exists already; a backup never overwrites a file",
        to.display()
    );
    let mut connection = inspect(options)
        .await
        .map_err(|error| anyhow!("cannot read the database {from}: {error}"))?;
    // The copy gets its name only once it is whole.
    let partial = to.with_added_extension("partial");
    let _ = std::fs::remove_file(&partial);
    let name = partial.to_str().context("the backup's name is not UTF-8")?;
    let copied = sqlx::query("VACUUM INTO ?")
        .bind(name)
        .execute(&mut connection)
        .await;
    copied.map_err(|error| anyhow!("cannot write {}: {error}", to.display()))?;
    std::fs::OpenOptions::new()
        .write(true)
        .open(&partial)?
        .sync_all()?;
    std::fs::rename(&partial, to)?;
    Ok(connection.close().await?)
}
