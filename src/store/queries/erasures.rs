//! Erasures that have begun and not ended.

use crate::{
    name::Name,
    store::{Error, Reader, Writer, access::list},
    table::{ChannelId, CombatId, InteractionId, Person, UserId},
};

/// What is left to search for a user whose own rows are gone.
#[derive(Debug, Clone)]
pub struct Erasure {
    pub person: Person,
    pub stamp: InteractionId,
    pub names: Vec<Name>,
    pub channels: Vec<ChannelId>,
    pub combats: Vec<CombatId>,
}

impl Erasure {
    pub fn absorb(&mut self, earlier: Self) {
        self.names.extend(earlier.names);
        self.channels.extend(earlier.channels);
        self.combats.extend(earlier.combats);
    }

    pub fn deduplicate(&mut self) {
        self.names.sort_by(|a, b| a.key().cmp(b.key()));
        self.names.dedup_by(|a, b| a.same(b));
        self.channels.sort();
        self.channels.dedup();
        self.combats.sort();
        self.combats.dedup();
    }
}

impl Reader<'_> {
    pub async fn erasures(&mut self) -> Result<Vec<Erasure>, Error> {
        let query = sqlx::query_as(
            "SELECT user_id, interaction_id, own_name, names, channel_ids, combat_ids FROM \
             erasures",
        );
        let rows: Vec<(i64, i64, String, String, String, String)> =
            query.fetch_all(self.connection().await?).await?;
        let mut erasures = Vec::new();
        for (user, stamp, own_name, names, channels, combats) in rows {
            erasures.push(Erasure {
                person: Person {
                    id: UserId(user),
                    name: Name::cleaned(&own_name),
                },
                stamp: InteractionId(stamp),
                names: serde_json::from_str(&names)?,
                channels: serde_json::from_str(&channels)?,
                combats: serde_json::from_str(&combats)?,
            });
        }
        Ok(erasures)
    }
}

impl Writer<'_> {
    /// Also deletes the rows that are the user's alone.
    pub fn begin_erasure(&mut self, erasure: &Erasure) -> Result<(), Error> {
        let user = erasure.person.id.0;
        self.queue("INSERT OR REPLACE INTO erasures VALUES (?, ?, ?, ?, ?, ?)");
        self.bind(user)
            .bind(erasure.stamp.0)
            .bind(erasure.person.name.as_str());
        self.bind(list(&erasure.names)?)
            .bind(list(&erasure.channels)?)
            .bind(list(&erasure.combats)?);
        self.queue("DELETE FROM sheets WHERE user_id = ?")
            .bind(user);
        self.queue("DELETE FROM encounters WHERE user_id = ?")
            .bind(user);
        self.queue("DELETE FROM keepsakes WHERE user_id = ?")
            .bind(user);
        self.queue("DELETE FROM tallies WHERE user_id = ?")
            .bind(user);
        Ok(())
    }

    /// A later erasure by the same user keeps its row.
    pub async fn end_erasure(&mut self, user: UserId, stamp: InteractionId) -> Result<(), Error> {
        self.queue("DELETE FROM erasures WHERE user_id = ? AND interaction_id = ?");
        self.bind(user.0).bind(stamp.0).flush().await?;
        self.shred = true;
        super::sheets::SHEETS.clear();
        Ok(())
    }
}
