//! The `custom_id`s of posted buttons, which must keep their meaning.

use curinga::internals::{
    app::{Aiming, Control, DeedPart, EncounterButton, MenuChoices, MenuPart, Pick, SheetOrigin},
    name::{Name, Tag},
    resolver::{DiceMove, Response, Side, d8::Face},
    table::{ExchangeId, FighterId, Stamp, UserId},
};

fn every_control(id: i64, fighter: i64) -> Vec<Control> {
    let (exchange, stamp, user, fighter) = (
        ExchangeId(id),
        Stamp(id),
        UserId(id),
        Some(FighterId(fighter)),
    );
    let aim = MenuChoices {
        turn: stamp,
        menu: stamp,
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
        Control::Dice(exchange, Side::Attack, DiceMove::Keep),
        Control::Dice(exchange, Side::Attack, DiceMove::RerollMisses),
        Control::Dice(exchange, Side::Defence, DiceMove::Reroll(39, Face::WILD)),
        Control::Defend(exchange),
        Control::Respond(exchange, Response::Parry),
        Control::Respond(exchange, Response::Take),
        Control::Cancel(exchange),
        Control::Target(exchange, 1),
        Control::Show(exchange),
        Control::ShowOne,
        Control::Sheet {
            combat: stamp,
            menu: stamp,
            part: 4,
        },
        Control::Roster {
            combat: stamp,
            page: 6,
            secret: false,
            turning: false,
        },
        Control::ShowPanel,
        Control::Help,
    ];
    let of_panels = [
        Control::Start,
        Control::Next,
        Control::Attack,
        Control::Join,
        Control::Add,
        Control::Rematch,
    ];
    controls.extend(
        of_panels
            .into_iter()
            .chain([
                Control::Restore as fn(_) -> _,
                Control::Reveal,
                Control::End,
            ])
            .map(|one| one(stamp)),
    );
    controls.extend([Control::Download, Control::Erase, Control::Confirm].map(|one| one(user)));
    controls.extend(parts.map(|part| Control::Menu(aim, part)));
    controls
}

fn controls_of_format_2(id: i64, fighter: i64) -> Vec<Control> {
    let exchange = ExchangeId(id);
    let stamp = Stamp(id);
    let tag = Tag(u32::MAX);
    let one = Pick::One(FighterId(fighter));
    let choices = MenuChoices {
        turn: stamp,
        menu: stamp,
        attacker: Some(FighterId(fighter)),
        target: Some(FighterId(fighter)),
    };
    let mut controls = vec![
        Control::Menu(choices, MenuPart::Technique),
        Control::Technique(exchange, Side::Defence, tag),
        Control::FollowUp(exchange, 9),
        Control::Strike(stamp, u16::MAX, Some(tag)),
        Control::Aim(Aiming::Strike(stamp, stamp, Some(tag)), one),
        Control::Aim(Aiming::FollowUp(exchange, 9, stamp), Pick::Several),
        Control::Aim(Aiming::Action(stamp), Pick::Menu(1)),
        Control::Use(stamp),
        Control::EditSheet(tag),
        Control::NewSheet(SheetOrigin::Anywhere),
        Control::Model(stamp, SheetOrigin::Combat),
        Control::SaveSheet(SheetOrigin::Combat),
        Control::Correct(stamp, SheetOrigin::Anywhere),
        Control::Rest,
        Control::NewCombat,
        Control::BringParty(stamp),
        Control::Encounter(tag, EncounterButton::Open),
        Control::Encounter(tag, EncounterButton::Simulate),
        Control::Activate(stamp, one),
    ];
    let parts = [
        DeedPart::Technique(tag),
        DeedPart::Harm,
        DeedPart::Heal,
        DeedPart::Cleanse,
        DeedPart::Condition(4),
        DeedPart::Typed,
    ];
    controls.extend(parts.map(|part| Control::Deed(stamp, part)));
    controls
}

#[test]
fn ids_of_format_2_keep_their_meaning() {
    let frozen = include_str!("../frozen/v2-controls.txt")
        .lines()
        .map(|id| Control::decode(id).expect(id));
    assert_eq!(frozen.collect::<Vec<_>>(), controls_of_format_2(7, 3));
    // The published 32-bit FNV-1a of "foobar".
    assert_eq!(Name::cleaned("Fóo Bar").tag(), Tag(0xbf9c_f968));
}

#[test]
fn released_ids_keep_their_meaning() {
    let released = include_str!("../frozen/v1-controls.txt")
        .lines()
        .map(|id| Control::decode(id).expect(id));
    assert_eq!(released.collect::<Vec<_>>(), every_control(7, 3));
}

#[test]
fn the_longest_ids_fit() {
    for control in [every_control, controls_of_format_2]
        .into_iter()
        .flat_map(|all| all(i64::MAX, 999_999_999))
    {
        assert!(control.encode().len() <= 100, "{}", control.encode());
        assert_eq!(Control::decode(&control.encode()), Some(control));
    }
}

#[test]
fn a_damaged_id_is_unknown_or_whole() {
    for id in every_control(7, 3).iter().map(Control::encode) {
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
        assert_eq!(Control::decode(id), None, "{id}");
    }
}
