//! Dragões declarations: `manobra habilidade -1, dano +2`.

use super::{
    Limit, Mistake, Quantity,
    tokens::{Kind, Tokens},
};
use crate::resolver::dragoes::{Clause, Strike};

/// Reads `simples` or `manobra`, if that is how the text starts.
pub(super) fn start(tokens: &mut Tokens<'_>) -> Option<Strike> {
    let ahead = usize::from(tokens.word(0) == "ataque");
    let manoeuvre = match tokens.word(ahead) {
        "simples" => false,
        "manobra" => true,
        _ => return None,
    };
    tokens.skip(ahead + 1);
    tokens.eat_link();
    Some(Strike { manoeuvre, clauses: Vec::new() })
}

/// Reads clauses, up to the end or to a target.
pub(super) fn read(strike: &mut Strike, tokens: &mut Tokens<'_>) -> Result<(), Mistake> {
    while tokens.more() && !tokens.at_target() {
        if !at_keyword(tokens) {
            return Err(Mistake::UnknownStrikeClause(tokens.take_clause().into()));
        }
        let keyword = tokens.word(0).to_owned();
        tokens.skip(1);
        tokens.eat_link();
        strike.clauses.push(match keyword.as_str() {
            "habilidade" => Clause::Skill(modifier(tokens)?),
            "dano" => Clause::Damage(modifier(tokens)?),
            "forca" => Clause::Strength(tokens.number(Quantity::Strength)?),
            _ => Clause::Inflict(tokens.infliction(at_keyword)?),
        });
        Limit::Clauses.check(strike.clauses.len())?;
    }
    Ok(())
}

fn at_keyword(tokens: &Tokens<'_>) -> bool {
    matches!(tokens.word(0), "habilidade" | "dano" | "forca" | "condicao")
}

/// The sign is required: `dano 5` could as well mean a total of 5.
fn modifier(tokens: &mut Tokens<'_>) -> Result<i32, Mistake> {
    let sign = match tokens.peek(0) {
        Some(Kind::Sign('+')) => 1,
        Some(Kind::Sign('-')) => -1,
        _ => return Err(Mistake::Number(Quantity::Modifier)),
    };
    tokens.skip(1);
    Ok(sign * i32::from(tokens.number(Quantity::Modifier)?))
}
