//! Saving, showing, deleting, importing and exporting sheets.

use super::{Refusal, encounters};
use crate::{
    app::{Deleted, Failure, Outcome, SheetCommand, SheetNews, ShownSheet},
    limits::Limit,
    name,
    name::Name,
    notation::{
        self, KnownNames,
        spreadsheet::{self, Import},
    },
    resolver::Game,
    sheet::{Ability, AbilityKind, Sheet},
    store::{Reader, Stashed, Writer},
    table,
    table::{Call, Stale, Stamp},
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

fn learn(sheet: &mut Sheet, kind: AbilityKind, name: Name, text: &str) -> Result<(), Refusal> {
    let own_game = sheet.stats.game();
    let names = KnownNames::of([&sheet.abilities()]);
    let ability = match kind {
        AbilityKind::Technique => {
            notation::technique_to_save(name, text, own_game, names.known().abilities)?
        }
        AbilityKind::Attack => {
            let read = notation::attack_to_save(name, text, own_game, names.known());
            let (attack, game) =
                read.map_err(|mistake| super::attacks::in_game(own_game, mistake))?;
            if game != own_game {
                return Err(Refusal::AttackOfOtherGame(sheet.name.clone(), own_game));
            }
            attack
        }
    };
    Ok(sheet.learn(kind, ability)?)
}

/// The panel shows a fighter's attacks and Poder, which come from its sheet.
pub(super) async fn save(
    db: &mut Writer<'_>,
    call: &Call,
    mut shown: ShownSheet,
) -> Result<Outcome, Failure> {
    let table = db.channel(call.channel).await?.table;
    if table
        .live()
        .is_ok_and(|combat| combat.has_sheet(call.actor.id, &shown.sheet.name))
    {
        shown.changed = Some(call.channel);
    }
    db.save_sheets(call.actor.id, std::slice::from_ref(&shown.sheet))?;
    Ok(Outcome::Sheet(shown.into()))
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
            resources,
        } => {
            let name = Name::listable(&name)?;
            let numbers = notation::checked_numbers(&numbers)?;
            let old = existing(&sheets, &name, game)?;
            Limit::Sheets.check(sheets.len() + usize::from(old.is_none()))?;
            let stats = numbers
                .over(old.map(|old| old.stats), game)
                .ok_or_else(|| table::Refusal::MissingNumbers(name.clone(), game))?;
            let mut sheet = match old {
                Some(old) => Sheet {
                    name,
                    stats,
                    ..old.clone()
                },
                None => Sheet::new(name, stats),
            };
            sheet.advantage = advantage.unwrap_or(sheet.advantage);
            if let Some(text) = resources {
                sheet.resources = notation::supplies(&text)?;
            }
            let news = if old.is_some() {
                SheetNews::Updated
            } else {
                SheetNews::Created
            };
            save(db, call, ShownSheet::new(sheet, news)).await
        }
        SheetCommand::Learn {
            sheet,
            kind,
            name,
            play,
        } => {
            let old = find(&sheets, &sheet)?;
            let mut sheet = old.clone();
            let name = notation::attack_name(&name)?;
            learn(&mut sheet, kind, name.clone(), &play)?;
            let displaces = old
                .each_ability()
                .any(|(its_kind, one)| its_kind != kind && one.name.same(&name));
            let mut shown = ShownSheet::new(sheet, SheetNews::Learned(kind, name));
            if displaces {
                db.stash(call, &Stashed::ReplacedSheet(old))?;
                shown.restore = Some(call.stamp);
            }
            save(db, call, shown).await
        }
        SheetCommand::Delete {
            sheet,
            attack: None,
        } => {
            let sheet = find(&sheets, &sheet)?;
            db.delete_sheet(call.actor.id, &sheet.name);
            db.stash(call, &Stashed::DeletedSheet(sheet.clone()))?;
            Ok(Outcome::Deleted {
                what: Deleted::Sheet(sheet.name),
                stash: call.stamp,
            })
        }
        SheetCommand::Delete {
            sheet,
            attack: Some(typed),
        } => delete_ability(db, call, find(&sheets, &sheet)?, &typed),
    }
}

fn delete_ability(
    db: &mut Writer<'_>,
    call: &Call,
    mut sheet: Sheet,
    typed: &str,
) -> Result<Outcome, Failure> {
    let abilities: Vec<_> = sheet.each_ability().collect();
    let &(kind, ability) =
        name::pick(typed, &abilities, |(_, one)| &one.name).map_err(Refusal::NoAttack)?;
    let ability = ability.clone();
    sheet.attacks.retain(|other| *other != ability);
    sheet.techniques.retain(|other| *other != ability);
    db.save_sheets(call.actor.id, std::slice::from_ref(&sheet))?;

    let what = Deleted::Ability {
        sheet: sheet.name.clone(),
        kind,
        name: ability.name.clone(),
    };
    let stashed = match kind {
        AbilityKind::Attack => Stashed::DeletedAttack {
            sheet: sheet.name,
            attack: ability,
        },
        AbilityKind::Technique => Stashed::DeletedTechnique {
            sheet: sheet.name,
            technique: ability,
        },
    };
    db.stash(call, &stashed)?;
    Ok(Outcome::Deleted {
        what,
        stash: call.stamp,
    })
}

/// Brings back what was deleted, but never over something newer of the same name. What was replaced
/// changes places with its replacement.
pub(super) async fn restore(
    db: &mut Writer<'_>,
    call: &Call,
    id: Stamp,
) -> Result<Outcome, Failure> {
    let mut sheets = db.sheets(call.actor.id).await?;
    let mut take = |name: &Name| sheets.extract_if(.., |other| other.name.same(name)).next();
    let mut newer = None;
    let sheet = match db.stashed(call, id).await?.ok_or(Stale::Used)? {
        Stashed::DeletedSheet(sheet) if take(&sheet.name).is_some() => {
            return Err(Refusal::NameInUse(sheet.name).into());
        }
        Stashed::DeletedSheet(sheet) => sheet,
        Stashed::ReplacedSheet(sheet) => {
            newer = take(&sheet.name);
            sheet
        }
        Stashed::DeletedAttack { sheet, attack } => {
            with_ability(take(&sheet), AbilityKind::Attack, attack)?
        }
        Stashed::DeletedTechnique { sheet, technique } => {
            with_ability(take(&sheet), AbilityKind::Technique, technique)?
        }
        Stashed::DeletedEncounter(encounter) => {
            return unstashing(
                encounters::restore(db, call, encounter, false).await?,
                db,
                id,
            );
        }
        Stashed::ReplacedEncounter(encounter) => {
            return unstashing(
                encounters::restore(db, call, encounter, true).await?,
                db,
                id,
            );
        }
        Stashed::SecretRoll(_) | Stashed::Draft(_) | Stashed::Picks(_) | Stashed::Action(_) => {
            return Err(Stale::Used.into());
        }
    };
    Limit::Sheets.check(sheets.len() + 1)?;
    let mut shown = ShownSheet::new(sheet, SheetNews::Restored);
    if let Some(newer) = newer {
        db.stash(call, &Stashed::ReplacedSheet(newer))?;
        shown.restore = Some(call.stamp);
    }
    unstashing(save(db, call, shown).await?, db, id)
}

fn unstashing(outcome: Outcome, db: &mut Writer<'_>, id: Stamp) -> Result<Outcome, Failure> {
    db.unstash(id);
    Ok(outcome)
}

fn with_ability(
    sheet: Option<Sheet>,
    kind: AbilityKind,
    ability: Ability,
) -> Result<Sheet, Refusal> {
    let mut sheet = sheet.ok_or(Refusal::GONE)?;
    if sheet.abilities().has(&ability.name) {
        return Err(Refusal::NameInUse(ability.name));
    }
    learn(&mut sheet, kind, ability.name, &ability.text)?;
    Ok(sheet)
}

/// A sheet that exists takes what the file gives it, and keeps its other abilities.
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
        let Some(old) = existing(&known, &sheet.name, sheet.stats.game())? else {
            continue;
        };
        updated += 1;
        let mut merged = Sheet {
            attacks: old.attacks.clone(),
            techniques: old.techniques.clone(),
            ..sheet.clone()
        };
        for (kind, ability) in sheet.each_ability() {
            merged.learn(kind, ability.clone())?;
        }
        if merged.resources.is_empty() {
            merged.resources.clone_from(&old.resources);
        }
        *sheet = merged;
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
        Some(typed) => {
            Outcome::Sheet(ShownSheet::new(find(&sheets, &typed)?, SheetNews::Shown).into())
        }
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
