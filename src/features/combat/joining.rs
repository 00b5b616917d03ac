//! Entering a combat or a duel.

use super::{
    Refusal, encounters, kits,
    lists::{self, Library, Nameless, ReadList},
    loaded::LoadedTable,
};
use crate::{
    app::{Failure, Focus, Form, Outcome},
    name::{Name, Tag},
    sheet::Participant,
    table,
    table::{Combat, OwnedSheet, Person, Referee},
};

impl LoadedTable<'_, '_> {
    async fn read_list(&mut self, text: &str, nameless: Nameless) -> Result<ReadList, Failure> {
        let library = Library::of(self.db, self.call.actor.id).await?;
        Ok(library.read(self.table(), self.call, text, nameless)?)
    }

    /// The sheets that `list` may name: the actor's, then those that `player` has in the combat.
    async fn sheets_for(
        &mut self,
        list: &[Participant],
        player: Option<&Person>,
    ) -> Result<Vec<OwnedSheet>, Failure> {
        let actor = self.call.actor.id;
        let mut sheets = lists::own_sheets(self.db, actor, list).await?;
        let table = &self.channel.table;
        if let Some(player) = player
            && kits::may_read(self.db, table, actor, player.id).await?
        {
            let combat = table.live()?;
            let mut theirs = lists::own_sheets(self.db, player.id, list).await?;
            theirs.retain(|owned| combat.has_sheet(player.id, &owned.sheet.name));
            sheets.extend(theirs);
        }
        Ok(sheets)
    }

    async fn enter(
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
        let outcome = self
            .act_showing(Focus::Panel, |referee| {
                decide(referee, &read.participants, &sheets)
            })
            .await?;
        Ok(outcome.doubting(read.doubts))
    }

    pub async fn initiative(mut self, text: Option<&str>) -> Result<Outcome, Failure> {
        let Some(text) = text else {
            return self
                .act_showing(Focus::Panel, |referee| referee.initiative(&[], &[]))
                .await;
        };
        let read = self.read_list(text, Nameless::Refused).await?;
        self.enter(read, None, |referee, list, sheets| {
            referee.initiative(list, sheets)
        })
        .await
    }

    /// The button adds to an open combat too, but not twice.
    pub async fn open_encounter(self, tag: Tag) -> Result<Outcome, Failure> {
        let library = Library::of(self.db, self.call.actor.id).await?;
        let encounter = encounters::tagged(&library, tag)?;
        let read = library.open(self.table(), self.call, encounter)?;
        let is_in = |combat: &Combat, name: &Name| {
            combat
                .fighters
                .iter()
                .any(|one| one.name.same(name) || one.name.stem_and_number().0.same(name))
        };
        if self
            .table()
            .live()
            .is_ok_and(|combat| read.participants.iter().all(|one| is_in(combat, &one.name)))
        {
            return Err(Refusal::EncounterIsOpen(encounter.name.clone()).into());
        }
        self.enter(read, None, |referee, list, sheets| {
            referee.initiative(list, sheets)
        })
        .await
    }

    pub async fn add(mut self, text: &str, player: Option<Person>) -> Result<Outcome, Failure> {
        self.table().live()?.check_gm(self.call.actor.id)?;
        let read = self.read_list(text, Nameless::Refused).await?;
        self.enter(read, player.clone().as_ref(), |referee, list, sheets| {
            referee.add(list, player, sheets)
        })
        .await
    }

    pub async fn join_as(mut self, text: &str) -> Result<Outcome, Failure> {
        let read = self.read_list(text, Nameless::Callers).await?;
        self.enter(read, None, |referee, list, sheets| {
            referee.join(list, sheets)
        })
        .await
    }

    pub async fn duel(mut self, text: Option<&str>) -> Result<Outcome, Failure> {
        let read = match (text, self.table().live()) {
            (Some(text), _) => self.read_list(text, Nameless::Callers).await?,
            (None, Ok(combat))
                if combat.is_duel && combat.joined_as(self.call.actor.id).is_none() =>
            {
                return self.join().await;
            }
            (None, Ok(_)) => ReadList::of(Vec::new()),
            (None, Err(_)) => {
                // With a choice to make, the duel opens empty, and [Entrar] asks.
                let names = match &self.db.sheet_names(self.call.actor.id).await?[..] {
                    [] if !self.table().game().needs_numbers() => {
                        vec![self.call.actor.name.clone()]
                    }
                    [only] => vec![only.clone()],
                    _ => Vec::new(),
                };
                ReadList::of(names)
            }
        };
        self.enter(read, None, |referee, list, sheets| {
            referee.duel(list, sheets)
        })
        .await
    }

    pub async fn join_with_sheet(mut self, name: Name) -> Result<Outcome, Failure> {
        self.check_not_joined()?;
        let read = ReadList::of(vec![name]);
        if self.sheets_for(&read.participants, None).await?.is_empty() {
            return Err(Refusal::GONE.into());
        }
        self.enter(read, None, |referee, list, sheets| {
            referee.join(list, sheets)
        })
        .await
    }

    /// Joins with nothing typed: with the only sheet, a choice of sheets, or the user's own name.
    pub async fn join(self) -> Result<Outcome, Failure> {
        let actor = &self.call.actor;
        let combat = self.channel.table.live()?;
        let mut sheets = self.db.sheets(actor.id).await?;
        sheets.retain(|sheet| {
            sheet.stats.game() == combat.game || (combat.is_duel && combat.fighters.is_empty())
        });
        // A fighter that the GM listed for the user takes its numbers from their sheet of that
        // name.
        match sheets
            .iter()
            .find(|sheet| combat.awaits_numbers(actor.id, &sheet.name))
        {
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
        let name = sheets
            .first()
            .map_or(&actor.name, |sheet| &sheet.name)
            .clone();
        self.enter(ReadList::of(vec![name]), None, |referee, list, sheets| {
            referee.join(list, sheets)
        })
        .await
    }

    pub fn check_not_joined(&self) -> Result<(), table::Refusal> {
        match self.table().live()?.joined_as(self.call.actor.id) {
            Some(fighter) => Err(table::Refusal::AlreadyIn(fighter.name.clone())),
            None => Ok(()),
        }
    }
}
