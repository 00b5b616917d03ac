//! Playing a fight many times over, to say how it is likely to go.

use std::time::{Duration, Instant};

use super::tagged;
use crate::{
    name::Tag,
    notation::KnownNames,
    play::{
        App, Failure,
        attacks::AttackReader,
        kits,
        kits::Repertoire,
        lists,
        lists::{Library, Nameless},
        reading,
    },
    resolver::Roller,
    store::Reader,
    table::{Call, Fighter, Simulation, SimulationResults},
};

/// A simulation is cut short after this.
const LONGEST: Duration = Duration::from_secs(1);

/// What is fought.
pub enum Opposition {
    OpenCombat,
    List(String),
    Encounter(Tag),
}

async fn prepare(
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
            .filter_map(|one| reader.saved_attack(&one.name, "").ok());
        read.filter(|new| new.attack.game() == game).collect()
    };
    Ok(Simulation::new(combat, table.settings, side, attacks)?)
}

/// It takes none of the table's dice.
pub async fn simulate(
    app: &App,
    call: Call,
    opposition: Opposition,
) -> Result<SimulationResults, Failure> {
    let simulation = reading!(app, |db| prepare(db, &call, opposition))?;
    let played = tokio::task::spawn_blocking(|| {
        let started = Instant::now();
        simulation.run(&mut Roller::new(Vec::new()), || started.elapsed() < LONGEST)
    });
    Ok(played
        .await
        .map_err(|_| Failure::bug("a simulation panicked"))??)
}
