//! How often each face came up, for each user in each channel.

use sqlx::Row;

use crate::{
    resolver::Tally,
    store::{Error, Reader, Writer},
    table::{Call, ChannelId, Time, UserId},
};

impl Reader<'_> {
    /// The dice of a channel: everyone's, or one user's.
    pub async fn tally(
        &mut self,
        channel: ChannelId,
        user: Option<UserId>,
    ) -> Result<Tally, Error> {
        let query = sqlx::query(
            "SELECT sum(d8_1), sum(d8_2), sum(d8_3), sum(d8_4),
                    sum(d8_5), sum(d8_6), sum(d8_7), sum(d8_8),
                    sum(d6_1), sum(d6_2), sum(d6_3), sum(d6_4), sum(d6_5), sum(d6_6)
             FROM tallies WHERE channel_id = ?1 AND (?2 IS NULL OR user_id = ?2)",
        );
        let row = query
            .bind(channel.0)
            .bind(user.map(|id| id.0))
            .fetch_one(self.connection().await?)
            .await?;
        let mut tally = Tally::default();
        for (column, count) in tally.d8.iter_mut().chain(&mut tally.d6).enumerate() {
            *count = row.try_get::<Option<u32>, _>(column)?.unwrap_or(0);
        }
        Ok(tally)
    }

    pub async fn has_acted_since(
        &mut self,
        channel: ChannelId,
        user: UserId,
        since: Time,
    ) -> Result<bool, Error> {
        let query = sqlx::query_scalar(
            "SELECT count(*) FROM tallies WHERE channel_id = ? AND user_id = ? AND used_at > ?",
        );
        Ok(query
            .bind(channel.0)
            .bind(user.0)
            .bind(since.0)
            .fetch_one(self.connection().await?)
            .await?)
    }
}

impl Writer<'_> {
    pub fn add_tally(&mut self, call: &Call, tally: &Tally) {
        self.queue(
            "INSERT INTO tallies VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
             ON CONFLICT DO UPDATE SET
                used_at = excluded.used_at,
                d8_1 = d8_1 + excluded.d8_1, d8_2 = d8_2 + excluded.d8_2,
                d8_3 = d8_3 + excluded.d8_3, d8_4 = d8_4 + excluded.d8_4,
                d8_5 = d8_5 + excluded.d8_5, d8_6 = d8_6 + excluded.d8_6,
                d8_7 = d8_7 + excluded.d8_7, d8_8 = d8_8 + excluded.d8_8,
                d6_1 = d6_1 + excluded.d6_1, d6_2 = d6_2 + excluded.d6_2,
                d6_3 = d6_3 + excluded.d6_3, d6_4 = d6_4 + excluded.d6_4,
                d6_5 = d6_5 + excluded.d6_5, d6_6 = d6_6 + excluded.d6_6",
        );
        self.bind(call.channel.0)
            .bind(call.actor.id.0)
            .bind(call.now.0);
        for &count in tally.d8.iter().chain(&tally.d6) {
            self.bind(count);
        }
    }
}
