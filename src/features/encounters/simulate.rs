//! Playing a fight many times over, to say how it is likely to go.

use std::time::{Duration, Instant};

use super::tagged;
use crate::{
    app::{
        App, Failure, kits, lists,
        lists::{Library, Nameless},
        reading, simulation,
    },
    name::{Name, Tag},
    resolver::Roller,
    store::Reader,
    table,
    table::{Call, Care, Simulation, SimulationResults, Tactic},
};

/// How long each way of playing goes on, counted from the start of all: as a rule, and at the
/// most, if it has yet to play enough fights.
const AT_RANDOM_UNTIL: [Duration; 2] = [Duration::from_millis(100), Duration::from_millis(250)];
const SENSIBLE_UNTIL: [Duration; 2] = [Duration::from_millis(440), Duration::from_millis(800)];
/// On a host too slow for any verdict by then, a hurried try is better than none.
const HURRIED_UNTIL: [Duration; 2] = [Duration::from_secs(2); 2];
/// These give a chance to within about six points.
pub const ENOUGH_FIGHTS: u32 = 300;

/// With fewer, no chance is given.
pub const FEWEST_FIGHTS: u32 = 30;

pub struct Forecast {
    pub side: Name,
    pub sensible: SimulationResults,
    pub at_random: SimulationResults,
    pub left_out: Vec<Name>,
    /// The enemies that play with sheets of the catalogue.
    pub ready: Vec<Name>,
}

/// What is fought.
pub enum Opposition {
    OpenCombat,
    List(String),
    Encounter(Tag),
}

pub async fn prepare(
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
    let (mut combat, side) = table.to_simulate(user, listed)?;
    kits::equip_combat(db, Some(user), &mut combat).await?;
    let creatures = simulation::creatures(db, call, &combat).await?;
    Ok(Simulation::new(combat, table.settings, side, creatures)?)
}

/// It takes none of the table's dice.
pub async fn simulate(app: &App, call: Call, opposition: Opposition) -> Result<Forecast, Failure> {
    let mut simulation = reading!(app, |db| prepare(db, &call, opposition))?;
    let played = tokio::task::spawn_blocking(move || -> Result<Forecast, table::Refusal> {
        let started = Instant::now();
        let run = |simulation: &Simulation, tactic, until: [Duration; 2]| {
            let has_time = |fights| started.elapsed() < until[usize::from(fights < ENOUGH_FIGHTS)];
            simulation.stop_at(started + until[1]);
            simulation.run([tactic; 2], &mut Roller::new(Vec::new()), has_time)
        };
        let at_random = run(&simulation, Tactic::AtRandom, AT_RANDOM_UNTIL)?;
        let mut sensible = run(&simulation, Tactic::Sensible, SENSIBLE_UNTIL)?;
        if sensible.fights < FEWEST_FIGHTS {
            simulation.weigh(Care::Least);
            sensible = run(&simulation, Tactic::Sensible, HURRIED_UNTIL)?;
        }
        Ok(Forecast {
            sensible,
            at_random,
            left_out: simulation.left_out().to_vec(),
            ready: simulation.ready_enemies(),
            side: simulation.side.clone(),
        })
    });
    Ok(played
        .await
        .map_err(|_| Failure::bug("a simulation panicked"))??)
}
