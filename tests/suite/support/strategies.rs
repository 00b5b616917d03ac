//! Random values of the games' types.

use std::num::NonZero;

use curinga::internals::{
    name::Name,
    resolver::{
        Against, Amount, Condition, Effect, Guard, Infliction, Modifier, Side, Timing, Trigger,
        Verb, Whom,
        d8::{Clause, Colour, DeclaredPool, Face, PoolSize},
    },
};
use proptest::{collection::vec, prelude::*, sample::select};

pub fn face() -> impl Strategy<Value = Face> {
    select(Face::all().collect::<Vec<_>>())
}

pub fn size(most: u8) -> impl Strategy<Value = PoolSize> {
    (1..=most).prop_map(|dice| PoolSize::new(dice).unwrap())
}

fn effect(side: Side) -> BoxedStrategy<Verb> {
    let announce = select(vec!["empurra, e cai", "em 2; 7: não", "é"])
        .prop_map(|text| Verb::Announce(text.into()));
    let names = select(vec!["Sangramento", "Em Chamas", "Maldição", "Caído"]);
    let modifiers = select(vec![
        vec![],
        vec![],
        vec![Modifier::AttackDice(-2)],
        vec![
            Modifier::DefenceDice(
                1,
                Some(Against {
                    is_everything: false,
                    colours: vec![Colour::Blue],
                    types: vec![Name::cleaned("fogo")],
                }),
            ),
            Modifier::LosesTurn,
        ],
    ]);
    let cost = (
        1..4_u16,
        select(vec![None, Some("poder"), Some("Flechas de Prata")]),
    )
        .prop_map(|(amount, name)| (Amount::Fixed(amount), name.map(Name::cleaned)));
    let own = prop_oneof![
        cost.clone()
            .prop_map(|(amount, name)| Verb::Gain(amount, name)),
        (1..4_u16).prop_map(|by| Verb::Heal(Amount::Fixed(by)))
    ];
    let rare = select(vec![
        Verb::AttackAgain,
        Verb::NoPowerGain,
        Verb::Gain(Amount::Damage, Some(Name::cleaned("poder"))),
    ]);
    let inflict = (names, 0..4_u16, modifiers).prop_map(|(name, turns, modifiers)| {
        let turns = NonZero::new(turns).map(NonZero::get);
        Verb::Inflict(Infliction {
            condition: Condition::new(Name::cleaned(name)),
            turns,
            modifiers,
        })
    });
    match side {
        Side::Attack => prop_oneof![
            announce,
            inflict,
            own,
            rare,
            cost.prop_map(|(amount, name)| Verb::Drain(amount, name)),
            Just(Verb::Pierce),
            (1..4_u16).prop_map(Verb::ExtraWounds)
        ]
        .boxed(),
        Side::Defence => prop_oneof![announce, own].boxed(),
    }
}

fn guard(side: Side) -> impl Strategy<Value = Guard> {
    let mut guards = vec![Guard::SecondWind, Guard::Has(Name::cleaned("Fúria"))];
    guards.extend((side == Side::Attack).then(|| Guard::TargetHas(Name::cleaned("Sangramento"))));
    select(guards)
}

/// Some say whom they are for, and some are guarded.
fn whole_effect(side: Side) -> impl Strategy<Value = Effect> {
    let amount = select(vec![Amount::Fixed(2), Amount::Damage, Amount::PerTarget(1)]);
    let verb = prop_oneof![
        amount.clone().prop_map(Verb::Harm),
        amount.clone().prop_map(Verb::Heal),
        amount.prop_map(Verb::Shield),
        select(vec![Verb::RemoveSome(1), Verb::Remove("Choque".into())]),
    ];
    let whom = select(vec![
        Whom::Owner,
        Whom::Attacker,
        Whom::Allies,
        Whom::Enemies,
        Whom::Other,
        Whom::Others,
    ]);
    let usual = effect(side).prop_map(move |verb| verb.clone().on(verb.usual_whom_on(side)));
    let aimed = (verb, whom).prop_map(|(verb, whom)| verb.on(whom));
    (
        prop_oneof![usual, aimed],
        proptest::option::weighted(0.2, guard(side)),
    )
        .prop_map(|(effect, guard)| Effect { guard, ..effect })
}

fn clause(side: Side) -> impl Strategy<Value = Clause> {
    let when = prop_oneof![
        2 => select(vec![Timing::Once, Timing::Each]).prop_map(|timing| (vec![Face::WILD], vec![], timing)),
        1 => Just((vec![], vec![], Timing::Once)),
        2 => (vec(face(), 1..4), vec(vec(face(), 2..4), 0..2)).prop_map(|(faces, either)| (faces, either, Timing::Once)),
    ];
    prop_oneof![
        2 => (0..6_u16).prop_map(Clause::Rerolls),
        1 => (2..=8).prop_map(|from| Clause::Threshold(Face::new(from).unwrap())),
        1 => face().prop_map(Clause::AsSuccess),
        1 => face().prop_map(Clause::AsCritical),
        1 => Just(if side == Side::Defence { Clause::Cover } else { Clause::Rerolls(2) }),
        1 => (-3..4_i16).prop_map(Clause::Dice),
        1 => (1..3_u16).prop_map(move |by| if side == Side::Defence { Clause::Reduce(by) } else { Clause::IgnoreCover }),
        4 => (when, whole_effect(side)).prop_map(|((faces, either, timing), effect)| Clause::Trigger(Trigger { faces, either, timing, effect, lent_by: None })),
        1 => (guard(side), -3..4_i16).prop_map(|(guard, dice)| Clause::If(guard, Clause::Dice(dice).into())),
        1 => (1..3_u16).prop_map(Clause::RerollsAgain),
        1 => Just(if side == Side::Defence { Clause::Spoil(2) } else { Clause::Type(Name::cleaned("fogo")) }),
    ]
}

pub fn declaration(side: Side, most_dice: u8) -> impl Strategy<Value = DeclaredPool> {
    (
        select(&Colour::ALL[..]),
        size(most_dice),
        vec(clause(side), 0..6),
    )
        .prop_map(|(colour, size, clauses)| DeclaredPool {
            colour: Some(colour),
            size: Some(size),
            clauses,
        })
}

/// Pieces of a grammar, glued at random with any characters between them.
pub fn soup(pieces: &'static str) -> impl Strategy<Value = String> {
    let piece = prop_oneof![
        12 => select(pieces.split(' ').collect::<Vec<_>>()).prop_map(String::from),
        6 => Just(" ".to_owned()),
        3 => (0..25_u8).prop_map(|number| number.to_string()),
        1 => any::<u64>().prop_map(|number| number.to_string()),
        1 => any::<char>().prop_map(String::from),
    ];
    vec(piece, 0..24).prop_map(|pieces| pieces.concat())
}
