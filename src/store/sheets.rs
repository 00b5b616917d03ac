//! What belongs to a user: sheets, and the keepsakes behind their private buttons.

use serde::{Deserialize, Serialize};

use super::{
    Db, Failure,
    db::{decode, decode_all, encode, list},
};
use crate::{
    name::Name,
    notation::{SavedAttack, Sheet},
    resolver::formula::Rolled,
    table::{Call, Stamp, UserId},
};

/// An ordinary roll, with all that is needed to show it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RollRecord {
    pub text: String,
    pub comment: String,
    pub rolled: Rolled,
    pub test_dice: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stashed {
    DeletedSheet(Sheet),
    DeletedAttack { sheet: Name, attack: SavedAttack },
    SecretRoll(RollRecord),
}

impl Db<'_> {
    /// In alphabetical order.
    pub async fn sheets(&mut self, user: UserId) -> Result<Vec<Sheet>, Failure> {
        let query = sqlx::query_scalar::<_, String>("SELECT doc FROM sheets WHERE user_id = ? ORDER BY key");
        decode_all(query.bind(user.0).fetch_all(self.reader().await?).await?)
    }

    pub async fn sheets_named(&mut self, user: UserId, names: &[&Name]) -> Result<Vec<Sheet>, Failure> {
        let query = sqlx::query_scalar::<_, String>(
            "SELECT doc FROM sheets WHERE user_id = ? AND key IN (SELECT value FROM json_each(?))",
        );
        let keys = list(names.iter().map(|name| name.key()))?;
        decode_all(query.bind(user.0).bind(keys).fetch_all(self.reader().await?).await?)
    }

    pub fn save_sheets(&mut self, user: UserId, sheets: &[Sheet]) -> Result<(), Failure> {
        let rows =
            sheets.iter().map(|sheet| Ok((sheet.name.key(), encode(sheet)?))).collect::<Result<Vec<_>, Failure>>()?;
        self.queue("INSERT OR REPLACE INTO sheets SELECT ?, value ->> 0, value ->> 1 FROM json_each(?)")
            .bind(user.0)
            .bind(list(rows)?);
        Ok(())
    }

    pub fn delete_sheet(&mut self, user: UserId, name: &Name) {
        self.queue("DELETE FROM sheets WHERE user_id = ? AND key = ?").bind(user.0).bind(name.key());
    }

    /// Keeps it under the call's stamp.
    pub fn keep(&mut self, call: &Call, keepsake: &Stashed) -> Result<(), Failure> {
        self.queue("INSERT INTO keepsakes VALUES (?, ?, ?, ?, ?)");
        self.bind(call.stamp.0).bind(call.actor.id.0).bind(call.channel.0).bind(call.now.0).bind(encode(keepsake)?);
        Ok(())
    }

    /// The caller's keepsake from this channel, if it is still there.
    pub async fn keepsake(&mut self, call: &Call, id: Stamp) -> Result<Option<Stashed>, Failure> {
        let query = sqlx::query_scalar::<_, String>(
            "SELECT doc FROM keepsakes WHERE id = ? AND user_id = ? AND channel_id = ?",
        );
        let doc =
            query.bind(id.0).bind(call.actor.id.0).bind(call.channel.0).fetch_optional(self.reader().await?).await?;
        doc.as_deref().map(decode).transpose()
    }

    pub async fn keepsakes(&mut self, user: UserId) -> Result<Vec<Stashed>, Failure> {
        let query = sqlx::query_scalar::<_, String>("SELECT doc FROM keepsakes WHERE user_id = ? ORDER BY id");
        decode_all(query.bind(user.0).fetch_all(self.reader().await?).await?)
    }

    pub fn discard(&mut self, id: Stamp) {
        self.queue("DELETE FROM keepsakes WHERE id = ?").bind(id.0);
    }
}
