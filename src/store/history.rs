//! A combat's log.

use super::{
    Db, Failure,
    db::{decode, encode, list},
};
use crate::{
    name::Name,
    table::{Call, CombatId, Event, Time},
};

const KEPT: i64 = 5000;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Entry {
    pub n: i64,
    pub at: Time,
    pub actor: Name,
    pub event: Event,
}

impl Db<'_> {
    pub(super) fn append_history(&mut self, combat: CombatId, call: &Call, events: &[Event]) -> Result<(), Failure> {
        if events.is_empty() {
            return Ok(());
        }
        let docs = events.iter().map(encode).collect::<Result<Vec<_>, _>>()?;
        self.queue(
            "INSERT INTO history
             SELECT ?, (SELECT coalesce(max(n), 0) FROM history WHERE combat_id = +?) + key + 1, ?, ?, value FROM json_each(?)",
        );
        self.bind(combat.0).bind(combat.0).bind(call.now.0).bind(call.actor.name.as_str()).bind(list(docs)?);
        self.queue(
            "DELETE FROM history WHERE combat_id = +? AND n <= (SELECT max(n) FROM history WHERE combat_id = +?) - ?",
        );
        self.bind(combat.0).bind(combat.0).bind(KEPT);
        Ok(())
    }

    /// Oldest first.
    pub async fn history(&mut self, combat: CombatId) -> Result<Vec<Entry>, Failure> {
        let query = sqlx::query_as("SELECT n, at, actor, doc FROM history WHERE combat_id = ? ORDER BY n");
        let rows: Vec<(i64, i64, String, String)> = query.bind(combat.0).fetch_all(self.reader().await?).await?;
        let entry = |(n, at, actor, doc): (i64, i64, String, String)| {
            Ok(Entry { n, at: Time(at), actor: Name::cleaned(&actor), event: decode(&doc)? })
        };
        rows.into_iter().map(entry).collect()
    }

    pub fn rewrite_entry(&mut self, combat: CombatId, entry: &Entry) -> Result<(), Failure> {
        self.queue("UPDATE history SET actor = ?, doc = ? WHERE combat_id = ? AND n = ?");
        self.bind(entry.actor.as_str()).bind(encode(&entry.event)?).bind(combat.0).bind(entry.n);
        Ok(())
    }
}
