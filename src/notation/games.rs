//! The one place in `notation` that knows every game.

use super::{
    Mistake, d8, dragoes,
    grammar::{Grammar, NumberSpec},
    tokens::Tokens,
};
use crate::resolver::{Attack, Game, Number, Numbers, Side};

pub fn grammar(game: Game) -> &'static Grammar {
    match game {
        Game::D8 => &d8::GRAMMAR,
        Game::Dragoes => &dragoes::GRAMMAR,
    }
}

/// Reads on, up to the end or to a target.
pub(super) fn read_clauses(attack: &mut Attack, tokens: &mut Tokens<'_>) -> Result<(), Mistake> {
    match attack {
        Attack::D8(declared) => d8::read(declared, tokens, Side::Attack),
        Attack::Dragoes(strike) => dragoes::read(strike, tokens),
    }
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

/// The default game's comes last, as it takes any text for its own.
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
