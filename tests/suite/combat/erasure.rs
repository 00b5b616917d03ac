//! After any play and an erasure, no file holds the user's id or names.

use curinga::internals::{
    app::{Input, SheetOrigin},
    features::{Control, Request, action, combat, encounters, privacy, sheets},
    resolver::Game,
};

use super::Fight;
use crate::support::{Room, press, seeded, sheet, traces};

const SHEET: &str = "Wanderleia";

async fn play_and_erase(game: Game, seed: u64) {
    let who = seed as usize % 4;
    let person = Room::person(who);
    let mut fight = Fight::open(game, seed).await;
    let numbers = if game == Game::D8 {
        "vigor 9, defesa 2"
    } else {
        "habilidade 3, força 2, pv 9"
    };
    fight.act(who, sheet(SHEET, numbers)).await.unwrap();
    // The GM lists them by name, they claim that fighter, and then they bring in their sheet.
    let entrances = [
        (
            0,
            combat::Request::Initiative(Some(person.name.to_string())),
        ),
        (
            who,
            combat::Request::Join(Some(format!("{} ({numbers})", person.name))),
        ),
        (who, combat::Request::Join(Some(SHEET.into()))),
    ];
    for (by, command) in entrances {
        fight.act(by, Request::from(command)).await;
    }

    let encounter = encounters::Request::Save {
        name: "Tocaia".into(),
        list: SHEET.into(),
    };
    fight
        .act(who, Request::Encounters(encounter))
        .await
        .unwrap();
    // What they invent, and use on somebody else.
    let texts = "Wanderleia: NUMBERS, item Patuá 9\nReza Brava: condição Quebranto (imune a Olho Gordo), custa 1 patuá";
    let saved = press(
        Control::Sheets(sheets::Control::SaveSheet(SheetOrigin::Anywhere)),
        Input::Text(texts.replace("NUMBERS", numbers)),
    );
    fight.act(who, saved).await.unwrap();
    let group = combat::Request::Adjust(format!("{SHEET} (item Patuá 9, grupo Confraria)"));
    fight.act(who, group.into()).await.unwrap();
    let prayer = action::Request::Use {
        text: "Reza Brava em Lobo".into(),
        fighter: Some(SHEET.into()),
    };
    fight.act(who, prayer.into()).await.unwrap();
    let mut handed_over = Vec::new();
    for _ in 0..120 {
        fight.random_action(game).await;
        let table = fight.room.table().await;
        for combat in table.combat.iter().chain(&table.party) {
            let of_others = combat
                .fighters
                .iter()
                .filter(|one| combat.player(one) != person.id);
            handed_over.extend(of_others.map(|one| one.name.to_string()));
        }
    }
    // A fighter that became somebody else's keeps its name.
    let mut names = vec![person.name.as_str(), SHEET, "Tocaia"];
    names.retain(|name| !handed_over.iter().any(|kept| kept == name));

    if names.contains(&SHEET) {
        names.extend(["Patuá", "Reza Brava", "Quebranto", "Olho Gordo"]);
    }
    let database = fight.room.database();
    assert!(
        traces(&database, person.id.0, &names).len() > names.len(),
        "seed {seed}"
    );
    fight
        .room
        .ask(
            who,
            press(
                Control::Privacy(privacy::Control::Confirm(person.id)),
                Input::Click,
            ),
        )
        .await
        .unwrap();

    assert_eq!(
        traces(&database, person.id.0, &names),
        [""; 0],
        "{game:?}, seed {seed}"
    );
}

#[tokio::test]
async fn erasure_after_random_play_leaves_no_trace() {
    for seed in 0..u64::from(seeded(4).cases) {
        for game in Game::ALL {
            play_and_erase(game, seed).await;
        }
    }
}
