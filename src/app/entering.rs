//! Putting the participants of a list into the combat.

use super::lists;
use crate::{
    app::{
        Failure, Focus, LoadedTable, Outcome,
        lists::{Library, Nameless, ReadList},
        ready::{self, Answering},
    },
    sheet::Participant,
    table,
    table::{OwnedSheet, Person, Referee},
};

impl LoadedTable<'_, '_> {
    pub async fn read_list(&mut self, text: &str, nameless: Nameless) -> Result<ReadList, Failure> {
        let library = Library::at(self.db, &self.channel.table, self.call.actor.id).await?;
        Ok(library.read(self.table(), self.call, text, nameless)?)
    }

    /// The sheets that `list` may name: the actor's, their lender's, then those that `player` has in the combat.
    pub async fn sheets_for(
        &mut self,
        list: &[Participant],
        player: Option<&Person>,
    ) -> Result<Vec<OwnedSheet>, Failure> {
        let mut sheets = lists::own_sheets(self.db, self.call.actor.id, list).await?;
        let table = &self.channel.table;
        if let Some(lender) = table.lender(self.call.actor.id) {
            sheets.extend(lists::own_sheets(self.db, lender.id, list).await?);
        }
        if let (Some(player), Ok(combat)) = (player, table.gathering()) {
            let mut theirs = lists::own_sheets(self.db, player.id, list).await?;
            theirs.retain(|owned| combat.has_sheet(player.id, &owned.sheet.name));
            sheets.extend(theirs);
        }
        Ok(sheets)
    }

    pub async fn enter(
        mut self,
        mut read: ReadList,
        player: Option<&Person>,
        decide: impl FnOnce(
            &mut Referee<'_>,
            &[Participant],
            &[OwnedSheet],
        ) -> Result<(), table::Refusal>,
    ) -> Result<Outcome, Failure> {
        self.look_for_party().await?;
        let mut sheets = self.sheets_for(&read.participants, player).await?;
        if read.is_borrowed {
            sheets.sort_by_key(|one| one.owner == self.call.actor.id);
        }
        let live = self.table().live().ok();
        let is_open = live.is_none_or(|combat| combat.game_is_open_to(self.call.actor.id));
        let listed = table::game_of(&read.participants, &sheets).filter(|_| is_open);
        let game = listed.unwrap_or(
            self.table()
                .in_play()
                .map_or(self.table().game(), |combat| combat.game),
        );
        ready::add_sheets(
            &mut read.participants,
            &mut sheets,
            game,
            Answering::DeadEnds,
        )?;
        self.encounters_used = read.encounters;
        let is_all_in_wait =
            !read.participants.is_empty() && read.participants.iter().all(|one| one.lies_in_wait);
        let is_unseen = is_all_in_wait && self.table().live().is_ok();
        self.act(|referee| {
            decide(referee, &read.participants, &sheets)?;
            Ok(if is_unseen {
                Focus::Backstage
            } else {
                Focus::roster(referee.table())
            })
        })
        .await
    }
}
