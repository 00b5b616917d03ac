//! Saving, showing, deleting, importing and exporting sheets.

use super::{Failure, Outcome, SheetCommand, SheetNews, SheetNumbers};
use crate::{
    name::{self, Name},
    notation::{
        Limit, Mistake, Numbers, Quantity, SavedAttack, Sheet,
        spreadsheet::{self, Import},
    },
    resolver::{Game, d8::PoolSize},
    store::{Db, Stashed},
    table::{Call, Refusal, Stale, Stamp},
};

fn find(sheets: &[Sheet], typed: &str) -> Result<Sheet, Refusal> {
    name::pick(typed, sheets, |sheet| &sheet.name).cloned().map_err(Refusal::NoSheet)
}

/// The sheet that saving `name` for `game` would update.
fn existing<'a>(sheets: &'a [Sheet], name: &Name, game: Game) -> Result<Option<&'a Sheet>, Refusal> {
    let key = name.key();
    match sheets.iter().find(|sheet| sheet.name.key() == key) {
        Some(sheet) if sheet.stats.game() != game => {
            Err(Refusal::SheetOfOtherGame(sheet.name.clone(), sheet.stats.game()))
        }
        found => Ok(found),
    }
}

fn checked(given: SheetNumbers) -> Result<(Game, Numbers), Mistake> {
    let check = |quantity: Quantity, number: Option<i64>| number.map(|number| quantity.check(number)).transpose();
    let mut numbers = Numbers::default();
    match given {
        SheetNumbers::D8 { vigor, defences, rerolls } => {
            numbers.vigor = check(Quantity::Vigor, Some(vigor))?;
            for (defence, dice) in numbers.defences.iter_mut().zip(defences) {
                *defence = PoolSize::new(Quantity::Defence.check(dice)?);
            }
            Ok((Game::D8, Numbers { rerolls: check(Quantity::Rerolls, rerolls)?, ..numbers }))
        }
        SheetNumbers::Dragoes { skill, strength, armour, life, guard, dodges } => {
            numbers.skill = check(Quantity::Skill, Some(skill))?;
            numbers.strength = check(Quantity::Strength, Some(strength))?;
            numbers.armour = check(Quantity::Armour, Some(armour))?;
            numbers.life = check(Quantity::Life, Some(life))?;
            Ok((Game::Dragoes, Numbers { guard: check(Quantity::Guard, guard)?, dodges, ..numbers }))
        }
    }
}

fn learn(sheet: &mut Sheet, name: Name, play: &str) -> Result<(), Refusal> {
    let (attack, game) = SavedAttack::new(name, play)?;
    if game != sheet.stats.game() {
        return Err(Refusal::AttackOfOtherGame(sheet.name.clone(), sheet.stats.game()));
    }
    Ok(sheet.learn(attack)?)
}

fn saved(db: &mut Db<'_>, call: &Call, sheet: Sheet, news: SheetNews) -> Result<Outcome, Failure> {
    db.save_sheets(call.actor.id, std::slice::from_ref(&sheet))?;
    Ok(Outcome::Sheet(sheet.into(), news))
}

pub(super) async fn change(db: &mut Db<'_>, call: &Call, action: SheetCommand) -> Result<Outcome, Failure> {
    let sheets = db.sheets(call.actor.id).await?;
    match action {
        SheetCommand::Save { name, numbers, advantage } => {
            let (name, (game, numbers)) = (Name::listable(&name)?, checked(numbers)?);
            let old = existing(&sheets, &name, game)?;
            Limit::Sheets.check(sheets.len() + usize::from(old.is_none()))?;
            let stats = numbers
                .over(old.map(|old| old.stats), game)
                .ok_or_else(|| Refusal::MissingNumbers(name.clone(), game))?;
            let advantage = advantage.or(old.map(|old| old.advantage)).unwrap_or(false);
            let sheet =
                Sheet { name, stats, advantage, attacks: old.map(|old| old.attacks.clone()).unwrap_or_default() };
            saved(db, call, sheet, if old.is_some() { SheetNews::Updated } else { SheetNews::Created })
        }
        SheetCommand::Learn { sheet, name, play } => {
            let (mut sheet, name) = (find(&sheets, &sheet)?, SavedAttack::check_name(&name)?);
            learn(&mut sheet, name.clone(), &play)?;
            saved(db, call, sheet, SheetNews::Learned(name))
        }
        SheetCommand::Delete { sheet, attack: None } => {
            let sheet = find(&sheets, &sheet)?;
            db.delete_sheet(call.actor.id, &sheet.name);
            db.keep(call, &Stashed::DeletedSheet(sheet.clone()))?;
            Ok(Outcome::Deleted { sheet: sheet.name, attack: None, keepsake: call.stamp })
        }
        SheetCommand::Delete { sheet, attack: Some(typed) } => {
            let mut sheet = find(&sheets, &sheet)?;
            let attack = name::pick(&typed, &sheet.attacks, |attack| &attack.name).map_err(Refusal::NoAttack)?.clone();
            sheet.attacks.retain(|other| *other != attack);
            db.save_sheets(call.actor.id, std::slice::from_ref(&sheet))?;
            db.keep(call, &Stashed::DeletedAttack { sheet: sheet.name.clone(), attack: attack.clone() })?;
            Ok(Outcome::Deleted { sheet: sheet.name, attack: Some(attack.name), keepsake: call.stamp })
        }
    }
}

/// Brings back what was deleted, but never over something newer of the same name.
pub(super) async fn restore(db: &mut Db<'_>, call: &Call, id: Stamp) -> Result<Outcome, Failure> {
    let sheets = db.sheets(call.actor.id).await?;
    let sheet = match db.keepsake(call, id).await? {
        Some(Stashed::DeletedSheet(sheet)) => {
            if sheets.iter().any(|other| other.name.same(&sheet.name)) {
                return Err(Refusal::NameInUse(sheet.name).into());
            }
            Limit::Sheets.check(sheets.len() + 1)?;
            sheet
        }
        Some(Stashed::DeletedAttack { sheet, attack }) => {
            let mut sheet = sheets.into_iter().find(|other| other.name.same(&sheet)).ok_or(Refusal::Gone)?;
            if sheet.attacks.iter().any(|other| other.name.same(&attack.name)) {
                return Err(Refusal::NameInUse(attack.name).into());
            }
            learn(&mut sheet, attack.name, &attack.text)?;
            sheet
        }
        Some(Stashed::SecretRoll(_)) | None => return Err(Stale::Used.into()),
    };
    db.discard(id);
    saved(db, call, sheet, SheetNews::Restored)
}

/// A sheet that exists takes the file's numbers and attacks, and keeps its other attacks.
pub(super) async fn import(db: &mut Db<'_>, call: &Call, import: Import) -> Result<Outcome, Failure> {
    let Import { mut sheets, ignored } = import;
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
    Limit::Sheets.check(known.len() + sheets.len() - updated)?;
    db.save_sheets(call.actor.id, &sheets)?;
    Ok(Outcome::Imported { sheets: sheets.into_iter().map(|sheet| sheet.name).collect(), updated, ignored })
}

pub(super) async fn view(db: &mut Db<'_>, call: &Call, name: Option<String>) -> Result<Outcome, Failure> {
    let sheets = db.sheets(call.actor.id).await?;
    Ok(match name {
        Some(typed) => Outcome::Sheet(find(&sheets, &typed)?.into(), SheetNews::Shown),
        None => Outcome::Sheets(sheets),
    })
}

pub(super) async fn export(db: &mut Db<'_>, call: &Call) -> Result<Outcome, Failure> {
    let sheets = db.sheets(call.actor.id).await?;
    let file = spreadsheet::export(&sheets).map_err(|error| Failure::Bug(format!("export: {error}")))?;
    Ok(Outcome::Exported { file, sheets: sheets.len() })
}
