//! The grammar of Dragões: `manobra habilidade -1, dano +2` and `habilidade 2, força 3, pv 8`.

use super::{
    Hints, Mistake, Quantity,
    grammar::{ExampleSheet, Grammar, Need, NumberSpec},
    tokens::{Kind, Tokens},
};
use crate::{
    limits::Limit,
    name,
    resolver::{
        self, Attack, Defence, Game, Response,
        dragoes::{Clause, Number, Strike},
    },
};

const LIST: &str = "Orc (habilidade 2, força 3, armadura 1, pd 2, pv 8)";
const SKILL: Quantity = Quantity::from(0, "A Habilidade", LIST);
const STRENGTH: Quantity = Quantity::from(0, "A Força", LIST);
const ARMOUR: Quantity = Quantity::from(0, "A Armadura", LIST);
const LIFE: Quantity = Quantity::from(1, "O total de PV", LIST);
const GUARD: Quantity = Quantity::from(0, "O total de PD", LIST);
const MODIFIER: Quantity = Quantity::from(
    0,
    "Um modificador leva + ou - na frente, e",
    "/ataque manobra habilidade -1, dano +2",
);

const fn own(number: Number) -> resolver::Number {
    resolver::Number::Dragoes(number)
}

const NUMBERS: [NumberSpec; 6] = [
    NumberSpec {
        number: own(Number::Skill),
        quantity: Some(SKILL),
        words: &["habilidade"],
        headings: &["habilidade"],
        need: Need::Defining,
    },
    NumberSpec {
        number: own(Number::Strength),
        quantity: Some(STRENGTH),
        words: &["forca"],
        headings: &["forca"],
        need: Need::Defining,
    },
    NumberSpec {
        number: own(Number::Armour),
        quantity: Some(ARMOUR),
        words: &["armadura"],
        headings: &["armadura"],
        need: Need::Deniable,
    },
    NumberSpec {
        number: own(Number::Life),
        quantity: Some(LIFE),
        words: &["pv"],
        headings: &["pv", "pontosdevida"],
        need: Need::Defining,
    },
    NumberSpec {
        number: own(Number::Guard),
        quantity: Some(GUARD),
        words: &["pd"],
        headings: &["pd", "pontosdedefesa"],
        need: Need::Optional,
    },
    NumberSpec {
        number: own(Number::Dodges),
        quantity: None,
        words: &["esquiva"],
        headings: &["esquiva"],
        need: Need::Deniable,
    },
];

pub(super) const GRAMMAR: Grammar = Grammar {
    names: &["dragoes", "dragoesrpg", "dragao"],
    numbers: &NUMBERS,
    other_numbers: |_, _, _| Ok(false),
    start_attack: start,
    defence,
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
        ],
    },
    defence_hints: || Hints {
        plain: vec!["simples".into(), "nenhuma".into()],
        clauses: &[],
    },
};

fn defence(text: &str) -> Option<Result<Defence, Mistake>> {
    let response = match name::key(text).trim_end_matches('.') {
        "simples" | "defesasimples" => Response::Parry,
        "nenhuma" | "nenhum" | "receber" => Response::Take,
        _ => return None,
    };
    Some(Ok(Defence::Dragoes(response)))
}

/// Reads `simples` or `manobra`, if that is how the text starts.
fn start(tokens: &mut Tokens<'_>) -> Option<Attack> {
    let ahead = usize::from(tokens.word(0) == "ataque");
    let manoeuvre = match tokens.word(ahead) {
        "simples" => false,
        "manobra" => true,
        _ => return None,
    };
    tokens.skip(ahead + 1);
    tokens.eat_link();
    Some(Attack::Dragoes(Strike {
        manoeuvre,
        clauses: Vec::new(),
    }))
}

/// Reads clauses, up to the end or to a target.
pub(super) fn read(strike: &mut Strike, tokens: &mut Tokens<'_>) -> Result<(), Mistake> {
    while tokens.more() && !tokens.at_target() {
        if !at_keyword(tokens) {
            return Err(Mistake::UnknownClause(
                Game::Dragoes,
                tokens.take_clause().into(),
            ));
        }
        let keyword = tokens.word(0).to_owned();
        tokens.skip(1);
        tokens.eat_link();
        strike.clauses.push(match keyword.as_str() {
            "habilidade" => Clause::Skill(modifier(tokens)?),
            "dano" => Clause::Damage(modifier(tokens)?),
            "forca" => Clause::Strength(tokens.number(STRENGTH)?),
            _ => Clause::Inflict(tokens.infliction(at_keyword)?),
        });
        Limit::Clauses.check(strike.clauses.len())?;
    }
    Ok(())
}

fn at_keyword(tokens: &Tokens<'_>) -> bool {
    matches!(tokens.word(0), "habilidade" | "dano" | "forca" | "condicao")
}

/// The sign is required: `dano 5` could as well mean a total of 5.
fn modifier(tokens: &mut Tokens<'_>) -> Result<i32, Mistake> {
    let sign = match tokens.peek(0) {
        Some(Kind::Sign('+')) => 1,
        Some(Kind::Sign('-')) => -1,
        _ => return Err(Mistake::Number(MODIFIER)),
    };
    tokens.skip(1);
    Ok(sign * i32::from(tokens.number(MODIFIER)?))
}
