//! Putting the participants of a list into the combat.

use super::lists;
use crate::{
    play::{
        Failure, Focus, LoadedTable, Outcome,
        lists::{Library, Nameless, ReadList},
    },
    sheet::Participant,
    table::{self, OwnedSheet, Person, Referee},
};

impl LoadedTable<'_, '_> {
    pub async fn read_list(&mut self, text: &str, nameless: Nameless) -> Result<ReadList, Failure> {
        let library = Library::of(self.db, self.call.actor.id).await?;
        Ok(library.read(self.table(), self.call, text, nameless)?)
    }

    /// The sheets that `list` may name: the actor's, then those that `player` has in the combat.
    pub async fn sheets_for(
        &mut self,
        list: &[Participant],
        player: Option<&Person>,
    ) -> Result<Vec<OwnedSheet>, Failure> {
        let mut sheets = lists::own_sheets(self.db, self.call.actor.id, list).await?;
        let table = &self.channel.table;
        if let Some(player) = player {
            let combat = table.live()?;
            let mut theirs = lists::own_sheets(self.db, player.id, list).await?;
            theirs.retain(|owned| combat.has_sheet(player.id, &owned.sheet.name));
            sheets.extend(theirs);
        }
        Ok(sheets)
    }

    pub async fn enter(
        mut self,
        read: ReadList,
        player: Option<&Person>,
        decide: impl FnOnce(
            &mut Referee<'_>,
            &[Participant],
            &[OwnedSheet],
        ) -> Result<(), table::Refusal>,
    ) -> Result<Outcome, Failure> {
        let sheets = self.sheets_for(&read.participants, player).await?;
        self.encounters_used = read.encounters;
        self.act_showing(Focus::Panel, |referee| {
            decide(referee, &read.participants, &sheets)
        })
        .await
    }
}
