//! `/ficha ver`, which also shows the heroes that a player was handed.

use super::{SheetNews, saving, view};
use crate::{
    app::{Failure, Outcome, Refusal, kits},
    limits::Limit,
    name,
    name::Tag,
    sheet::{Ability, Sheet},
    store::{Reader, Writer},
    table::{Call, Fighter, Owner},
    view::notes,
};

/// Those that the user plays in this channel, and that have numbers and no secrets.
async fn played(db: &mut Reader<'_>, call: &Call) -> Result<Vec<Sheet>, Failure> {
    let table = kits::equipped_table(db, call).await?;
    let fighters = table
        .live()
        .into_iter()
        .chain(&table.party)
        .flat_map(|combat| &combat.fighters);
    let mut sheets: Vec<Sheet> = Vec::new();
    for fighter in
        fighters.filter(|one| one.owner == Owner::Player(call.actor.id) && one.is_in_the_open())
    {
        let is_from_own_sheet = fighter.sheet_seen.is_some()
            && fighter
                .sheet
                .as_ref()
                .is_some_and(|sheet| sheet.user == call.actor.id);
        if !is_from_own_sheet && sheets.iter().all(|other| !other.name.same(&fighter.name)) {
            sheets.extend(as_sheet(fighter));
        }
    }
    Ok(sheets)
}

fn as_sheet(fighter: &Fighter) -> Option<Sheet> {
    let mut sheet = Sheet::new(fighter.name.clone(), fighter.stats?);
    let abilities = &fighter.kit().abilities;
    let written = |all: &[crate::sheet::Ability]| {
        all.iter()
            .map(|one| Ability::new(one.name.clone(), &one.text))
            .collect()
    };
    sheet.attacks = written(&abilities.attacks);
    sheet.techniques = written(&abilities.techniques);
    sheet.advantage = fighter.advantage;
    sheet.traits.extra_turns = fighter.extra_turns;
    sheet.resources = fighter
        .resources
        .all()
        .iter()
        .map(|one| one.supply.clone())
        .filter(|one| !one.is_found())
        .collect();
    Some(sheet)
}

pub(super) async fn view(
    db: &mut Reader<'_>,
    call: &Call,
    typed: Option<String>,
) -> Result<Outcome, Failure> {
    let own = db.sheets(call.actor.id).await?;
    let mut heroes = played(db, call).await?;
    heroes.retain(|hero| own.iter().all(|sheet| !sheet.name.same(&hero.name)));
    let Some(typed) = typed else {
        return Ok(match heroes.first() {
            Some(hero) if own.is_empty() => view::hero(hero).into(),
            Some(_) | None => view::list(&own).into(),
        });
    };
    let all: Vec<&Sheet> = own.iter().chain(&heroes).collect();
    let sheet = *name::pick(&typed, &all, |sheet| &sheet.name).map_err(Refusal::NoSheet)?;
    Ok(if heroes.contains(sheet) {
        view::hero(sheet)
    } else {
        view::sheet(sheet, &SheetNews::Shown, None)
    }
    .into())
}

pub(super) async fn copy(db: &mut Writer<'_>, call: &Call, tag: Tag) -> Result<Outcome, Failure> {
    let hero = played(db, call)
        .await?
        .into_iter()
        .find(|one| one.name.tag() == tag)
        .ok_or(Refusal::GONE)?;
    let own = db.sheet_names(call.actor.id).await?;
    if own.iter().any(|name| name.same(&hero.name)) {
        return Err(notes::name_in_use(&hero.name).into());
    }
    Limit::Sheets.check(own.len() + 1)?;
    saving::save(db, call, hero, SheetNews::Created, None).await
}
