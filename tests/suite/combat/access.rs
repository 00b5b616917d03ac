//! Who may read and copy a sheet, by every role and way in.

use curinga::internals::{
    app::Input,
    features::{Control, Request, combat, sheets},
    name::Tag,
    resolver::{Dice, Roller},
};

use crate::support::{Room, press, reply, sheet_text, using};

const AUTHOR: usize = 0;
const SECOND_GM: usize = 1;

/// The author never gives it away here, so nobody else may ever copy it.
fn way_in(dice: &mut Roller) -> (usize, Request) {
    let who = usize::from(dice.roll(3));
    let to = Room::person(dice.roll(3).into());
    let add = |player| combat::Request::Add {
        list: "Segredo".into(),
        player,
    };
    match dice.roll(7) {
        1 => (who, add(Some(to)).into()),
        2 => (who, add(None).into()),
        3 => (who, combat::Request::Join(Some("Segredo".into())).into()),
        4 => (
            who,
            combat::Request::Pass {
                fighter: "Segredo".into(),
                to,
            }
            .into(),
        ),
        5 => (who, using("invoca Segredo", "Ogro")),
        6 => (AUTHOR, using("invoca Segredo", "Ogro")),
        _ => (who, combat::Request::Remove("Segredo".into()).into()),
    }
}

async fn table(seed: u64, has_second_gm: bool) -> Room {
    let mut room = Room::open(seed).await;
    room.play(
        AUTHOR,
        sheet_text("Segredo: vigor 77, defesa 5\nRuína: azul 9"),
    )
    .await;
    room.play(
        AUTHOR,
        combat::Request::Initiative(Some("Ogro (vigor 9, defesa 1)".into())),
    )
    .await;
    if has_second_gm {
        room.play(AUTHOR, combat::Request::AddGm(Room::person(SECOND_GM)))
            .await;
    }
    room
}

async fn can_copy(room: &mut Room, who: usize) -> bool {
    let copy = press(
        Control::Sheets(sheets::Control::Copy(Tag::of("Segredo"))),
        Input::Click,
    );
    room.ask(who, copy).await.is_ok()
}

#[tokio::test]
async fn a_sheet_is_read_only_by_who_plays_or_runs_it_and_is_copied_only_as_a_gift() {
    let mut readings = 0;
    for seed in 0..6 {
        let has_second_gm = seed % 3 > 0;
        let (mut room, mut dice) = (table(seed, has_second_gm).await, Roller::seeded(seed));
        for _ in 0..25 {
            let (who, request) = way_in(&mut dice);
            _ = room.ask(who, request.clone()).await;
            let table = room.table().await;
            for who in 1..4 {
                let user = Room::person(who).id;
                let shown = room
                    .ask(who, sheets::Request::View(Some("Segredo".into())).into())
                    .await;
                let reads =
                    shown.is_ok_and(|shown| format!("{:?}", reply(shown)).contains("Ruína"));
                let mut held = table
                    .combat
                    .iter()
                    .chain(&table.party)
                    .flat_map(|combat| combat.fighters_of(user));
                let plays = held.any(|one| one.name.as_str().starts_with("Segredo"));
                assert!(
                    !reads || (has_second_gm && (plays || who == SECOND_GM)),
                    "{who} after {request:?}"
                );
                assert!(!can_copy(&mut room, who).await, "{who} after {request:?}");
                readings += usize::from(reads);
            }
        }
    }
    assert!(readings > 0);
}

#[tokio::test]
async fn what_its_author_hands_over_is_copied() {
    let mut room = table(0, false).await;
    let list = "Segredo".into();
    room.play(
        AUTHOR,
        combat::Request::Add {
            list,
            player: Some(Room::person(2)),
        },
    )
    .await;
    assert!(!can_copy(&mut room, 3).await);
    assert!(can_copy(&mut room, 2).await);
}
