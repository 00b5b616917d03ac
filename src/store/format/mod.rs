//! The stored format: the migrations, and which types are written as documents, in which version.
//!
//! The `Serialize` and `Deserialize` of each [`Document`], and of all that it holds, are the
//! format. `tests/suite/storage/format.rs` compares them with the frozen samples.

mod stash;
mod to_format_3;
mod to_format_4;

use std::fmt::Display;

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;
pub use stash::{ActionStart, MenuPicks, PendingAction, Question, RollRecord, Stashed, Tested};

use crate::{
    posts::{Panel, PostedExchange},
    sheet::{Encounter, Sheet},
    table::{Combat, Event, Settings, UndoStep},
};

/// Every file of `migrations/`, in order. A released one is never edited.
pub const MIGRATIONS: [(&str, &str); 5] = [
    (
        "0001_schema",
        include_str!("../../../migrations/0001_schema.sql"),
    ),
    (
        "0002_operations",
        include_str!("../../../migrations/0002_operations.sql"),
    ),
    (
        "0003_campaign",
        include_str!("../../../migrations/0003_campaign.sql"),
    ),
    (
        "0004_effects",
        include_str!("../../../migrations/0004_effects.sql"),
    ),
    (
        "0005_authors",
        include_str!("../../../migrations/0005_authors.sql"),
    ),
];

#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub struct PartyDocument(pub Combat);

/// What a column holds as JSON. Nothing else can be encoded.
pub trait Document: Serialize + DeserializeOwned {
    const COLUMN: &str;
}

macro_rules! documents {
    ($($document:ty => $column:literal,)*) => {$(
        impl Document for $document {
            const COLUMN: &str = $column;
        }
    )*};
}

documents! {
    Settings => "channels.settings",
    Combat => "combats.doc",
    Panel => "combats.board",
    UndoStep => "undo_steps.doc",
    Event => "history.doc",
    PostedExchange => "exchanges.doc",
    Sheet => "sheets.doc",
    Stashed => "keepsakes.doc",
    PartyDocument => "teams.doc",
    Encounter => "encounters.doc",
}

/// A shape that defaults cannot bridge is a new variant, which [`decode`] upgrades to.
/// The queries that reach into a document by a `$.v4` path must follow it.
#[derive(Serialize, Deserialize)]
enum Versioned<T> {
    /// Formats 1 and 2.
    #[serde(rename = "v1")]
    V1(Value),
    #[serde(rename = "v3")]
    V3(Value),
    #[serde(rename = "v4")]
    V4(T),
}

pub fn encode<T: Document>(document: &T) -> serde_json::Result<String> {
    serde_json::to_string(&Versioned::V4(document))
}

/// A document that cannot be read is logged by its `row`, and counts as absent.
pub fn decode<T: Document>(row: impl Display, text: &str) -> Option<T> {
    let read = serde_json::from_str(text).and_then(|versioned| match versioned {
        Versioned::V1(old) => serde_json::from_value(from_format_1(old)),
        Versioned::V3(old) => serde_json::from_value(from_format_3(old)),
        Versioned::V4(document) => Ok(document),
    });
    match read {
        Ok(document) => Some(document),
        Err(error) => {
            // The error's own text may quote what users wrote.
            let cause = error.classify();
            tracing::error!(column = T::COLUMN, %row, ?cause, at = error.column(), "a stored \
                document cannot be read");
            None
        }
    }
}

/// Format 2 is written as format 1 is.
pub fn from_format_1(document: Value) -> Value {
    from_format_3(to_format_3::upgrade(document))
}

pub fn from_format_3(mut document: Value) -> Value {
    to_format_4::upgrade(&mut document);
    document
}
