//! Exchanges beyond those that load with their combat.

use crate::{
    posts::{Post, PostedExchange},
    store::{
        Error, Reader, Writer,
        format::{decode, encode},
    },
    table::{ChannelId, CombatId, Exchange, ExchangeId, FighterId, UserId},
};

/// Looks only at a channel's last 500 exchanges, so that its past does not set the cost.
macro_rules! select_recent {
    ($rest:literal) => {
        concat!(
            "SELECT id, doc FROM
             (SELECT * FROM exchanges WHERE channel_id = ?1 ORDER BY seq DESC LIMIT 500) ",
            $rest
        )
    };
}

impl Reader<'_> {
    pub async fn exchange(
        &mut self,
        channel: ChannelId,
        id: ExchangeId,
    ) -> Result<Option<PostedExchange>, Error> {
        let sql = "SELECT id, doc FROM exchanges WHERE channel_id = ? AND id = ?";
        Ok(self
            .select_exchanges(sql, channel.0, Some(id.0))
            .await?
            .pop())
    }

    /// The one that changed last, of those in which `user` has a side, or of all.
    pub async fn latest_exchange(
        &mut self,
        channel: ChannelId,
        user: Option<UserId>,
    ) -> Result<Option<PostedExchange>, Error> {
        let sql = select_recent!(
            "WHERE ?2 IS NULL OR ?2 IN (by_user, against_user)
             OR (combat_id IS NOT NULL AND instr(doc, '\"user\":' || ?2 || ',\"fighter\"')) LIMIT 1"
        );
        Ok(self
            .select_exchanges(sql, channel.0, user.map(|id| id.0))
            .await?
            .pop())
    }

    pub async fn last_attack(
        &mut self,
        combat: CombatId,
        fighter: FighterId,
    ) -> Result<Option<Exchange>, Error> {
        let sql = "SELECT id, doc FROM exchanges WHERE combat_id = ? AND fighter_id = ?
                   ORDER BY id DESC LIMIT 1";
        let last = self
            .select_exchanges(sql, combat.0, Some(fighter.0))
            .await?
            .pop();
        Ok(last.map(|posted| posted.exchange))
    }

    /// Attacks outside any combat that nobody has answered: the latest few by `user`, and by
    /// others.
    pub async fn undefended(
        &mut self,
        channel: ChannelId,
        user: UserId,
    ) -> Result<Vec<PostedExchange>, Error> {
        let sql = concat!(
            "SELECT * FROM (",
            select_recent!("WHERE undefended AND combat_id IS NULL AND by_user = ?2 LIMIT 8"),
            ") UNION ALL SELECT * FROM (",
            select_recent!("WHERE undefended AND combat_id IS NULL AND by_user <> ?2 LIMIT 8"),
            ") UNION ALL SELECT * FROM (",
            select_recent!("WHERE undefended AND combat_id IS NULL AND against_user = ?2 LIMIT 8"),
            ")"
        );
        self.select_exchanges(sql, channel.0, Some(user.0)).await
    }

    /// The latest exchanges outside any combat, newest first.
    pub async fn free_exchanges(&mut self, channel: ChannelId) -> Result<Vec<Exchange>, Error> {
        let sql = select_recent!("WHERE combat_id IS NULL LIMIT ?2");
        let latest = self.select_exchanges(sql, channel.0, Some(25)).await?;
        Ok(latest.into_iter().map(|posted| posted.exchange).collect())
    }

    async fn select_exchanges(
        &mut self,
        sql: &'static str,
        first: i64,
        second: Option<i64>,
    ) -> Result<Vec<PostedExchange>, Error> {
        let query = sqlx::query_as(sql).bind(first).bind(second);
        let rows: Vec<(i64, String)> = query.fetch_all(self.connection().await?).await?;
        Ok(rows
            .iter()
            .filter_map(|(id, doc)| decode::<PostedExchange>(id, doc))
            .collect())
    }
}

impl Writer<'_> {
    pub fn save_exchange(
        &mut self,
        channel: ChannelId,
        exchange: &Exchange,
        card: Post,
    ) -> Result<(), Error> {
        let against_user = exchange
            .lead
            .against
            .as_ref()
            .and_then(|contender| contender.user);
        self.queue("INSERT OR REPLACE INTO exchanges VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
        self.bind(exchange.id.0).bind(channel.0).bind(exchange.seq);
        self.bind(exchange.combat.map(|id| id.0))
            .bind(exchange.by.fighter.map(|id| id.0));
        self.bind(exchange.by.user.map(|id| id.0))
            .bind(against_user.map(|id| id.0));
        self.bind(exchange.is_open()).bind(exchange.is_undefended());
        self.bind(exchange.changed_at.0);
        self.bind(encode(&PostedExchange {
            exchange: exchange.clone(),
            card,
        })?);
        Ok(())
    }
}
