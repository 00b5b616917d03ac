//! Exchanges beyond those that load with their combat.

use super::{
    Db, Failure,
    db::{decode, decode_all, encode},
};
use crate::table::{ChannelId, CombatId, Exchange, ExchangeId, FighterId, UserId};

/// Looks only at a channel's last 500 exchanges, so that its past does not set the cost.
macro_rules! select_recent {
    ($rest:literal) => {
        concat!("SELECT doc FROM (SELECT * FROM exchanges WHERE channel_id = ?1 ORDER BY seq DESC LIMIT 500) ", $rest)
    };
}

impl Db<'_> {
    pub fn save_exchange(&mut self, channel: ChannelId, exchange: &Exchange) -> Result<(), Failure> {
        self.queue("INSERT OR REPLACE INTO exchanges VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
        self.bind(exchange.id.0).bind(channel.0).bind(exchange.seq);
        self.bind(exchange.combat.map(|id| id.0)).bind(exchange.by.fighter.map(|id| id.0));
        self.bind(exchange.by.user.map(|id| id.0))
            .bind(exchange.against.as_ref().and_then(|party| Some(party.user?.0)));
        self.bind(exchange.is_open())
            .bind(exchange.is_undefended())
            .bind(exchange.changed_at.0)
            .bind(encode(exchange)?);
        Ok(())
    }

    pub async fn exchange(&mut self, channel: ChannelId, id: ExchangeId) -> Result<Option<Exchange>, Failure> {
        self.select_exchange("SELECT doc FROM exchanges WHERE channel_id = ? AND id = ?", channel.0, Some(id.0)).await
    }

    /// The one that changed last, of those in which `user` has a side, or of all.
    pub async fn latest_exchange(
        &mut self,
        channel: ChannelId,
        user: Option<UserId>,
    ) -> Result<Option<Exchange>, Failure> {
        let sql = select_recent!("WHERE ?2 IS NULL OR ?2 IN (by_user, against_user) LIMIT 1");
        self.select_exchange(sql, channel.0, user.map(|id| id.0)).await
    }

    pub async fn last_attack(&mut self, combat: CombatId, fighter: FighterId) -> Result<Option<Exchange>, Failure> {
        let sql = "SELECT doc FROM exchanges WHERE combat_id = ? AND fighter_id = ? ORDER BY id DESC LIMIT 1";
        self.select_exchange(sql, combat.0, Some(fighter.0)).await
    }

    async fn select_exchange(
        &mut self,
        sql: &'static str,
        first: i64,
        second: Option<i64>,
    ) -> Result<Option<Exchange>, Failure> {
        let doc: Option<String> =
            sqlx::query_scalar(sql).bind(first).bind(second).fetch_optional(self.reader().await?).await?;
        doc.as_deref().map(decode).transpose()
    }

    /// Attacks outside any combat that nobody has answered: the latest few by `user`, and by others.
    pub async fn undefended(&mut self, channel: ChannelId, user: UserId) -> Result<Vec<Exchange>, Failure> {
        let sql = concat!(
            "SELECT * FROM (",
            select_recent!("WHERE undefended AND combat_id IS NULL AND by_user = ?2 LIMIT 8"),
            ") UNION ALL SELECT * FROM (",
            select_recent!("WHERE undefended AND combat_id IS NULL AND by_user <> ?2 LIMIT 8"),
            ")"
        );
        decode_all(
            sqlx::query_scalar::<_, String>(sql).bind(channel.0).bind(user.0).fetch_all(self.reader().await?).await?,
        )
    }

    /// The latest exchanges outside any combat, newest first.
    pub async fn free_exchanges(&mut self, channel: ChannelId) -> Result<Vec<Exchange>, Failure> {
        let query = sqlx::query_scalar::<_, String>(select_recent!("WHERE combat_id IS NULL LIMIT 25"));
        decode_all(query.bind(channel.0).fetch_all(self.reader().await?).await?)
    }
}
