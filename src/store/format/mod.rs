//! The stored format: the migrations, and which types are written as documents, in which version.
//!
//! The `Serialize` and `Deserialize` of each [`Document`], and of all that it holds, are the
//! format. `tests/suite/format.rs` compares them with the frozen samples.

mod exchange;
mod stash;

use std::fmt::Display;

pub use exchange::ExchangeDocument;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
pub use stash::{MenuPicks, PendingAction, RollRecord, Stashed, Tested};

use crate::{
    posts::Panel,
    sheet::{Encounter, Sheet},
    table::{Combat, Event, Settings, UndoStep},
};

/// Every file of `migrations/`, in order. A released one is never edited.
pub const MIGRATIONS: [(&str, &str); 3] = [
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
    ExchangeDocument => "exchanges.doc",
    Sheet => "sheets.doc",
    Stashed => "keepsakes.doc",
    PartyDocument => "teams.doc",
    Encounter => "encounters.doc",
}

/// A shape that defaults cannot bridge is a new variant, which [`decode`] upgrades to.
#[derive(Serialize, Deserialize)]
enum Versioned<T> {
    #[serde(rename = "v1")]
    V1(T),
}

pub fn encode<T: Document>(document: &T) -> serde_json::Result<String> {
    serde_json::to_string(&Versioned::V1(document))
}

/// A document that cannot be read is logged by its `row`, and counts as absent.
pub fn decode<T: Document>(row: impl Display, text: &str) -> Option<T> {
    match serde_json::from_str(text) {
        Ok(Versioned::V1(document)) => Some(document),
        Err(error) => {
            // The error's own text may quote what users wrote.
            let cause = error.classify();
            tracing::error!(column = T::COLUMN, %row, ?cause, at = error.column(), "a stored \
                document cannot be read");
            None
        }
    }
}
