//! Importing and exporting spreadsheets.

use std::time::Duration;

use super::{saving, view};
use crate::{
    app::{App, Failure, Outcome, reading, writing},
    limits::Limit,
    name::Name,
    notation::{
        spreadsheet,
        spreadsheet::{Import, Unreadable},
    },
    sheet::Sheet,
    store::{Stashed, Writer},
    table::Call,
};

const DOWNLOAD_TIME: Duration = Duration::from_secs(8);

pub async fn import(app: &App, call: Call, url: &str, size: u32) -> Result<Outcome, Failure> {
    // A slow download keeps only its own user waiting.
    let _turn = app.heavy.turn_of(call.actor.id).await;
    let bytes = download(url, size).await?;
    let _slot = app.heavy.slot().await;
    let user = call.actor.id;
    let known = reading!(app, |db| db.sheets(user))?;
    let read = tokio::task::spawn_blocking(move || spreadsheet::import(&bytes, &known)).await;
    let read = read.map_err(|_| Failure::bug("the importer panicked"))?;
    let import = read.map_err(|why| view::unreadable(&why))?;
    writing!(app, call, |db, _| merge(db, &call, import))
}

async fn download(url: &str, size: u32) -> Result<Vec<u8>, Failure> {
    let check = |size| {
        Limit::ImportBytes
            .check(size)
            .map_err(|limit| Failure::from(view::unreadable(&Unreadable::Over(limit))))
    };
    let failed = |_| view::download_failed();
    check(size as usize)?;
    let web = reqwest::Client::builder()
        .timeout(DOWNLOAD_TIME)
        .build()
        .map_err(failed)?;
    let sent = web.get(url).send().await.map_err(failed)?;
    let mut response = sent.error_for_status().map_err(failed)?;
    let mut bytes = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(failed)? {
        bytes.extend(chunk);
        check(bytes.len())?;
    }
    Ok(bytes)
}

/// The sheets that it changes are kept as they were, for [Restaurar].
async fn merge(db: &mut Writer<'_>, call: &Call, import: Import) -> Result<Outcome, Failure> {
    let Import { sheets, skipped } = import;
    let known = db.sheets(call.actor.id).await?;
    let mut replaced = Vec::new();
    for sheet in &sheets {
        replaced.extend(saving::existing(&known, &sheet.name, sheet.stats.game())?.cloned());
    }
    let updated = replaced.len();
    let new = sheets.len() - updated;
    let room = Limit::Sheets.most().saturating_sub(known.len());
    if new > room {
        return Err(view::no_room(new, room).into());
    }
    replaced.retain(|old| !sheets.contains(old));
    let mut restore = None;
    if !replaced.is_empty() {
        restore = Some(db.stash(call, &Stashed::ReplacedSheets(replaced))?);
    }
    db.save_sheets(call.actor.id, &sheets)?;
    let names: Vec<Name> = sheets.into_iter().map(|sheet| sheet.name).collect();
    saving::with_redraws(
        db,
        call,
        &names,
        view::imported(&names, updated, &skipped, restore),
    )
    .await
}

/// Takes an import back. The sheets change places with their replacements.
pub async fn restore(
    db: &mut Writer<'_>,
    call: &Call,
    sheets: Vec<Sheet>,
) -> Result<Outcome, Failure> {
    let mut others = db.sheets(call.actor.id).await?;
    let is_replaced = |one: &mut Sheet| sheets.iter().any(|old| old.name.same(&one.name));
    let newer: Vec<Sheet> = others.extract_if(.., is_replaced).collect();
    Limit::Sheets.check(others.len() + sheets.len())?;
    let again = db.stash(call, &Stashed::ReplacedSheets(newer))?;
    db.save_sheets(call.actor.id, &sheets)?;
    let names: Vec<Name> = sheets.into_iter().map(|sheet| sheet.name).collect();
    saving::with_redraws(db, call, &names, view::restored(&names, again)).await
}

pub async fn export(app: &App, call: Call) -> Result<Outcome, Failure> {
    let _place = app.heavy.enter(call.actor.id).await;
    let sheets = reading!(app, |db| db.sheets(call.actor.id))?;
    let file =
        spreadsheet::export(&sheets).map_err(|error| Failure::bug(format!("export: {error}")))?;
    Ok(view::exported(file, sheets.len()).into())
}
