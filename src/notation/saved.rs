//! Saved attacks: checking one before it is saved, and calling it by name.

use super::{Mistake, Setting, Targets, TypedAttack, games, play, tokens::Tokens};
use crate::{
    limits::Limit,
    name::{self, Name},
    resolver::{Attack, Game},
    sheet::SavedAttack,
};

/// A name for an attack, which `/ataque` must not be able to take for a declaration.
pub fn attack_name(text: &str) -> Result<Name, Mistake> {
    let name = Name::new(text)?;
    let read = play::attack(name.as_str(), Setting::default());
    if read.is_ok_and(|typed| games::is_begun(&typed.attack) && !typed.could_be_a_name) {
        return Err(Mistake::AttackNameIsPlay(name.to_string()));
    }
    Ok(name)
}

/// An attack for a sheet of `game`, and the game that it turns out to belong to.
pub fn attack_to_save(name: Name, text: &str, game: Game) -> Result<(SavedAttack, Game), Mistake> {
    let text = name::tidy(&text.trim().replace('\n', ", "));
    let typed = play::attack(
        &text,
        Setting {
            game,
            targets: Targets::Unwanted,
        },
    )?;
    if typed.target.is_some() {
        return Err(Mistake::TargetNotAllowed);
    }
    if text.trim_matches([' ', ',', ';', '.']).is_empty() {
        return Err(Mistake::UnknownStart(text));
    }
    games::check_whole(&typed.attack)?;
    Ok((SavedAttack { name, text }, typed.attack.game()))
}

pub fn read_saved(saved: &SavedAttack, game: Game) -> Result<Attack, Mistake> {
    Ok(play::attack(&saved.text, Setting::stored(game))?.attack)
}

/// If `text` starts with the name of a saved attack of `game`, that attack with the rest of `text`
/// added.
pub fn saved_attack(
    text: &str,
    saved: &SavedAttack,
    game: Game,
    targets: Targets<'_>,
) -> Option<Result<TypedAttack, Mistake>> {
    let end = end_of_name(text, &saved.name)?;
    Some(extend(saved, game, text, end, targets))
}

fn extend(
    saved: &SavedAttack,
    game: Game,
    text: &str,
    from: usize,
    targets: Targets<'_>,
) -> Result<TypedAttack, Mistake> {
    Limit::PlayLength.check(text.chars().count().saturating_sub(Name::MAX))?;
    let base = play::attack(&saved.text, Setting::stored(game))?;
    let mut tokens = Tokens::new(&text[from..]);
    tokens.targets = targets;
    tokens.narration.extend(base.narration);
    let game = base.attack.game();
    play::read_on(base.attack, tokens, text, from).map_err(|mistake| match mistake {
        Mistake::UnknownStart(words) => Mistake::UnknownClause(game, words),
        other => other,
    })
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
