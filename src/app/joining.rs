//! Entering a combat, with the sheets that a list may name.

use super::{Failure, Focus, Form, Outcome, Refusal, fighter_sheets, loaded::LoadedTable};
use crate::{
    name::Name,
    notation::{self, ListSetting},
    sheet::Participant,
    table::{self, Call, Fighter, OwnedSheet, Person, Table},
};

/// `known` starts as the names of the user's sheets.
pub(super) fn list_setting(table: &Table, call: &Call, mut known: Vec<Name>) -> ListSetting {
    known.push(call.actor.name.clone());
    known.extend(
        table
            .live()
            .into_iter()
            .flat_map(|combat| Fighter::names(&combat.fighters)),
    );
    let mentioned = call
        .mentions
        .iter()
        .map(|mention| mention.person.name.clone());
    ListSetting {
        game: table.game(),
        known,
        mentioned: mentioned.collect(),
    }
}

impl LoadedTable<'_, '_> {
    /// The sheets that `list` may name: the actor's, then those that `player` has in the combat.
    async fn sheets_for(
        &mut self,
        list: &[Participant],
        player: Option<&Person>,
    ) -> Result<Vec<OwnedSheet>, Failure> {
        let actor = self.call.actor.id;
        let mut names: Vec<&Name> = list.iter().map(|participant| &participant.name).collect();
        let own = self.db.sheets_named(actor, &names).await?;
        let mut sheets: Vec<_> = own
            .into_iter()
            .map(|sheet| OwnedSheet {
                owner: actor,
                sheet,
            })
            .collect();

        let table = &self.channel.table;
        if let Some(player) = player
            && fighter_sheets::may_read(self.db, table, actor, player.id).await?
        {
            let combat = table.live()?;
            names.retain(|name| combat.has_sheet(player.id, name));
            for sheet in self.db.sheets_named(player.id, &names).await? {
                sheets.push(OwnedSheet {
                    owner: player.id,
                    sheet,
                });
            }
        }
        Ok(sheets)
    }

    pub fn list_setting(&self, sheets: Vec<Name>) -> ListSetting {
        list_setting(self.table(), self.call, sheets)
    }

    pub async fn initiative(mut self, text: Option<&str>) -> Result<Outcome, Failure> {
        let Some(text) = text else {
            return self.act(|referee| referee.initiative(&[], &[]).map(Focus::from));
        };
        let own = self.db.sheet_names(self.call.actor.id).await?;
        let list = notation::participants(text, &self.list_setting(own.clone()))?;
        let sheets = self.sheets_for(&list, None).await?;
        let outcome = self.act(|referee| referee.initiative(&list, &sheets).map(Focus::from))?;
        Ok(outcome.doubting(notation::doubts(&list, &own)))
    }

    pub async fn add(mut self, text: &str, player: Option<Person>) -> Result<Outcome, Failure> {
        self.table().live()?.check_gm(self.call.actor.id)?;
        let own = self.db.sheet_names(self.call.actor.id).await?;
        let list = notation::participants(text, &self.list_setting(own.clone()))?;
        let sheets = self.sheets_for(&list, player.as_ref()).await?;
        let outcome = self.act(|referee| referee.add(&list, player, &sheets).map(Focus::from))?;
        Ok(outcome.doubting(notation::doubts(&list, &own)))
    }

    pub async fn join_as(mut self, text: &str) -> Result<Outcome, Failure> {
        let actor = &self.call.actor;
        let own = self.db.sheet_names(actor.id).await?;
        let list =
            notation::participants_or_own(text, &actor.name, &self.list_setting(own.clone()))?;
        let sheets = self.sheets_for(&list, None).await?;
        let outcome = self.act(|referee| referee.join(&list, &sheets).map(Focus::from))?;
        Ok(outcome.doubting(notation::doubts(&list, &own)))
    }

    pub async fn join_with_sheet(mut self, name: Name) -> Result<Outcome, Failure> {
        self.check_not_joined()?;
        let list = [Participant::named(name)];
        let sheets = self.sheets_for(&list, None).await?;
        if sheets.is_empty() {
            return Err(Refusal::GONE.into());
        }
        self.act(|referee| referee.join(&list, &sheets).map(Focus::from))
    }

    /// Joins with nothing typed: with the only sheet, a choice of sheets, or the user's own name.
    pub async fn join(self) -> Result<Outcome, Failure> {
        let actor = &self.call.actor;
        let combat = self.channel.table.live()?;
        let mut sheets = self.db.sheets(actor.id).await?;
        sheets.retain(|sheet| sheet.stats.game() == combat.game);
        // A fighter that the GM listed for the user takes its numbers from their sheet of that
        // name.
        let awaited = sheets
            .iter()
            .find(|sheet| combat.awaits_numbers(actor.id, &sheet.name));
        match awaited {
            Some(sheet) => sheets = vec![sheet.clone()],
            None => self.check_not_joined()?,
        }
        if sheets.len() > 1 {
            return Ok(Outcome::SheetMenu {
                combat: combat.combat_stamp,
                menu: self.call.stamp,
                sheets,
            });
        }
        if sheets.is_empty() && combat.game.needs_numbers() {
            return Ok(Outcome::Form(Form::Join(
                combat.combat_stamp,
                combat.game,
                actor.name.clone(),
            )));
        }

        let name = sheets.first().map_or(&actor.name, |sheet| &sheet.name);
        let list = [Participant::named(name.clone())];
        let sheets: Vec<_> = sheets
            .into_iter()
            .map(|sheet| OwnedSheet {
                owner: actor.id,
                sheet,
            })
            .collect();
        self.act(|referee| referee.join(&list, &sheets).map(Focus::from))
    }

    pub fn check_not_joined(&self) -> Result<(), table::Refusal> {
        match self.table().live()?.joined_as(self.call.actor.id) {
            Some(fighter) => Err(table::Refusal::AlreadyIn(fighter.name.clone())),
            None => Ok(()),
        }
    }
}
