//! Reading declarations.

use crate::{
    limits::Limit,
    name,
    notation::{
        Mistake, Quantity,
        tokens::{Kind, Tokens},
    },
    resolver::{
        Defence, Game, Modification, Side,
        d8::{Clause, Colour, DeclaredPool, Face, PoolSize, Trigger, TriggerEffect},
    },
};

const DICE: Quantity =
    Quantity::from(1, "A quantidade de dados", "/ataque azul 5").up_to(PoolSize::MAX as u16);
const FACE: Quantity =
    Quantity::from(1, "A face de um d8", "/ataque azul 5, 7: Sangramento").up_to(8);
const THRESHOLD: Quantity =
    Quantity::from(2, "O mínimo para sucesso", "/ataque azul 5, sucesso 4+").up_to(8);
const EXTRA_WOUNDS: Quantity = Quantity::from(
    1,
    "O número de ferimentos extras",
    "/ataque azul 5, 7: +1 ferimento",
);
pub(super) const REROLLS: Quantity = Quantity::from(0, "O número de rerrolagens", "rerrola 2");

pub(super) const REROLL: [&str; 7] = [
    "rerrola",
    "rerrolar",
    "rerrolagem",
    "rerrolagens",
    "rerola",
    "rerolar",
    "rerolagem",
];
const WILD: [&str; 4] = ["curinga", "coringa", "curingas", "coringas"];
const PIERCE: [&str; 3] = ["perfurar", "perfura", "perfurante"];
const FILLER: [&str; 6] = ["dado", "dados", "de", "com", "ataque", "defesa"];

pub(super) fn colour(word: &str) -> Option<Colour> {
    let singular = word.strip_suffix('s').unwrap_or(word);
    match singular.strip_suffix(['o', 'a']).unwrap_or(singular) {
        "vermelh" | "fisic" => Some(Colour::Red),
        "amarel" | "energi" | "energetic" => Some(Colour::Yellow),
        "azul" | "azui" | "mistic" => Some(Colour::Blue),
        _ => None,
    }
}

pub fn modification(side: Side, from: i64, to: Option<i64>) -> Result<Modification, Mistake> {
    let face = |number| Face::new(number).ok_or(FACE);
    Ok(Modification {
        side,
        from: face(from)?,
        to: to.map(face).transpose()?,
    })
}

pub fn defence(text: &str) -> Result<Defence, Mistake> {
    let mut tokens = Tokens::new(text);
    let mut declared = DeclaredPool::default();
    read(&mut declared, &mut tokens, Side::Defence)?;
    if tokens.more() {
        return Err(Mistake::TargetNotAllowed);
    }
    Ok(Defence::D8(declared))
}

pub fn check_whole(declared: &DeclaredPool) -> Result<(), Mistake> {
    declared.colour.ok_or(Mistake::NoColour)?;
    declared.size.ok_or(Mistake::NoCount)?;
    Ok(())
}

/// Reads on, up to the end or to a target.
pub fn read(
    declared: &mut DeclaredPool,
    tokens: &mut Tokens<'_>,
    side: Side,
) -> Result<(), Mistake> {
    while tokens.more() && !tokens.at_target() {
        let Some(clause) = clause(tokens)? else {
            read_pool(declared, tokens)?;
            continue;
        };
        check_side(&clause, side)?;
        declared.clauses.push(clause);
        Limit::Clauses.check(declared.clauses.len())?;
    }
    Ok(())
}

fn check_side(clause: &Clause, side: Side) -> Result<(), Mistake> {
    match (clause, side) {
        (Clause::Cover, Side::Attack) => Err(Mistake::CoverInAttack),
        (Clause::Trigger(trigger), Side::Defence)
            if !matches!(trigger.effect, TriggerEffect::Announce(_)) =>
        {
            Err(Mistake::EffectInDefence)
        }
        _ => Ok(()),
    }
}

/// Reads the colour, the count, or a word that only goes with them.
fn read_pool(declared: &mut DeclaredPool, tokens: &mut Tokens<'_>) -> Result<(), Mistake> {
    let at_count = tokens.is_number(0) || tokens.peek(0) == Some(&Kind::Sign('-'));
    if let Some(colour) = colour(tokens.word(0)) {
        if !declared.suits(colour) {
            return Err(Mistake::TwoPools);
        }
        declared.colour = Some(colour);
        tokens.skip(1);
        tokens.eat_link();
    } else if tokens.word(0) == "d" && tokens.is_number(1) {
        tokens.skip(1);
        if !tokens.eat(&Kind::Number(8)) {
            return Err(Mistake::WrongDie(format!("d{}", tokens.typed())));
        }
    } else if declared.size.is_none() && at_count {
        declared.size = PoolSize::new(tokens.number(DICE)?);
    } else if !tokens.eat_word(&FILLER) {
        return Err(unknown(declared, tokens));
    }
    Ok(())
}

fn unknown(declared: &DeclaredPool, tokens: &mut Tokens<'_>) -> Mistake {
    let is_word = !tokens.word(0).is_empty();
    if is_word && declared.colour.is_none() && declared.clauses.is_empty() {
        Mistake::UnknownStart(tokens.take_until(|tokens| tokens.word(0).is_empty()).into())
    } else if tokens.is_number(0) && colour(tokens.word(1)).is_some() {
        Mistake::TwoPools
    } else {
        Mistake::UnknownClause(Game::D8, tokens.take_clause().into())
    }
}

fn at_no_rerolls(tokens: &Tokens<'_>) -> bool {
    tokens.word(0) == "sem" && REROLL.contains(&tokens.word(1))
}

fn at_keyword(tokens: &Tokens<'_>) -> bool {
    let word = tokens.word(0);
    at_no_rerolls(tokens)
        || matches!(word, "sucesso" | "cobertura")
        || REROLL.contains(&word)
        || WILD.contains(&word)
        || word == PIERCE[0]
}

fn clause(tokens: &mut Tokens<'_>) -> Result<Option<Clause>, Mistake> {
    let starts_trigger = tokens.is_number(0)
        && match tokens.peek(1) {
            Some(Kind::Sign(':')) => true,
            Some(Kind::Sign('+')) => matches!(tokens.peek(3), Some(Kind::Sign(_))),
            _ => false,
        };
    let wild = WILD.contains(&tokens.word(0));
    Ok(Some(
        if tokens.peek(1) == Some(&Kind::Sign('=')) && (wild || tokens.is_number(0)) {
            let typed = tokens.typed();
            let face = face(tokens)?;
            tokens.skip(1);
            if tokens.eat_word(&["sucesso", "sucessos"]) {
                Clause::AsSuccess(face)
            } else if tokens.eat_word(&["critico", "criticos"]) {
                Clause::AsCritical(face)
            } else {
                return Err(Mistake::UnknownClause(
                    Game::D8,
                    format!("{typed} = {}", tokens.take_clause()),
                ));
            }
        } else if starts_trigger || wild {
            Clause::Trigger(trigger(tokens)?)
        } else if at_no_rerolls(tokens) {
            tokens.skip(2);
            Clause::Rerolls(0)
        } else if tokens.eat_word(&REROLL) {
            tokens.eat_link();
            tokens.eat_word(&["ate"]);
            Clause::Rerolls(tokens.number(REROLLS)?)
        } else if tokens.eat_word(&["sucesso", "sucessos"]) {
            tokens.eat_link();
            let threshold =
                Face::new(tokens.number(THRESHOLD)?).ok_or(Mistake::Number(THRESHOLD))?;
            tokens.eat(&Kind::Sign('+'));
            Clause::Threshold(threshold)
        } else if tokens.eat_word(&["cobertura"]) {
            Clause::Cover
        } else {
            return Ok(None);
        },
    ))
}

fn face(tokens: &mut Tokens<'_>) -> Result<Face, Mistake> {
    if tokens.eat_word(&WILD) {
        return Ok(Face::WILD);
    }
    Face::new(tokens.number(FACE)?).ok_or(Mistake::Number(FACE))
}

fn at_extra_wounds(tokens: &Tokens<'_>, ahead: usize) -> bool {
    tokens.is_number(ahead) && matches!(tokens.word(ahead + 1), "ferimento" | "ferimentos")
}

fn trigger(tokens: &mut Tokens<'_>) -> Result<Trigger, Mistake> {
    let mut faces = vec![face(tokens)?];
    while !at_extra_wounds(tokens, 1) && tokens.eat(&Kind::Sign('+')) {
        faces.push(face(tokens)?);
    }
    tokens.eat(&Kind::Sign(':'));
    let effect = if tokens.eat(&Kind::Quote) {
        let text = name::tidy(tokens.take_until(|tokens| tokens.peek(0) == Some(&Kind::Quote)));
        if !tokens.eat(&Kind::Quote) {
            return Err(Mistake::OpenQuote);
        }
        if text.is_empty() {
            return Err(Mistake::NoEffect);
        }
        TriggerEffect::Announce(text)
    } else if tokens.eat(&Kind::Sign('+')) || at_extra_wounds(tokens, 0) {
        if !at_extra_wounds(tokens, 0) {
            return Err(Mistake::Number(EXTRA_WOUNDS));
        }
        let wounds = tokens.number(EXTRA_WOUNDS)?;
        tokens.skip(1);
        TriggerEffect::ExtraWounds(wounds)
    } else if tokens.eat_word(&PIERCE) {
        TriggerEffect::Pierce
    } else {
        TriggerEffect::Inflict(tokens.infliction(at_keyword)?)
    };
    Ok(Trigger { faces, effect })
}
