//! Fighters that play themselves: never twice, never stuck, and to the end of an adventure.

use curinga::internals::{
    app::{Input, Shared},
    features::{Control, adventure, automatic, combat},
    resolver::Game,
    table::{Combat, Enemies, Order, Respite, SettingsPatch, Verdict},
};
use rand::RngExt;

use super::{Fight, check_combat, check_message, moves};
use crate::support::{Room, press};

const GM: usize = 0;

async fn combat_of(room: &Room) -> Combat {
    room.table().await.combat.unwrap()
}

async fn tap(room: &mut Room, who: usize, control: Shared) {
    room.play(who, press(Control::Shared(control), Input::Click))
        .await;
}

/// Three goblins who cannot miss are about to play, before a hero who defends by herself.
async fn goblins_turn() -> Room {
    let mut room = Room::open(1).await;
    let patch = SettingsPatch {
        order: Some(Order::Fixed),
        ..SettingsPatch::default()
    };
    room.play(GM, combat::Request::Rules(patch)).await;
    let list = "3 Goblins (H1 F2 PV5, automáticos), Lira (H1 F1 PV99, aliado)";
    room.play(GM, combat::Request::Initiative(Some(list.into())))
        .await;
    room.play(GM, combat::Request::Initiative(None)).await;
    let order = combat_of(&room).await;
    let lira = order
        .lineup()
        .position(|one| one.name.as_str() == "Lira")
        .unwrap();
    for _ in 0..=lira {
        room.play(GM, combat::Request::Next).await;
    }
    room
}

async fn liras_turn(room: &Room) -> u32 {
    let combat = combat_of(room).await;
    let lira = combat.current().unwrap();
    assert_eq!(lira.name.as_str(), "Lira");
    lira.lost.life
}

#[tokio::test]
async fn two_chains_at_once_and_a_redelivery_play_each_turn_once() {
    let room = goblins_turn().await;
    let mut other = room.call.clone();
    other.id.0 += 1 << 30;
    let (first, second) = tokio::join!(
        automatic::play(&room.app, &room.call),
        automatic::play(&room.app, &other)
    );
    assert_ne!(first.unwrap().is_some(), second.unwrap().is_some());
    assert!(
        automatic::play(&room.app, &room.call)
            .await
            .unwrap()
            .is_none()
    );
    assert_eq!(liras_turn(&room).await, 6);
}

#[tokio::test]
async fn a_chain_that_a_restart_cut_short_goes_on_from_its_button() {
    let mut room = goblins_turn().await.restarted().await;
    let panel = crate::support::reply(room.play(GM, combat::Request::Initiative(None)).await);
    let buttons = crate::support::buttons(&panel);
    let (_, go_on) = buttons
        .iter()
        .find(|(label, _)| label == "Continuar")
        .unwrap();
    room.play(GM, press(*go_on, Input::Click)).await;
    automatic::play(&room.app, &room.call).await.unwrap();
    assert_eq!(liras_turn(&room).await, 6);
}

#[tokio::test]
async fn impatient_taps_do_not_void_the_turn_that_is_being_chosen() {
    let mut room = goblins_turn().await;
    let before = room.table().await;
    tap(
        &mut room,
        GM,
        Shared::GoOn(before.live().unwrap().turn_stamp),
    )
    .await;
    assert_eq!(room.table().await, before);
}

async fn play_an_adventure(game: Game) {
    let mut room = Room::open(3).await;
    let patch = SettingsPatch {
        game: Some(game),
        ..SettingsPatch::default()
    };
    room.play(GM, combat::Request::Rules(patch)).await;
    room.play(
        GM,
        adventure::Request {
            theme: None,
            difficulty: Verdict::Easy,
        },
    )
    .await;
    let prizes = [Respite::Rest, Respite::Rest, Respite::Potions];
    for _ in 0..300 {
        let (table, combat) = (room.table().await, combat_of(&room).await);
        let adventure = combat.adventure.as_ref().unwrap();
        assert!(table.party.is_none());
        let prize = prizes[usize::from(adventure.won)];
        let Some(control) = crate::support::adventurer::next_tap(&table, prize) else {
            assert!(!combat.is_won() || adventure.is_at_last_fight());
            return;
        };
        room.call.id.0 += 1 << 22;
        tap(&mut room, GM, control).await;
        automatic::play(&room.app, &room.call).await.unwrap();
    }
    panic!("the adventure is stuck: {:?}", combat_of(&room).await);
}

#[tokio::test]
async fn a_d8_adventure_comes_to_its_end() {
    play_an_adventure(Game::D8).await;
}

#[tokio::test]
async fn a_dragoes_adventure_comes_to_its_end() {
    play_an_adventure(Game::Dragoes).await;
}

/// Lets them play, and says whether any did.
async fn check_chain(fight: &mut Fight) -> bool {
    let played = automatic::play(&fight.room.app, &fight.room.call)
        .await
        .unwrap();
    let next = automatic::choose(&fight.room.app, &fight.room.call, 0)
        .await
        .unwrap();
    assert!(
        next.is_none(),
        "it stopped before {:?}",
        next.map(|(_, _, step)| step)
    );
    let table = fight.room.table().await;
    table.combat.iter().for_each(check_combat);
    // What the chain paid is in no scene that the ledger saw.
    fight.ledger = Default::default();
    let Some(played) = played else { return false };
    for message in played
        .account
        .into_iter()
        .chain(played.last.map(crate::support::reply))
    {
        check_message(&message, false, fight.has_sprung);
        fight
            .posted
            .extend((!message.rows.is_empty()).then_some(message));
    }
    true
}

#[tokio::test]
async fn random_play_beside_automatic_enemies_keeps_secrets_and_never_sticks() {
    for game in [Game::D8, Game::Dragoes] {
        let mut fight = Fight::open(game, 6).await;
        let patch = SettingsPatch {
            enemies: Some(Enemies::Automatic),
            ..SettingsPatch::default()
        };
        fight
            .act(GM, combat::Request::Rules(patch).into())
            .await
            .unwrap();
        fight
            .act(GM, combat::Request::Initiative(None).into())
            .await
            .unwrap();
        let mut chains = 0;
        for step in 0..500 {
            if step >= 120 && chains > 2 {
                break;
            }
            let table = fight.room.table().await;
            let pressed = fight.posted.last().filter(|_| fight.rng.random_bool(0.6));
            let pressed = pressed.and_then(|message| moves::press(&mut fight.rng, message));
            let request = match pressed {
                Some(request) => request,
                None if fight.rng.random_bool(0.3) => combat::Request::Next.into(),
                None => moves::command(&mut fight.rng, game, &table),
            };
            fight.room.call.id.0 += 1 << 22;
            for who in 0..3 {
                if fight.act(who, request.clone()).await.is_some() {
                    break;
                }
            }
            chains += u32::from(check_chain(&mut fight).await);
        }
        assert!(chains > 2, "they played only {chains} times");
    }
}
