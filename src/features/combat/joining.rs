//! Entering a combat or a duel.

use super::{
    lists::{Nameless, ReadList},
    view,
};
use crate::{
    name::Name,
    play::{Failure, Focus, Input, LoadedTable, Outcome, Refusal},
    table::{self, CombatStamp, Person},
};

impl LoadedTable<'_, '_> {
    pub(super) async fn initiative(mut self, text: Option<&str>) -> Result<Outcome, Failure> {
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

    pub(super) async fn add(
        mut self,
        text: &str,
        player: Option<Person>,
    ) -> Result<Outcome, Failure> {
        self.table().live()?.check_gm(self.call.actor.id)?;
        let read = self.read_list(text, Nameless::Refused).await?;
        self.enter(read, player.clone().as_ref(), |referee, list, sheets| {
            referee.add(list, player, sheets)
        })
        .await
    }

    pub(super) async fn join_as(mut self, text: &str) -> Result<Outcome, Failure> {
        let read = self.read_list(text, Nameless::Callers).await?;
        self.enter(read, None, |referee, list, sheets| {
            referee.join(list, sheets)
        })
        .await
    }

    pub(super) async fn duel(mut self, text: Option<&str>) -> Result<Outcome, Failure> {
        let read = match (text, self.table().live()) {
            (Some(text), _) => self.read_list(text, Nameless::Callers).await?,
            (None, Ok(combat))
                if combat.is_duel && combat.joined_as(self.call.actor.id).is_none() =>
            {
                return self.join().await;
            }
            (None, Ok(_)) => ReadList::default(),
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

    pub(super) async fn join_with_sheet(mut self, name: Name) -> Result<Outcome, Failure> {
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
    pub(super) async fn join(self) -> Result<Outcome, Failure> {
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
            let menu = view::joining::sheets(combat.combat_stamp, self.call.id.into(), &sheets);
            return Ok(Outcome::menu(menu, false));
        }
        if sheets.is_empty() && combat.game.needs_numbers() {
            return Ok(view::joining::join_form(combat, &actor.name).into());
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

    fn check_not_joined(&self) -> Result<(), table::Refusal> {
        match self.table().live()?.joined_as(self.call.actor.id) {
            Some(fighter) => Err(table::Refusal::AlreadyIn(fighter.name.clone())),
            None => Ok(()),
        }
    }

    pub(super) async fn press_join(
        self,
        combat: CombatStamp,
        input: Input,
    ) -> Result<Outcome, Failure> {
        self.table().same_combat(combat)?;
        match input {
            Input::Text(text) => {
                self.check_not_joined()?;
                self.join_as(&text).await
            }
            Input::Click | Input::Choice(_) => self.join().await,
        }
    }

    pub(super) async fn press_add(
        self,
        stamp: CombatStamp,
        input: Input,
    ) -> Result<Outcome, Failure> {
        let combat = self.table().same_combat(stamp)?;
        combat.check_gm(self.call.actor.id)?;
        match input {
            Input::Text(list) => self.add(&list, None).await,
            Input::Click | Input::Choice(_) => Ok(view::joining::add_form(combat).into()),
        }
    }
}
