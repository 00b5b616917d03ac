//! How many of a participant there are: `Goblin x3`, `3x Goblin` or `três goblins`.

use crate::{
    name::{self, Name, Spelling},
    notation::{Mistake, Quantity},
};

const WORDS: [&str; 19] = [
    "dois",
    "tres",
    "quatro",
    "cinco",
    "seis",
    "sete",
    "oito",
    "nove",
    "dez",
    "onze",
    "doze",
    "treze",
    "catorze",
    "quinze",
    "dezesseis",
    "dezessete",
    "dezoito",
    "dezenove",
    "vinte",
];

fn spelt_out(word: &str) -> Option<usize> {
    let word = match &*name::key(word) {
        "duas" => "dois".to_owned(),
        "quatorze" => "catorze".to_owned(),
        other => other.to_owned(),
    };
    Some(WORDS.iter().position(|&number| number == word)? + 2)
}

/// A number that a text starts with, and what follows it.
pub fn leading_number(text: &str) -> Option<(String, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.len() < text.len() {
        return Some((text[..text.len() - rest.len()].into(), rest));
    }
    let (word, _) = text.split_once(' ')?;
    Some((spelt_out(word)?.to_string(), &text[word.len()..]))
}

/// A count before a name. It takes an `x` or a plural, so that `7 Belo` stays a name.
pub fn first(text: &str) -> Option<(String, &str)> {
    let (digits, rest) = leading_number(text)?;
    let after_x = rest
        .trim_start()
        .strip_prefix(['x', 'X', '×'])
        .and_then(|name| name.strip_prefix(' '));
    let plural = rest.strip_prefix(' ').filter(|name| name::is_plural(name));
    Some((digits, after_x.or(plural)?))
}

/// The name and the count. One of the `known` names comes before any reading of it as a count.
pub fn split(text: &str, known: &[Name]) -> Result<(Name, u16), Mistake> {
    if let Some((name, digits)) = name::split_count(text) {
        let copies = Quantity::COPIES.parse(digits)?;
        return Ok((Name::listable(name)?, copies));
    }
    let counted = if is_known(text, known) {
        None
    } else {
        first(text)
    };
    let Some((digits, plural)) = counted else {
        return Ok((Name::listable(text)?, 1));
    };

    let copies = Quantity::COPIES.parse(&digits)?;
    let spelling = Spelling::of(plural);
    let name = match known.iter().find(|name| spelling.is_plural_of(name)) {
        _ if is_known(plural, known) || !name::is_plural(plural) => Name::listable(plural)?,
        Some(name) => name.clone(),
        None => Name::listable(&name::singular(plural))?,
    };
    Ok((name, copies))
}

pub fn is_known(text: &str, known: &[Name]) -> bool {
    let key = name::key(text);
    known.iter().any(|name| name.key() == key)
}
