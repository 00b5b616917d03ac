//! The `jogada` of an attack or a defence, in any game.

use super::{
    Mistake, Targets,
    abilities::condition,
    games,
    tokens::{Kind, Tokens},
};
use crate::{
    limits::Limit,
    name::{self, Name},
    notation::Known,
    resolver::{Attack, Author, BuiltIn, Game, Price},
    table::NewDefence,
};

/// Where an attack is typed.
#[derive(Clone, Copy, Default)]
pub struct Setting<'a> {
    /// Words that open no game's attack are taken for this game's.
    pub game: Game,
    pub targets: Targets<'a>,
    pub known: Known<'a>,
    /// With none, its `invoca` can name no sheet.
    pub author: Option<Author>,
}

impl<'a> Setting<'a> {
    pub(super) fn tokens(self, text: &'a str) -> Tokens<'a> {
        let mut tokens = Tokens::new(text);
        tokens.targets = self.targets;
        tokens.known = self.known;
        tokens.author = self.author;
        tokens
    }

    /// For the text of a saved attack, or of one that is repeated.
    pub fn stored(game: Game) -> Self {
        Self {
            game,
            targets: Targets::Nobody,
            known: Known::default(),
            author: None,
        }
    }
}

/// An attack, and what its text says beside it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TypedAttack {
    pub attack: Attack,
    pub target: Option<String>,
    pub narration: Option<String>,
    /// The text without its target.
    pub text: String,

    pub price: Price,
    pub techniques: Vec<Name>,
}

pub fn attack(text: &str, setting: Setting<'_>) -> Result<TypedAttack, Mistake> {
    // A stored text was measured when it was saved, and a migration may have lengthened it.
    if !matches!(setting.targets, Targets::Nobody) {
        Limit::LineLength.check(text.chars().count())?;
    }
    let mut tokens = setting.tokens(text);
    let opened = games::grammars().find_map(|grammar| (grammar.start_attack)(&mut tokens));
    let attack = opened.unwrap_or_else(|| (games::grammar(setting.game).plain_attack)());
    read_on(attack, tokens, text, 0)
}

/// `tokens` are those of `text` from `start` on.
pub(super) fn read_on(
    mut attack: Attack,
    mut tokens: Tokens<'_>,
    text: &str,
    start: usize,
) -> Result<TypedAttack, Mistake> {
    tokens.game = Some(attack.game());
    let at_clause = games::grammar(attack.game()).at_clause;
    while tokens.more() && games::read_clause(&mut attack, &mut tokens)? {}
    let mut kept = vec![&text[..start + tokens.offset()]];
    let mut target = None;
    if tokens.more() {
        target = Some(tokens.target(at_clause)?.to_owned());
    }

    while tokens.more() {
        if tokens.follows_separator() && at_narration(&tokens, at_clause) {
            let narration = name::tidy(tokens.take_clause());
            tokens.extras.narration.push(narration);
            continue;
        }
        let from = tokens.offset();
        if !games::read_clause(&mut attack, &mut tokens)? {
            return Err(Mistake::SecondTarget);
        }
        kept.push(&text[start + from..start + tokens.offset()]);
    }

    let kept = kept
        .iter()
        .map(|part| part.trim_matches([' ', ',', ';']))
        .filter(|part| !part.is_empty());
    Ok(TypedAttack {
        attack,
        target,
        narration: narration(&tokens),
        text: kept.collect::<Vec<_>>().join(", "),

        price: tokens.extras.price,
        techniques: tokens.extras.techniques,
    })
}

/// Two or more words with no digit, that start no clause and no misspelt one.
pub(super) fn at_narration(tokens: &Tokens<'_>, at_clause: fn(&Tokens<'_>) -> bool) -> bool {
    let clause: Vec<&Kind> = (0..)
        .map_while(|at| tokens.peek(at))
        .take_while(|kind| **kind != Kind::Separator)
        .collect();
    let words = clause
        .iter()
        .filter(|kind| matches!(kind, Kind::Word(_)))
        .count();
    let has_more_than_words = clause
        .iter()
        .any(|kind| matches!(kind, Kind::Number(_) | Kind::Quote));

    let keyword = tokens.word(usize::from(matches!(tokens.word(0), "sem" | "com")));
    let is_misspelt_clause = games::nearest_keyword(keyword).is_some() && keyword.len() > 5;
    let names_a_condition =
        BuiltIn::called(keyword).is_some() && words == 2 && keyword != tokens.word(0);
    let names_a_target =
        tokens.at_preposition() && tokens.names_fighter_after_preposition(at_clause);
    let could_be_a_technique = tokens.word(0) == "com"
        && words == 2
        && tokens
            .known
            .techniques
            .iter()
            .any(|name| name::Spelling::of(tokens.word(1)).is_near(name));
    words >= 2
        && !tokens.word(0).is_empty()
        && !(has_more_than_words
            || at_clause(tokens)
            || is_misspelt_clause
            || names_a_condition
            || names_a_target
            || condition::at_bare_condition(tokens, at_clause)
            || tokens.word(0) == "condicao"
            || could_be_a_technique)
}

fn narration(tokens: &Tokens<'_>) -> Option<String> {
    let narration = name::tidy(&tokens.extras.narration.join(", "));
    (!narration.is_empty()).then_some(narration)
}

/// Words that open no game's defence are taken for the game of the `setting`.
pub fn defence(text: &str, setting: Setting<'_>) -> Result<NewDefence, Mistake> {
    Limit::LineLength.check(text.chars().count())?;
    let setting = Setting {
        targets: Targets::Unwanted,
        ..setting
    };
    for grammar in games::grammars() {
        let mut tokens = setting.tokens(text);
        tokens.game = Some(setting.game);
        if let Some(defence) = (grammar.defence)(&mut tokens)? {
            return Ok(NewDefence {
                defence,
                narration: narration(&tokens),
                price: tokens.extras.price,
                techniques: tokens.extras.techniques,
            });
        }
    }
    Err(Mistake::UnknownStart(text.into()))
}

/// Whether a text opens as only a declaration does: with a colour, a count, `simples` or `manobra`.
pub fn starts_declaration(text: &str) -> bool {
    games::grammars().any(|grammar| (grammar.at_opening)(&Tokens::new(text)))
}

/// Whether a text opens with the words of some game's attack, short forms included.
pub fn starts_attack(text: &str) -> bool {
    Game::ALL
        .into_iter()
        .any(|game| games::opens_attack(text, game))
}

/// The ways to part what may be the start of a saved attack's name from what follows it, longest
/// name first.
pub fn split_name(text: &str) -> Vec<(&str, &str)> {
    let mut tokens = Tokens::new(text);
    let mut splits = Vec::new();
    while splits.len() < 8 && !matches!(tokens.peek(0), None | Some(Kind::Separator)) {
        tokens.skip(1);
        splits.push(text.split_at(tokens.offset()));
    }
    splits.reverse();
    splits
}
