//! The grammar of Dragões: `manobra habilidade -1, dano +2` and `habilidade 2, força 3, pv 8`.

use super::{
    Hints, Mistake, Quantity,
    grammar::{ExampleSheet, Grammar, Need, NumberSpec},
    tokens::{Kind, Tokens},
};
use crate::{
    limits::Limit,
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
    combined: &[],
    combined_headings: &[],
    start_attack: start,
    plain_attack: || Attack::Dragoes(Strike::default()),
    at_clause,
    keywords: &[
        "simples",
        "manobra",
        "habilidade",
        "força",
        "dano",
        "condição",
    ],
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

fn defence(tokens: &mut Tokens<'_>) -> Result<Option<Defence>, Mistake> {
    tokens.eat_word(&["defesa"]);
    let response = match tokens.word(0) {
        "simples" | "defesasimples" => Response::Parry,
        "nenhuma" | "nenhum" | "receber" | "recebo" => Response::Take,
        _ => return Ok(None),
    };
    tokens.skip(1);
    while tokens.more() {
        if !tokens.eat_narration()? {
            return Err(Mistake::UnknownStart(tokens.take_clause().into()));
        }
    }
    Ok(Some(Defence::Dragoes(response)))
}

/// Reads `simples` or `manobra`, which may be left out before a clause.
fn start(tokens: &mut Tokens<'_>) -> Option<Attack> {
    let ahead = usize::from(tokens.word(0) == "ataque");
    let manoeuvre = match tokens.word(ahead) {
        "simples" => false,
        "manobra" => true,
        _ if at_clause(tokens) && !tokens.is_fighters_name() => {
            tokens.could_be_a_name = true;
            return Some(Attack::Dragoes(Strike::default()));
        }
        _ => return None,
    };
    tokens.skip(ahead + 1);
    tokens.eat_link();
    Some(Attack::Dragoes(Strike {
        manoeuvre,
        clauses: Vec::new(),
    }))
}

/// Reads one clause. Says no, and reads nothing, at a target.
pub(super) fn read_clause(strike: &mut Strike, tokens: &mut Tokens<'_>) -> Result<bool, Mistake> {
    if tokens.eat_narration()? {
        return Ok(true);
    }
    if !at_clause(tokens) || (!at_value(tokens, 1) && tokens.is_fighters_name()) {
        if tokens.at_target(at_clause) {
            return Ok(false);
        }
        if tokens.position() == 0 && strike.clauses.is_empty() && !tokens.word(0).is_empty() {
            return Err(Mistake::UnknownStart(tokens.unknown_words().into()));
        }
        return Err(Mistake::UnknownClause(
            Game::Dragoes,
            tokens.take_clause().into(),
        ));
    }

    let keyword = tokens.word(0).to_owned();
    tokens.skip(1);
    tokens.eat_link();
    let is_signed = matches!(tokens.peek(0), Some(Kind::Sign('+' | '-')));
    tokens.could_be_a_name |= !matches!(
        (&*keyword, is_signed),
        ("habilidade" | "condicao", _) | ("dano", true) | ("forca", false)
    );
    strike.clauses.push(match keyword.as_str() {
        "habilidade" | "hab" | "h" => Clause::Skill(modifier(tokens)?),
        "condicao" => Clause::Inflict(tokens.infliction(at_clause)?),
        _ if is_signed => Clause::Damage(modifier(tokens)?),
        _ => Clause::Strength(tokens.number(STRENGTH)?),
    });
    Limit::Clauses.check(strike.clauses.len())?;
    Ok(true)
}

/// A number, with or without a sign.
fn at_value(tokens: &Tokens<'_>, ahead: usize) -> bool {
    let sign = matches!(tokens.peek(ahead), Some(Kind::Sign('+' | '-')));
    tokens.is_number(ahead + usize::from(sign))
}

/// A short word counts only with its number.
fn at_clause(tokens: &Tokens<'_>) -> bool {
    match tokens.word(0) {
        "habilidade" | "dano" | "forca" | "condicao" => true,
        "hab" | "h" | "for" | "f" => at_value(tokens, 1),
        _ => false,
    }
}

/// The sign is required: `habilidade 5` could as well mean a total of 5.
fn modifier(tokens: &mut Tokens<'_>) -> Result<i32, Mistake> {
    let sign = match tokens.peek(0) {
        Some(Kind::Sign('+')) => 1,
        Some(Kind::Sign('-')) => -1,
        _ => return Err(Mistake::Number(MODIFIER)),
    };
    tokens.skip(1);
    Ok(sign * i32::from(tokens.number(MODIFIER)?))
}
