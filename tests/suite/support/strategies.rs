//! Random values of the games' types.

use std::num::NonZero;

use curinga::internals::{
    name::Name,
    resolver::{
        Condition, Infliction, Side,
        d8::{Clause, Colour, DeclaredPool, Face, PoolSize, Trigger, TriggerEffect},
    },
};
use proptest::{collection::vec, prelude::*, sample::select};

pub fn face() -> impl Strategy<Value = Face> {
    select(Face::all().collect::<Vec<_>>())
}

pub fn size(most: u8) -> impl Strategy<Value = PoolSize> {
    (1..=most).prop_map(|dice| PoolSize::new(dice).unwrap())
}

fn effect(side: Side) -> BoxedStrategy<TriggerEffect> {
    let announce = select(vec!["empurra, e cai", "em 2; 7: não", "é"])
        .prop_map(|text| TriggerEffect::Announce(text.into()));
    let names = select(vec!["Sangramento", "Em Chamas", "Maldição", "Caído"]);
    let inflict = (names, 0..4_u16).prop_map(|(name, turns)| {
        let turns = NonZero::new(turns).map(NonZero::get);
        TriggerEffect::Inflict(Infliction {
            condition: Condition::new(Name::cleaned(name)),
            turns,
        })
    });
    match side {
        Side::Attack => prop_oneof![
            announce,
            inflict,
            Just(TriggerEffect::Pierce),
            (1..4_u16).prop_map(TriggerEffect::ExtraWounds)
        ]
        .boxed(),
        Side::Defence => announce.boxed(),
    }
}

fn clause(side: Side) -> impl Strategy<Value = Clause> {
    let faces = prop_oneof![Just(vec![Face::WILD]), vec(face(), 1..4)];
    prop_oneof![
        2 => (0..6_u16).prop_map(Clause::Rerolls),
        1 => (2..=8).prop_map(|from| Clause::Threshold(Face::new(from).unwrap())),
        1 => face().prop_map(Clause::AsSuccess),
        1 => face().prop_map(Clause::AsCritical),
        1 => Just(if side == Side::Defence { Clause::Cover } else { Clause::Rerolls(2) }),
        3 => (faces, effect(side)).prop_map(|(faces, effect)| Clause::Trigger(Trigger { faces, effect })),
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
