//! `em si`, `no atacante`, `em cada inimigo`: whom an effect is for.
use crate::{
    notation::{Targets, tokens::Tokens},
    resolver::Whom,
};

/// With how many words it takes.
pub fn whom_at(tokens: &Tokens<'_>) -> Option<(Whom, usize)> {
    // In what is being typed, these are a group's name.
    let is_saved = matches!(tokens.targets, Targets::Unwanted);
    let found = match [0, 1, 2, 3].map(|at| tokens.word(at)) {
        ["em", "si", "mesmo" | "mesma", _] => (Whom::Owner, 3),
        ["em", "si", ..] => (Whom::Owner, 2),
        ["em", "mim", ..] if is_saved => (Whom::Owner, 2),
        ["no", "alvo", ..] | ["nos", "alvos", ..] => (Whom::Target, 2),
        ["em", "cada", "alvo", _] => (Whom::Target, 3),
        ["no", "atacante", ..] => (Whom::Attacker, 2),
        ["em", "cada", "aliado", _] => (Whom::Allies, 3),
        ["em", "cada", "inimigo", _] => (Whom::Enemies, 3),
        ["em", "outro", "inimigo" | "alvo", _] => (Whom::Other, 3),
        ["em", "outros", "inimigos" | "alvos", _] => (Whom::Others, 3),
        ["em", "outro", ..] => (Whom::Other, 2),
        ["em", "outros", ..] => (Whom::Others, 2),
        _ => return None,
    };
    let is_a_name = tokens.holds_at(1, |next| next.is_fighters_name());
    (!is_a_name).then_some(found)
}

pub fn at_whom(tokens: &Tokens<'_>) -> bool {
    whom_at(tokens).is_some()
}
