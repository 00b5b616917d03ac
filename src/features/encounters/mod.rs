//! Saving, showing, deleting and simulating encounters.

use std::time::{Duration, Instant};

use super::{
    Refusal,
    attacks::AttackReader,
    kits::{self, Repertoire},
    lists::{self, Library, Nameless},
};
use crate::{
    app::{Deleted, EncounterCommand, Failure, Outcome, ShownEncounter},
    limits::Limit,
    name,
    name::{Name, Tag},
    notation::{Doubt, KnownNames},
    resolver::Roller,
    sheet::Encounter,
    store::{Reader, Stashed, Writer},
    table::{Call, Fighter, Simulation, Table},
};

/// A simulation is cut short after this.
const LONGEST: Duration = Duration::from_secs(1);

fn find<'a>(encounters: &'a [Encounter], typed: &str) -> Result<&'a Encounter, Refusal> {
    name::pick(typed, encounters, |one| &one.name).map_err(Refusal::NoEncounter)
}

pub(super) fn tagged(library: &Library, tag: Tag) -> Result<&Encounter, Refusal> {
    library
        .encounters
        .iter()
        .find(|one| one.name.tag() == tag)
        .ok_or(Refusal::GONE)
}

pub(super) async fn change(
    db: &mut Writer<'_>,
    call: &Call,
    command: EncounterCommand,
) -> Result<Outcome, Failure> {
    let user = call.actor.id;
    let mut library = Library::of(db, user).await?;
    let (name, list) = match command {
        EncounterCommand::Save { name, list } => (Name::listable(&name)?, list),
        EncounterCommand::Delete(typed) => {
            let encounter = find(&library.encounters, &typed)?.clone();
            db.delete_encounter(user, &encounter.name);
            db.stash(call, &Stashed::DeletedEncounter(encounter.clone()))?;
            return Ok(Outcome::Deleted {
                what: Deleted::Encounter(encounter.name),
                stash: call.stamp,
            });
        }
    };
    let replaced = library
        .encounters
        .extract_if(.., |old| old.name.same(&name))
        .next();
    Limit::Encounters.check(library.encounters.len() + 1)?;
    let table = Table {
        settings: db.channel(call.channel).await?.table.rules(),
        ..Table::default()
    };
    let read = library.read(&table, call, &list, Nameless::Refused)?;
    if read.participants.iter().any(|one| one.is_mention) {
        return Err(Refusal::MentionInEncounter.into());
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
        list: list.trim().into(),
        game: combat.game,
        sheets,
    };
    save(db, call, encounter, replaced, read.doubts)
}

/// The one that it replaces is kept, for [Restaurar].
fn save(
    db: &mut Writer<'_>,
    call: &Call,
    encounter: Encounter,
    replaced: Option<Encounter>,
    doubts: Vec<Doubt>,
) -> Result<Outcome, Failure> {
    db.save_encounter(call, &encounter)?;
    let mut restore = None;
    if let Some(old) = replaced {
        db.stash(call, &Stashed::ReplacedEncounter(old))?;
        restore = Some(call.stamp);
    }
    Ok(Outcome::Encounter(Box::new(ShownEncounter {
        encounter,
        is_saved: true,
        restore,
        doubts,
    })))
}

/// One that was deleted never comes back over a newer one of its name.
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
        return Err(Refusal::NameInUse(encounter.name).into());
    }
    Limit::Encounters.check(known.len() + 1)?;
    save(db, call, encounter, newer, Vec::new())
}

pub(super) async fn view(
    db: &mut Reader<'_>,
    call: &Call,
    name: Option<String>,
) -> Result<Outcome, Failure> {
    let encounters = db.encounters(call.actor.id).await?;
    let Some(typed) = name else {
        return Ok(Outcome::Encounters(encounters));
    };
    let encounter = find(&encounters, &typed)?.clone();
    Ok(Outcome::Encounter(Box::new(ShownEncounter {
        encounter,
        is_saved: false,
        restore: None,
        doubts: Vec::new(),
    })))
}

/// What is fought.
pub(super) enum Opposition {
    OpenCombat,
    List(String),
    Encounter(Tag),
}

pub(super) async fn prepare(
    db: &mut Reader<'_>,
    call: &Call,
    opposition: Opposition,
) -> Result<Simulation, Failure> {
    let user = call.actor.id;
    let table = kits::equipped_table(db, call).await?;
    let read = match opposition {
        Opposition::OpenCombat => None,
        Opposition::List(text) => {
            let library = Library::of(db, user).await?;
            Some(library.read(&table, call, &text, Nameless::Refused)?)
        }
        Opposition::Encounter(tag) => {
            let library = Library::of(db, user).await?;
            Some(library.open(&table, call, tagged(&library, tag)?)?)
        }
    };
    let game = table.in_play().map_or(table.game(), |combat| combat.game);
    let listed = match read {
        Some(read) => Some(lists::try_out(db, call, game, &read.participants).await?),
        None => None,
    };
    let (combat, side) = table.to_simulate(user, listed)?;
    let game = combat.game;
    let attacks = |fighter: &Fighter| {
        let repertoire = [Repertoire::of(fighter, game)];
        let names = KnownNames::of([&repertoire[0].abilities]);
        let reader = AttackReader::for_stored(game).with(&repertoire, &names);
        let read = repertoire[0]
            .abilities
            .attacks
            .iter()
            .filter_map(|one| reader.read(one.name.as_str()).ok());
        read.filter(|new| new.attack.game() == game).collect()
    };
    Ok(Simulation::new(combat, table.settings, side, attacks)?)
}

/// It takes none of the table's dice.
pub(super) async fn simulate(simulation: Simulation) -> Result<Outcome, Failure> {
    let played = tokio::task::spawn_blocking(|| {
        let started = Instant::now();
        simulation.run(&mut Roller::new(Vec::new()), || started.elapsed() < LONGEST)
    });
    let results = played
        .await
        .map_err(|_| Failure::bug("a simulation panicked"))??;
    Ok(Outcome::SimulationResults(results.into()))
}
