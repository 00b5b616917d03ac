//! A user's saved encounters.

use crate::{
    name::Name,
    sheet::Encounter,
    store::{Error, Reader, Writer, format::encode},
    table::{Call, UserId},
};

impl Reader<'_> {
    /// In alphabetical order.
    pub async fn encounters(&mut self, user: UserId) -> Result<Vec<Encounter>, Error> {
        let sql = "SELECT rowid, doc FROM encounters WHERE user_id = ? ORDER BY key";
        self.documents_of(user, sql).await
    }
}

impl Writer<'_> {
    /// Also puts off its expiry.
    pub fn save_encounter(&mut self, call: &Call, encounter: &Encounter) -> Result<(), Error> {
        self.queue("INSERT OR REPLACE INTO encounters VALUES (?, ?, ?, ?)");
        self.bind(call.actor.id.0).bind(encounter.name.key());
        self.bind(call.now.0).bind(encode(encounter)?);
        Ok(())
    }

    pub fn delete_encounter(&mut self, user: UserId, name: &Name) {
        self.queue("DELETE FROM encounters WHERE user_id = ? AND key = ?");
        self.bind(user.0).bind(name.key());
    }
}
