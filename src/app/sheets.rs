//! Saving, showing, deleting, importing and exporting sheets.

use super::{Failure, Outcome, Refusal, SheetCommand, SheetNews};
use crate::{
    limits::Limit,
    name::{self, Name},
    notation::{
        self,
        spreadsheet::{self, Import},
    },
    resolver::Game,
    sheet::Sheet,
    store::{Reader, Stashed, Writer},
    table::{self, Call, Stale, Stamp},
};

fn find(sheets: &[Sheet], typed: &str) -> Result<Sheet, Refusal> {
    name::pick(typed, sheets, |sheet| &sheet.name)
        .cloned()
        .map_err(Refusal::NoSheet)
}

/// The sheet that saving `name` for `game` would update.
fn existing<'a>(
    sheets: &'a [Sheet],
    name: &Name,
    game: Game,
) -> Result<Option<&'a Sheet>, Refusal> {
    match sheets.iter().find(|sheet| sheet.name.same(name)) {
        Some(sheet) if sheet.stats.game() != game => {
            Err(table::Refusal::SheetOfOtherGame(sheet.name.clone(), sheet.stats.game()).into())
        }
        found => Ok(found),
    }
}

fn learn(sheet: &mut Sheet, name: Name, play: &str) -> Result<(), Refusal> {
    let own_game = sheet.stats.game();
    let read = notation::attack_to_save(name, play, own_game);
    let (attack, game) = read.map_err(|mistake| super::attacks::in_game(own_game, mistake))?;
    if game != sheet.stats.game() {
        return Err(Refusal::AttackOfOtherGame(
            sheet.name.clone(),
            sheet.stats.game(),
        ));
    }
    Ok(sheet.learn(attack)?)
}

fn saved(
    db: &mut Writer<'_>,
    call: &Call,
    sheet: Sheet,
    news: SheetNews,
) -> Result<Outcome, Failure> {
    db.save_sheets(call.actor.id, std::slice::from_ref(&sheet))?;
    Ok(Outcome::Sheet(sheet.into(), news))
}

pub(super) async fn change(
    db: &mut Writer<'_>,
    call: &Call,
    command: SheetCommand,
) -> Result<Outcome, Failure> {
    let sheets = db.sheets(call.actor.id).await?;
    match command {
        SheetCommand::Save {
            name,
            game,
            numbers,
            advantage,
        } => {
            let name = Name::listable(&name)?;
            let numbers = notation::checked_numbers(&numbers)?;
            let old = existing(&sheets, &name, game)?;
            Limit::Sheets.check(sheets.len() + usize::from(old.is_none()))?;

            let stats = numbers.over(old.map(|old| old.stats), game);
            let sheet = Sheet {
                stats: stats.ok_or_else(|| table::Refusal::MissingNumbers(name.clone(), game))?,
                name,
                advantage: advantage.or(old.map(|old| old.advantage)).unwrap_or(false),
                attacks: old.map(|old| old.attacks.clone()).unwrap_or_default(),
            };
            let news = if old.is_some() {
                SheetNews::Updated
            } else {
                SheetNews::Created
            };
            saved(db, call, sheet, news)
        }
        SheetCommand::Learn { sheet, name, play } => {
            let mut sheet = find(&sheets, &sheet)?;
            let name = notation::attack_name(&name)?;
            learn(&mut sheet, name.clone(), &play)?;
            saved(db, call, sheet, SheetNews::Learned(name))
        }
        SheetCommand::Delete {
            sheet,
            attack: None,
        } => {
            let sheet = find(&sheets, &sheet)?;
            db.delete_sheet(call.actor.id, &sheet.name);
            db.stash(call, &Stashed::DeletedSheet(sheet.clone()))?;
            Ok(Outcome::Deleted {
                sheet: sheet.name,
                attack: None,
                stash: call.stamp,
            })
        }
        SheetCommand::Delete {
            sheet,
            attack: Some(typed),
        } => {
            let mut sheet = find(&sheets, &sheet)?;
            let attack = name::pick(&typed, &sheet.attacks, |attack| &attack.name)
                .map_err(Refusal::NoAttack)?
                .clone();
            sheet.attacks.retain(|other| *other != attack);
            db.save_sheets(call.actor.id, std::slice::from_ref(&sheet))?;
            db.stash(
                call,
                &Stashed::DeletedAttack {
                    sheet: sheet.name.clone(),
                    attack: attack.clone(),
                },
            )?;
            Ok(Outcome::Deleted {
                sheet: sheet.name,
                attack: Some(attack.name),
                stash: call.stamp,
            })
        }
    }
}

/// Brings back what was deleted, but never over something newer of the same name.
pub(super) async fn restore(
    db: &mut Writer<'_>,
    call: &Call,
    id: Stamp,
) -> Result<Outcome, Failure> {
    let sheets = db.sheets(call.actor.id).await?;
    let sheet = match db.stashed(call, id).await? {
        Some(Stashed::DeletedSheet(sheet)) => {
            if sheets.iter().any(|other| other.name.same(&sheet.name)) {
                return Err(Refusal::NameInUse(sheet.name).into());
            }
            Limit::Sheets.check(sheets.len() + 1)?;
            sheet
        }
        Some(Stashed::DeletedAttack { sheet, attack }) => {
            let mut sheet = sheets
                .into_iter()
                .find(|other| other.name.same(&sheet))
                .ok_or(Refusal::GONE)?;
            if sheet
                .attacks
                .iter()
                .any(|other| other.name.same(&attack.name))
            {
                return Err(Refusal::NameInUse(attack.name).into());
            }
            learn(&mut sheet, attack.name, &attack.text)?;
            sheet
        }
        Some(Stashed::SecretRoll(_)) | None => return Err(Stale::Used.into()),
    };
    db.unstash(id);
    saved(db, call, sheet, SheetNews::Restored)
}

/// A sheet that exists takes the file's numbers and attacks, and keeps its other attacks.
pub(super) async fn import(
    db: &mut Writer<'_>,
    call: &Call,
    import: Import,
) -> Result<Outcome, Failure> {
    let Import {
        mut sheets,
        skipped,
    } = import;
    let known = db.sheets(call.actor.id).await?;
    let mut updated = 0;
    for sheet in &mut sheets {
        if let Some(old) = existing(&known, &sheet.name, sheet.stats.game())? {
            updated += 1;
            for attack in std::mem::replace(&mut sheet.attacks, old.attacks.clone()) {
                sheet.learn(attack)?;
            }
        }
    }
    let new = sheets.len() - updated;
    let room = Limit::Sheets.most().saturating_sub(known.len());
    if new > room {
        return Err(Refusal::NoRoomForSheets { new, room }.into());
    }
    db.save_sheets(call.actor.id, &sheets)?;
    Ok(Outcome::Imported {
        sheets: sheets.into_iter().map(|sheet| sheet.name).collect(),
        updated,
        skipped,
    })
}

pub(super) async fn view(
    db: &mut Reader<'_>,
    call: &Call,
    name: Option<String>,
) -> Result<Outcome, Failure> {
    let sheets = db.sheets(call.actor.id).await?;
    Ok(match name {
        Some(typed) => Outcome::Sheet(find(&sheets, &typed)?.into(), SheetNews::Shown),
        None => Outcome::Sheets(sheets),
    })
}

pub(super) async fn export(db: &mut Reader<'_>, call: &Call) -> Result<Outcome, Failure> {
    let sheets = db.sheets(call.actor.id).await?;
    let file =
        spreadsheet::export(&sheets).map_err(|error| Failure::bug(format!("export: {error}")))?;
    Ok(Outcome::Exported {
        file,
        sheets: sheets.len(),
    })
}
