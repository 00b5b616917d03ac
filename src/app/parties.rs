//! The parties that a GM has in the server's other channels.

use crate::{
    app::{Failure, Fault, LoadedTable},
    store::Reader,
    table::{Call, Table},
};

/// The tables that hold them.
pub async fn elsewhere(db: &mut Reader<'_>, call: &Call) -> Result<Vec<Table>, Fault> {
    let mut tables = Vec::new();
    for id in db.other_channels(call).await? {
        let table = db.channel(id).await?.table;
        if table.has_party_of(call.actor.id) {
            tables.push(table);
        }
    }
    Ok(tables)
}

impl LoadedTable<'_, '_> {
    /// With no party and no fight here, notes whether the caller could bring one.
    pub async fn look_for_party(&mut self) -> Result<(), Failure> {
        if self.table().party().is_err() && self.table().live().is_err() {
            self.channel.table.has_party_elsewhere =
                !elsewhere(self.db, self.call).await?.is_empty();
        }
        Ok(())
    }
}
