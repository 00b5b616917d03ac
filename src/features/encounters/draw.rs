//! `/encontro sortear`, and the buttons of its card.

use serde::{Deserialize, Serialize};

use super::view;
use crate::{
    app::{
        App, Failure, LoadedTable, Outcome, Refusal,
        drawing::{self, Heroes, Wish},
        kits,
        lists::{Library, Nameless},
        reading, saving,
    },
    catalogue,
    limits::Limit,
    name::{Name, Tag},
    notation,
    sheet::Encounter,
    store::{Reader, Stashed, Writer},
    table::{self, Call, Stale, StashId, Verdict},
    ui::Reply,
};

/// The difficulty, the theme, and how many ready heroes to assume if the channel has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Asked(pub Verdict, pub Option<Tag>, pub Option<u8>);

/// With the names of the user's sheets. Nothing, if it must ask how many they are.
async fn heroes(
    db: &mut Reader<'_>,
    call: &Call,
    count: Option<u8>,
) -> Result<Option<(Heroes, Vec<Name>)>, Failure> {
    let table = kits::equipped_table(db, call).await?;
    let has_players = table.party().is_ok()
        || table
            .live()
            .is_ok_and(|combat| combat.sides().contains(&&*table::PLAYERS));
    let heroes = match count {
        _ if has_players => Heroes::of(db, call, &table).await?,
        Some(count) => {
            let names = catalogue::heroes(table.game())
                .take(count.into())
                .map(|entry| entry.name.clone());
            Heroes::ready(call, table.fight_rules(), names)?
        }
        None => return Ok(None),
    };
    Ok(Some((heroes, db.sheet_names(call.actor.id).await?)))
}

pub async fn draw(app: &App, call: Call, asked: Asked, in_place: bool) -> Result<Outcome, Failure> {
    let Asked(verdict, theme, count) = asked;
    let asker = call.clone();
    let Some((heroes, avoided)) = reading!(app, |db| heroes(db, &asker, count))? else {
        return Ok(Reply::new(view::how_many(asked), in_place).into());
    };
    let game = heroes.game();
    let theme = catalogue::themes()
        .into_iter()
        .find(|one| Some(one.tag()) == theme);
    let drawn = drawing::draw(
        app,
        &call,
        heroes,
        Wish {
            aim: verdict.aim(),
            theme,
            needs_boss: false,
            avoided,
        },
    )
    .await?;
    let leader = drawn.list.first().ok_or(Refusal::GONE)?;
    let encounter = Encounter {
        name: Name::cleaned(&format!("{}: {}", drawn.theme.capitalised(), leader.name)),
        list: notation::list_text(&drawn.list),
        game,
        sheets: Vec::new(),
    };
    let id = saving!(app, |db| db.stash(&call, &Stashed::Drawn(encounter)))?;
    Ok(Reply::new(view::drawn(&drawn, asked, id), in_place).into())
}

async fn stashed(db: &mut Reader<'_>, call: &Call, id: StashId) -> Result<Encounter, Failure> {
    match db.stashed(call, id).await? {
        Some(Stashed::Drawn(encounter)) => Ok(encounter),
        Some(_) | None => Err(Stale::Used.into()),
    }
}

/// It brings the party, or adds them to the open combat.
pub async fn open(loaded: LoadedTable<'_, '_>, id: StashId) -> Result<Outcome, Failure> {
    let encounter = stashed(loaded.db, loaded.call, id).await?;
    let library = Library::of(loaded.db, loaded.call.actor.id).await?;
    let read = library.read(
        loaded.table(),
        loaded.call,
        &encounter.list,
        Nameless::Refused,
    )?;
    super::check_not_open(loaded.table(), &encounter, &read)?;
    let entered = loaded.enter(read, None, |referee, list, sheets| match referee.table() {
        table if table.live().is_ok() => referee.add(list, None, sheets),
        table if table.party().is_ok() => {
            referee.open_with_party()?;
            referee.add(list, None, sheets)
        }
        _ => referee.initiative(list, sheets),
    });
    entered.await
}

pub async fn save(db: &mut Writer<'_>, call: &Call, id: StashId) -> Result<Outcome, Failure> {
    let mut encounter = stashed(db, call, id).await?;
    let known = db.encounters(call.actor.id).await?;
    let is_free = |name: &Name| {
        known
            .iter()
            .all(|other| !other.name.same(name) || other.list == encounter.list)
    };
    let numbered = (2..).map(|number| encounter.name.numbered(number));
    encounter.name = [encounter.name.clone()]
        .into_iter()
        .chain(numbered)
        .find(is_free)
        .ok_or(Refusal::GONE)?;
    Limit::Encounters.check(known.len() + 1)?;
    super::save(db, call, encounter, None)
}
