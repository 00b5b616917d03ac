//! The catalogue's sheets, for the lists that ask for them.

use crate::{
    app::{Failure, Focus, LoadedTable, Outcome, Refusal, lists},
    catalogue,
    name::Name,
    resolver::Game,
    sheet::Participant,
    table::{CombatStamp, OwnedSheet},
};

/// Which of a list's names the catalogue answers, beside those that say `pronto`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Answering {
    /// Those that could not enter otherwise. A GM may have the others' numbers on paper.
    DeadEnds,
    AllWithoutNumbers,
}

pub fn sheet(game: Game, name: &Name) -> Option<OwnedSheet> {
    Some(OwnedSheet::ready(
        catalogue::find(game, name)?.sheet()?.clone(),
    ))
}

/// Adds to `sheets`, which win over the catalogue, and gives each participant its entry's name.
pub fn add_sheets(
    list: &mut [Participant],
    sheets: &mut Vec<OwnedSheet>,
    game: Game,
    answering: Answering,
) -> Result<(), Refusal> {
    for participant in list.iter_mut().filter(|one| !one.is_mention) {
        let is_dead_end = game.needs_numbers() && participant.numbers.game().is_none();
        let is_blank = answering == Answering::AllWithoutNumbers
            && participant.numbers.game().is_none()
            && participant.abilities.is_empty();
        let is_own = |name: &Name| sheets.iter().any(|one| one.sheet.name.same(name));
        if is_own(&participant.name) || !(participant.is_ready || is_dead_end || is_blank) {
            continue;
        }
        let Some(ready) = sheet(game, &participant.name) else {
            if participant.is_ready {
                return Err(Refusal::NotReady(catalogue::nearest(
                    game,
                    &participant.name,
                )));
            }
            continue;
        };
        if let Some(number) = participant.name.stem_and_number().1 {
            participant
                .new_name
                .get_or_insert(ready.sheet.name.numbered(number));
        }
        participant.name = ready.sheet.name.clone();
        sheets.push(ready);
    }
    Ok(())
}

impl LoadedTable<'_, '_> {
    pub async fn give_ready_sheets(self, stamp: CombatStamp) -> Result<Outcome, Failure> {
        let combat = self.table().same_combat(stamp)?;
        let game = combat.game;
        let stems: Vec<Participant> = combat
            .blank_fighters()
            .map(|one| Participant::named(one.name.stem_and_number().0))
            .collect();
        let mut own = lists::own_sheets(self.db, self.call.actor.id, &stems).await?;
        own.retain(|one| one.sheet.stats.game() == game);
        let sheet_of = |name: &Name| {
            let mine = own
                .iter()
                .find(|one| one.sheet.name.same(&name.stem_and_number().0));
            sheet(game, name).map(|ready| mine.cloned().unwrap_or(ready))
        };
        self.act_showing(Focus::Panel, |referee| referee.give_ready_sheets(sheet_of))
            .await
    }

    /// The user's own sheet of that name, or else the catalogue's.
    pub async fn take_hero(self, stamp: CombatStamp, name: &Name) -> Result<Outcome, Failure> {
        self.table().check_stamp(stamp)?;
        let game = self
            .table()
            .gathering()
            .map_or(self.table().game(), |combat| combat.game);
        let mut own = lists::own_sheets(
            self.db,
            self.call.actor.id,
            &[Participant::named(name.clone())],
        )
        .await?;
        let own = own.pop().filter(|one| one.sheet.stats.game() == game);
        let hero = own.or(sheet(game, name)).ok_or(Refusal::GONE)?;
        let focus = Focus::roster(self.table());
        let loaded = if focus == Focus::Panel {
            self
        } else {
            self.in_place_of(None)
        };
        loaded
            .act_showing(focus, |referee| referee.take_hero(&hero))
            .await
    }
}
