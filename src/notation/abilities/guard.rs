//! `se o alvo tiver Sangramento`, `se tiver Fúria` and `no segundo fôlego`.

use super::price;
use crate::{
    name::Name,
    notation::{
        Mistake,
        target::AtClause,
        tokens::{Kind, Tokens},
    },
    resolver::{Condition, Guard, Side},
};

const HAS: [&str; 4] = ["tiver", "estiver", "tem", "tenho"];

enum Subject {
    Owner,
    Target,
    SecondWind,
}

/// With how many words lead to the name.
fn opening(tokens: &Tokens<'_>) -> Option<(Subject, usize)> {
    let words = [0, 1, 2, 3].map(|at| tokens.word(at));
    match words {
        ["no" | "em", "segundo", "folego", _] => Some((Subject::SecondWind, 3)),
        ["se", "o", "alvo", verb] if HAS.contains(&verb) => Some((Subject::Target, 4)),
        ["se", "alvo", verb, _] if HAS.contains(&verb) => Some((Subject::Target, 3)),
        ["se", "eu", verb, name] if HAS.contains(&verb) && !name.is_empty() => {
            Some((Subject::Owner, 3))
        }
        ["se", verb, name, _] if HAS.contains(&verb) && !name.is_empty() => {
            Some((Subject::Owner, 2))
        }
        _ => None,
    }
}

pub fn is_next(tokens: &Tokens<'_>) -> bool {
    opening(tokens).is_some()
}

/// Leaves the colon after it.
pub fn read(tokens: &mut Tokens<'_>, at_clause: AtClause) -> Result<Option<Guard>, Mistake> {
    let Some((subject, length)) = opening(tokens) else {
        return Ok(None);
    };
    tokens.skip(length);
    let mut name = || {
        tokens.eat_word(&["com"]);
        let first = tokens.position();
        let ends = |tokens: &Tokens<'_>| {
            tokens.word(0).is_empty() || (tokens.position() > first && at_clause(tokens))
        };
        Name::new(tokens.take_until(ends)).map(|name| Condition::new(name).name().clone())
    };
    Ok(Some(match subject {
        Subject::Owner => Guard::Has(name()?),
        Subject::Target => Guard::TargetHas(name()?),
        Subject::SecondWind => Guard::SecondWind,
    }))
}

/// Reads a guard that stands before the clauses or effects of a side.
pub fn before_clauses(
    tokens: &mut Tokens<'_>,
    side: Side,
    at_clause: AtClause,
) -> Result<Option<Guard>, Mistake> {
    let Some(guard) = read(tokens, at_clause)? else {
        return Ok(None);
    };
    let _ = tokens.eat(&Kind::Sign(':')) || tokens.eat(&Kind::Separator);
    if side == Side::Defence && guard.is_on_target() {
        return Err(Mistake::OnlyIn(Side::Attack, guard.to_string()));
    }
    if is_next(tokens) {
        return Err(Mistake::TwoGuards);
    }
    Ok(Some(guard))
}

/// The clauses that a guard holds: those up to the next comma.
pub fn clauses<C>(
    tokens: &mut Tokens<'_>,
    at_clause: AtClause,
    mut read_one: impl FnMut(&mut Vec<C>, &mut Tokens<'_>) -> Result<(), Mistake>,
) -> Result<Vec<C>, Mistake> {
    let mut clauses = Vec::new();
    loop {
        let before = clauses.len();
        read_one(&mut clauses, tokens)?;
        if clauses.len() == before {
            return Err(Mistake::NothingGuarded);
        }
        let is_joined = tokens.previous_typed() == "e" || tokens.word(0) == "e";
        tokens.skip_joint(at_clause);
        // What is left after an `e` that joins no clause is a condition.
        if !tokens.word(1).is_empty()
            && !tokens.holds_at(1, |next| next.at_preposition())
            && tokens.eat_word(&["e"])
        {
            continue;
        }
        if !is_joined || !at_clause(tokens) || is_next(tokens) || price::at_clause(tokens) {
            return Ok(clauses);
        }
    }
}
