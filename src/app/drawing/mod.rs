//! Finding enemies for these very heroes, by playing the fight.

mod lineups;

use std::time::{Duration, Instant};

use crate::{
    app::{App, Failure, Refusal, kits, lists, simulation},
    catalogue::{self, Entry},
    name::{self, Name, Why},
    notation::{self, ListSetting},
    resolver::{Dice, Game, Roller},
    sheet::Participant,
    store::Reader,
    table::{
        self, Call, Care, Combat, Creatures, Fighter, PLAYERS, Settings, Simulation, Table, Tactic,
    },
};

const SEARCH_TIME: Duration = Duration::from_millis(1250);
/// The fights of a first look at a line-up, and of a close one.
const GLANCE: u32 = 60;
const LOOK: u32 = 500;
/// How fast the odds of winning fall as the enemies grow, on logarithmic scales.
const STEEPNESS: f64 = 4.5;
/// After these tries the line-up stays, and only its lives change.
const LINEUPS: usize = 4;

/// Those who will fight, with all that a simulation needs.
pub struct Heroes {
    combat: Combat,
    creatures: Vec<Creatures>,
    settings: Settings,
}

pub struct Wish {
    /// The least and the most chance of winning.
    pub aim: (f64, f64),
    pub theme: Option<Name>,
    pub needs_boss: bool,
    /// Names that would stand for the user's own sheets.
    pub avoided: Vec<Name>,
}

pub struct Drawn {
    pub theme: Name,
    pub list: Vec<Participant>,
    pub enemies: Combat,
    pub wins: u32,
    pub fights: u32,
}

impl Drawn {
    pub fn chance(&self) -> f64 {
        f64::from(self.wins) / f64::from(self.fights.max(1))
    }
}

pub fn theme(typed: &str) -> Result<Name, Refusal> {
    let themes = catalogue::themes();
    name::pick(typed, &themes, |theme| theme)
        .cloned()
        .map_err(|missed| {
            Refusal::NotReady(name::NoMatch {
                why: Why::Misspelt,
                ..missed
            })
        })
}

/// A list of the catalogue's, in a combat that is not stored.
pub fn ready_combat(call: &Call, game: Game, list: Vec<Participant>) -> Result<Combat, Failure> {
    let mut combat = lists::open_apart(call, game, list, Vec::new())?;
    kits::equip_ready(&mut combat);
    Ok(combat)
}

/// What fighters of the catalogue may summon.
pub fn ready_creatures(
    call: &Call,
    game: Game,
    fighters: &[Fighter],
) -> Result<Vec<Creatures>, Failure> {
    let mut creatures = Vec::new();
    for fighter in fighters {
        for (text, _) in simulation::called_by(fighter) {
            let list = notation::participants(
                &text,
                &ListSetting {
                    game,
                    ..ListSetting::default()
                },
            )?;
            creatures.push(Creatures {
                summoner: fighter.id,
                text,
                fighters: ready_combat(call, game, list)?.fighters,
            });
        }
    }
    Ok(creatures)
}

impl Heroes {
    /// The players of the open combat, or else the party as it stands.
    pub async fn of(db: &mut Reader<'_>, call: &Call, table: &Table) -> Result<Self, Failure> {
        let game = table.in_play()?.game;
        let (mut combat, _) = table.to_simulate(call.actor.id, Some(Combat::unformed(game)))?;
        kits::equip_combat(db, Some(call.actor.id), &mut combat).await?;
        let creatures = simulation::creatures(db, call, &combat).await?;
        Ok(Self {
            combat,
            creatures,
            settings: table.settings,
        })
    }

    pub fn ready(
        call: &Call,
        settings: Settings,
        names: impl Iterator<Item = Name>,
    ) -> Result<Self, Failure> {
        let hero = |name| Participant {
            group: Some(PLAYERS.clone()),
            is_ready: true,
            ..Participant::named(name)
        };
        let combat = ready_combat(call, settings.game, names.map(hero).collect())?;
        Ok(Self {
            creatures: ready_creatures(call, combat.game, &combat.fighters)?,
            combat,
            settings,
        })
    }

    pub fn game(&self) -> Game {
        self.combat.game
    }

    pub fn against(&self, call: &Call, enemies: &Combat) -> Result<Simulation, Failure> {
        let fight = self.combat.joined_by(enemies);
        let called = ready_creatures(
            call,
            fight.game,
            &fight.fighters[self.combat.fighters.len()..],
        )?;
        Ok(Simulation::new(
            fight,
            self.settings,
            PLAYERS.clone(),
            [self.creatures.clone(), called].concat(),
        )?)
    }
}

/// It waits in the lane of simulations, and takes none of the table's dice.
pub async fn draw(app: &App, call: &Call, heroes: Heroes, wish: Wish) -> Result<Drawn, Failure> {
    let _place = app.simulations.enter(call.actor.id).await;
    let call = call.clone();
    let found = tokio::task::spawn_blocking(move || {
        search(&call, &heroes, &wish, &mut Roller::new(Vec::new()))
    });
    found.await.map_err(|_| Failure::bug("a draw panicked"))?
}

fn log_odds(chance: f64) -> f64 {
    (chance / (1.0 - chance)).ln()
}

/// Gives the nearest to the wish that it has played, when its time is up.
pub fn search(
    call: &Call,
    heroes: &Heroes,
    wish: &Wish,
    dice: &mut dyn Dice,
) -> Result<Drawn, Failure> {
    let deadline = Instant::now() + SEARCH_TIME;
    let (game, rules) = (heroes.game(), heroes.combat.rules(heroes.settings));
    let themes = catalogue::themes();
    let theme = wish
        .theme
        .as_ref()
        .unwrap_or(&themes[usize::from(dice.roll(themes.len() as u16)) - 1]);
    let mut entries: Vec<&'static Entry> = catalogue::creatures(game, theme);
    entries.retain(|entry| wish.avoided.iter().all(|name| !name.same(&entry.name)));
    let list = entries
        .iter()
        .map(|entry| Participant::named(entry.name.clone()))
        .collect();
    let creatures = entries
        .into_iter()
        .zip(ready_combat(call, game, list)?.fighters)
        .collect();
    let standing: Vec<&Fighter> = heroes
        .combat
        .fighters
        .iter()
        .filter(|one| !one.is_defeated())
        .collect();
    let lineups = lineups::all(creatures, &standing, rules, wish.needs_boss, dice);

    let wanted = (log_odds(wish.aim.0) + log_odds(wish.aim.1)) / 2.0;
    let tolerance = log_odds(wish.aim.1) - wanted;
    let mut strength = 1.2 * lineups::heroes_strength(standing.len()) * (-wanted / STEEPNESS).exp();
    let mut lineup = lineups
        .first()
        .filter(|_| !standing.is_empty())
        .ok_or(table::Refusal::NobodyToFight)?;
    let mut best: Option<(f64, Drawn)> = None;
    let mut tried: Vec<Vec<Participant>> = Vec::new();
    for attempt in 0.. {
        // Lives are whole numbers, so one line-up may have no step within the aim.
        if attempt < LINEUPS
            || tried.contains(&lineup.participants(strength / lineup.strength(), game))
        {
            let misfit = |one: &&lineups::Lineup| one.misfit(strength, standing.len());
            let mut ranked: Vec<(f64, &lineups::Lineup)> =
                lineups.iter().map(|one| (misfit(&one), one)).collect();
            ranked.sort_by(|one, other| one.0.total_cmp(&other.0));
            let is_new = |one: &&lineups::Lineup| {
                !tried.contains(&one.participants(strength / one.strength(), game))
            };
            lineup = ranked
                .into_iter()
                .map(|(_, one)| one)
                .find(is_new)
                .unwrap_or(lineup);
        }
        let scale = strength / lineup.strength();
        let is_near = attempt < LINEUPS && scale.ln().abs() < 0.12;
        let scale = if is_near { 1.0 } else { scale };
        let list = lineup.participants(scale, game);
        tried.push(list.clone());
        let enemies = ready_combat(call, game, list.clone())?;
        let mut simulation = heroes.against(call, &enemies)?;
        let mut play = |simulation: &Simulation, fights: u32| -> Result<(f64, u32, u32), Failure> {
            // The first look is finished whatever it takes, so that there is an answer.
            simulation.stop_at(if best.is_some() {
                deadline
            } else {
                deadline + 4 * SEARCH_TIME
            });
            let results = simulation.run([Tactic::Sensible; 2], dice, |played| {
                played < fights && Instant::now() < deadline || played < GLANCE / 4
            })?;
            let chance = (f64::from(results.wins) + 0.5) / (f64::from(results.fights) + 1.0);
            Ok((log_odds(chance) - wanted, results.wins, results.fights))
        };
        simulation.weigh(Care::Hurried);
        let (mut error, mut wins, mut fights) = play(&simulation, GLANCE)?;
        if error.abs() < tolerance + 0.45 && Instant::now() < deadline {
            simulation.weigh(Care::Full);
            let closer = play(&simulation, LOOK)?;
            if closer.2 > fights {
                (error, wins, fights) = closer;
            }
        }
        let doubt = error.abs() + 3.0 / f64::from(fights).sqrt();
        if fights > 0 && best.as_ref().is_none_or(|(least, _)| doubt < *least) {
            best = Some((
                doubt,
                Drawn {
                    theme: theme.clone(),
                    list,
                    enemies,
                    wins,
                    fights,
                },
            ));
        }
        if (fights >= LOOK && error.abs() <= tolerance) || Instant::now() >= deadline {
            break;
        }
        strength = lineup.strength() * scale * (error / STEEPNESS).exp();
    }
    Ok(best.ok_or(table::Refusal::OutOfTime)?.1)
}
