//! The migration of texts to format 4. Before it, some of our words were part of a marker's name, as
//! in `7: Usa Espada`. Such a name gets quotes, so that it stays the marker that it was.

use std::ops::Range;

use super::{
    abilities::{amount, condition, effect, heading, trigger},
    games,
    tokens::{Kind, Tokens},
};
use crate::{
    limits::Limit,
    name::Name,
    notation::{Known, ListSetting, Mistake},
    resolver::{BuiltIn, Game},
    sheet::Ability,
};

/// What a stored text is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stored {
    Attack,
    Technique,
    List,
}

/// `abilities` are the names that the text's `usa` could call on.
pub fn reworded(text: &str, kind: Stored, game: Game, abilities: &[Name]) -> String {
    let mut text = with_verbs_quoted(text, kind, game, abilities);
    for _ in 0..Limit::Clauses.most() {
        let Some(Mistake::OurWordInName(name)) = mistake(&text, kind, game) else {
            break;
        };
        let name = within_parentheses(&name);
        let Some(start) = text.rfind(name) else { break };
        let before = Tokens::new(
            text[..start]
                .trim_end()
                .rsplit([' ', ',', ':'])
                .next()
                .unwrap_or_default(),
        );
        let keyword = if matches!(before.word(0), "condicao" | "remove") {
            ""
        } else {
            "condição "
        };
        text.replace_range(start..start + name.len(), &format!("{keyword}\"{name}\""));
    }
    text
}

/// What today's grammar says of it.
fn mistake(text: &str, kind: Stored, game: Game) -> Option<Mistake> {
    let ability = Ability::new(Name::unknown(), text);
    match kind {
        Stored::Attack => super::saved::stored_attack(&ability, game, Known::default(), None).err(),
        Stored::Technique => {
            super::abilities::technique::technique(&ability, game, Known::default()).err()
        }
        Stored::List => super::participants(
            text,
            &ListSetting {
                game,
                ..ListSetting::default()
            },
        )
        .err(),
    }
}

fn with_verbs_quoted(text: &str, kind: Stored, game: Game, abilities: &[Name]) -> String {
    let in_roll = match kind {
        Stored::Attack => true,
        Stored::Technique => heading::split(text).0.side.is_some(),
        Stored::List => false,
    };
    let game = match kind {
        Stored::Attack => Game::ALL
            .into_iter()
            .rev()
            .find(|&its| games::opens_attack(text, its))
            .unwrap_or(game),
        Stored::Technique | Stored::List => game,
    };
    let words = words_of_markers(text, kind, in_roll, game, abilities);
    if words.is_empty() {
        return text.into();
    }

    // With those words made meaningless, today's grammar finds the names that the old one found.
    let mut masked = text.to_owned();
    for word in &words {
        masked.replace_range(word.clone(), &"q".repeat(word.len()));
    }
    let mut reworded = text.to_owned();
    for (name, has_keyword) in names_holding(&words, &masked, game).into_iter().rev() {
        let keyword = if has_keyword { "" } else { "condição " };
        reworded.replace_range(name.clone(), &format!("{keyword}\"{}\"", &text[name]));
    }
    reworded
}

fn tokens(text: &str, game: Game) -> Tokens<'_> {
    let mut tokens = super::Setting::stored(game).tokens(text);
    tokens.game = Some(game);
    tokens
}

/// Where the text has a word that today's grammar reads, and that the old one left in a name.
fn words_of_markers(
    text: &str,
    kind: Stored,
    mut in_roll: bool,
    game: Game,
    abilities: &[Name],
) -> Vec<Range<usize>> {
    let mut tokens = tokens(text, game);
    let mut words = Vec::new();
    let mut is_quoted = false;
    let mut after_plain_faces = false;
    let mut has_other_faces = false;
    while let Some(token) = tokens.peek(0) {
        is_quoted ^= *token == Kind::Quote;
        if kind == Stored::List {
            let starts_roll = matches!(tokens.word(0), "ataque" | "passiva" | "passivo");
            in_roll = (in_roll || starts_roll) && !heading::starts_with_occasion(tokens.rest());
        }
        if *token == Kind::Separator || matches!(tokens.word(0), "sempre" | "ferir" | "causar") {
            (after_plain_faces, has_other_faces) = (false, false);
        }
        if amount::at_faces(&tokens) || amount::WILD.contains(&tokens.word(0)) {
            let is_loose = |at| matches!(tokens.word(at), "cada" | "ou" | "acerto" | "acertos");
            has_other_faces |= is_loose(0) || is_loose(1) || tokens.word(2).starts_with("acerto");
            after_plain_faces = !has_other_faces;
        }
        if in_roll && !is_quoted && was_in_a_name(&tokens, after_plain_faces, abilities) {
            words.push(tokens.offset()..tokens.offset() + tokens.typed().len());
        }
        tokens.skip(1);
    }
    words
}

fn was_in_a_name(tokens: &Tokens<'_>, after_plain_faces: bool, abilities: &[Name]) -> bool {
    let is_capitalised = tokens.typed().starts_with(char::is_uppercase);
    match tokens.word(0) {
        "condicao" => after_plain_faces && starts_effect(tokens),
        "sem" => tokens.word(1) == "dano" && amount::at_signed(tokens, 2),
        "usa" => is_capitalised && tokens.known_name(1, abilities).is_none(),
        "remove" => is_capitalised && BuiltIn::called(tokens.word(1)).is_none(),
        "invoca" | "invocar" | "tipo" => is_capitalised,
        "teste" => is_capitalised && effect::test_at(tokens) == Some(1) && tokens.word(1) != "ou",
        _ => false,
    }
}

fn starts_effect(tokens: &Tokens<'_>) -> bool {
    let previous = crate::name::key(tokens.previous_typed());
    matches!(
        &*previous,
        ":" | "e" | "ou" | "sempre" | "ferir" | "acertar"
    ) || amount::WILD.contains(&&*previous)
}

/// The markers that hold any of these words, each with whether a keyword leads to it already.
fn names_holding(words: &[Range<usize>], masked: &str, game: Game) -> Vec<(Range<usize>, bool)> {
    let at_clause = games::grammar(game).at_clause;
    let mut tokens = tokens(masked, game);
    let mut names = Vec::new();
    while tokens.peek(0).is_some() {
        let has_keyword = matches!(
            &*crate::name::key(tokens.previous_typed()),
            "condicao" | "remove"
        );
        let is_bare =
            tokens.follows_separator() && condition::at_bare_condition(&tokens, at_clause);
        let is_effect = (starts_effect(&tokens) || is_bare)
            && !at_clause(&tokens)
            && tokens.word(0) != "condicao"
            && !trigger::MOVEMENT.contains(&tokens.word(0));
        let mut after = tokens.clone();
        if (has_keyword || is_effect) && after.condition_name(at_clause).is_ok() {
            let start = tokens.offset();
            let name = start..start + within_parentheses(&masked[start..after.offset()]).len();
            if words.iter().any(|word| name.contains(&word.start)) {
                names.push((name, has_keyword));
                tokens = after;
                continue;
            }
        }
        tokens.skip(1);
    }
    names
}

/// In a list, a name ends at the parenthesis that closes its participant.
fn within_parentheses(name: &str) -> &str {
    let mut depth = 0;
    let end = name.find(|c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth < 0
    });
    name[..end.unwrap_or(name.len())].trim_end()
}
