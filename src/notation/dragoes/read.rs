//! Reading an attack or a defence of Dragões.

use super::STRENGTH;
use crate::{
    limits::Limit,
    notation::{
        Mistake, Quantity,
        abilities::{
            amount, amount::at_signed, effect, guard, modifier, modifier::REDUCE, price, trigger,
        },
        tokens::{Kind, Tokens},
    },
    resolver::{
        Amount, Attack, Defence, Game, Guard, Guarded, Response, Side, Trigger, Verb, Whom,
        dragoes::{Clause, Guarding, Strike},
    },
};

const MODIFIER: Quantity = Quantity::from(
    0,
    "Um modificador leva + ou - na frente, e",
    "/ataque manobra habilidade -1, dano +2",
);

/// In a combat of this game, `simples` may be left out before a clause.
pub fn defence(tokens: &mut Tokens<'_>) -> Result<Option<Defence>, Mistake> {
    tokens.eat_word(&["defesa"]);
    let response = match tokens.word(0) {
        "simples" | "defesasimples" => Some(Response::Parry),
        "nenhuma" | "nenhum" | "receber" | "recebo" => Some(Response::Take),
        _ if tokens.game == Some(Game::Dragoes)
            && (at_clause(tokens) || tokens.word(0) == "esquiva") =>
        {
            None
        }
        _ => return Ok(None),
    };
    tokens.skip(response.is_some().into());
    tokens.game = Some(Game::Dragoes);
    let mut clauses = Vec::new();
    while tokens.more() {
        if !at_clause(tokens) && tokens.word(0) != "esquiva" && tokens.peek(0) != Some(&Kind::Quote)
        {
            return Err(Mistake::UnknownStart(tokens.take_clause().into()));
        }
        if !read_clause(&mut clauses, tokens, Side::Defence)? {
            return Err(Mistake::TargetNotAllowed);
        }
    }
    Ok(Some(Defence::Dragoes(Guarding { response, clauses })))
}

/// Reads `simples` or `manobra`, which may be left out before a clause.
pub fn start(tokens: &mut Tokens<'_>) -> Option<Attack> {
    let ahead = usize::from(tokens.word(0) == "ataque");
    let manoeuvre = match tokens.word(ahead) {
        "simples" => false,
        "manobra" => true,
        _ if at_attack_clause(tokens)
            && !tokens.is_fighters_name()
            && !modifier::at_type(tokens) =>
        {
            return Some(Attack::Dragoes(Strike::default()));
        }
        _ => return None,
    };
    tokens.skip(ahead + 1);
    tokens.eat_link();
    Some(Attack::Dragoes(Strike {
        manoeuvre,
        ..Strike::default()
    }))
}

pub fn at_opening(tokens: &Tokens<'_>) -> bool {
    let ahead = usize::from(tokens.word(0) == "ataque");
    matches!(tokens.word(ahead), "simples" | "manobra")
}

/// Reads one clause. Says no, and reads nothing, at a target.
pub fn read_clause(
    clauses: &mut Vec<Clause>,
    tokens: &mut Tokens<'_>,
    side: Side,
) -> Result<bool, Mistake> {
    tokens.skip_joint(at_clause);
    if tokens.eat_narration()? || price::read(tokens, at_clause)? {
        return Ok(true);
    }
    let start = tokens.clone();
    let typed = || start.clone().take_clause().to_owned();
    let before = clauses.len();
    if let Some(guard) = guard::before_clauses(tokens, side, at_clause)? {
        let inner = guard::clauses(tokens, at_clause, |inner, tokens| {
            if at_clause(tokens) {
                return read_clause(inner, tokens, side).map(drop);
            }
            let triggers = trigger::always(tokens, side, at_clause)?;
            inner.extend(triggers.into_iter().filter_map(of_trigger));
            Ok(())
        })?;
        clauses.extend(guarded(inner, &guard)?);
    } else if tokens.word(0) == "esquiva" && !at_signed(tokens, 1) && side == Side::Defence {
        tokens.skip(1);
        clauses.push(Clause::Dodge);
    } else if is_harm(tokens, side) {
        clauses.extend(
            trigger::always(tokens, side, at_clause)?
                .into_iter()
                .filter_map(of_trigger),
        );
    } else if at_attack_clause(tokens) && (at_value(tokens, 1) || !tokens.is_fighters_name()) {
        if side == Side::Defence {
            return Err(Mistake::OnlyIn(Side::Attack, typed()));
        }
        clauses.push(attack_clause(tokens)?);
    } else if at_defence_clause(tokens) {
        if side == Side::Attack {
            return Err(Mistake::OnlyIn(Side::Defence, typed()));
        }
        let reduces = tokens.eat_word(&REDUCE);
        tokens.skip(usize::from(!reduces));
        clauses.push(if reduces {
            Clause::Reduce(tokens.number(amount::AMOUNT)?)
        } else {
            Clause::Armour(modifier(tokens)?)
        });
    } else {
        for trigger in trigger::read(tokens, side, at_clause)? {
            clauses.push(
                of_trigger(trigger)
                    .ok_or_else(|| Mistake::UnknownClause(Game::Dragoes, typed()))?,
            );
        }
    }
    Limit::Clauses.check(clauses.len())?;

    if clauses.len() > before {
        Ok(true)
    } else if tokens.at_target(at_clause) {
        Ok(false)
    } else if tokens.position() == 0 && clauses.is_empty() && !tokens.word(0).is_empty() {
        Err(Mistake::UnknownStart(tokens.unknown_words().into()))
    } else {
        Err(Mistake::UnknownClause(Game::Dragoes, typed()))
    }
}

/// Nothing, if it is about a d8.
fn of_trigger(trigger: Trigger) -> Option<Clause> {
    match &trigger.effect.verb {
        _ if trigger.needs_dice() => None,
        Verb::Pierce | Verb::Annul(_) => None,
        Verb::ExtraWounds(damage) if let Some(guard) = &trigger.effect.guard => Some(Clause::If(
            guard.clone(),
            Clause::Damage((*damage).into()).into(),
        )),
        Verb::ExtraWounds(damage) => Some(Clause::Damage((*damage).into())),
        _ => Some(Clause::Trigger(trigger)),
    }
}

fn attack_clause(tokens: &mut Tokens<'_>) -> Result<Clause, Mistake> {
    if modifier::at_type(tokens) {
        return Ok(Clause::Type(modifier::type_name(tokens)?));
    }
    let keyword = tokens.word(0).to_owned();
    tokens.skip(1);
    tokens.eat_link();
    let is_signed = matches!(tokens.peek(0), Some(Kind::Sign('+' | '-')));
    Ok(match keyword.as_str() {
        "habilidade" | "hab" | "h" => Clause::Skill(modifier(tokens)?),
        "esquiva" => Clause::Evasion(modifier(tokens)?),
        "condicao" => {
            let verb = Verb::Inflict(tokens.infliction(at_clause)?);
            match (effect::whom(tokens, &verb)?, verb) {
                (None, Verb::Inflict(infliction)) => Clause::Inflict(infliction),
                (whom, verb) => {
                    Clause::Trigger(Trigger::always(verb.on(whom.unwrap_or(Whom::Target))))
                }
            }
        }
        "ignora" | "ignorar" if tokens.is_number(0) => {
            let armour = tokens.number(amount::AMOUNT)?;
            tokens.eat_word(&["de"]);
            tokens.skip(1);
            Clause::Pierce(armour)
        }
        "forca" | "for" | "f" if tokens.word(usize::from(tokens.is_number(0))) == "d" => {
            match effect::formula(tokens)? {
                Amount::Dice { text, formula } if formula.chances().is_some() => {
                    Clause::RolledStrength(text, formula)
                }
                _ => return Err(Mistake::NoPlainSum),
            }
        }
        "ignora" | "ignorar" | "sem" => {
            tokens.skip(1);
            if keyword == "sem" {
                Clause::Harmless
            } else {
                Clause::IgnoreArmour
            }
        }
        _ if is_signed => Clause::Damage(modifier(tokens)?),
        _ => Clause::Strength(tokens.number(STRENGTH)?),
    })
}

/// A number, with or without a sign.
fn at_value(tokens: &Tokens<'_>, ahead: usize) -> bool {
    let sign = matches!(tokens.peek(ahead), Some(Kind::Sign('+' | '-')));
    tokens.is_number(ahead + usize::from(sign))
}

/// A short word counts only with its number.
fn at_attack_clause(tokens: &Tokens<'_>) -> bool {
    match tokens.word(0) {
        "habilidade" | "dano" | "forca" | "condicao" => true,
        "hab" | "h" | "for" | "f" => at_value(tokens, 1),
        "ignora" | "ignorar" if tokens.is_number(1) => {
            tokens.word(2) == "armadura" || tokens.word(3) == "armadura"
        }
        "ignora" | "ignorar" => tokens.word(1) == "armadura",
        "esquiva" => at_signed(tokens, 1),
        "tipo" => modifier::at_type(tokens),
        "sem" => tokens.word(1) == "dano",
        _ => false,
    }
}

fn at_defence_clause(tokens: &Tokens<'_>) -> bool {
    let word = tokens.word(0);
    (REDUCE.contains(&word) && amount::at_amount(tokens, 1))
        || (matches!(word, "armadura" | "arm") && at_signed(tokens, 1))
}

pub fn at_clause(tokens: &Tokens<'_>) -> bool {
    at_attack_clause(tokens)
        || at_defence_clause(tokens)
        || price::at_clause(tokens)
        || trigger::at_clause(tokens)
}

/// The sign is required: `habilidade 5` could as well mean a total of 5.
fn modifier(tokens: &mut Tokens<'_>) -> Result<i32, Mistake> {
    let sign = match tokens.peek(0) {
        Some(Kind::Sign('+')) => 1,
        Some(Kind::Sign('-')) => -1,
        _ => return Err(Mistake::Number(MODIFIER)),
    };
    tokens.skip(1);
    Ok(sign * i32::from(tokens.number(MODIFIER)?))
}

/// An attack's own `dano 5` is its Força. In a defence, or for somebody else, it is an effect.
fn is_harm(tokens: &Tokens<'_>, side: Side) -> bool {
    let has_amount = tokens.word(0) == "dano" && effect::at_amount(tokens, 1);
    has_amount && (side == Side::Defence || trigger::is_aimed(tokens))
}

pub fn guarded(clauses: Vec<Clause>, guard: &Guard) -> Result<Vec<Clause>, Mistake> {
    let on_each_target = |mut trigger: Trigger| {
        trigger.effect.guard = Some(guard.clone());
        Ok(Clause::Trigger(trigger))
    };
    let guard_one = |clause: Clause| match clause {
        _ if clause.guard().is_some() => Err(Mistake::TwoGuards),
        Clause::Trigger(trigger) => on_each_target(trigger),
        Clause::Inflict(infliction) => {
            on_each_target(Trigger::always(Verb::Inflict(infliction).on(Whom::Target)))
        }
        other => Ok(Clause::If(guard.clone(), other.into())),
    };
    clauses.into_iter().map(guard_one).collect()
}
