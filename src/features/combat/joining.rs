//! Entering a combat or a duel.

use super::{
    lists::{Nameless, ReadList},
    view,
};
use crate::{
    app::{Failure, Focus, Input, LoadedTable, Outcome, Refusal},
    name::Name,
    table,
    table::{Combat, CombatStamp, Fighter, Person, Seen},
};

impl LoadedTable<'_, '_> {
    pub(super) async fn initiative(mut self, text: Option<&str>) -> Result<Outcome, Failure> {
        let Some(text) = text else {
            self.look_for_party().await?;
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

    pub(super) async fn next_fight(mut self, text: &str) -> Result<Outcome, Failure> {
        let read = self.read_list(text, Nameless::Refused).await?;
        self.enter(read, None, |referee, list, sheets| {
            if referee.table().party().is_ok() {
                referee.open_with_party()?;
            }
            referee.initiative(list, sheets)
        })
        .await
    }

    pub(super) async fn add(
        mut self,
        text: &str,
        player: Option<Person>,
    ) -> Result<Outcome, Failure> {
        self.check_may_add()?;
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

    /// Joins with nothing typed: with the only sheet, a choice of sheets, the user's heroes in the
    /// party, or their own name.
    pub(super) async fn join(self) -> Result<Outcome, Failure> {
        let actor = &self.call.actor;
        let combat = &self.gathering();
        let mut sheets = self.db.sheets(actor.id).await?;
        let takes_any_game = (combat.is_duel || combat.is_party()) && combat.fighters.is_empty();
        sheets.retain(|sheet| sheet.stats.game() == combat.game || takes_any_game);
        let heroes = Fighter::names(self.table().heroes_of(actor.id));
        if !heroes.is_empty() {
            sheets.clear();
        }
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
        if sheets.is_empty() && heroes.is_empty() && combat.game.needs_numbers() {
            return Ok(view::joining::join_form(combat, &actor.name).into());
        }
        let names = match sheets.first() {
            Some(sheet) => vec![sheet.name.clone()],
            None if heroes.is_empty() => vec![actor.name.clone()],
            None => heroes,
        };
        self.enter(ReadList::of(names), None, |referee, list, sheets| {
            referee.join(list, sheets)
        })
        .await
    }

    /// What would be entered, though there may be no party yet.
    fn gathering(&self) -> Seen<Combat> {
        match self.table().in_play() {
            Ok(combat) => combat.in_public(),
            Err(_) => Combat::unformed_party(self.table().settings.game).in_public(),
        }
    }

    fn check_may_add(&self) -> Result<(), table::Refusal> {
        let user = self.call.actor.id;
        match self.table().gathering() {
            Ok(combat) if !(combat.is_party() && combat.is_free_for(user)) => combat.check_gm(user),
            Ok(_) | Err(_) => Ok(()),
        }
    }

    fn check_not_joined(&self) -> Result<(), table::Refusal> {
        let Ok(combat) = self.table().in_play() else {
            return Ok(());
        };
        match combat.joined_as(self.call.actor.id) {
            Some(fighter) if combat.is_party() => {
                Err(table::Refusal::AlreadyInParty(fighter.name.clone()))
            }
            Some(fighter) => Err(table::Refusal::AlreadyIn(fighter.name.clone())),
            None => Ok(()),
        }
    }

    pub async fn press_join(self, combat: CombatStamp, input: Input) -> Result<Outcome, Failure> {
        self.table().check_stamp(combat)?;
        match input {
            Input::Text(text) => {
                self.check_not_joined()?;
                self.join_as(&text).await
            }
            Input::Click | Input::Choice(_) => self.join().await,
        }
    }

    pub async fn press_add(self, stamp: CombatStamp, input: Input) -> Result<Outcome, Failure> {
        self.table().check_stamp(stamp)?;
        self.check_may_add()?;
        match input {
            Input::Text(list) => self.add(&list, None).await,
            Input::Click | Input::Choice(_) => {
                Ok(view::joining::add_form(&self.gathering()).into())
            }
        }
    }
}
