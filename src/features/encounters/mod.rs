//! Saving, showing, opening, deleting and simulating encounters.

pub mod commands;
mod draw;
pub mod simulate;
mod view;

use serde::{Deserialize, Serialize};
use simulate::Opposition;

use crate::{
    app::{
        App, Failure, LoadedTable, Outcome, Press, Refusal, at_table, draw_slowly, drawing,
        input::{Role, Text},
        lists,
        lists::{Library, Nameless, ReadList},
        reading, writing,
    },
    limits::Limit,
    name,
    name::{Name, Tag},
    notation,
    sheet::Encounter,
    store::{Stashed, Writer},
    table::{Call, Combat, StashId, Table, Verdict},
    ui::Reply,
    view::notes,
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Request {
    Save { name: String, list: String },
    Delete(String),
    View(Option<String>),
    Simulate(Option<String>),
    Draw(Verdict, Option<String>),
}

impl Request {
    pub fn texts(&mut self) -> Vec<Text<'_>> {
        match self {
            Self::Save { name, list } => vec![
                Text::new(Role::Name, name),
                Text::new(Role::Participants, list),
            ],
            Self::Delete(name) => vec![Text::new(Role::Name, name)],
            Self::View(name) => vec![Text::new(Role::Name, name)],
            Self::Draw(_, theme) => vec![Text::new(Role::Name, theme)],
            Self::Simulate(list) => vec![Text::new(Role::Participants, list)],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Control {
    Encounter(Tag, EncounterButton),
    ShowEncounter(u8),
    Draw(draw::Asked),
    OpenDrawn(StashId),
    SaveDrawn(StashId),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EncounterButton {
    Open,
    Simulate,
}

pub async fn handle(app: &App, call: Call, request: Request) -> Result<Outcome, Failure> {
    match request {
        Request::Save { name, list } => writing!(app, call, |db, _| write(db, &call, &name, &list)),
        Request::Delete(name) => writing!(app, call, |db, _| delete(db, &call, &name)),
        Request::View(name) => {
            let encounters = reading!(app, |db| db.encounters(call.actor.id))?;
            Ok(match name {
                Some(typed) => view::encounter(find(&encounters, &typed)?).into(),
                None => view::list(&encounters).into(),
            })
        }
        Request::Draw(verdict, theme) => {
            let theme = theme.as_deref().map(drawing::theme).transpose()?;
            draw::draw(
                app,
                call,
                draw::Asked(verdict, theme.map(|one| one.tag()), None),
                false,
            )
            .await
        }
        Request::Simulate(list) => {
            forecast(
                app,
                call,
                list.map_or(Opposition::OpenCombat, Opposition::List),
            )
            .await
        }
    }
}

pub async fn press(
    app: &App,
    call: Call,
    control: Control,
    press: Press,
) -> Result<Outcome, Failure> {
    match control {
        Control::Draw(asked) => draw::draw(app, call, asked, true).await,
        Control::OpenDrawn(id) => at_table!(app, call, |loaded| draw::open(loaded, id).await),
        Control::SaveDrawn(id) => writing!(app, call, |db, _| draw::save(db, &call, id)),
        Control::ShowEncounter(_) => {
            let encounters = reading!(app, |db| db.encounters(call.actor.id))?;
            let picked = find(&encounters, &press.input.choice::<String>()?)?;
            Ok(Reply::Update(view::encounter(picked)).into())
        }
        Control::Encounter(tag, EncounterButton::Open) => {
            at_table!(app, call, |loaded| open(loaded, tag).await)
        }
        Control::Encounter(tag, EncounterButton::Simulate) => {
            forecast(app, call, Opposition::Encounter(tag)).await
        }
    }
}

async fn forecast(app: &App, call: Call, opposition: Opposition) -> Result<Outcome, Failure> {
    let _place = app.simulations.enter(call.actor.id).await;
    let results = simulate::simulate(app, call, opposition).await?;
    draw_slowly(move || view::results(&results)).await
}

fn find<'a>(encounters: &'a [Encounter], typed: &str) -> Result<&'a Encounter, Refusal> {
    name::pick(typed, encounters, |one| &one.name).map_err(Refusal::NoEncounter)
}

fn tagged(library: &Library, tag: Tag) -> Result<&Encounter, Refusal> {
    library
        .encounters
        .iter()
        .find(|one| one.name.tag() == tag)
        .ok_or(Refusal::GONE)
}

/// The button adds to an open combat too, but not twice.
async fn open(loaded: LoadedTable<'_, '_>, tag: Tag) -> Result<Outcome, Failure> {
    let library = Library::of(loaded.db, loaded.call.actor.id).await?;
    let encounter = tagged(&library, tag)?;
    let read = library.open(loaded.table(), loaded.call, encounter)?;
    check_not_open(loaded.table(), encounter, &read)?;
    loaded
        .enter(read, None, |referee, list, sheets| {
            match referee.table().live() {
                Ok(_) => referee.add(list, None, sheets),
                Err(_) => referee.initiative(list, sheets),
            }
        })
        .await
}

fn check_not_open(table: &Table, encounter: &Encounter, read: &ReadList) -> Result<(), Failure> {
    let is_in = |combat: &Combat, name: &Name| {
        combat
            .fighters
            .iter()
            .any(|one| one.name.same(name) || one.name.stem_and_number().0.same(name))
    };
    if table
        .live()
        .is_ok_and(|combat| read.participants.iter().all(|one| is_in(combat, &one.name)))
    {
        return Err(view::is_open(&encounter.name).into());
    }
    Ok(())
}

async fn delete(db: &mut Writer<'_>, call: &Call, typed: &str) -> Result<Outcome, Failure> {
    let encounter = find(&db.encounters(call.actor.id).await?, typed)?.clone();
    db.delete_encounter(call.actor.id, &encounter.name);
    let name = encounter.name.clone();
    let stash = db.stash(call, &Stashed::DeletedEncounter(encounter))?;
    Ok(view::deleted(&name, stash).into())
}

async fn write(
    db: &mut Writer<'_>,
    call: &Call,
    name: &str,
    list: &str,
) -> Result<Outcome, Failure> {
    let name = Name::listable(name)?;
    let mut library = Library::of(db, call.actor.id).await?;
    let replaced = library
        .encounters
        .iter()
        .find(|old| old.name.same(&name))
        .cloned();
    Limit::Encounters.check(library.encounters.len() + usize::from(replaced.is_none()))?;
    let table = Table {
        settings: db.channel(call.channel).await?.table.fight_rules(),
        ..Table::default()
    };
    let mut list = list.trim().to_owned();
    let mut read = library.read(&table, call, &list, Nameless::Refused)?;
    // Its own name stands for what it held, which is about to be replaced, so that is written out.
    if read.encounters.iter().any(|one| one.name.same(&name)) {
        list = notation::list_text(&read.participants);
        library.encounters.retain(|one| !one.name.same(&name));
        read = library.read(&table, call, &list, Nameless::Refused)?;
    }
    if read.participants.iter().any(|one| one.is_mention) {
        return Err(view::has_mention().into());
    }
    let combat = lists::try_out(db, call, table.game(), &read.participants).await?;

    let is_named = |sheet: &&Name| read.participants.iter().any(|one| one.name.same(sheet));
    let inner = read.encounters.iter().map(|one| &one.name);
    let sheets = library
        .sheets
        .iter()
        .filter(is_named)
        .chain(inner)
        .cloned()
        .collect();
    let encounter = Encounter {
        name,
        list,
        game: combat.game,
        sheets,
    };
    save(db, call, encounter, replaced)
}

/// The one that it replaces is kept, for [Restaurar].
fn save(
    db: &mut Writer<'_>,
    call: &Call,
    encounter: Encounter,
    replaced: Option<Encounter>,
) -> Result<Outcome, Failure> {
    db.save_encounter(call, &encounter)?;
    let restore = replaced.map(|old| db.stash(call, &Stashed::ReplacedEncounter(old)));
    Ok(view::saved(&encounter, restore.transpose()?).into())
}

/// A deleted encounter never comes back over a newer one of its name.
pub(super) async fn restore(
    db: &mut Writer<'_>,
    call: &Call,
    encounter: Encounter,
    was_replaced: bool,
) -> Result<Outcome, Failure> {
    let mut known = db.encounters(call.actor.id).await?;
    let newer = known
        .extract_if(.., |other| other.name.same(&encounter.name))
        .next();
    if newer.is_some() && !was_replaced {
        return Err(notes::name_in_use(&encounter.name).into());
    }
    Limit::Encounters.check(known.len() + 1)?;
    save(db, call, encounter, newer)
}
