//! What `/usar` takes: `cura 1d6+1, custa 3 pm na Brisa`.

use super::{modifier::at_signed, price, trigger};
use crate::{
    limits::Limit,
    name,
    notation::{
        Mistake, Setting,
        roll::dice_line,
        tokens::{Kind, Tokens},
    },
    resolver::{Amount, Deed, Price},
};

const HEAL: [&str; 3] = ["cura", "curar", "recupera"];

/// An action, and what its text says beside it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct TypedAction {
    pub deeds: Vec<Deed>,
    pub price: Price,
    pub target: Option<String>,
    pub narration: Option<String>,
}

fn at_formula(tokens: &Tokens<'_>, ahead: usize) -> bool {
    tokens.is_number(ahead) || (tokens.word(ahead) == "d" && tokens.is_number(ahead + 1))
}

fn at_deed(tokens: &Tokens<'_>) -> bool {
    match tokens.word(0) {
        "" => at_signed(tokens, 0),
        "condicao" | "remove" | "remover" => true,
        "ganha" | "tira" => tokens.is_number(1),
        word => (word == "dano" || HEAL.contains(&word)) && at_formula(tokens, 1),
    }
}

fn at_clause(tokens: &Tokens<'_>) -> bool {
    let is_joint =
        tokens.word(0) == "e" && tokens.holds_at(1, |next| at_deed(next) || price::at_clause(next));
    at_deed(tokens) || price::at_clause(tokens) || is_joint
}

pub fn action(text: &str, setting: Setting<'_>) -> Result<TypedAction, Mistake> {
    let action = add_to_action(TypedAction::default(), text, setting)?;
    if action.deeds.is_empty() && action.price.costs.is_empty() {
        return Err(Mistake::UnknownDeed(text.into()));
    }
    Ok(action)
}

/// Reads what follows a technique's name.
pub fn add_to_action(
    mut action: TypedAction,
    text: &str,
    setting: Setting<'_>,
) -> Result<TypedAction, Mistake> {
    Limit::PlayLength.check(text.chars().count())?;
    let mut tokens = setting.tokens(text);
    tokens.game = Some(setting.game);
    tokens.extras.price = action.price;
    while tokens.more() {
        let is_a_name = tokens.is_fighters_name();
        if tokens.eat_word(&["e"]) || price::read(&mut tokens, at_clause)? {
            continue;
        }
        if let Some(text) = tokens.quoted()? {
            action.deeds.push(Deed::Announce(text));
        } else if (at_deed(&tokens) && !is_a_name) || trigger::at_bare_condition(&tokens, at_clause)
        {
            action.deeds.push(deed(&mut tokens)?);
        } else if action.target.is_some() && crate::notation::play::at_narration(&tokens, at_clause)
        {
            action.narration = Some(name::tidy(tokens.take_clause()));
        } else if !tokens.at_target(at_clause) {
            return Err(Mistake::UnknownDeed(tokens.take_clause().into()));
        } else if action
            .target
            .replace(tokens.target(at_clause)?.into())
            .is_some()
        {
            return Err(Mistake::SecondTarget);
        }
        Limit::Clauses.check(action.deeds.len())?;
    }
    action.price = tokens.extras.price;
    Ok(action)
}

fn deed(tokens: &mut Tokens<'_>) -> Result<Deed, Mistake> {
    Ok(if tokens.eat(&Kind::Sign('+')) {
        Deed::Raise(price::cost(tokens, at_clause)?)
    } else if tokens.eat(&Kind::Sign('-')) {
        Deed::Lower(price::cost(tokens, at_clause)?)
    } else if !at_deed(tokens) || tokens.eat_word(&["condicao"]) {
        tokens.eat_link();
        Deed::Inflict(tokens.infliction(at_clause)?)
    } else if tokens.eat_word(&["ganha"]) {
        Deed::Gain(price::cost(tokens, at_clause)?)
    } else if tokens.eat_word(&["tira"]) {
        Deed::Drain(price::cost(tokens, at_clause)?)
    } else if tokens.eat_word(&HEAL) {
        Deed::Heal(amount(tokens)?)
    } else if tokens.eat_word(&["dano"]) {
        Deed::Harm(amount(tokens)?)
    } else {
        tokens.skip(1);
        Deed::Remove(removed(tokens)?)
    })
}

/// `remove Choque de Lira` leaves the tokens at her name.
fn removed(tokens: &mut Tokens<'_>) -> Result<String, Mistake> {
    tokens.eat_word(&["condicao"]);
    let at_bearer = |tokens: &Tokens<'_>| {
        matches!(tokens.word(0), "de" | "do" | "da" | "dos" | "das")
            && tokens.holds_at(1, |next| next.at_target(at_clause))
    };
    if tokens.eat_word(&["todas", "tudo"]) {
        if tokens.word(1) == "condicoes" {
            tokens.skip(2);
        }
        tokens.skip(at_bearer(tokens).into());
        return Ok("todas".into());
    }
    let name = tokens.infliction(|tokens| {
        at_clause(tokens)
            || (matches!(tokens.word(0), "de" | "do" | "da" | "dos" | "das")
                && tokens.holds_at(1, |next| next.at_target(at_clause)))
    })?;
    tokens.skip(at_bearer(tokens).into());
    Ok(name.condition.name().to_string())
}

fn amount(tokens: &mut Tokens<'_>) -> Result<Amount, Mistake> {
    let first = tokens.position();
    let text = tokens.take_until(|tokens| match tokens.peek(0) {
        Some(Kind::Number(_)) => {
            tokens.position() > first && (tokens.follows_number() || price::at_clause(tokens))
        }
        Some(Kind::Sign('+' | '-')) => !at_formula(tokens, 1),
        _ => tokens.word(0) != "d",
    });
    let line = dice_line(text)?;
    if !line.comment.is_empty() {
        return Err(Mistake::Formula(line.comment));
    }
    tokens.eat_word(&["ferimento", "ferimentos", "pv", "pvs"]);
    Ok(Amount {
        formula: line.formula,
        text: line.text,
    })
}
