//! What belongs to a user: sheets, and the stash behind their private buttons.

use std::sync::{Arc, LazyLock};

use crate::{
    memo::Memo,
    name::Name,
    sheet::Sheet,
    store::{
        Error, Reader, Stashed, Writer,
        access::list,
        format::{Document, decode, encode},
    },
    table::{Call, ChannelId, SheetRef, StashId, UserId},
};

/// The sheets of fighters, by their documents. Every action at a table asks for all of them.
pub(super) static SHEETS: LazyLock<Memo<String, Sheet>> = LazyLock::new(|| Memo::new(8 << 20));

fn shared_sheet(row: i64, doc: String) -> Option<Arc<Sheet>> {
    if let Some(sheet) = SHEETS.get(&doc) {
        return Some(sheet);
    }
    let sheet = decode(row, &doc)?;
    let bytes = 6 * doc.len();
    Some(SHEETS.keep(doc, sheet, bytes))
}

fn documents<T: Document>(rows: &[(i64, String)]) -> Vec<T> {
    rows.iter()
        .filter_map(|(row, doc)| decode(row, doc))
        .collect()
}

impl Reader<'_> {
    /// In alphabetical order.
    pub async fn sheets(&mut self, user: UserId) -> Result<Vec<Sheet>, Error> {
        let sql = "SELECT rowid, doc FROM sheets WHERE user_id = ? ORDER BY key";
        self.documents_of(user, sql).await
    }

    /// `sql` takes the user's id, and gives each document after its row's number.
    pub(super) async fn documents_of<T: Document>(
        &mut self,
        user: UserId,
        sql: &'static str,
    ) -> Result<Vec<T>, Error> {
        let query = sqlx::query_as(sql).bind(user.0);
        Ok(documents(&query.fetch_all(self.connection().await?).await?))
    }

    pub async fn sheet_names(&mut self, user: UserId) -> Result<Vec<Name>, Error> {
        let query = sqlx::query_scalar(
            "SELECT coalesce(doc ->> '$.v4.name', doc ->> '$.v3.name', doc ->> '$.v1.name') FROM sheets
             WHERE user_id = ? AND json_valid(doc) ORDER BY key",
        );
        let names: Vec<Option<String>> = query
            .bind(user.0)
            .fetch_all(self.connection().await?)
            .await?;
        Ok(names
            .iter()
            .flatten()
            .filter_map(|name| Name::new(name).ok())
            .collect())
    }

    pub async fn sheets_named(
        &mut self,
        user: UserId,
        names: &[&Name],
    ) -> Result<Vec<Sheet>, Error> {
        let query = sqlx::query_as(
            "SELECT rowid, doc FROM sheets
             WHERE user_id = ? AND key IN (SELECT value FROM json_each(?))",
        );
        let keys = list(names.iter().map(|name| name.key()))?;
        Ok(documents(
            &query
                .bind(user.0)
                .bind(keys)
                .fetch_all(self.connection().await?)
                .await?,
        ))
    }

    /// Each with its owner.
    pub async fn sheets_in_play(
        &mut self,

        wanted: &[SheetRef],
    ) -> Result<Vec<(UserId, Arc<Sheet>)>, Error> {
        let query = sqlx::query_as(
            "SELECT s.user_id, s.rowid, s.doc FROM json_each(?) w
             CROSS JOIN sheets s ON s.user_id = w.value ->> 0 AND s.key = w.value ->> 1",
        );
        let keys = list(wanted.iter().map(|sheet| (sheet.user, sheet.name.key())))?;
        let query = query.bind(keys);
        let rows: Vec<(i64, i64, String)> = query.fetch_all(self.connection().await?).await?;
        let read =
            |(user, row, doc): (i64, i64, String)| Some((UserId(user), shared_sheet(row, doc)?));
        Ok(rows.into_iter().filter_map(read).collect())
    }

    /// What the caller stashed in this channel, if it is still there.
    pub async fn stashed(&mut self, call: &Call, id: StashId) -> Result<Option<Stashed>, Error> {
        let query = sqlx::query_as(
            "SELECT id, doc FROM keepsakes WHERE id = ? AND user_id = ? AND channel_id = ?",
        );
        let query = query.bind(id.0).bind(call.actor.id.0).bind(call.channel.0);
        Ok(documents(&query.fetch_all(self.connection().await?).await?).pop())
    }

    /// What anybody stashed in this channel. The caller says who may have it.
    pub async fn stashed_in(
        &mut self,
        channel: ChannelId,
        id: StashId,
    ) -> Result<Option<Stashed>, Error> {
        let query = sqlx::query_as("SELECT id, doc FROM keepsakes WHERE id = ? AND channel_id = ?");
        let query = query.bind(id.0).bind(channel.0);
        Ok(documents(&query.fetch_all(self.connection().await?).await?).pop())
    }

    pub async fn whole_stash(&mut self, user: UserId) -> Result<Vec<Stashed>, Error> {
        let sql = "SELECT id, doc FROM keepsakes WHERE user_id = ? ORDER BY id";
        self.documents_of(user, sql).await
    }
}

impl Writer<'_> {
    pub fn save_sheets(&mut self, user: UserId, sheets: &[Sheet]) -> Result<(), Error> {
        let mut rows = Vec::new();
        for sheet in sheets {
            rows.push((sheet.name.key(), encode(sheet)?));
        }
        self.queue(
            "INSERT OR REPLACE INTO sheets SELECT ?, value ->> 0, value ->> 1 FROM json_each(?)",
        );
        self.bind(user.0).bind(list(rows)?);
        Ok(())
    }

    pub fn delete_sheet(&mut self, user: UserId, name: &Name) {
        self.queue("DELETE FROM sheets WHERE user_id = ? AND key = ?");
        self.bind(user.0).bind(name.key());
    }

    /// Keeps it under the call's id.
    pub fn stash(&mut self, call: &Call, stashed: &Stashed) -> Result<StashId, Error> {
        self.stash_as(call.id.into(), call, stashed)?;
        Ok(call.id.into())
    }

    pub fn stash_as(&mut self, id: StashId, call: &Call, stashed: &Stashed) -> Result<(), Error> {
        self.queue("INSERT OR REPLACE INTO keepsakes VALUES (?, ?, ?, ?, ?)");
        self.bind(id.0).bind(call.actor.id.0).bind(call.channel.0);
        self.bind(call.now.0).bind(encode(stashed)?);
        Ok(())
    }

    pub fn unstash(&mut self, id: StashId) {
        self.queue("DELETE FROM keepsakes WHERE id = ?").bind(id.0);
    }
}
