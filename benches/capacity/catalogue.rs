//! Whether the ready heroes are worth the same, and whether a drawn fight is as hard as was asked.

use anyhow::{Result, ensure};
use curinga::internals::{
    app::{
        Failure, Input, SheetOrigin,
        drawing::{self, Drawn, Heroes, Wish},
    },
    catalogue,
    features::{
        Control,
        encounters::simulate::{Opposition, simulate},
        sheets,
    },
    name::Name,
    notation,
    resolver::{Dice, Game, Roller},
    table::{Settings, Tactic, Verdict},
};

use crate::{
    Timings,
    room::{GAMES, Room},
};

/// In points of the chance of winning.
const MOST_FROM_THE_MEAN: f64 = 12.0;
const PARTIES: usize = 10;
const FRESH_FIGHTS: u32 = 2000;

fn ready_heroes(room: &Room, game: Game, names: Vec<Name>) -> Result<Heroes> {
    let settings = Settings {
        game,
        ..Settings::default()
    };
    Ok(Heroes::ready(&room.call(1), settings, names.into_iter())?)
}

fn draw(room: &Room, heroes: &Heroes, verdict: Verdict, dice: &mut Roller) -> Result<Drawn> {
    let wish = Wish {
        aim: verdict.aim(),
        theme: None,
        needs_boss: false,
        avoided: Vec::new(),
    };
    Ok(drawing::search(&room.call(1), heroes, &wish, dice)?)
}

/// Each hero joins the same pairs of heroes against the same enemies, drawn for an even fight.
pub async fn balance() -> Result<()> {
    // Read anew and saved as sheets, so that a change can be tried with no build.
    let file = std::fs::read_to_string(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/src/catalogue/heroes.txt"
    ))?;
    let entries = catalogue::entries(file.leak());
    let mut farthest: f64 = 0.0;
    for game in GAMES {
        println!("Each hero's chance of winning in {PARTIES} parties of three, in {game:?}");
        let (room, mut dice) = (Room::open().await?, Roller::seeded(1));
        room.set_game(1, game).await?;
        let mut names = Vec::new();
        for entry in entries.iter().filter(|entry| entry.game == game) {
            let save = Control::Sheets(sheets::Control::SaveSheet(SheetOrigin::Anywhere));
            room.press(1, save, Input::Text(entry.text.into())).await?;
            names.push(entry.name.clone());
        }
        let mut chances = vec![0.0; names.len()];
        for party in 0..PARTIES {
            let trio = [0, 3, 7].map(|step| names[(party + step) % names.len()].clone());
            let heroes = ready_heroes(&room, game, trio.to_vec())?;
            let enemies =
                notation::list_text(&draw(&room, &heroes, Verdict::Even, &mut dice)?.list);
            for (hero, chance) in names.iter().zip(&mut chances) {
                let list = format!(
                    "{} (aliado), {} (aliado), {hero} (aliado), {enemies}",
                    trio[0], trio[1]
                );
                let played = simulate(&room.app, room.call(1), Opposition::List(list))
                    .await?
                    .sensible;
                *chance +=
                    100.0 * f64::from(played.wins) / f64::from(played.fights) / PARTIES as f64;
            }
        }
        let mean = chances.iter().sum::<f64>() / chances.len() as f64;
        for (hero, chance) in names.iter().zip(chances) {
            println!("  {hero}: {chance:.0}% ({:+.0})", chance - mean);
            farthest = farthest.max((chance - mean).abs());
        }
    }
    ensure!(
        farthest <= MOST_FROM_THE_MEAN,
        "a hero is {farthest:.0} points from the mean"
    );
    Ok(())
}

/// One draw for each game, number of heroes and difficulty, and then a fresh simulation of it.
pub async fn draws() -> Result<()> {
    println!("Fights drawn for 1 to 6 ready heroes, in both games and at every difficulty");
    let (room, mut dice) = (Room::open().await?, Roller::seeded(2));
    let mut timings = Timings::default();
    let (mut drawn_fights, mut right, mut well_paced) = (0, 0, 0);
    for game in GAMES {
        let names: Vec<Name> = catalogue::heroes(game)
            .map(|entry| entry.name.clone())
            .collect();
        for count in 1..=6 {
            for verdict in Verdict::ALL {
                let first = usize::from(dice.roll(names.len() as u16));
                let party: Vec<Name> = names
                    .iter()
                    .cycle()
                    .skip(first)
                    .take(count)
                    .cloned()
                    .collect();
                let heroes = ready_heroes(&room, game, party.clone())?;
                let drawn = timings
                    .time(async { draw(&room, &heroes, verdict, &mut dice) })
                    .await?;
                let simulation = heroes.against(&room.call(1), &drawn.enemies)?;
                let fresh = simulation
                    .run([Tactic::Sensible; 2], &mut dice, |played| {
                        played < FRESH_FIGHTS
                    })
                    .map_err(Failure::from)?;
                let chance = f64::from(fresh.wins) / f64::from(fresh.fights);
                drawn_fights += 1;
                well_paced += u32::from((3..=6).contains(&fresh.typical_rounds()));
                if Verdict::of(chance) == verdict {
                    right += 1;
                } else {
                    let list = notation::list_text(&drawn.list);
                    let said = drawn.chance();
                    println!(
                        "  missed {verdict:?}, with {chance:.2} where it said {said:.2}: {count} from {} against {list}",
                        party[0]
                    );
                }
            }
        }
    }
    timings.report("a draw");
    println!(
        "  of {drawn_fights} draws, {right} were as asked, and {well_paced} last 3 to 6 rounds"
    );
    ensure!(right * 10 >= drawn_fights * 9, "too many draws missed");
    Ok(())
}
