//! What `/usar` takes: `cura 1d6+1, custa 3 pm na Brisa`.

use super::{
    amount,
    amount::at_signed,
    condition, effect,
    effect::{HEAL, at_formula},
    guard, modifier, price, supply,
};
use crate::{
    limits::Limit,
    name::{
        Name, {self},
    },
    notation::{
        Mistake, Setting, declaration,
        tokens::{Kind, Tokens},
    },
    resolver::{Amount, Effect, Occasion, Price, Side, Supply, Verb, Whom},
};

const GIVE: [&str; 5] = ["da", "dar", "dou", "entrega", "entregar"];

const SHARE: [&str; 5] = ["divide", "dividir", "divido", "reparte", "repartir"];
const SHARED: [&str; 4] = ["dividido", "dividida", "divididos", "divididas"];

/// An action, and what its text says beside it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct TypedAction {
    pub effects: Vec<Effect>,
    pub price: Price,
    pub target: Option<String>,
    pub narration: Option<String>,
    /// `divide 10 prata`.
    pub is_shared: bool,
    /// `+2 poções (cura 3)`.
    pub items: Vec<Supply>,
}

fn at_effect(tokens: &Tokens<'_>) -> bool {
    match tokens.word(0) {
        "" => at_signed(tokens, 0),
        "condicao" | "remove" | "remover" => true,
        word if GIVE.contains(&word) || SHARE.contains(&word) => {
            gift(&mut tokens.clone()).is_some()
        }
        "ganha" | "tira" => at_formula(tokens, 1) || effect::equal_to_damage(tokens).is_some(),
        "usa" => tokens.known_name(1, tokens.known.abilities).is_some(),
        word if word == "dano" || HEAL.contains(&word) => {
            at_formula(tokens, 1) || effect::at_amount(tokens, 1)
        }
        _ => effect::at_verb(tokens),
    }
}

/// `dá 1 poção`, or `dá uma poção`. `dá 2 de dano` is none.
fn gift(tokens: &mut Tokens<'_>) -> Option<Verb> {
    tokens.skip(1);
    let amount = if tokens.eat_word(&["um", "uma"]) {
        1
    } else {
        tokens.number(amount::AMOUNT).ok()?
    };
    let ends = |tokens: &Tokens<'_>| price::at_clause(tokens) || tokens.word(0) == "d";
    let item = effect::item_or_resource(tokens, ends).ok()??;
    Supply::could_be_item(&item).then_some(Verb::Give(Amount::Fixed(amount), item))
}

fn at_clause(tokens: &Tokens<'_>) -> bool {
    let is_joint = tokens.word(0) == "e"
        && tokens.holds_at(1, |next| at_effect(next) || price::at_clause(next));
    at_effect(tokens)
        || price::at_clause(tokens)
        || is_joint
        || guard::is_next(tokens)
        || modifier::at_type(tokens)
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
    tokens.is_in_a_roll = false;
    if !at_formula(&tokens, 0) {
        return Err(Mistake::Formula(text.into()));
    }
    let effects = vec![verb(effect::amount(&mut tokens)?).on(Whom::Target)];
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
    action: TypedAction,
    text: &str,
    setting: Setting<'_>,
) -> Result<TypedAction, Mistake> {
    read(action, text, setting, None)
}

/// What happens on an occasion, which has no target of its own.
pub fn reaction(
    text: &str,
    setting: Setting<'_>,
    occasion: Occasion,
) -> Result<TypedAction, Mistake> {
    read(TypedAction::default(), text, setting, Some(occasion))
}

fn read(
    mut action: TypedAction,
    text: &str,
    setting: Setting<'_>,
    occasion: Option<Occasion>,
) -> Result<TypedAction, Mistake> {
    Limit::LineLength.check(text.chars().count())?;
    let mut tokens = setting.tokens(text);
    tokens.game = Some(setting.game);
    tokens.extras.price = action.price;
    tokens.is_in_a_roll = false;
    let mut guard = None;
    let mut resist = None;
    let mut types = Vec::new();
    let mut starts_effect = false;
    while tokens.more() {
        let is_a_name = tokens.is_fighters_name();
        if tokens.eat_word(&["e"]) || price::read(&mut tokens, at_clause)? {
            continue;
        }
        if let Some(found) = guard::before_clauses(&mut tokens, Side::Attack, at_clause)? {
            guard = Some(found);
            starts_effect = true;
        } else if modifier::at_type(&tokens) {
            types.push(modifier::type_name(&mut tokens)?);
        } else if let Some(text) = tokens.quoted()? {
            action.effects.push(Effect {
                guard: guard.clone(),
                resist,
                ..Verb::Announce(text).on(Whom::Target)
            });
        } else if std::mem::take(&mut starts_effect)
            || (at_effect(&tokens) && !is_a_name)
            || condition::at_bare_condition(&tokens, at_clause)
        {
            let test = effect::resistance(&mut tokens)?;
            resist = test.or(resist);
            action.is_shared |= SHARE.contains(&tokens.word(0));
            let mut effect = effect(&mut tokens, occasion)?;
            if let Verb::Raise(_, Some(name)) = &effect.verb {
                action.items.extend(after_item(&mut tokens, name)?);
                action.is_shared |= tokens.eat_word(&SHARED);
            }
            let has_damage = occasion.is_some_and(Occasion::has_an_attacker)
                || action
                    .effects
                    .iter()
                    .any(|one| matches!(one.verb, Verb::Harm(_)));
            if !has_damage
                && effect
                    .verb
                    .amount_mut()
                    .is_some_and(|amount| *amount == Amount::Damage)
            {
                return Err(Mistake::NoDamageToEqual);
            }
            let resist = resist.filter(|_| test.is_some() || effect.whom != Whom::Owner);
            action.effects.push(Effect {
                guard: guard.clone(),
                resist,
                ..effect
            });
        } else if action.target.is_some() && declaration::at_narration(&tokens, at_clause) {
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
    for effect in &mut action.effects {
        effect.types.extend_from_slice(&types);
    }
    if starts_effect {
        return Err(Mistake::NothingGuarded);
    }
    action.price = tokens.extras.price;
    Ok(action)
}

/// The item, if what it does follows. A sign that follows may be part of its name.
fn after_item(tokens: &mut Tokens<'_>, name: &Name) -> Result<Option<Supply>, Mistake> {
    let names_nothing =
        tokens.word(2).is_empty() || tokens.holds_at(2, |next| next.at_preposition());
    if at_signed(tokens, 0) && names_nothing && Supply::could_be_item(name) {
        return Err(Mistake::SignAfterItem(format!(
            "{name} {}",
            tokens.between(0, 2)
        )));
    }
    let action = supply::action(tokens)?;
    Ok(action.is_some().then(|| Supply {
        action,
        ..Supply::found(name.capitalised())
    }))
}

fn effect(tokens: &mut Tokens<'_>, occasion: Option<Occasion>) -> Result<Effect, Mistake> {
    let verb = match tokens.peek(0).cloned() {
        Some(Kind::Sign('+')) => effect::of_resource(Verb::Raise, tokens, at_clause)?,
        Some(Kind::Sign('-')) => effect::of_resource(Verb::Lower, tokens, at_clause)?,
        Some(Kind::Quote) => Verb::Announce(tokens.quoted()?.unwrap_or_default()),
        _ if [GIVE, SHARE].concat().contains(&tokens.word(0)) && at_effect(tokens) => {
            gift(tokens).ok_or(Mistake::NoEffect)?
        }
        _ if !at_effect(tokens) || tokens.eat_word(&["condicao"]) => {
            tokens.eat_link();
            Verb::Inflict(tokens.infliction(at_clause)?)
        }
        _ => effect::verb(tokens, at_clause)?,
    };
    let named = effect::whom(tokens, &verb)?;
    let has_an_attacker = occasion.is_some_and(Occasion::has_an_attacker);
    if named == Some(Whom::Attacker) && !has_an_attacker {
        return Err(Mistake::NoAttacker);
    }
    let is_the_users = matches!(
        verb,
        Verb::Gain(..) | Verb::Offer(_) | Verb::Summon(..) | Verb::Test(_) | Verb::Roll(_)
    );
    let usual = match occasion {
        _ if is_the_users => Whom::Owner,
        None => Whom::Target,
        Some(_) if matches!(verb, Verb::Announce(_)) => Whom::Target,
        Some(_) if !verb.harms() => Whom::Owner,
        Some(_) if has_an_attacker => Whom::Attacker,
        Some(_) => Whom::Target,
    };
    Ok(verb.on(named.unwrap_or(usual)))
}
