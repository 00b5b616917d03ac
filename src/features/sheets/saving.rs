//! Saving, deleting and restoring sheets.

use super::{SheetNews, find, view};
use crate::{
    app::{Failure, Outcome, Refusal, attacks},
    limits::Limit,
    name,
    name::Name,
    notation,
    notation::Known,
    resolver::{Game, Numbers, Supply},
    sheet::{Ability, AbilityKind, Sheet},
    store::{Reader, Stashed, Writer},
    table,
    table::{Call, Combat, Stale},
    ui::Message,
    view::notes,
};

/// The sheet that saving `name` for `game` would update.
pub fn existing<'a>(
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
    let names = notation::names_in(&sheet.abilities());
    let known = Known::from(&names);
    let ability = match kind {
        AbilityKind::Technique => notation::technique_to_save(name, text, own_game, known)?,
        AbilityKind::Attack => {
            let read = notation::attack_to_save(name, text, own_game, known);
            let (attack, game) = read.map_err(|mistake| attacks::in_game(own_game, mistake))?;
            if game != own_game {
                return Err(view::of_other_game(sheet).into());
            }
            attack
        }
    };
    Ok(sheet.learn(kind, ability)?)
}

/// Saves a sheet and shows it. The one that it `replaces` is kept, for [Restaurar].
pub async fn save(
    db: &mut Writer<'_>,
    call: &Call,
    sheet: Sheet,
    news: SheetNews,
    replaces: Option<Sheet>,
) -> Result<Outcome, Failure> {
    let restore = replaces.map(|old| db.stash(call, &Stashed::ReplacedSheet(old)));
    let message = view::sheet(&sheet, &news, restore.transpose()?);
    db.save_sheets(call.actor.id, std::slice::from_ref(&sheet))?;
    with_redraws(db, call, &[sheet.name], message).await
}

/// Panels and open cards show what a fighter can do, which comes from its sheet.
pub async fn with_redraws(
    db: &mut Reader<'_>,
    call: &Call,
    changed: &[Name],
    answer: Message,
) -> Result<Outcome, Failure> {
    let user = call.actor.id;
    let mut outcome = Outcome::from(answer);
    for id in db.live_channels_of(user).await? {
        let channel = db.channel(id).await?;
        let is_in_play = |combat: &Combat| changed.iter().any(|name| combat.has_sheet(user, name));
        if channel.table.live().is_ok_and(is_in_play) {
            outcome = outcome.outdating(channel.live_messages());
        }
    }
    Ok(outcome)
}

/// What `/ficha d8` or `/ficha dragoes` says of a sheet.
pub struct Given {
    pub name: Name,
    pub game: Game,
    pub numbers: Numbers,
    pub advantage: Option<bool>,
    pub resources: Option<Vec<Supply>>,
}

pub async fn set_numbers(
    db: &mut Writer<'_>,
    call: &Call,
    given: Given,
) -> Result<Outcome, Failure> {
    let Given {
        name,
        game,
        numbers,
        advantage,
        resources,
    } = given;
    let sheets = db.sheets(call.actor.id).await?;
    let old = existing(&sheets, &name, game)?;
    Limit::Sheets.check(sheets.len() + usize::from(old.is_none()))?;
    let stats = numbers
        .over(old.map(|old| old.stats), game)
        .ok_or_else(|| table::Refusal::MissingNumbers(name.clone(), game))?;
    let (mut sheet, news) = match old {
        Some(old) => (
            Sheet {
                name,
                stats,
                ..old.clone()
            },
            SheetNews::Updated,
        ),
        None => (Sheet::new(name, stats), SheetNews::Created),
    };
    sheet.advantage = advantage.unwrap_or(sheet.advantage);
    sheet.resources = resources.unwrap_or(sheet.resources);
    save(db, call, sheet, news, None).await
}

pub async fn add_ability(
    db: &mut Writer<'_>,
    call: &Call,
    sheet: &str,
    kind: AbilityKind,
    name: &str,
    text: &str,
) -> Result<Outcome, Failure> {
    let old = find(&db.sheets(call.actor.id).await?, sheet)?;
    let mut sheet = old.clone();
    let name = notation::attack_name(name)?;
    learn(&mut sheet, kind, name.clone(), text)?;
    let flaw = notation::flaws(&sheet)
        .into_iter()
        .find(|(flawed, _)| flawed.same(&name));
    if let Some((_, mistake)) = flaw
        && !call.is_verbatim
    {
        let abilities = sheet
            .each_ability()
            .map(|(_, one)| one.name.clone())
            .collect();
        return Err(Refusal::Flawed(mistake, abilities).into());
    }
    let displaces = old
        .each_ability()
        .any(|(its_kind, one)| its_kind != kind && one.name.same(&name));
    save(
        db,
        call,
        sheet,
        SheetNews::Learned(kind, name),
        displaces.then_some(old),
    )
    .await
}

/// Deletes a sheet, or only one `ability` of it.
pub async fn delete(
    db: &mut Writer<'_>,
    call: &Call,
    sheet: &str,
    ability: Option<&str>,
) -> Result<Outcome, Failure> {
    let mut sheet = find(&db.sheets(call.actor.id).await?, sheet)?;
    let Some(typed) = ability else {
        db.delete_sheet(call.actor.id, &sheet.name);
        let stash = db.stash(call, &Stashed::DeletedSheet(sheet.clone()))?;
        let answer = view::deleted(&sheet.name, stash);
        return with_redraws(db, call, &[sheet.name], answer).await;
    };
    let abilities: Vec<_> = sheet.each_ability().collect();
    let &(kind, ability) =
        name::pick(typed, &abilities, |(_, one)| &one.name).map_err(Refusal::NoAttack)?;
    let ability = ability.clone();
    sheet.attacks.retain(|other| *other != ability);
    sheet.techniques.retain(|other| *other != ability);
    db.save_sheets(call.actor.id, std::slice::from_ref(&sheet))?;
    let stashed = match kind {
        AbilityKind::Attack => Stashed::DeletedAttack {
            sheet: sheet.name.clone(),
            attack: ability.clone(),
        },
        AbilityKind::Technique => Stashed::DeletedTechnique {
            sheet: sheet.name.clone(),
            technique: ability.clone(),
        },
    };
    let stash = db.stash(call, &stashed)?;
    let answer = view::deleted_ability(&sheet, kind, &ability.name, stash);
    with_redraws(db, call, &[sheet.name], answer).await
}

/// Brings back what was deleted, but never over something newer of the same name. What was replaced changes places with its replacement.
pub async fn restore(
    db: &mut Writer<'_>,
    call: &Call,
    stashed: Stashed,
) -> Result<Outcome, Failure> {
    let mut sheets = db.sheets(call.actor.id).await?;
    let mut take = |name: &Name| sheets.extract_if(.., |other| other.name.same(name)).next();
    let mut newer = None;
    let sheet = match stashed {
        Stashed::DeletedSheet(sheet) if take(&sheet.name).is_some() => {
            return Err(notes::name_in_use(&sheet.name).into());
        }
        Stashed::DeletedSheet(sheet) => sheet,
        Stashed::ReplacedSheets(sheets) => return super::files::restore(db, call, sheets).await,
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
        _ => return Err(Stale::Used.into()),
    };
    Limit::Sheets.check(sheets.len() + 1)?;
    save(db, call, sheet, SheetNews::Restored, newer).await
}

fn with_ability(
    sheet: Option<Sheet>,
    kind: AbilityKind,
    ability: Ability,
) -> Result<Sheet, Refusal> {
    let mut sheet = sheet.ok_or(Refusal::GONE)?;
    if sheet.abilities().has(&ability.name) {
        return Err(notes::name_in_use(&ability.name).into());
    }
    learn(&mut sheet, kind, ability.name, &ability.text)?;
    Ok(sheet)
}
