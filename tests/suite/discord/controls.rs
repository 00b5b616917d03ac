//! The `custom_id`s of posted buttons, which must keep their meaning.

use curinga::internals::{
    app::{Aiming, Pick, Shared, SheetOrigin},
    features::{
        Control, action,
        action::MenuItem,
        attack,
        attack::{MenuChoices, MenuPart},
        combat, encounters,
        encounters::EncounterButton,
        help, party, privacy, reports, rolls, sheets,
    },
    name::{Name, Tag},
    resolver::{DiceMove, Response, Side, d8::Face},
    table::{ExchangeId, FighterId, InteractionId, PendingId, UserId},
    ui::CustomId,
};

fn every_control(id: i64, fighter: i64) -> Vec<CustomId> {
    let (exchange, stamp, user, fighter) = (
        ExchangeId(id),
        InteractionId(id),
        UserId(id),
        Some(FighterId(fighter)),
    );
    let aim = MenuChoices {
        turn: stamp.into(),
        menu: stamp.into(),
        attacker: fighter,
        target: fighter,
    };
    let parts = [
        MenuPart::Attacker(1),
        MenuPart::Target(1),
        MenuPart::Blow(1),
        MenuPart::Typed,
        MenuPart::Repeat,
    ];
    let mut controls = vec![
        CustomId::of(attack::Control::Dice(
            exchange,
            Side::Attack,
            DiceMove::Keep,
        )),
        CustomId::of(attack::Control::Dice(
            exchange,
            Side::Attack,
            DiceMove::RerollMisses,
        )),
        CustomId::of(attack::Control::Dice(
            exchange,
            Side::Defence,
            DiceMove::Reroll(39, Face::WILD),
        )),
        CustomId::of(attack::Control::Defend(exchange)),
        CustomId::of(attack::Control::Respond(exchange, Response::Parry)),
        CustomId::of(attack::Control::Respond(exchange, Response::Take)),
        CustomId::of(attack::Control::Cancel(exchange)),
        CustomId::of(attack::Control::Target(exchange, 1)),
        CustomId::of(Shared::Show(exchange)),
        CustomId::of(Shared::ShowOne),
        CustomId::of(combat::Control::Sheet {
            combat: stamp.into(),
            menu: stamp.into(),
            part: 4,
        }),
        CustomId::of(Shared::Roster {
            combat: stamp.into(),
            page: 6,
            secret: false,
            turning: false,
        }),
        CustomId::of(Shared::ShowPanel),
        CustomId::of(help::Control::Help),
    ];
    controls.extend([
        CustomId::of(combat::Control::Start(stamp.into())),
        CustomId::of(Shared::Next(stamp.into())),
        CustomId::of(Shared::Attack(stamp.into())),
        CustomId::of(Shared::Join(stamp.into())),
        CustomId::of(Shared::Add(stamp.into())),
        CustomId::of(combat::Control::Rematch(stamp.into())),
        CustomId::of(Shared::Restore(stamp.into())),
        CustomId::of(rolls::Control::Reveal(stamp.into())),
        CustomId::of(Shared::End(stamp.into())),
        CustomId::of(privacy::Control::Download(user)),
        CustomId::of(privacy::Control::Erase(user)),
        CustomId::of(privacy::Control::Confirm(user)),
    ]);
    controls.extend(parts.map(|part| CustomId::of(attack::Control::Menu(aim, part))));
    controls
}

fn controls_of_format_2(id: i64, fighter: i64) -> Vec<CustomId> {
    let exchange = ExchangeId(id);
    let stamp = InteractionId(id);
    let tag = Tag(u32::MAX);
    let one = Pick::One(FighterId(fighter));
    let choices = MenuChoices {
        turn: stamp.into(),
        menu: stamp.into(),
        attacker: Some(FighterId(fighter)),
        target: Some(FighterId(fighter)),
    };
    let mut controls = vec![
        CustomId::of(attack::Control::Menu(choices, MenuPart::Technique)),
        CustomId::of(attack::Control::Technique(exchange, Side::Defence, tag)),
        CustomId::of(attack::Control::FollowUp(exchange, 9)),
        CustomId::of(Shared::Strike(stamp.into(), u16::MAX, Some(tag))),
        CustomId::of(Shared::Aim(
            Aiming::Strike(stamp.into(), stamp.into(), Some(tag)),
            one,
        )),
        CustomId::of(Shared::Aim(
            Aiming::FollowUp(exchange, 9, stamp.into()),
            Pick::Several,
        )),
        CustomId::of(Shared::Aim(Aiming::Action(stamp.into()), Pick::Menu(1))),
        CustomId::of(Shared::Use(stamp.into())),
        CustomId::of(sheets::Control::EditSheet(tag)),
        CustomId::of(Shared::NewSheet(SheetOrigin::Anywhere)),
        CustomId::of(sheets::Control::Model(stamp.into(), SheetOrigin::Combat)),
        CustomId::of(sheets::Control::SaveSheet(SheetOrigin::Combat)),
        CustomId::of(sheets::Control::Correct(
            stamp.into(),
            SheetOrigin::Anywhere,
        )),
        CustomId::of(Shared::Rest),
        CustomId::of(party::Control::NewCombat),
        CustomId::of(Shared::BringParty(stamp.into())),
        CustomId::of(encounters::Control::Encounter(tag, EncounterButton::Open)),
        CustomId::of(encounters::Control::Encounter(
            tag,
            EncounterButton::Simulate,
        )),
        CustomId::of(combat::Control::Activate(stamp.into(), one)),
    ];
    let parts = [
        MenuItem::Technique(tag),
        MenuItem::Harm,
        MenuItem::Heal,
        MenuItem::Cleanse,
        MenuItem::Condition(4),
        MenuItem::Typed,
    ];
    controls.extend(parts.map(|part| CustomId::of(action::Control::Pick(stamp.into(), part))));
    controls
}

fn controls_of_format_3(id: i64, fighter: i64) -> Vec<CustomId> {
    let stamp = InteractionId(id);
    let (tag, fighter) = (Tag(u32::MAX), FighterId(fighter));
    let choice = PendingId(stamp, u8::MAX);
    vec![
        CustomId::of(Shared::Aim(
            Aiming::Pending(choice, u8::MAX, stamp.into()),
            Pick::One(fighter),
        )),
        CustomId::of(Shared::History),
        CustomId::of(Shared::Answer(stamp.into(), 19)),
        CustomId::of(Shared::Reword(stamp.into())),
        CustomId::of(Shared::Take(choice, u8::MAX)),
        CustomId::of(Shared::Shed(choice, stamp.into(), tag)),
        CustomId::of(Shared::Spring(stamp.into(), Some(tag))),
        CustomId::of(Shared::Redo(stamp.into())),
        CustomId::of(attack::Control::Aid(
            ExchangeId(id),
            fighter,
            tag,
            Some(fighter),
        )),
        CustomId::of(combat::Control::Dismiss(UserId(id))),
        CustomId::of(combat::Control::EndAnyway(stamp.into())),
        CustomId::of(sheets::Control::ShowSheet(4)),
        CustomId::of(sheets::Control::Export),
        CustomId::of(sheets::Control::Copy(tag)),
        CustomId::of(encounters::Control::ShowEncounter(3)),
        CustomId::of(rolls::Control::ShowToGm(stamp.into())),
        CustomId::of(rolls::Control::Peek(stamp.into())),
        CustomId::of(reports::Control::Earlier(stamp.into())),
        CustomId::of(reports::Control::Publish(stamp.into())),
        CustomId::of(Shared::TakeSeat),
    ]
}

#[test]
fn ids_of_format_4_are_read_and_written_as_they_were() {
    for id in include_str!("../../frozen/v4-controls.txt").lines() {
        let id = CustomId(id.into());
        assert_eq!(Control::decode(&id).map(Control::id), Some(id));
    }
}

#[test]
fn ids_of_format_3_keep_their_meaning() {
    let frozen = include_str!("../../frozen/v3-controls.txt")
        .lines()
        .map(|id| CustomId(id.into()));
    assert_eq!(frozen.collect::<Vec<_>>(), controls_of_format_3(7, 3));
}

#[test]
fn ids_of_format_2_keep_their_meaning() {
    let frozen = include_str!("../../frozen/v2-controls.txt")
        .lines()
        .map(|id| CustomId(id.into()));
    assert_eq!(frozen.collect::<Vec<_>>(), controls_of_format_2(7, 3));
    // The published 32-bit FNV-1a of "foobar".
    assert_eq!(Name::cleaned("Fóo Bar").tag(), Tag(0xbf9c_f968));
}

#[test]
fn released_ids_keep_their_meaning() {
    let released = include_str!("../../frozen/v1-controls.txt")
        .lines()
        .map(|id| CustomId(id.into()));
    assert_eq!(released.collect::<Vec<_>>(), every_control(7, 3));
}

#[test]
fn the_longest_ids_fit() {
    for control in [every_control, controls_of_format_2, controls_of_format_3]
        .into_iter()
        .flat_map(|all| all(i64::MAX, 999_999_999))
    {
        assert!(control.0.len() <= 100, "{control:?}");
        assert!(Control::decode(&control).is_some(), "{control:?}");
    }
}

#[test]
fn a_damaged_id_is_unknown_or_whole() {
    for id in every_control(7, 3).into_iter().map(|id| id.0) {
        for (at, with) in
            (0..id.len()).flat_map(|at| ["", "-", "0", "999", "\"", "]"].map(|with| (at, with)))
        {
            crate::support::parsers::custom_id(&[&id[..at], with, &id[at + 1..]].concat());
        }
    }
}

#[test]
fn unknown_ids_are_not_guessed_at() {
    for id in [
        "",
        "1:",
        r#"2:"help""#,
        r#"1:{"next":"x"}"#,
        r#"1:{"dice":[7,"attack",{"reroll":[0,9]}]}"#,
    ] {
        assert_eq!(Control::decode(&CustomId(id.into())), None, "{id}");
    }
}
