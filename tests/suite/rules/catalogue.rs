//! The ready heroes and creatures.

use curinga::internals::{
    app::drawing::{self, Heroes},
    catalogue::{self, Role},
    notation,
    resolver::{Game, Roller},
    sheet::Participant,
    table::{Care, Settings, Tactic},
};

use crate::support::Room;

#[test]
fn it_is_as_large_as_the_manual_says() {
    let names = |game| {
        catalogue::all(game)
            .filter(|one| !one.role.is_hero())
            .map(|one| &one.name)
            .collect::<Vec<_>>()
    };
    assert_eq!(names(Game::D8), names(Game::Dragoes));
    assert!(names(Game::D8).len() >= 40 && catalogue::themes().len() >= 6);
    for game in Game::ALL {
        assert!(catalogue::heroes(game).count() >= 10);
        assert!(
            catalogue::heroes(game)
                .filter(|one| one.role == Role::SimpleHero)
                .count()
                >= 3
        );
        assert_eq!(catalogue::models(game)[6].role, Role::Boss);
        for theme in catalogue::themes() {
            assert!(
                catalogue::creatures(game, &theme)
                    .iter()
                    .any(|one| one.role == Role::Boss),
                "{theme}"
            );
        }
    }
}

#[tokio::test]
async fn every_entry_saves_as_a_sheet_and_is_played_whole() {
    let call = Room::open(0).await.call;
    let mut wrong = Vec::new();
    for entry in Game::ALL.into_iter().flat_map(catalogue::all) {
        let Some(sheet) = entry.sheet() else {
            wrong.push(format!(
                "{}: {:?}",
                entry.name,
                notation::read_sheet(entry.text, entry.game).err()
            ));
            continue;
        };
        assert_eq!(
            notation::read_sheet(&notation::sheet_text(sheet), entry.game).as_ref(),
            Ok(sheet)
        );
        let opponent = catalogue::heroes(entry.game)
            .take(1)
            .map(|one| one.name.clone());
        let heroes = Heroes::ready(
            &call,
            Settings {
                game: entry.game,
                ..Settings::default()
            },
            opponent,
        )
        .unwrap();
        let enemies = drawing::ready_combat(
            &call,
            entry.game,
            vec![Participant::named(entry.name.clone())],
        )
        .unwrap();
        let mut simulation = heroes.against(&call, &enemies).unwrap();
        simulation.weigh(Care::Hurried);
        simulation
            .run([Tactic::AtRandom; 2], &mut Roller::seeded(1), |_| false)
            .unwrap();
        let flaws = (
            notation::flaws(sheet),
            notation::mere_markers(sheet),
            simulation.left_out().to_vec(),
        );
        if flaws != Default::default() || sheet.each_ability().next().is_none() {
            wrong.push(format!("{}: {flaws:?}", entry.name));
        }
    }
    assert_eq!(wrong, [""; 0]);
}
