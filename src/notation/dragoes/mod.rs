//! The grammar of Dragões: `manobra habilidade -1, dano +2` and `habilidade 2, força 3, pv 8`.

mod read;

pub(super) use read::{guarded, read_clause};

use crate::{
    notation::{
        Quantity,
        grammar::{ExampleSheet, Grammar, Hints, Need, NumberSpec},
    },
    resolver::{
        self, Attack,
        dragoes::{Number, Strike},
    },
};

const LIST: &str = "Orc (habilidade 2, força 3, armadura 1, pd 2, pv 8)";
const SKILL: Quantity = Quantity::from(0, "A Habilidade", LIST);
const STRENGTH: Quantity = Quantity::from(0, "A Força", LIST);
const ARMOUR: Quantity = Quantity::from(0, "A Armadura", LIST);
const LIFE: Quantity = Quantity::from(1, "O total de PV", LIST);
const GUARD: Quantity = Quantity::from(0, "O total de PD", LIST);
const fn own(number: Number) -> resolver::Number {
    resolver::Number::Dragoes(number)
}

const NUMBERS: [NumberSpec; 6] = [
    NumberSpec {
        number: own(Number::Skill),
        quantity: Some(SKILL),
        words: &["habilidade", "hab", "h"],
        other_headings: &["h", "hab"],
        headings: &["habilidade"],
        need: Need::Defining,
    },
    NumberSpec {
        number: own(Number::Strength),
        quantity: Some(STRENGTH),
        words: &["forca", "for", "f"],
        other_headings: &["f", "for"],
        headings: &["forca"],
        need: Need::Defining,
    },
    NumberSpec {
        number: own(Number::Armour),
        quantity: Some(ARMOUR),
        words: &["armadura", "arm", "a"],
        other_headings: &["a", "arm"],
        headings: &["armadura"],
        need: Need::Deniable,
    },
    NumberSpec {
        number: own(Number::Life),
        quantity: Some(LIFE),
        words: &["pv", "pvs"],
        other_headings: &["pvs", "ptsdevida"],
        headings: &["pv", "pontosdevida"],
        need: Need::Defining,
    },
    NumberSpec {
        number: own(Number::Guard),
        quantity: Some(GUARD),
        words: &["pd", "pds"],
        other_headings: &["pds", "ptsdedefesa"],
        headings: &["pd", "pontosdedefesa"],
        need: Need::Optional,
    },
    NumberSpec {
        number: own(Number::Dodges),
        quantity: None,
        words: &["esquiva"],
        other_headings: &[],
        headings: &["esquiva"],
        need: Need::Deniable,
    },
];

pub(super) const GRAMMAR: Grammar = Grammar {
    names: &["dragoes", "dragoesrpg", "dragao"],
    numbers: &NUMBERS,
    other_numbers: |_, _, _| Ok(false),
    other_number_words: &[],
    life: own(Number::Life),
    second_life: None,
    opening: Some("simples"),

    combined: &[],
    combined_headings: &[],
    start_attack: read::start,
    plain_attack: || Attack::Dragoes(Strike::default()),
    at_clause: read::at_clause,
    at_opening: read::at_opening,
    keywords: &[
        "simples",
        "manobra",
        "habilidade",
        "força",
        "dano",
        "condição",
    ],
    defence: read::defence,
    example: ExampleSheet {
        name: "Brisa",
        numbers: &[
            (own(Number::Skill), 4),
            (own(Number::Strength), 3),
            (own(Number::Armour), 1),
            (own(Number::Life), 10),
            (own(Number::Guard), 2),
            (own(Number::Dodges), 1),
        ],
        attacks: &[("Estocada", "manobra dano +2")],
    },
    attack_hints: || Hints {
        plain: vec!["simples".into(), "manobra".into()],
        clauses: &[
            "dano +1",
            "dano +2",
            "habilidade -1",
            "habilidade +1",
            "condição Caído",
            "ignora armadura",
            "sem dano",
            "força 1d6+2",
            "esquiva -2",
            "ignora 2 de armadura",
            "se ferir: teste ou Caído",
            "tipo fogo",
            "3 alvos",
            "custa 1",
            "sem custo",
        ],
    },
    defence_hints: || Hints {
        plain: vec!["simples".into(), "nenhuma".into()],
        clauses: &["reduz 1", "armadura +1"],
    },
};

pub(super) fn numbers_text(numbers: &resolver::Numbers) -> Vec<String> {
    let mut parts = Vec::new();
    for spec in &NUMBERS {
        let word = spec.words[0].replace("forca", "força");
        match (numbers.get(spec.number), spec.quantity) {
            (None, _) => {}
            (Some(value), Some(_)) => parts.push(format!("{word} {value}")),
            (Some(0), None) => parts.push(format!("sem {word}")),
            (Some(_), None) => parts.push(word),
        }
    }
    parts
}
