//! Random campaigns in two channels: a hero exists exactly once, and changes only when told to.

use std::collections::BTreeMap;

use curinga::internals::{
    app::{Input, Shared},
    features::{Control, Request, action, combat, party},
    resolver::{Dice, Reserve, Roller},
    table::{ChannelId, CombatStamp, Direction, Fighter},
};

use crate::support::{Room, press, sheet_text};

const HEROES: [&str; 2] = ["Lira", "Torvo"];
const CHANNELS: [ChannelId; 2] = [ChannelId(1 << 50), ChannelId(1 << 51)];

/// Each hero's wounds and gold, wherever it is.
async fn heroes(room: &mut Room) -> BTreeMap<String, (u32, u32)> {
    let mut found = BTreeMap::new();
    for channel in CHANNELS {
        room.call.channel = channel;
        let table = room.table().await;
        for hero in table.party_members() {
            let gold = |hero: &Fighter| hero.resources.items().map(|one| one.available()).sum();
            assert_eq!(
                found.insert(hero.name.to_string(), (hero.lost.life, gold(hero))),
                None
            );
        }
    }
    assert!(found.keys().eq(HEROES), "{found:?}");
    found
}

/// With whether it may change a hero.
fn step(dice: &mut Roller, is_home: bool, is_live: bool) -> (usize, Request, bool) {
    let player = usize::from(dice.roll(2));
    let hero = HEROES[player - 1];
    let shared = |control| press(Control::Shared(control), Input::Click);
    match dice.roll(13) {
        1 => (
            0,
            combat::Request::Initiative(Some("Lobo (vigor 3, defesa 1)".into())).into(),
            false,
        ),
        2 => (
            0,
            press(Control::Party(party::Control::NewCombat), Input::Click),
            false,
        ),
        3 if is_home => (player, combat::Request::Join(None).into(), false),
        4 if is_home => (
            player,
            combat::Request::Join(Some(hero.into())).into(),
            false,
        ),
        5 if is_live => (0, combat::Request::Remove(hero.into()).into(), false),
        6 => (0, combat::Request::End.into(), false),
        7 => (
            0,
            combat::Request::HarmOrHeal(Direction::Harm, hero.into(), Reserve::Life, 1).into(),
            true,
        ),
        8 => (
            0,
            action::Request::Use {
                text: format!("+3 ouro em {hero}"),
                fighter: None,
            }
            .into(),
            true,
        ),
        9 => (0, combat::Request::Undo.into(), true),
        10 => (
            1,
            sheet_text(format!("Lira: vigor 30, defesa {}", dice.roll(5))),
            false,
        ),
        11 => (0, combat::Request::Initiative(None).into(), false),
        _ => (0, shared(Shared::BringParty(CombatStamp::PARTY)), false),
    }
}

#[tokio::test]
async fn a_hero_exists_once_and_changes_only_when_told_to() {
    for seed in 0..4 {
        let (mut room, mut dice) = (Room::open(seed).await, Roller::seeded(seed));
        let torvo = "Torvo (vigor 30, defesa 2, item Ouro 5)".into();
        room.play(
            0,
            combat::Request::Add {
                list: torvo,
                player: Some(Room::person(2)),
            },
        )
        .await;
        room.play(1, sheet_text("Lira: vigor 30, defesa 3")).await;
        room.play(1, combat::Request::Join(None)).await;
        // Travelling puts their joining beyond undo.
        room.call.channel = CHANNELS[1];
        room.play(
            0,
            press(
                Control::Shared(Shared::BringParty(CombatStamp::PARTY)),
                Input::Click,
            ),
        )
        .await;
        let mut before = heroes(&mut room).await;
        for _ in 0..120 {
            if dice.roll(40) == 1 {
                room = room.restarted().await;
            }
            room.call.channel = CHANNELS[usize::from(dice.roll(2)) - 1];
            let table = room.table().await;
            let (who, request, may_change) =
                step(&mut dice, table.party().is_ok(), table.live().is_ok());
            _ = room.ask(who, request.clone()).await;
            let after = heroes(&mut room).await;
            assert!(
                may_change || after == before,
                "seed {seed}, {request:?}: {before:?} to {after:?}"
            );
            before = after;
        }
    }
}
