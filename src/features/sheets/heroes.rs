//! `/ficha ver`, which also shows the heroes that a player was handed.

use super::{SheetNews, saving, view};
use crate::{
    app::{Failure, Focus, LoadedTable, Outcome, Refusal, kits},
    catalogue::{self, Entry},
    limits::Limit,
    name,
    name::{Fit, Spelling, Tag, Why},
    resolver::Game,
    sheet::{Ability, Sheet},
    store::{Reader, Writer},
    table::{Access, Call, Fighter, Referee},
    view::notes,
};

/// Those that the user may read in this channel, and that have numbers.
async fn played(db: &mut Reader<'_>, call: &Call) -> Result<Vec<(Sheet, Access)>, Failure> {
    let (table, user) = (kits::equipped_table(db, call).await?, call.actor.id);
    let mut sheets: Vec<(Sheet, Access)> = Vec::new();
    for combat in table.live().into_iter().chain(&table.party) {
        for fighter in &combat.fighters {
            let access = combat.access(user, fighter);
            let from_sheet = fighter
                .sheet
                .as_ref()
                .filter(|_| fighter.sheet_seen.is_some());
            let is_own = from_sheet.is_some_and(|sheet| sheet.user == user);
            let is_listed = sheets
                .iter()
                .any(|(other, _)| other.name.same(&fighter.name));
            if access > Access::None && !is_own && !is_listed {
                sheets.extend(as_sheet(fighter).map(|sheet| (sheet, access)));
            }
        }
    }
    Ok(sheets)
}

fn as_sheet(fighter: &Fighter) -> Option<Sheet> {
    let mut sheet = Sheet::new(fighter.name.clone(), fighter.stats?);
    let abilities = &fighter.kit().abilities;
    let written = |all: &[crate::sheet::Ability]| {
        all.iter()
            .filter(|one| !one.is_of_an_item)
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
    heroes.retain(|(hero, _)| own.iter().all(|sheet| !sheet.name.same(&hero.name)));
    let game = db.channel(call.channel).await?.table.game();
    let Some(typed) = typed else {
        return Ok(
            match heroes.iter().find(|(_, access)| *access == Access::Copy) {
                Some((hero, access)) if own.is_empty() => view::hero(hero, *access).into(),
                Some(_) | None => view::list(&own, game).into(),
            },
        );
    };
    let all: Vec<&Sheet> = own
        .iter()
        .chain(heroes.iter().map(|(hero, _)| hero))
        .collect();
    let picked = name::pick(&typed, &all, |sheet| &sheet.name);
    let entries: Vec<&Entry> = [game]
        .into_iter()
        .chain(Game::ALL)
        .flat_map(catalogue::all)
        .collect();
    let best = name::best(&Spelling::of(&typed), &entries, |entry| &entry.name);
    let is_meant = |fit: Fit| {
        picked.as_ref().map_or_else(
            |missed| missed.why == Why::Unknown || fit.is_whole_name(),
            |_| false,
        )
    };
    if let Some(ready) = best
        .filter(|&(fit, _)| is_meant(fit))
        .and_then(|(_, found)| view::ready(found[0]))
    {
        return Ok(ready.into());
    }
    let sheet = *picked.map_err(Refusal::NoSheet)?;
    Ok(match heroes.iter().find(|(hero, _)| hero == sheet) {
        Some((hero, access)) => view::hero(hero, *access).into(),
        None => view::sheet(sheet, &SheetNews::Shown, None).into(),
    })
}

/// The hero plays from the copy from then on.
pub(super) async fn copy(loaded: LoadedTable<'_, '_>, tag: Tag) -> Result<Outcome, Failure> {
    let (db, call) = (&mut *loaded.db, loaded.call);
    let (hero, _) = played(db, call)
        .await?
        .into_iter()
        .find(|(one, access)| one.name.tag() == tag && *access == Access::Copy)
        .ok_or(Refusal::GONE)?;
    let outcome = save_copy(db, call, &hero).await?;
    let follow = |referee: &mut Referee<'_>| {
        referee.follow_copy(&hero);
        Ok(Focus::Fighters(Vec::new()))
    };
    loaded.act(follow).await?;
    Ok(outcome)
}

pub(super) async fn copy_ready(
    db: &mut Writer<'_>,
    call: &Call,
    game: Game,
    tag: Tag,
) -> Result<Outcome, Failure> {
    let entry = catalogue::all(game).find(|entry| entry.name.tag() == tag);
    save_copy(db, call, entry.and_then(Entry::sheet).ok_or(Refusal::GONE)?).await
}

async fn save_copy(db: &mut Writer<'_>, call: &Call, sheet: &Sheet) -> Result<Outcome, Failure> {
    let own = db.sheet_names(call.actor.id).await?;
    if own.iter().any(|name| name.same(&sheet.name)) {
        return Err(notes::name_in_use(&sheet.name).into());
    }
    Limit::Sheets.check(own.len() + 1)?;
    saving::save(db, call, sheet.clone(), SheetNews::Created, None).await
}
