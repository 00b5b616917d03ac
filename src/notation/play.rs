//! The `jogada` of an attack or a defence, in any game.

use super::{
    Mistake, games,
    tokens::{Kind, Tokens},
};
use crate::{
    limits::Limit,
    resolver::{Attack, Defence},
};

/// An attack, and the target that its text ends with.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TypedAttack {
    pub attack: Attack,
    pub target: Option<String>,
    /// The text before the target.
    pub text: String,
}

pub fn attack(text: &str) -> Result<TypedAttack, Mistake> {
    Limit::PlayLength.check(text.chars().count())?;
    let mut tokens = Tokens::new(text);
    let attack = games::grammars().find_map(|grammar| (grammar.start_attack)(&mut tokens));
    read_on(
        attack.ok_or_else(|| Mistake::UnknownStart(text.into()))?,
        tokens,
        text,
        0,
    )
}

/// `tokens` are those of `text` from `start` on.
pub(super) fn read_on(
    mut attack: Attack,
    mut tokens: Tokens<'_>,
    text: &str,
    start: usize,
) -> Result<TypedAttack, Mistake> {
    games::read_clauses(&mut attack, &mut tokens)?;
    let text = text[..start + tokens.offset()]
        .trim_end_matches([' ', ',', ';'])
        .to_owned();
    if !tokens.at_target() {
        return Ok(TypedAttack {
            attack,
            target: None,
            text,
        });
    }

    tokens.skip(1);
    tokens.eat(&Kind::Sign(':'));
    let target = tokens.take_clause().to_owned();
    if target.is_empty() || tokens.more() {
        return Err(Mistake::NoTarget);
    }
    Ok(TypedAttack {
        attack,
        target: Some(target),
        text,
    })
}

pub fn defence(text: &str) -> Result<Defence, Mistake> {
    Limit::PlayLength.check(text.chars().count())?;
    let read = games::grammars().find_map(|grammar| (grammar.defence)(text));
    read.unwrap_or_else(|| Err(Mistake::UnknownStart(text.into())))
}

/// Parts what may be a saved attack's name from the clauses or the target after it.
pub fn split_name(text: &str) -> (&str, &str) {
    let mut tokens = Tokens::new(text);
    let name =
        tokens.take_until(|tokens| tokens.at_target() || tokens.peek(0) == Some(&Kind::Separator));
    (name, &text[tokens.offset()..])
}
