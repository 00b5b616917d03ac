//! Saved attacks: checking one before it is saved, and calling it by name.

use super::{
    abilities::variable::Unknown,
    declaration::{self, Setting, TypedAttack},
    games,
    tokens::{Known, Targets},
};
use crate::{
    limits::Limit,
    name::{self, Name},
    notation::{Mistake, tokens::Extras},
    resolver::{Game, Price},
    sheet::{Ability, SavedAttack},
};

/// A name for an attack or a technique, which `/ataque` must not be able to take for a declaration.
pub fn attack_name(text: &str) -> Result<Name, Mistake> {
    let name = Name::new(text)?;
    if super::readings::bare_declaration(name.as_str()).is_some() {
        return Err(Mistake::AttackNameIsDeclaration(name.to_string()));
    }
    Ok(name)
}

/// An attack for a sheet of `game`, and the game that it turns out to belong to.
pub fn attack_to_save(
    name: Name,
    text: &str,
    game: Game,
    known: Known<'_>,
) -> Result<(Ability, Game), Mistake> {
    let mut text = name::tidy(&text.trim().replace('\n', ", "));
    let unknown = Unknown::of(&text);
    let read = declaration::attack(
        &unknown.given(&text, None),
        Setting {
            game,
            targets: Targets::Unwanted,
            known,
            author: None,
        },
    );
    let typed = read.map_err(|mistake| {
        if unknown.is_unpaid() {
            Mistake::UnpaidX
        } else {
            mistake
        }
    })?;
    if typed.target.is_some() {
        return Err(Mistake::TargetNotAllowed);
    }
    if text.trim_matches([' ', ',', ';', '.']).is_empty() {
        return Err(Mistake::UnknownStart(text));
    }
    games::check_whole(&typed.attack)?;
    let game = typed.attack.game();
    // Or a sheet's text could not tell it from an action.
    if let Some(opening) = games::grammar(game).opening
        && !games::opens_attack(&text, game)
    {
        text = format!("{opening}, {text}");
        Limit::LineLength.check(text.chars().count())?;
    }
    Ok((Ability::new(name, text), game))
}

/// As [`attack_to_save`], where another game's attack is a mistake.
pub(super) fn attack_for(
    name: Name,
    text: &str,
    game: Game,
    known: Known<'_>,
) -> Result<Ability, Mistake> {
    match attack_to_save(name, text, game, known)? {
        (attack, its_game) if its_game == game => Ok(attack),
        _ => Err(Mistake::AttackOfOtherGame(game)),
    }
}

/// A saved attack, with what was typed after its name added to it.
pub fn saved_attack(
    saved: &SavedAttack,
    rest: &str,
    setting: Setting<'_>,
) -> Result<TypedAttack, Mistake> {
    let text = &format!(
        "{}{}{rest}",
        saved.name,
        if rest.starts_with([' ', ',']) {
            ""
        } else {
            " "
        }
    );
    let from = saved.name.as_str().len();
    Limit::LineLength.check(text.chars().count().saturating_sub(Name::MAX))?;
    let base = saved.clone();
    let mut tokens = setting.tokens(&text[from..]);
    tokens.follows_saved = true;
    tokens.extras = Extras {
        narration: Vec::from_iter(base.narration),
        price: base.price,
        techniques: base.techniques,
    };
    let game = base.attack.game();
    declaration::read_on(base.attack, tokens, text, from).map_err(|mistake| match mistake {
        Mistake::UnknownStart(words) => Mistake::UnknownClause(game, words),
        other => other,
    })
}

/// Where `name` ends, if `text` starts with it and not in the middle of a word.
pub fn end_of_name(text: &str, name: &Name) -> Option<usize> {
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

pub fn stored_attack(
    saved: &Ability,
    game: Game,
    known: Known<'_>,
    x: Option<u16>,
) -> Result<SavedAttack, Mistake> {
    let unknown = Unknown::of(&saved.text);
    let setting = Setting {
        known,
        author: saved.author,
        ..Setting::stored(game)
    };
    let typed = declaration::attack(&unknown.given(&saved.text, x), setting)?;
    Ok(SavedAttack {
        name: saved.name_paying(x),
        attack: typed.attack,
        price: Price {
            variable: unknown.variable(x),
            ..typed.price
        },
        techniques: typed.techniques,
        narration: typed.narration,
    })
}
