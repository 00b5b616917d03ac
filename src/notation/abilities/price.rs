//! `custa 2 pm`, `1x por rodada`, `sem custo` and `com Fúria`.

use super::{
    amount,
    amount::{AMOUNT, at_amount},
};
use crate::{
    limits::Limit,
    name::{self, Name},
    notation::{
        Mistake, Quantity,
        target::AtClause,
        tokens::{Kind, Tokens},
    },
    resolver::{Cost, Period, UseLimit},
};

const TIMES: Quantity = Quantity::from(1, "O número de usos", "1x por rodada").up_to(20);

const REACH: Quantity =
    Quantity::from(1, "O número de alvos", "azul 5, 3 alvos").up_to(Limit::Targets.most() as u16);

pub const COST: [&str; 5] = ["custa", "custo", "gasta", "custando", "gastando"];

/// A limit on uses that starts here: how many tokens it has before its period, and the period.
fn limit_here(tokens: &Tokens<'_>) -> Option<(usize, Period)> {
    if !tokens.is_number(0) && !matches!(tokens.word(0), "uma" | "duas" | "tres") {
        return None;
    }
    let has_unit = matches!(tokens.word(1), "x" | "×" | "vez" | "vezes" | "uso" | "usos");
    let link = 1 + usize::from(has_unit);
    let is_linked =
        tokens.peek(link) == Some(&Kind::Sign('/')) || (has_unit && tokens.word(link) == "por");
    let period = match tokens.word(link + 1) {
        "turno" => Period::Turn,
        "rodada" => Period::Round,
        "combate" | "luta" => Period::Combat,
        "descanso" => Period::Rest,
        _ => return None,
    };
    is_linked.then_some((link + 1, period))
}

/// The known technique whose name starts that many tokens ahead, and where that name ends.
fn technique_at(tokens: &Tokens<'_>, ahead: usize) -> Option<(Name, usize)> {
    tokens.known_name(ahead, tokens.known.techniques)
}

fn at_cost(tokens: &Tokens<'_>) -> bool {
    let link = usize::from(tokens.peek(1) == Some(&Kind::Sign(':')));
    COST.contains(&tokens.word(0)) && at_amount(tokens, 1 + link)
}

/// Where the number of `3 alvos` or `até 3 alvos` stands.
fn reach_here(tokens: &Tokens<'_>) -> Option<usize> {
    let at = usize::from(tokens.word(0) == "ate");
    (tokens.is_number(at) && matches!(tokens.word(at + 1), "alvo" | "alvos")).then_some(at)
}

pub fn at_clause(tokens: &Tokens<'_>) -> bool {
    at_cost(tokens)
        || reach_here(tokens).is_some()
        || (tokens.word(0) == "sem" && tokens.word(1) == "custo")
        || limit_here(tokens).is_some()
        || (tokens.word(0) == "com" && technique_at(tokens, 1).is_some())
}

/// Reads one of these clauses into the text's extras, and says whether there was one.
pub fn read(tokens: &mut Tokens<'_>, at_any_clause: AtClause) -> Result<bool, Mistake> {
    if !at_clause(tokens) {
        return Ok(false);
    }
    if let Some((length, period)) = limit_here(tokens) {
        let times = match tokens.word(0) {
            "uma" => 1,
            "duas" => 2,
            "tres" => 3,
            _ => tokens.clone().number(TIMES)?,
        };
        tokens.skip(length + 1);
        tokens.extras.price.limits.push(UseLimit { times, period });
    } else if let Some(at) = reach_here(tokens) {
        tokens.skip(at);
        tokens.extras.price.reach = Some(tokens.number(REACH)?);
        tokens.skip(1);
    } else if tokens.eat_word(&COST) {
        tokens.eat_link();
        loop {
            let cost = cost(tokens, at_any_clause)?;
            if amount::eat_per_target(tokens) {
                tokens.extras.price.per_target.push(cost.clone());
            }
            tokens.extras.price.costs.push(cost);
            if tokens.word(0) != "e" || !at_amount(tokens, 1) || tokens.holds_at(1, at_any_clause) {
                break;
            }
            tokens.skip(1);
        }
    } else if tokens.word(0) == "sem" {
        tokens.skip(2);
        tokens.extras.price.waived = true;
    } else {
        while matches!(tokens.word(0), "com" | "e")
            && let Some((name, end)) = technique_at(tokens, 1)
        {
            tokens.skip(end);
            if !tokens.extras.techniques.contains(&name) {
                tokens.extras.techniques.push(name);
            }
        }
    }
    Ok(true)
}

/// `2`, `2 pm` or `2 de poder`.
pub fn cost(tokens: &mut Tokens<'_>, at_any_clause: AtClause) -> Result<Cost, Mistake> {
    Ok(Cost {
        amount: tokens.number(AMOUNT)?,
        resource: resource(tokens, at_any_clause)?,
    })
}

pub fn resource(tokens: &mut Tokens<'_>, at_any_clause: AtClause) -> Result<Option<Name>, Mistake> {
    if matches!(tokens.word(0), "ponto" | "pontos") && tokens.word(2) == "poder" {
        tokens.skip(1);
    }
    tokens.eat_word(&["de"]);
    let first = tokens.position();
    let words = tokens.take_until(|tokens| {
        let follows_short_name = tokens.position() == first + 1
            && matches!(&*name::key(tokens.previous_typed()), "poder" | "pm");
        matches!(
            tokens.word(0),
            "" | "e"
                | "com"
                | "igual"
                | "por"
                | "entre"
                | "cada"
                | "ou"
                | "se"
                | "dividido"
                | "dividida"
                | "divididos"
                | "divididas"
        ) || follows_short_name
            || tokens.at_preposition()
            || (tokens.is_fighters_name() && !matches!(tokens.word(0), "poder" | "pm"))
            || at_any_clause(tokens)
    });
    if words.is_empty() {
        return Ok(None);
    }
    Ok(Some(Name::new(words)?))
}
