//! A combat's log.

use crate::{
    name::Name,
    store::{
        Error, Reader, Writer,
        access::list,
        format::{decode, encode},
    },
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

impl Entry {
    /// For each entry that is part of an attack's result, the attacker. Its `actor` is only whoever pressed the last button.
    pub fn attackers(entries: &[Self]) -> Vec<Option<Name>> {
        let mut attackers: Vec<Option<Name>> = Vec::new();
        for (place, entry) in entries.iter().enumerate() {
            let previous = place.checked_sub(1).map(|earlier| &entries[earlier]);
            let is_same_action = previous
                .is_some_and(|earlier| (earlier.at, &earlier.actor) == (entry.at, &entry.actor));
            attackers.push(match &entry.event {
                Event::Attacked { attacker, .. } => Some(attacker.clone()),
                event if is_same_action && event.is_consequence() => {
                    attackers.last().cloned().flatten()
                }
                _ => None,
            });
        }
        attackers
    }
}

impl Reader<'_> {
    /// Oldest first.
    pub async fn history(&mut self, combat: CombatId) -> Result<Vec<Entry>, Error> {
        Ok(self
            .history_rows(combat)
            .await?
            .into_iter()
            .flatten()
            .collect())
    }

    /// An error is the number of an entry that cannot be read.
    async fn history_rows(&mut self, combat: CombatId) -> Result<Vec<Result<Entry, i64>>, Error> {
        let query =
            sqlx::query_as("SELECT n, at, actor, doc FROM history WHERE combat_id = ? ORDER BY n");
        let rows: Vec<(i64, i64, String, String)> = query
            .bind(combat.0)
            .fetch_all(self.connection().await?)
            .await?;
        let entry = |(n, at, actor, doc): (i64, i64, String, String)| {
            let event = decode(format_args!("{}/{n}", combat.0), &doc).ok_or(n)?;
            Ok(Entry {
                n,
                at: Time(at),
                actor: Name::cleaned(&actor),
                event,
            })
        };
        Ok(rows.into_iter().map(entry).collect())
    }
}

impl Writer<'_> {
    pub fn append_history(
        &mut self,
        combat: CombatId,
        call: &Call,
        events: &[Event],
    ) -> Result<(), Error> {
        if events.is_empty() {
            return Ok(());
        }
        let docs = events.iter().map(encode).collect::<Result<Vec<_>, _>>()?;
        self.queue(
            "INSERT INTO history
             SELECT ?, (SELECT coalesce(max(n), 0) FROM history WHERE combat_id = +?) + key + 1,
                    ?, ?, value
             FROM json_each(?)",
        );
        self.bind(combat.0).bind(combat.0).bind(call.now.0);
        self.bind(call.actor.name.as_str()).bind(list(docs)?);
        self.queue(
            "DELETE FROM history
             WHERE combat_id = +? AND n <= (SELECT max(n) FROM history WHERE combat_id = +?) - ?",
        );
        self.bind(combat.0).bind(combat.0).bind(KEPT);
        Ok(())
    }

    /// Saves the entries that `blank` says it changed, and deletes those that cannot be read.
    pub async fn blank_history(
        &mut self,
        combat: CombatId,
        blank: impl Fn(&mut Entry) -> bool,
    ) -> Result<(), Error> {
        let mut changed = Vec::new();
        let mut unreadable = Vec::new();
        for row in self.history_rows(combat).await? {
            match row {
                Ok(mut entry) => {
                    if blank(&mut entry) {
                        changed.push((entry.n, entry.at, entry.actor, encode(&entry.event)?));
                    }
                }
                Err(n) => unreadable.push(n),
            }
        }

        self.queue(
            "INSERT OR REPLACE INTO history
             SELECT ?, value ->> 0, value ->> 1, value ->> 2, value ->> 3 FROM json_each(?)",
        );
        self.bind(combat.0).bind(list(changed)?);
        self.queue(
            "DELETE FROM history WHERE combat_id = ? AND n IN (SELECT value FROM json_each(?))",
        );
        self.bind(combat.0).bind(list(unreadable)?);
        Ok(())
    }
}
