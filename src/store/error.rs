//! Why the database could not serve.

use std::sync::Arc;

#[derive(Debug, Clone, thiserror::Error)]
pub enum Error {
    #[error("the interaction has acted already")]
    Repeated,
    #[error("the writer's queue is full or closed")]
    Busy,
    #[error("database: {0}")]
    Sql(Arc<sqlx::Error>),
    #[error("internal fault: {0}")]
    Bug(String),
}

/// The error of work that runs on the database, which may be one of the database's own.
pub trait WorkError: From<Error> + Send + 'static {
    fn store_error(&self) -> Option<&Error>;
}

impl WorkError for Error {
    fn store_error(&self) -> Option<&Error> {
        Some(self)
    }
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        Self::Sql(error.into())
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::Bug(format!("JSON failed: {:?}", error.classify()))
    }
}
