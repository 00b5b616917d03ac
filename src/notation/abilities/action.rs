//! What `/usar` takes: `cura 1d6+1, custa 3 pm na Brisa`.

use super::{modifier::at_signed, price, trigger};
use crate::{
    limits::Limit,
    name::{self, Name},
    notation::{
        Mistake, Setting,
        roll::dice_line,
        tokens::{Kind, Tokens},
    },
    resolver::{Amount, Effect, Price, Verb, Whom, formula::Term},
};

const HEAL: [&str; 3] = ["cura", "curar", "recupera"];

/// An action, and what its text says beside it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct TypedAction {
    pub effects: Vec<Effect>,
    pub price: Price,
    pub target: Option<String>,
    pub narration: Option<String>,
}

fn at_formula(tokens: &Tokens<'_>, ahead: usize) -> bool {
    tokens.is_number(ahead) || (tokens.word(ahead) == "d" && tokens.is_number(ahead + 1))
}

fn at_effect(tokens: &Tokens<'_>) -> bool {
    match tokens.word(0) {
        "" => at_signed(tokens, 0),
        "condicao" | "remove" | "remover" => true,
        "ganha" | "tira" => tokens.is_number(1),
        word => (word == "dano" || HEAL.contains(&word)) && at_formula(tokens, 1),
    }
}

fn at_clause(tokens: &Tokens<'_>) -> bool {
    let is_joint = tokens.word(0) == "e"
        && tokens.holds_at(1, |next| at_effect(next) || price::at_clause(next));
    at_effect(tokens) || price::at_clause(tokens) || is_joint
}

pub fn action(text: &str, setting: Setting<'_>) -> Result<TypedAction, Mistake> {
    let action = add_to_action(TypedAction::default(), text, setting)?;
    if action.effects.is_empty() && action.price.costs.is_empty() {
        return Err(Mistake::UnknownEffect(text.into()));
    }
    Ok(action)
}

/// The answer to "how much?", which may go on as any action does: `1d6+1 na Brisa`.
pub fn action_of_amount(
    verb: fn(Amount) -> Verb,
    text: &str,
    setting: Setting<'_>,
) -> Result<TypedAction, Mistake> {
    let mut tokens = setting.tokens(text);
    if !at_formula(&tokens, 0) {
        return Err(Mistake::Formula(text.into()));
    }
    let effects = vec![verb(amount(&mut tokens)?).on(Whom::Target)];
    add_to_action(
        TypedAction {
            effects,
            ..TypedAction::default()
        },
        tokens.rest(),
        setting,
    )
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
            action.effects.push(Verb::Announce(text).on(Whom::Target));
        } else if (at_effect(&tokens) && !is_a_name)
            || trigger::at_bare_condition(&tokens, at_clause)
        {
            action.effects.push(effect(&mut tokens)?);
        } else if action.target.is_some() && crate::notation::play::at_narration(&tokens, at_clause)
        {
            action.narration = Some(name::tidy(tokens.take_clause()));
        } else if !tokens.at_target(at_clause) {
            return Err(Mistake::UnknownEffect(tokens.take_clause().into()));
        } else if action
            .target
            .replace(tokens.target(at_clause)?.into())
            .is_some()
        {
            return Err(Mistake::SecondTarget);
        }
        Limit::Clauses.check(action.effects.len())?;
    }
    action.price = tokens.extras.price;
    Ok(action)
}

fn effect(tokens: &mut Tokens<'_>) -> Result<Effect, Mistake> {
    let of_resource = |verb: fn(Amount, Option<Name>) -> Verb, tokens: &mut Tokens<'_>| {
        price::change(verb, tokens, at_clause)
    };
    let verb = if tokens.eat(&Kind::Sign('+')) {
        of_resource(Verb::Raise, tokens)?
    } else if tokens.eat(&Kind::Sign('-')) {
        of_resource(Verb::Lower, tokens)?
    } else if !at_effect(tokens) || tokens.eat_word(&["condicao"]) {
        tokens.eat_link();
        Verb::Inflict(tokens.infliction(at_clause)?)
    } else if tokens.eat_word(&["ganha"]) {
        return Ok(of_resource(Verb::Gain, tokens)?.on(Whom::Owner));
    } else if tokens.eat_word(&["tira"]) {
        of_resource(Verb::Drain, tokens)?
    } else if tokens.eat_word(&HEAL) {
        Verb::Heal(amount(tokens)?)
    } else if tokens.eat_word(&["dano"]) {
        Verb::Harm(amount(tokens)?)
    } else {
        tokens.skip(1);
        Verb::Remove(removed(tokens)?)
    };
    Ok(verb.on(Whom::Target))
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
    Ok(match line.formula.term {
        Term::Number(number) => Amount::Fixed(number),
        _ => Amount::Dice {
            formula: line.formula.into(),
            text: line.text,
        },
    })
}
