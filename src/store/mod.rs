//! SQLite: the stored format, the single writer and the read-only pool.
//!
//! Statements that run at every action write some parameters as `+?`: with a bare `?` there, SQLite
//! plans the statement again for each value.

mod db;
mod exchanges;
mod file;
mod history;
mod personal;
mod retention;
mod sheets;
mod tables;
mod writer;

use std::sync::Arc;

use futures_util::future::BoxFuture;
use sqlx::{SqlitePool, sqlite::SqliteConnectOptions};

pub use db::Db;
#[cfg(feature = "internals")]
pub use file::MIGRATIONS;
pub use file::backup;
pub use history::Entry;
pub use sheets::{RollRecord, Stashed};
#[cfg(feature = "internals")]
pub use writer::QUEUE;
pub use writer::WriterStats;

use crate::{
    resolver::Dice,
    table::{Refusal, Stamp, Time},
};

/// Why a request had no effect. This is where a user's mistake and our faults part ways.
#[derive(Debug, Clone, thiserror::Error)]
pub enum Failure {
    #[error("refused: {0:?}")]
    Refused(Box<Refusal>),
    #[error("the interaction has acted already")]
    Repeated,
    #[error("the writer's queue is full or closed")]
    Busy,
    #[error("database: {0}")]
    Storage(Arc<sqlx::Error>),
    #[error("internal fault: {0}")]
    Bug(String),
}

impl<T: Into<Refusal>> From<T> for Failure {
    fn from(refusal: T) -> Self {
        Self::Refused(Box::new(refusal.into()))
    }
}

impl From<sqlx::Error> for Failure {
    fn from(error: sqlx::Error) -> Self {
        Self::Storage(error.into())
    }
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Self {
        // The error's own text may quote what users wrote.
        Self::Bug(format!("a stored document has a {:?} error at column {}", error.classify(), error.column()))
    }
}

pub struct Store {
    writer: writer::Writer,
    readers: SqlitePool,
}

impl Store {
    /// Creates or migrates the database. One from a newer release or another program is left untouched.
    pub async fn open(options: &SqliteConnectOptions, dice: Box<dyn Dice>) -> anyhow::Result<Self> {
        let connection = file::open(options).await?;
        Ok(Self { writer: writer::Writer::start(connection, dice), readers: file::readers(options) })
    }

    /// Runs `work` in the writer, and returns once what it saved is on disk. `once` names the interaction
    /// behind it, which then cannot act again.
    pub async fn write<T: Send + 'static>(
        &self,
        once: Option<(Stamp, Time)>,
        work: impl for<'a> FnOnce(&'a mut Db<'_>, &'a mut dyn Dice) -> BoxFuture<'a, Result<T, Failure>> + Send + 'static,
    ) -> Result<T, Failure> {
        self.writer.submit(once, work).await
    }

    /// Runs `work` on one consistent view of the database.
    pub async fn read<T>(
        &self,
        work: impl for<'a> FnOnce(&'a mut Db<'_>) -> BoxFuture<'a, Result<T, Failure>>,
    ) -> Result<T, Failure> {
        let mut transaction = self.readers.begin().await?;
        let result = work(&mut Db::new(&mut transaction)).await;
        transaction.rollback().await?;
        result
    }

    pub fn stats(&self) -> &WriterStats {
        &self.writer.stats
    }

    /// Finishes the waiting work, then closes the file.
    pub async fn close(&self) {
        self.readers.close().await;
        self.writer.close().await;
    }
}
