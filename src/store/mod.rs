//! SQLite: the stored format, the single writer and the read-only pool.

mod access;
mod error;
mod file;
pub mod format;
mod queries;
mod write_queue;

pub use access::{Reader, Writer};
pub use error::{Error, WorkError};
pub use file::{backup, examine};
pub use format::{ActionStart, MenuPicks, PendingAction, Question, RollRecord, Stashed, Tested};
use futures_util::future::BoxFuture;
pub use queries::{Change, CommandScope, Cursor, Entry, Erasure};
use sqlx::{SqlitePool, sqlite::SqliteConnectOptions};
#[cfg(feature = "internals")]
pub use write_queue::QUEUE;
pub use write_queue::WriterStats;

use crate::table::{InteractionId, Time};

pub struct Store {
    writes: write_queue::WriteQueue,
    readers: SqlitePool,
}

impl Store {
    /// Creates or migrates the database. One from a newer release or another program is left
    /// untouched.
    pub async fn open(options: &SqliteConnectOptions) -> anyhow::Result<Self> {
        let connection = file::open(options).await?;
        Ok(Self {
            writes: write_queue::WriteQueue::start(connection)?,
            readers: file::readers(options),
        })
    }

    /// Runs `work` after all earlier writes, and returns once what it saved is on disk. `once`
    /// names the interaction behind it, which then cannot act again.
    pub async fn write<T: Send + 'static, E: WorkError>(
        &self,
        once: Option<(InteractionId, Time)>,
        work: impl for<'a> FnOnce(&'a mut Writer<'_>) -> BoxFuture<'a, Result<T, E>> + Send + 'static,
    ) -> Result<T, E> {
        self.writes.submit(once, work).await
    }

    /// Runs `work` on one consistent view of the database.
    pub async fn read<T, E: WorkError>(
        &self,
        work: impl for<'a> FnOnce(&'a mut Reader<'_>) -> BoxFuture<'a, Result<T, E>>,
    ) -> Result<T, E> {
        let mut transaction = self.readers.begin().await.map_err(Error::from)?;
        let result = work(&mut Reader::new(&mut transaction)).await;
        transaction.rollback().await.map_err(Error::from)?;
        result
    }

    /// Like [`Self::read`], but each query sees the database as it then is. That saves two trips to SQLite's thread.
    pub async fn peek<T, E: WorkError>(
        &self,
        work: impl for<'a> FnOnce(&'a mut Reader<'_>) -> BoxFuture<'a, Result<T, E>>,
    ) -> Result<T, E> {
        let mut connection = self.readers.acquire().await.map_err(Error::from)?;
        work(&mut Reader::new(&mut connection)).await
    }

    pub fn stats(&self) -> &WriterStats {
        &self.writes.stats
    }

    /// Finishes the waiting work, then closes the file.
    pub async fn close(&self) {
        self.readers.close().await;
        self.writes.close().await;
    }
}
