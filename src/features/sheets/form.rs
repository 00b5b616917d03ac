//! A whole sheet in one form.

use super::{SheetNews, saving, view};
use crate::{
    app::{Failure, Focus, Input, LoadedTable, MenuEdit, Outcome, Refusal, SheetOrigin},
    catalogue,
    limits::Limit,
    name,
    name::Tag,
    notation,
    notation::{BadLine, loose},
    resolver::Game,
    sheet::Sheet,
    store::{Reader, Stashed},
    table::{Call, Combat, MenuId, OwnedSheet, Stale, StashId},
};

pub async fn models(
    db: &mut Reader<'_>,
    call: &Call,
    origin: SheetOrigin,
) -> Result<Outcome, Failure> {
    let game = db.channel(call.channel).await?.table.game();
    Ok(Outcome::menu(
        view::models(call.id.into(), origin, game),
        false,
    ))
}

fn form_of(sheet: &Sheet) -> Result<Outcome, Failure> {
    let text = notation::sheet_text(sheet);
    if Limit::SheetLength
        .check(text.encode_utf16().count())
        .is_err()
    {
        return Err(view::too_long(&sheet.name).into());
    }
    Ok(view::form(SheetOrigin::Anywhere, text).into())
}

/// With no name, it is the user's only sheet, or else a new one.
pub(super) async fn edit_named(
    db: &mut Reader<'_>,
    call: &Call,
    typed: Option<String>,
) -> Result<Outcome, Failure> {
    let sheets = db.sheets(call.actor.id).await?;
    match (typed, &sheets[..]) {
        (Some(typed), _) => {
            form_of(name::pick(&typed, &sheets, |sheet| &sheet.name).map_err(Refusal::NoSheet)?)
        }
        (None, [only]) => form_of(only),
        (None, _) => Ok(view::form(SheetOrigin::Anywhere, String::new()).into()),
    }
}

pub(super) async fn edit_tagged(
    db: &mut Reader<'_>,
    call: &Call,
    tag: Tag,
) -> Result<Outcome, Failure> {
    let sheets = db.sheets(call.actor.id).await?;
    form_of(
        sheets
            .iter()
            .find(|sheet| sheet.name.tag() == tag)
            .ok_or(Refusal::GONE)?,
    )
}

pub(super) fn model(
    menu: MenuId,
    origin: SheetOrigin,
    input: &Input,
    is_tables_game: bool,
) -> Result<Outcome, Failure> {
    let (game, place): (Game, usize) = input.choice()?;
    let first = Game::ALL
        .into_iter()
        .find(|&one| (one == game) == is_tables_game)
        .unwrap_or(game);
    let text = catalogue::models(game)
        .get(place)
        .ok_or(Refusal::GONE)?
        .text;
    let mut outcome = Outcome::from(view::form(origin, text.trim_end().into()));
    // Discord's client ignores the same pick again, until the menu is edited.
    outcome.delivery().menu = Some(MenuEdit {
        menu,
        message: view::models(menu, origin, first),
    });
    Ok(outcome)
}

pub(super) async fn correct(
    db: &mut Reader<'_>,
    call: &Call,
    id: StashId,
    origin: SheetOrigin,
) -> Result<Outcome, Failure> {
    match db.stashed(call, id).await? {
        Some(Stashed::Draft(text)) => Ok(view::form(origin, text).into()),
        Some(_) | None => Err(Stale::Used.into()),
    }
}

impl LoadedTable<'_, '_> {
    /// Nothing is saved but the text, for [Corrigir].
    fn keep_draft(
        self,
        origin: SheetOrigin,
        text: String,
        lines: Vec<BadLine>,
    ) -> Result<Outcome, Failure> {
        let draft = self.db.stash(self.call, &Stashed::Draft(text))?;
        Ok(view::mistakes(&lines, draft, origin).into())
    }

    pub(super) async fn save_draft(
        self,
        id: StashId,
        origin: SheetOrigin,
    ) -> Result<Outcome, Failure> {
        let Some(Stashed::Draft(text)) = self.db.stashed(self.call, id).await? else {
            return Err(Stale::Used.into());
        };
        self.db.unstash(id);
        let text = notation::without_foreign_numbers(&text).map_or(text, |(_, ours)| ours);
        self.save_sheet_text(origin, text, true).await
    }

    /// Unless it `is_confirmed`, a sheet with a new line that cannot work is asked about.
    pub(super) async fn save_sheet_text(
        self,
        origin: SheetOrigin,
        text: String,
        is_confirmed: bool,
    ) -> Result<Outcome, Failure> {
        let call = self.call;
        let game = self.table().game();
        let sheet = match notation::read_sheet(&loose::sheet(&text, game), game) {
            Ok(sheet) => sheet,
            Err(_) if let Some((foreign, _)) = notation::without_foreign_numbers(&text) => {
                let draft = self.db.stash(call, &Stashed::Draft(text))?;
                return Ok(view::foreign_numbers(&foreign, draft, origin).into());
            }
            Err(lines) => return self.keep_draft(origin, text, lines),
        };
        let mut known = self.db.sheets(call.actor.id).await?;
        let old = known
            .extract_if(.., |other| other.name.same(&sheet.name))
            .next();
        let news = if old.is_some() {
            SheetNews::Updated
        } else {
            SheetNews::Created
        };
        if Limit::Sheets.check(known.len() + 1).is_err() {
            let lines = vec![BadLine {
                line: 1,
                mistake: Limit::Sheets.into(),
            }];
            return self.keep_draft(origin, text, lines);
        }
        let old_flaws = old.as_ref().map(notation::flaws).unwrap_or_default();
        let mut flaws = notation::flaws(&sheet);
        flaws.retain(|flaw| !old_flaws.contains(flaw));
        if !flaws.is_empty() && !is_confirmed {
            let draft = self.db.stash(call, &Stashed::Draft(text))?;
            return Ok(view::flawed(&flaws, draft, origin).into());
        }
        let old = old.filter(|old| *old != sheet);

        let is_awaited = |combat: &Combat| {
            combat.game == sheet.stats.game() && combat.numberless(call.actor.id).is_some()
        };
        if origin == SheetOrigin::Anywhere || !self.table().live().is_ok_and(is_awaited) {
            return saving::save(self.db, call, sheet, news, old).await;
        }
        let outcome = saving::save(self.db, call, sheet.clone(), SheetNews::Entered, old).await?;
        let shown = self.channel.live_messages();
        self.act_showing(Focus::Fighters(Vec::new()), |referee| {
            referee.take_hero(&OwnedSheet {
                owner: call.actor.id,
                sheet,
            })
        })
        .await?;
        Ok(outcome.outdating(shown))
    }
}
