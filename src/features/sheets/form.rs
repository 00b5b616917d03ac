//! A whole sheet in one form.

use super::{Refusal, loaded::LoadedTable, sheets};
use crate::{
    app::{Failure, Focus, Form, Input, Outcome, SheetNews, SheetOrigin, ShownSheet},
    limits::Limit,
    name,
    name::Tag,
    notation,
    notation::BadLine,
    resolver::Game,
    sheet::Sheet,
    store::{Reader, Stashed},
    table::{Call, Combat, Stale, Stamp},
};

fn form(text: String, origin: SheetOrigin) -> Outcome {
    Outcome::Form(Form::Sheet(origin, text))
}

fn form_of(sheet: &Sheet) -> Result<Outcome, Failure> {
    let text = notation::sheet_text(sheet);
    if Limit::SheetLength
        .check(text.encode_utf16().count())
        .is_err()
    {
        return Err(Refusal::TooLongForForm(sheet.name.clone()).into());
    }
    Ok(form(text, SheetOrigin::Anywhere))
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
        (None, _) => Ok(form(String::new(), SheetOrigin::Anywhere)),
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

pub(super) fn model(menu: Stamp, origin: SheetOrigin, input: &Input) -> Result<Outcome, Failure> {
    let (game, place): (Game, usize) = input.choice()?;
    let text = notation::grammar(game)
        .models
        .get(place)
        .ok_or(Refusal::GONE)?;
    Ok(Outcome::ModelForm {
        menu,
        origin,
        text: text.trim_end().into(),
    })
}

pub(super) async fn correct(
    db: &mut Reader<'_>,
    call: &Call,
    id: Stamp,
    origin: SheetOrigin,
) -> Result<Outcome, Failure> {
    match db.stashed(call, id).await? {
        Some(Stashed::Draft(text)) => Ok(form(text, origin)),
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
        self.db.stash(self.call, &Stashed::Draft(text))?;
        Ok(Outcome::BadSheet {
            lines,
            draft: self.call.stamp,
            origin,
        })
    }

    pub async fn save_sheet_text(
        self,
        origin: SheetOrigin,
        text: String,
    ) -> Result<Outcome, Failure> {
        let call = self.call;
        let sheet = match notation::read_sheet(&text, self.table().game()) {
            Ok(sheet) => sheet,
            Err(lines) => return self.keep_draft(origin, text, lines),
        };
        let mut known = self.db.sheets(call.actor.id).await?;
        let old = known
            .extract_if(.., |other| other.name.same(&sheet.name))
            .next();
        let mut shown = ShownSheet::new(
            sheet.clone(),
            if old.is_some() {
                SheetNews::Updated
            } else {
                SheetNews::Created
            },
        );
        if Limit::Sheets.check(known.len() + 1).is_err() {
            let lines = vec![BadLine {
                line: 1,
                mistake: Limit::Sheets.into(),
            }];
            return self.keep_draft(origin, text, lines);
        }
        if let Some(old) = old.filter(|old| *old != sheet) {
            self.db.stash(call, &Stashed::ReplacedSheet(old))?;
            shown.restore = Some(call.stamp);
        }

        let is_awaited = |combat: &Combat| {
            combat.game == sheet.stats.game() && combat.numberless(call.actor.id).is_some()
        };
        if origin == SheetOrigin::Anywhere || !self.table().live().is_ok_and(is_awaited) {
            return sheets::save(self.db, call, shown).await;
        }
        self.db
            .save_sheets(call.actor.id, std::slice::from_ref(&sheet))?;
        self.act_showing(Focus::Fighters(Vec::new()), |referee| {
            referee.give_sheet(&sheet)
        })
        .await?;
        Ok(Outcome::Sheet(Box::new(ShownSheet {
            news: SheetNews::Entered,
            changed: Some(call.channel),
            ..shown
        })))
    }
}
