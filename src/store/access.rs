//! Work's access to the database. A [`Reader`] has no way to write; a [`Writer`] also reads.

use std::ops::{Deref, DerefMut};

use sqlx::{
    Arguments, AssertSqlSafe, Encode, Sqlite, SqliteConnection, Type,
    sqlite::{SqliteArguments, SqliteQueryResult},
};

use super::Error;

pub struct Reader<'c> {
    connection: &'c mut SqliteConnection,
    /// Empty, unless this is part of a [`Writer`].
    queued: Queued,
    /// Whether the current piece of work has sent any write.
    wrote: bool,
}

#[derive(Default)]
struct Queued {
    sql: String,
    arguments: SqliteArguments,
    unbound: Option<sqlx::Error>,
}

impl<'c> Reader<'c> {
    pub(super) fn new(connection: &'c mut SqliteConnection) -> Self {
        Self {
            connection,
            queued: Queued::default(),
            wrote: false,
        }
    }

    /// The connection, for a query that sees the queued writes.
    pub(super) async fn connection(&mut self) -> Result<&mut SqliteConnection, sqlx::Error> {
        self.send_queued().await?;
        Ok(self.connection)
    }

    async fn send_queued(&mut self) -> Result<SqliteQueryResult, sqlx::Error> {
        let Queued {
            sql,
            arguments,
            unbound,
        } = std::mem::take(&mut self.queued);
        if sql.is_empty() {
            return Ok(SqliteQueryResult::default());
        }
        if let Some(error) = unbound {
            return Err(error);
        }
        self.wrote = true;
        // Only `&'static str`s are ever queued.
        sqlx::query_with(AssertSqlSafe(sql), arguments)
            .execute(&mut *self.connection)
            .await
    }
}

/// Writes are queued, and sent together before the next read, the next work or the commit. That
/// saves trips to SQLite's thread, and means that work which is refused or panics has usually
/// written nothing.
pub struct Writer<'c> {
    reader: Reader<'c>,
    /// The write-ahead log holds erased data, and must be emptied after the commit.
    pub(super) shred: bool,
}

impl<'c> Deref for Writer<'c> {
    type Target = Reader<'c>;

    fn deref(&self) -> &Self::Target {
        &self.reader
    }
}

impl DerefMut for Writer<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.reader
    }
}

impl<'c> Writer<'c> {
    pub(super) fn new(connection: &'c mut SqliteConnection) -> Self {
        Self {
            reader: Reader::new(connection),
            shred: false,
        }
    }

    /// Queues a statement. Its parameters must be plain `?`, as they are counted across statements.
    pub(super) fn queue(&mut self, sql: &'static str) -> &mut Self {
        self.queued.sql.push_str(sql);
        self.queued.sql.push(';');
        self
    }

    pub(super) fn bind<'v>(&mut self, value: impl Encode<'v, Sqlite> + Type<Sqlite>) -> &mut Self {
        if let Err(error) = self.queued.arguments.add(value) {
            self.queued.unbound = Some(sqlx::Error::Encode(error));
        }
        self
    }

    /// Sends the queued writes now, and says how many rows they changed.
    pub async fn flush(&mut self) -> Result<u64, Error> {
        Ok(self.send_queued().await?.rows_affected())
    }

    /// Sends what the last piece of work left queued, before the next one begins.
    pub(super) async fn next_work(&mut self) -> Result<(), Error> {
        self.flush().await?;
        self.wrote = false;
        Ok(())
    }

    pub(super) fn has_written(&self) -> bool {
        self.wrote
    }

    pub(super) fn has_changes(&self) -> bool {
        self.wrote || !self.queued.sql.is_empty()
    }

    pub(super) fn drop_queued(&mut self) {
        self.queued = Queued::default();
    }
}

/// A list as one parameter, for `json_each`.
pub(super) fn list<T: serde::Serialize>(
    items: impl IntoIterator<Item = T>,
) -> Result<String, Error> {
    Ok(serde_json::to_string(
        &items.into_iter().collect::<Vec<_>>(),
    )?)
}
