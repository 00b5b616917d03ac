//! Letting go of old data, a little at a time.

use crate::{
    store::{Error, Writer, access::list},
    table::{GuildId, Time},
};

/// The channels of servers that removed the bot before `?`, unless a user-installed app has played
/// there since. `CROSS` keeps SQLite from starting with every channel.
macro_rules! abandoned {
    () => {
        "SELECT c.id FROM guilds g CROSS JOIN channels c ON c.guild_id = g.id WHERE g.gone_at < \
         ? AND c.used_at <= g.gone_at"
    };
}

/// Days kept, and a statement that deletes a small batch of what is older. Children come before
/// parents, so that no cascade is large.
const RULES: [(i64, &str); 11] = [
    // Interaction ids rise with time, so the oldest come first and need no index.
    (
        1,
        "DELETE FROM interactions WHERE id IN (SELECT id FROM interactions ORDER BY id LIMIT \
         500) AND at < ?",
    ),
    (
        30,
        "DELETE FROM exchanges WHERE id IN (SELECT id FROM exchanges WHERE changed_at < ? LIMIT \
         200)",
    ),
    (
        30,
        "DELETE FROM keepsakes WHERE id IN (SELECT id FROM keepsakes WHERE kept_at < ? LIMIT 200)",
    ),
    (
        180,
        "DELETE FROM combats WHERE id IN (SELECT id FROM combats WHERE changed_at < ? LIMIT 1)",
    ),
    (
        365,
        "DELETE FROM tallies WHERE (channel_id, user_id) IN (SELECT channel_id, user_id FROM \
         tallies WHERE used_at < ? LIMIT 200)",
    ),
    (
        365,
        "DELETE FROM channels WHERE id IN (SELECT id FROM channels WHERE used_at < ? LIMIT 50)",
    ),
    (
        30,
        concat!(
            "DELETE FROM combats WHERE id IN (SELECT id FROM combats WHERE channel_id IN (",
            abandoned!(),
            ") LIMIT 1)"
        ),
    ),
    (
        30,
        concat!(
            "DELETE FROM keepsakes WHERE instr(doc, '\"secret_roll\":') AND channel_id IN (",
            abandoned!(),
            ")"
        ),
    ),
    (
        30,
        concat!(
            "DELETE FROM channels WHERE id IN (",
            abandoned!(),
            " LIMIT 10)"
        ),
    ),
    (
        730,
        "DELETE FROM encounters WHERE rowid IN (SELECT rowid FROM encounters WHERE used_at < ? \
         LIMIT 200)",
    ),
    (30, "DELETE FROM guilds WHERE gone_at < ?"),
];

impl Writer<'_> {
    /// Deletes one small batch of expired rows, and says whether there was any.
    pub async fn sweep(&mut self, now: Time) -> Result<bool, Error> {
        for (days, sql) in RULES {
            if self.queue(sql).bind(now.days_ago(days).0).flush().await? > 0 {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Takes the complete list of the bot's servers. One is gone only if an earlier list had it.
    pub fn note_guilds(&mut self, guilds: &[GuildId], now: Time) -> Result<(), Error> {
        let guilds = list(guilds)?;
        self.queue("INSERT OR REPLACE INTO guilds SELECT value, NULL FROM json_each(?)")
            .bind(guilds.as_str());
        self.queue(
            "UPDATE guilds SET gone_at = ? WHERE gone_at IS NULL AND id NOT IN (SELECT value \
             FROM json_each(?))",
        );
        self.bind(now.0).bind(guilds);
        Ok(())
    }

    /// A write that stands for nothing, to prove that writing works.
    pub async fn heartbeat(&mut self, now: Time) -> Result<(), Error> {
        self.queue("INSERT OR REPLACE INTO interactions VALUES (0, ?)")
            .bind(now.0)
            .flush()
            .await?;
        Ok(())
    }
}
