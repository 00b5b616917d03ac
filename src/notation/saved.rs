//! Saved attacks: checking one before it is saved, and calling it by name.

use super::{Mistake, TypedAttack, games, play, tokens::Tokens};
use crate::{
    limits::Limit,
    name::{self, Name},
    resolver::Game,
    sheet::SavedAttack,
};

/// A name for an attack, which `/ataque` must not be able to take for a declaration.
pub fn attack_name(text: &str) -> Result<Name, Mistake> {
    let name = Name::new(text)?;
    if play::attack(name.as_str()).is_ok_and(|typed| games::is_begun(&typed.attack)) {
        return Err(Mistake::AttackNameIsPlay(name.to_string()));
    }
    Ok(name)
}

/// The attack, and the game that it belongs to.
pub fn attack_to_save(name: Name, text: &str) -> Result<(SavedAttack, Game), Mistake> {
    let text = name::tidy(&text.trim().replace('\n', ", "));
    let typed = play::attack(&text)?;
    if typed.target.is_some() {
        return Err(Mistake::TargetNotAllowed);
    }
    games::check_whole(&typed.attack)?;
    Ok((SavedAttack { name, text }, typed.attack.game()))
}

/// If `text` starts with the name of a saved attack, that attack with the rest of `text` added.
pub fn saved_attack(text: &str, saved: &SavedAttack) -> Option<Result<TypedAttack, Mistake>> {
    let end = end_of_name(text, &saved.name)?;
    Some(extend(saved, text, end))
}

fn extend(saved: &SavedAttack, text: &str, from: usize) -> Result<TypedAttack, Mistake> {
    Limit::PlayLength.check(text.chars().count())?;
    let base = play::attack(&saved.text)?;
    play::read_on(base.attack, Tokens::new(&text[from..]), text, from)
}

/// Where `name` ends, if `text` starts with it and not in the middle of a word.
fn end_of_name(text: &str, name: &Name) -> Option<usize> {
    let wanted = name.key();
    let mut seen = String::new();
    let mut end = None;
    for (at, c) in text.char_indices() {
        seen += &name::key(c.encode_utf8(&mut [0; 4]));
        if !wanted.starts_with(&seen) {
            break;
        }
        let after = at + c.len_utf8();
        let within_word = c.is_alphanumeric() && text[after..].starts_with(char::is_alphanumeric);
        if seen == wanted && !within_word {
            end = Some(after);
        }
    }
    end
}
