//! The words and ranges of a d8 fighter's numbers.

use super::read::{REROLL, REROLLS, colour};
use crate::{
    notation::{
        Mistake, Quantity,
        grammar::{ExampleSheet, Need, NumberSpec},
        tokens::{Kind, Tokens},
    },
    resolver::{
        Number, Numbers,
        d8::{self, Colour, PoolSize},
    },
};

const DEFENCE: Quantity =
    Quantity::from(1, "Cada defesa", "Chefe (vigor 12, defesa 4/3/2)").up_to(PoolSize::MAX as u16);

const fn defence(colour: Colour) -> Number {
    Number::D8(d8::Number::Defence(colour))
}

/// A list names a defence by any word for its colour, which [`defences`] reads.
const fn defence_spec(
    colour: Colour,
    headings: &'static [&'static str],
    other_headings: &'static [&'static str],
) -> NumberSpec {
    NumberSpec {
        number: defence(colour),
        quantity: Some(DEFENCE),
        words: &[],
        headings,
        other_headings,
        need: Need::Required,
    }
}

pub const VIGOR: Number = Number::D8(d8::Number::Vigor);
pub const SECOND_WIND: Number = Number::D8(d8::Number::SecondWind);
pub const DEFENCES: [Number; 3] = [
    defence(Colour::Red),
    defence(Colour::Yellow),
    defence(Colour::Blue),
];
pub const DEFENCE_WORDS: [&str; 3] = ["defesa", "defesas", "def"];

pub const SPECS: [NumberSpec; 6] = [
    NumberSpec {
        number: VIGOR,
        quantity: Some(Quantity::from(
            1,
            "O Vigor",
            "Goblin x3 (vigor 3, defesa 2)",
        )),
        words: &["vigor"],
        headings: &["vigor"],
        other_headings: &["vig"],
        need: Need::Defining,
    },
    defence_spec(
        Colour::Red,
        &["fisica", "fisico", "defesafisica"],
        &[
            "deffisica",
            "deffisico",
            "defesafisico",
            "deffis",
            "fis",
            "vermelho",
            "vermelha",
            "defesavermelha",
            "defvermelha",
        ],
    ),
    defence_spec(
        Colour::Yellow,
        &["energia", "defesaenergia", "defesadeenergia"],
        &[
            "defenergia",
            "defdeenergia",
            "defesaenergetica",
            "energetica",
            "amarelo",
            "amarela",
            "defesaamarela",
            "defamarela",
        ],
    ),
    defence_spec(
        Colour::Blue,
        &["mistica", "mistico", "defesamistica"],
        &[
            "defmistica",
            "defmistico",
            "defesamistico",
            "defmist",
            "mist",
            "azul",
            "defesaazul",
            "defazul",
        ],
    ),
    NumberSpec {
        number: Number::D8(d8::Number::Rerolls),
        quantity: Some(REROLLS),
        words: &REROLL,
        headings: &["rerrolagens", "rerrolagem", "rerrola"],
        other_headings: &["rr", "rerolagens", "rerrolagensdedefesa"],
        need: Need::Deniable,
    },
    NumberSpec {
        number: SECOND_WIND,
        quantity: Some(Quantity::from(
            0,
            "O Vigor do segundo fôlego",
            "Lira (vigor 6+5, defesa 3)",
        )),
        words: &["folego"],
        headings: &["segundo_folego", "segundofolego"],
        other_headings: &["2ofolego", "vigorferido"],
        need: Need::Optional,
    },
];

pub const EXAMPLE: ExampleSheet = ExampleSheet {
    name: "Capitão Aço",
    numbers: &[
        (VIGOR, 6),
        (defence(Colour::Red), 4),
        (defence(Colour::Yellow), 2),
        (defence(Colour::Blue), 1),
    ],
    attacks: &[("Raio", "amarelo 4, 7: Choque"), ("Soco", "vermelho 5")],
};

/// `defesa 2`, `defesa 4/3/2`, `defesa azul 2` or `azul 2`, after its first word.
pub fn defences(
    word: &str,
    tokens: &mut Tokens<'_>,
    numbers: &mut Numbers,
) -> Result<bool, Mistake> {
    if word == "rr" {
        numbers.set(Number::D8(d8::Number::Rerolls), tokens.number(REROLLS)?);
        return Ok(true);
    }
    if let Some(colour) = colour(word) {
        numbers.set(defence(colour), tokens.number(DEFENCE)?);
        return Ok(true);
    }
    if !DEFENCE_WORDS.contains(&word) {
        return Ok(false);
    }
    if colour(tokens.word(0)).is_some() {
        return Ok(true);
    }

    let mut dice = [tokens.number(DEFENCE)?; 3];
    if tokens.peek(0) == Some(&Kind::Sign('/')) {
        for later in &mut dice[1..] {
            if !tokens.eat(&Kind::Sign('/')) {
                return Err(DEFENCE.into());
            }
            *later = tokens.number(DEFENCE)?;
        }
    }
    for (colour, dice) in Colour::ALL.into_iter().zip(dice) {
        numbers.set(defence(colour), dice);
    }
    Ok(true)
}
