//! Finding and deleting everything about one user.

use std::collections::BTreeMap;

use crate::{
    name::Name,
    posts::PostedExchange,
    store::{Error, Reader, Writer, access::list, format::decode},
    table::{ChannelId, CombatId, ExchangeId, UndoStep, UserId},
};

/// How many exchanges are read in one step.
const PAGE: usize = 200;

/// A place among a channel's exchanges. One that changes moves forward, so none is missed.
#[derive(Debug, Clone, Copy)]
pub struct Cursor {
    seq: i64,
    id: i64,
}

impl Default for Cursor {
    fn default() -> Self {
        Self {
            seq: i64::MIN,
            id: i64::MIN,
        }
    }
}

pub struct Page {
    /// An error is one that cannot be read.
    pub exchanges: Vec<Result<PostedExchange, ExchangeId>>,
    pub next: Option<Cursor>,
}

impl Reader<'_> {
    pub async fn names_in(&mut self, combat: CombatId, user: UserId) -> Result<Vec<Name>, Error> {
        let query =
            sqlx::query_scalar("SELECT name FROM members WHERE user_id = ? AND combat_id = ?");
        let names: Vec<String> = query
            .bind(user.0)
            .bind(combat.0)
            .fetch_all(self.connection().await?)
            .await?;
        Ok(names.iter().map(|name| Name::cleaned(name)).collect())
    }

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
             UNION SELECT channel_id FROM team_members WHERE user_id = ?1
             UNION SELECT channel_id FROM exchanges WHERE against_user = ?1 AND combat_id IS NULL
             UNION SELECT channel_id FROM combats
             WHERE id IN (SELECT combat_id FROM members WHERE user_id = ?1)",
        );
        Ok(query
            .bind(user.0)
            .fetch_all(self.connection().await?)
            .await?
            .into_iter()
            .map(ChannelId)
            .collect())
    }

    /// Of a channel's next exchanges, those that may hold the user's id or one of their names.
    pub async fn exchanges_about(
        &mut self,
        channel: ChannelId,
        user: UserId,
        after: Cursor,
    ) -> Result<Page, Error> {
        let query = sqlx::query_as(
            "SELECT seq, id,
                iif(instr(doc, ?1) OR instr(doc, '\"against\":{') OR combat_id IS NOT NULL, doc, NULL)
             FROM exchanges WHERE channel_id = ?2 AND (seq, id) > (?3, ?4)
             ORDER BY seq, id LIMIT ?5",
        );
        let query = query
            .bind(user.0)
            .bind(channel.0)
            .bind(after.seq)
            .bind(after.id)
            .bind(PAGE as i64);
        let rows: Vec<(i64, i64, Option<String>)> =
            query.fetch_all(self.connection().await?).await?;

        let mut exchanges = Vec::new();
        for (_, id, doc) in &rows {
            exchanges.extend(
                doc.as_ref()
                    .map(|doc| decode::<PostedExchange>(id, doc).ok_or(ExchangeId(*id))),
            );
        }
        let next = rows.get(PAGE - 1).map(|&(seq, id, _)| Cursor { seq, id });
        Ok(Page { exchanges, next })
    }

    /// Those whose open combat the user has been in, the latest few.
    pub async fn live_channels_of(&mut self, user: UserId) -> Result<Vec<ChannelId>, Error> {
        let query = sqlx::query_scalar::<_, i64>(
        "SELECT k.channel_id FROM combats k JOIN channels c ON c.id = k.channel_id AND c.combat_id = k.id
         WHERE k.id IN (SELECT combat_id FROM members WHERE user_id = ?) AND instr(k.doc, '\"ended\":false')
         ORDER BY k.changed_at DESC LIMIT 10",
    );
        let ids = query
            .bind(user.0)
            .fetch_all(self.connection().await?)
            .await?;
        Ok(ids.into_iter().map(ChannelId).collect())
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

    /// Also blanks their names under other users, as under a GM who listed them before they joined.
    pub async fn remove_member(
        &mut self,
        combat: CombatId,
        user: UserId,
        is_theirs: impl Fn(&Name) -> bool,
    ) -> Result<(), Error> {
        self.queue("DELETE FROM members WHERE user_id = ? AND combat_id = ?")
            .bind(user.0)
            .bind(combat.0);
        let query = sqlx::query_scalar("SELECT name FROM members WHERE combat_id = ?");
        let mut names: Vec<String> = query
            .bind(combat.0)
            .fetch_all(self.connection().await?)
            .await?;
        names.retain(|name| is_theirs(&Name::cleaned(name)));
        self.queue(
            "UPDATE OR REPLACE members SET name = ?
             WHERE combat_id = ? AND name IN (SELECT value FROM json_each(?))",
        );
        self.bind(Name::unknown().as_str())
            .bind(combat.0)
            .bind(list(names)?);
        Ok(())
    }

    /// What others have begun may name the user, or the user's fighters.
    pub fn delete_unfinished(&mut self, user: UserId, channels: &[ChannelId]) -> Result<(), Error> {
        self.queue("DELETE FROM keepsakes
                WHERE (instr(doc, ?) OR channel_id IN (SELECT value FROM json_each(?)))
                AND (instr(doc, ':{\"question\":{') OR instr(doc, ':{\"action\":{') OR instr(doc, ':{\"picks\":{')
               OR instr(doc, ':{\"undone\":{'))");
        self.bind(user.0).bind(list(channels)?);
        Ok(())
    }
}
