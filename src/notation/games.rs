//! The one place in `notation` that knows every game.

use super::{
    Mistake, d8, dragoes,
    grammar::{Grammar, NumberSpec},
    tokens::Tokens,
};
use crate::{
    name, resolver,
    resolver::{Attack, Clauses, Game, Guard, Number, Numbers, Side, Stats, Trigger, Verb, Whom},
};

pub fn grammar(game: Game) -> &'static Grammar {
    match game {
        Game::D8 => &d8::GRAMMAR,
        Game::Dragoes => &dragoes::GRAMMAR,
    }
}

/// Reads one clause. Says no, and reads nothing, at a target.
pub(super) fn read_clause(attack: &mut Attack, tokens: &mut Tokens<'_>) -> Result<bool, Mistake> {
    match attack {
        Attack::D8(declared) => d8::read_clause(declared, tokens, Side::Attack),
        Attack::Dragoes(strike) => dragoes::read_clause(&mut strike.clauses, tokens, Side::Attack),
    }
}

pub(super) fn no_clauses(game: Game) -> Clauses {
    match game {
        Game::D8 => Clauses::D8(Vec::new()),
        Game::Dragoes => Clauses::Dragoes(Vec::new()),
    }
}

/// Reads one clause of a technique. Says no, and reads nothing, at a target.
pub(super) fn read_boost(
    clauses: &mut Clauses,
    side: Side,
    tokens: &mut Tokens<'_>,
) -> Result<bool, Mistake> {
    match clauses {
        Clauses::D8(clauses) => d8::read_boost(clauses, tokens, side),
        Clauses::Dragoes(clauses) => dragoes::read_clause(clauses, tokens, side),
    }
}

/// A technique's quoted text is announced whenever it is used.
pub(super) fn announce(clauses: &mut Clauses, text: String) {
    let trigger = Trigger::always(Verb::Announce(text).on(Whom::Target));
    match clauses {
        Clauses::D8(clauses) => clauses.push(resolver::d8::Clause::Trigger(trigger)),
        Clauses::Dragoes(clauses) => clauses.push(resolver::dragoes::Clause::Trigger(trigger)),
    }
}

pub(super) fn guarded(clauses: Clauses, guard: &Guard) -> Result<Clauses, Mistake> {
    Ok(match clauses {
        Clauses::D8(clauses) => Clauses::D8(d8::guarded(clauses, guard)?),
        Clauses::Dragoes(clauses) => Clauses::Dragoes(dragoes::guarded(clauses, guard)?),
    })
}

/// Whether a text starts with the words of that game's attacks.
pub(super) fn opens_attack(text: &str, game: Game) -> bool {
    (grammar(game).start_attack)(&mut Tokens::new(text)).is_some()
}

/// Numbers as a list would give them.
pub(super) fn numbers_text(numbers: &Numbers) -> Vec<String> {
    match numbers.game() {
        Some(Game::D8) => d8::numbers_text(numbers),
        Some(Game::Dragoes) => dragoes::numbers_text(numbers),
        None => Vec::new(),
    }
}

/// Those that a sheet's text must give. The others are as if they were 0.
pub(super) fn numbers_of(stats: Stats) -> Numbers {
    let mut numbers = Numbers::default();
    for spec in grammar(stats.game()).numbers {
        let is_always_shown = spec.need.is_required() || spec.words.contains(&"armadura");
        if let Some(value) = stats
            .get(spec.number)
            .filter(|&value| value > 0 || is_always_shown)
        {
            numbers.set(spec.number, value);
        }
    }
    numbers
}

/// Names what an attack still lacks.
pub(super) fn check_whole(attack: &Attack) -> Result<(), Mistake> {
    match attack {
        Attack::D8(declared) => d8::check_whole(declared),
        Attack::Dragoes(_) => Ok(()),
    }
}

/// Whether the text that gave this attack held anything but clauses.
pub(super) fn is_begun(attack: &Attack) -> bool {
    match attack {
        Attack::D8(declared) => declared.colour.is_some() || declared.size.is_some(),
        Attack::Dragoes(_) => true,
    }
}

/// The default game's comes last, as it takes any text for its defence.
pub(super) fn grammars() -> impl Iterator<Item = &'static Grammar> {
    Game::ALL.into_iter().rev().map(grammar)
}

/// In the order of a spreadsheet's columns.
pub(super) fn number_specs() -> impl Iterator<Item = &'static NumberSpec> {
    Game::ALL.into_iter().flat_map(|game| grammar(game).numbers)
}

pub(super) fn number_spec(number: Number) -> Option<&'static NumberSpec> {
    number_specs().find(|spec| spec.number == number)
}

/// Numbers from a command's options, each within its range.
pub fn checked_numbers(given: &[(Number, i64)]) -> Result<Numbers, Mistake> {
    let mut numbers = Numbers::default();
    for &(number, value) in given {
        match number_spec(number).and_then(|spec| spec.quantity) {
            Some(quantity) => numbers.set(number, quantity.check(value)?),
            None => numbers.set(number, u16::from(value != 0)),
        }
    }
    Ok(numbers)
}

/// The word of any game that this one is, or is a slip away from.
pub fn nearest_keyword(word: &str) -> Option<&'static str> {
    let typed = name::key(word);
    let slips = if typed.len() >= 8 { 2 } else { 1 };
    let mut keywords = grammars().flat_map(|grammar| grammar.keywords).copied();
    keywords.find(|keyword| name::is_within(&typed, &name::key(keyword), slips))
}
