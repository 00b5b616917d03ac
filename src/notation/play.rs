//! The `jogada` of an attack or a defence, in either game.

use super::{
    DeclaredPool, Limit, Mistake, dragoes,
    tokens::{Kind, Tokens},
};
use crate::{
    name,
    resolver::{
        Game,
        d8::Side,
        dragoes::{Response, Strike},
    },
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Play {
    D8(DeclaredPool),
    Dragoes(Strike),
}

impl Play {
    pub fn game(&self) -> Game {
        match self {
            Self::D8(_) => Game::D8,
            Self::Dragoes(_) => Game::Dragoes,
        }
    }
}

/// An attack, and the target that its text ends with.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TypedAttack {
    pub play: Play,
    pub target: Option<String>,
    /// The text before the target.
    pub text: String,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Defence {
    D8(DeclaredPool),
    Dragoes(Response),
}

pub fn attack(text: &str) -> Result<TypedAttack, Mistake> {
    Limit::PlayLength.check(text.chars().count())?;
    let mut tokens = Tokens::new(text);
    let play = dragoes::start(&mut tokens).map_or_else(|| Play::D8(DeclaredPool::default()), Play::Dragoes);
    read_on(play, tokens, text, 0)
}

/// If `text` starts with the name of a saved attack, that attack with the rest of `text` added.
pub fn saved_attack(text: &str, saved: &super::SavedAttack) -> Option<Result<TypedAttack, Mistake>> {
    let wanted = saved.name.key();
    let mut seen = String::new();
    let mut end = None;
    for (at, c) in text.char_indices() {
        seen += &name::key(c.encode_utf8(&mut [0; 4]));
        if !wanted.starts_with(&seen) {
            break;
        }
        let after = at + c.len_utf8();
        if seen == wanted && (!c.is_alphanumeric() || !text[after..].starts_with(char::is_alphanumeric)) {
            end = Some(after);
        }
    }
    let end = end?;
    let whole = Limit::PlayLength.check(text.chars().count()).and_then(|()| attack(&saved.text));
    Some(whole.and_then(|base| read_on(base.play, Tokens::new(&text[end..]), text, end)))
}

/// `tokens` are those of `text` from `start` on.
fn read_on(mut play: Play, mut tokens: Tokens<'_>, text: &str, start: usize) -> Result<TypedAttack, Mistake> {
    match &mut play {
        Play::D8(declaration) => declaration.read(&mut tokens, Side::Attack)?,
        Play::Dragoes(strike) => dragoes::read(strike, &mut tokens)?,
    }
    let text = text[..start + tokens.offset()].trim_end_matches([' ', ',', ';']).to_owned();
    let mut target = None;
    if tokens.at_target() {
        tokens.skip(1);
        tokens.eat(&Kind::Sign(':'));
        target = Some(tokens.take_clause().to_owned()).filter(|name| !name.is_empty());
        if target.is_none() || tokens.more() {
            return Err(Mistake::NoTarget);
        }
    }
    Ok(TypedAttack { play, target, text })
}

pub fn defence(text: &str) -> Result<Defence, Mistake> {
    Limit::PlayLength.check(text.chars().count())?;
    match name::key(text).trim_end_matches('.') {
        "simples" | "defesasimples" => return Ok(Defence::Dragoes(Response::Parry)),
        "nenhuma" | "nenhum" | "receber" => return Ok(Defence::Dragoes(Response::Take)),
        _ => {}
    }
    let mut tokens = Tokens::new(text);
    let mut declaration = DeclaredPool::default();
    declaration.read(&mut tokens, Side::Defence)?;
    if tokens.more() {
        return Err(Mistake::TargetNotAllowed);
    }
    Ok(Defence::D8(declaration))
}

/// Parts what may be a saved attack's name from the clauses or the target after it.
pub fn split_name(text: &str) -> (&str, &str) {
    let mut tokens = Tokens::new(text);
    let name = tokens.take_until(|tokens| tokens.at_target() || tokens.peek(0) == Some(&Kind::Separator));
    (name, &text[tokens.offset()..])
}
