//! d8 declarations: `azul 5, rerrola 2, 7: Sangramento`.

use std::fmt;

use super::{
    Limit, Mistake, Quantity,
    tokens::{Kind, Tokens},
};
use crate::{
    name,
    resolver::d8::{Clause, Colour, Effect, Face, PoolSize, Side, Trigger},
};

/// What was typed. Whether the colour or the count may be missing depends on where it is used.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct DeclaredPool {
    pub colour: Option<Colour>,
    pub size: Option<PoolSize>,
    pub clauses: Vec<Clause>,
}

pub(super) const REROLL: [&str; 7] =
    ["rerrola", "rerrolar", "rerrolagem", "rerrolagens", "rerola", "rerolar", "rerolagem"];
const WILD: [&str; 4] = ["curinga", "coringa", "curingas", "coringas"];
const PIERCE: [&str; 3] = ["perfurar", "perfura", "perfurante"];
const FILLER: [&str; 6] = ["dado", "dados", "de", "com", "ataque", "defesa"];

pub fn colour_word(colour: Colour) -> &'static str {
    match colour {
        Colour::Red => "vermelho",
        Colour::Yellow => "amarelo",
        Colour::Blue => "azul",
    }
}

pub(super) fn colour(word: &str) -> Option<Colour> {
    let singular = word.strip_suffix('s').unwrap_or(word);
    match singular.strip_suffix(['o', 'a']).unwrap_or(singular) {
        "vermelh" | "fisic" => Some(Colour::Red),
        "amarel" | "energi" | "energetic" => Some(Colour::Yellow),
        "azul" | "azui" | "mistic" => Some(Colour::Blue),
        _ => None,
    }
}

impl DeclaredPool {
    /// Reads on, up to the end or to a target.
    pub(super) fn read(&mut self, tokens: &mut Tokens<'_>, side: Side) -> Result<(), Mistake> {
        while tokens.more() && !tokens.at_target() {
            if let Some(clause) = clause(tokens)? {
                match (&clause, side) {
                    (Clause::Cover, Side::Attack) => return Err(Mistake::CoverInAttack),
                    (Clause::Trigger(trigger), Side::Defence) if !matches!(trigger.effect, Effect::Announce(_)) => {
                        return Err(Mistake::EffectInDefence);
                    }
                    _ => self.clauses.push(clause),
                }
                Limit::Clauses.check(self.clauses.len())?;
            } else {
                self.read_pool(tokens)?;
            }
        }
        Ok(())
    }

    fn read_pool(&mut self, tokens: &mut Tokens<'_>) -> Result<(), Mistake> {
        if let Some(colour) = colour(tokens.word(0)) {
            if self.colour.replace(colour).is_some_and(|earlier| earlier != colour) {
                return Err(Mistake::TwoPools);
            }
            tokens.skip(1);
            tokens.eat_link();
        } else if tokens.word(0) == "d" && tokens.is_number(1) {
            tokens.skip(1);
            if !tokens.eat(&Kind::Number(8)) {
                return Err(Mistake::WrongDie(format!("d{}", tokens.typed())));
            }
        } else if self.size.is_none() && (tokens.is_number(0) || tokens.peek(0) == Some(&Kind::Sign('-'))) {
            self.size = PoolSize::new(tokens.number(Quantity::Dice)?);
        } else if !tokens.eat_word(&FILLER) {
            let is_word = !tokens.word(0).is_empty();
            return Err(if is_word && self.colour.is_none() && self.clauses.is_empty() {
                Mistake::UnknownColour(tokens.take_until(|tokens| tokens.word(0).is_empty()).into())
            } else if tokens.is_number(0) && colour(tokens.word(1)).is_some() {
                Mistake::TwoPools
            } else {
                Mistake::UnknownClause(tokens.take_clause().into())
            });
        }
        Ok(())
    }

    /// The colour and the count, which an attack must have.
    pub fn complete(&self) -> Result<(Colour, PoolSize), Mistake> {
        Ok((self.colour.ok_or(Mistake::NoColour)?, self.size.ok_or(Mistake::NoCount)?))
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
    let after_number = tokens.peek(1).filter(|_| tokens.is_number(0));
    let starts_trigger = after_number == Some(&Kind::Sign(':'))
        || (after_number == Some(&Kind::Sign('+')) && tokens.peek(3).is_some_and(|next| matches!(next, Kind::Sign(_))));
    let wild = WILD.contains(&tokens.word(0));
    Ok(Some(if tokens.peek(1) == Some(&Kind::Sign('=')) && (wild || tokens.is_number(0)) {
        let typed = tokens.typed();
        let face = face(tokens)?;
        tokens.skip(1);
        if tokens.eat_word(&["sucesso", "sucessos"]) {
            Clause::AsSuccess(face)
        } else if tokens.eat_word(&["critico", "criticos"]) {
            Clause::AsCritical(face)
        } else {
            return Err(Mistake::UnknownClause(format!("{typed} = {}", tokens.take_clause())));
        }
    } else if starts_trigger || wild {
        Clause::Trigger(trigger(tokens)?)
    } else if at_no_rerolls(tokens) {
        tokens.skip(2);
        Clause::Rerolls(0)
    } else if tokens.eat_word(&REROLL) {
        tokens.eat_link();
        tokens.eat_word(&["ate"]);
        Clause::Rerolls(tokens.number(Quantity::Rerolls)?)
    } else if tokens.eat_word(&["sucesso", "sucessos"]) {
        tokens.eat_link();
        let threshold = Face::new(tokens.number(Quantity::Threshold)?).ok_or(Mistake::Number(Quantity::Threshold))?;
        tokens.eat(&Kind::Sign('+'));
        Clause::Threshold(threshold)
    } else if tokens.eat_word(&["cobertura"]) {
        Clause::Cover
    } else {
        return Ok(None);
    }))
}

fn face(tokens: &mut Tokens<'_>) -> Result<Face, Mistake> {
    if tokens.eat_word(&WILD) {
        return Ok(Face::WILD);
    }
    Face::new(tokens.number(Quantity::Face)?).ok_or(Mistake::Number(Quantity::Face))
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
        Effect::Announce(text)
    } else if tokens.eat(&Kind::Sign('+')) || at_extra_wounds(tokens, 0) {
        if !at_extra_wounds(tokens, 0) {
            return Err(Mistake::Number(Quantity::ExtraWounds));
        }
        let wounds = tokens.number(Quantity::ExtraWounds)?;
        tokens.skip(1);
        Effect::ExtraWounds(wounds)
    } else if tokens.eat_word(&PIERCE) {
        Effect::Pierce
    } else {
        Effect::Inflict(tokens.infliction(at_keyword)?)
    };
    Ok(Trigger { faces, effect })
}

impl fmt::Display for DeclaredPool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let colour = self.colour.map(|colour| colour_word(colour).to_owned());
        let pool: Vec<String> = colour.into_iter().chain(self.size.map(|size| size.get().to_string())).collect();
        let pool = (!pool.is_empty()).then(|| pool.join(" "));
        let parts: Vec<String> = pool.into_iter().chain(self.clauses.iter().map(Clause::to_string)).collect();
        f.write_str(&parts.join(", "))
    }
}

impl fmt::Display for Clause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rerolls(0) => f.write_str("sem rerrolagem"),
            Self::Rerolls(dice) => write!(f, "rerrola {dice}"),
            Self::Threshold(face) => write!(f, "sucesso {face}+"),
            Self::AsSuccess(face) => write!(f, "{face} = sucesso"),
            Self::AsCritical(face) => write!(f, "{face} = crítico"),
            Self::Cover => f.write_str("cobertura"),
            Self::Trigger(trigger) => trigger.fmt(f),
        }
    }
}

impl fmt::Display for Trigger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let faces: Vec<String> = self.faces.iter().map(Face::to_string).collect();
        write!(f, "{}: ", faces.join("+"))?;
        match &self.effect {
            Effect::Inflict(infliction) => infliction.fmt(f),
            Effect::ExtraWounds(1) => f.write_str("+1 ferimento"),
            Effect::ExtraWounds(wounds) => write!(f, "+{wounds} ferimentos"),
            Effect::Pierce => f.write_str("perfurar"),
            Effect::Announce(text) => write!(f, "\"{text}\""),
        }
    }
}
