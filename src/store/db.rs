//! Work's access to the database, and the versioned form of documents.

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use sqlx::{
    Arguments, AssertSqlSafe, Encode, Sqlite, SqliteConnection, Type,
    sqlite::{SqliteArguments, SqliteQueryResult},
};

use super::Failure;

/// Writes are queued, and sent together before the next read, the next work or the commit. That saves trips
/// to SQLite's thread, and means that work which is refused or panics has usually written nothing.
pub struct Db<'c> {
    connection: &'c mut SqliteConnection,
    sql: String,
    arguments: SqliteArguments,
    unbound: Option<sqlx::Error>,
    /// Whether the current piece of work has sent any write.
    pub(super) wrote: bool,
    /// The write-ahead log holds erased data, and must be emptied after the commit.
    pub(super) shred: bool,
}

impl<'c> Db<'c> {
    pub(super) fn new(connection: &'c mut SqliteConnection) -> Self {
        Self {
            connection,
            sql: String::new(),
            arguments: SqliteArguments::default(),
            unbound: None,
            wrote: false,
            shred: false,
        }
    }

    /// Queues a statement. Its parameters must be plain `?`, as they are counted across statements.
    pub(super) fn queue(&mut self, sql: &'static str) -> &mut Self {
        self.sql.push_str(sql);
        self.sql.push(';');
        self
    }

    pub(super) fn bind<'v>(&mut self, value: impl Encode<'v, Sqlite> + Type<Sqlite>) -> &mut Self {
        if let Err(error) = self.arguments.add(value) {
            self.unbound = Some(sqlx::Error::Encode(error));
        }
        self
    }

    pub(super) async fn flush(&mut self) -> Result<SqliteQueryResult, sqlx::Error> {
        if self.sql.is_empty() {
            return Ok(SqliteQueryResult::default());
        }
        self.unbound.take().map_or(Ok(()), Err)?;
        self.wrote = true;
        // Only `&'static str`s are ever queued.
        let sql = AssertSqlSafe(std::mem::take(&mut self.sql));
        sqlx::query_with(sql, std::mem::take(&mut self.arguments)).execute(&mut *self.connection).await
    }

    /// Sends what the last piece of work left queued, before the next one begins.
    pub(super) async fn next_work(&mut self) -> Result<(), sqlx::Error> {
        self.flush().await?;
        self.wrote = false;
        Ok(())
    }

    pub(super) fn has_changes(&self) -> bool {
        self.wrote || !self.sql.is_empty()
    }

    pub(super) fn drop_queued(&mut self) {
        (self.sql, self.arguments, self.unbound) = Default::default();
    }

    /// Sends the queued writes now, for work that makes too many to send together.
    pub async fn apply(&mut self) -> Result<(), Failure> {
        self.flush().await?;
        Ok(())
    }

    /// The connection, for a query that sees the queued writes.
    pub(super) async fn reader(&mut self) -> Result<&mut SqliteConnection, sqlx::Error> {
        self.flush().await?;
        Ok(self.connection)
    }
}

/// A new shape of any document is a new variant, which comes with a migration.
#[derive(Serialize, Deserialize)]
enum Document<T> {
    #[serde(rename = "v1")]
    V1(T),
}

pub(super) fn encode<T: Serialize>(value: &T) -> Result<String, Failure> {
    Ok(serde_json::to_string(&Document::V1(value))?)
}

pub(super) fn decode<T: DeserializeOwned>(text: &str) -> Result<T, Failure> {
    let Document::V1(value) = serde_json::from_str(text)?;
    Ok(value)
}

pub(super) fn decode_all<T: DeserializeOwned>(
    texts: impl IntoIterator<Item = impl AsRef<str>>,
) -> Result<Vec<T>, Failure> {
    texts.into_iter().map(|text| decode(text.as_ref())).collect()
}

/// A list as one parameter, for `json_each`.
pub(super) fn list<T: Serialize>(items: impl IntoIterator<Item = T>) -> Result<String, Failure> {
    Ok(serde_json::to_string(&items.into_iter().collect::<Vec<_>>())?)
}
