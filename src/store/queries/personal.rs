//! Finding and deleting everything about one user.

use std::collections::BTreeMap;

use super::exchanges::posted;
use crate::{
    name::Name,
    posts::PostedExchange,
    store::{Error, Reader, Writer, access::list, format::decode},
    table::{ChannelId, CombatId, ExchangeId, UndoStep, UserId},
};

impl Reader<'_> {
    /// The combats that a user has been in, and the names that were theirs in each.
    pub async fn memberships(
        &mut self,
        user: UserId,
    ) -> Result<BTreeMap<CombatId, Vec<Name>>, Error> {
        let query = sqlx::query_as::<_, (i64, String)>(
            "SELECT combat_id, name FROM members WHERE user_id = ?",
        );
        let mut combats = BTreeMap::<_, Vec<_>>::new();
        for (combat, name) in query
            .bind(user.0)
            .fetch_all(self.connection().await?)
            .await?
        {
            combats
                .entry(CombatId(combat))
                .or_default()
                .push(Name::cleaned(&name));
        }
        Ok(combats)
    }

    pub async fn channels_of(&mut self, user: UserId) -> Result<Vec<ChannelId>, Error> {
        let query = sqlx::query_scalar::<_, i64>(
            "SELECT channel_id FROM tallies WHERE user_id = ?1
             UNION SELECT channel_id FROM combats WHERE id IN (SELECT combat_id FROM members WHERE user_id = ?1)",
        );
        Ok(query
            .bind(user.0)
            .fetch_all(self.connection().await?)
            .await?
            .into_iter()
            .map(ChannelId)
            .collect())
    }

    /// A channel's exchanges that may hold the user's id or one of their names. An error is one
    /// that cannot be read.
    pub async fn exchanges_about(
        &mut self,
        channel: ChannelId,
        user: UserId,
    ) -> Result<Vec<Result<PostedExchange, ExchangeId>>, Error> {
        let query = sqlx::query_as::<_, (i64, String)>(
            "SELECT id, doc FROM exchanges WHERE channel_id = ?1 AND (
                instr(doc, ?2)
                OR combat_id IN (SELECT combat_id FROM members WHERE user_id = ?2)
                OR (combat_id IS NULL AND instr(doc, '\"against\":')))
             ORDER BY seq",
        );
        let rows = query
            .bind(channel.0)
            .bind(user.0)
            .fetch_all(self.connection().await?)
            .await?;
        Ok(rows
            .iter()
            .map(|(id, doc)| posted(id, doc).ok_or(ExchangeId(*id)))
            .collect())
    }
}

impl Writer<'_> {
    pub fn delete_combat(&mut self, id: CombatId) {
        self.queue("DELETE FROM combats WHERE id = ?").bind(id.0);
    }

    pub fn delete_exchanges(&mut self, ids: &[ExchangeId]) -> Result<(), Error> {
        self.queue("DELETE FROM exchanges WHERE id IN (SELECT value FROM json_each(?))")
            .bind(list(ids)?);
        Ok(())
    }

    /// Deletes the newest step that is `tainted` or unreadable, and the older ones that only it
    /// leads to.
    pub async fn clear_undo_steps(
        &mut self,
        combat: CombatId,
        tainted: impl Fn(&mut UndoStep) -> bool,
    ) -> Result<(), Error> {
        let query = sqlx::query_as::<_, (i64, String)>(
            "SELECT id, doc FROM undo_steps WHERE combat_id = ? ORDER BY id DESC",
        );
        for (id, doc) in query
            .bind(combat.0)
            .fetch_all(self.connection().await?)
            .await?
        {
            if decode(id, &doc).is_none_or(|mut step| tainted(&mut step)) {
                self.queue("DELETE FROM undo_steps WHERE combat_id = ? AND id <= ?")
                    .bind(combat.0)
                    .bind(id);
                break;
            }
        }
        Ok(())
    }

    /// Deletes every row that is keyed by the user.
    pub fn forget(&mut self, user: UserId) {
        self.queue("DELETE FROM sheets WHERE user_id = ?")
            .bind(user.0);
        self.queue("DELETE FROM keepsakes WHERE user_id = ?")
            .bind(user.0);
        self.queue("DELETE FROM tallies WHERE user_id = ?")
            .bind(user.0);
        self.queue("DELETE FROM members WHERE user_id = ?")
            .bind(user.0);
        self.shred = true;
    }
}
