//! `EFFECT AMOUNT WHOM`: the parts that triggers, actions and reactions share.

use super::{
    amount,
    amount::eat_per_target,
    price,
    whom::{at_whom, whom_at},
};
use crate::{
    name::{self, Name},
    notation::{
        self, ListSetting, Mistake, Quantity, Targets, dice_line,
        target::AtClause,
        tokens::{Kind, Tokens},
    },
    resolver::{Amount, Game, Verb, Whom, formula::Term},
};

pub const HEAL: [&str; 3] = ["cura", "curar", "recupera"];
const CONDITIONS: Quantity =
    Quantity::from(1, "O número de condições", "remove 1 condição").up_to(8);

pub fn at_formula(tokens: &Tokens<'_>, ahead: usize) -> bool {
    tokens.is_number(ahead) || (tokens.word(ahead) == "d" && tokens.is_number(ahead + 1))
}

fn at_equal_to_damage(tokens: &Tokens<'_>, ahead: usize) -> bool {
    tokens.word(ahead) == "igual" && matches!(tokens.word(ahead + 2), "dano" | "ferimentos")
}

pub fn at_amount(tokens: &Tokens<'_>, ahead: usize) -> bool {
    let is_number =
        amount::at_amount(tokens, ahead) || (!tokens.is_number(ahead) && at_formula(tokens, ahead));
    is_number || at_equal_to_damage(tokens, ahead)
}

/// A number or dice, and none of the words after them.
pub fn formula(tokens: &mut Tokens<'_>) -> Result<Amount, Mistake> {
    let first = tokens.position();
    let starts_a_clause = |tokens: &Tokens<'_>| {
        matches!(
            tokens.word(2),
            "dado" | "dados" | "ferimento" | "ferimentos"
        ) && tokens.follows_space()
    };
    let text = tokens.take_until(|tokens| match tokens.peek(0) {
        Some(Kind::Number(_)) => {
            tokens.position() > first && (tokens.follows_number() || price::at_clause(tokens))
        }
        Some(Kind::Sign('+' | '-')) => {
            !at_formula(tokens, 1) || (starts_a_clause(tokens) && tokens.is_in_a_roll)
        }
        _ => tokens.word(0) != "d",
    });
    let line = dice_line(text)?;
    if !line.comment.is_empty() {
        return Err(Mistake::Formula(line.comment));
    }
    Ok(match line.formula.term {
        Term::Number(number) => Amount::Fixed(number),
        _ => Amount::Dice {
            formula: line.formula.into(),
            text: line.text,
        },
    })
}

pub fn amount(tokens: &mut Tokens<'_>) -> Result<Amount, Mistake> {
    if at_equal_to_damage(tokens, 0) {
        tokens.skip(3);
        return Ok(Amount::Damage);
    }
    let amount = formula(tokens)?;
    tokens.eat_word(&["ferimento", "ferimentos", "pv", "pvs"]);
    for_each_target(amount, tokens)
}

fn for_each_target(amount: Amount, tokens: &mut Tokens<'_>) -> Result<Amount, Mistake> {
    match (eat_per_target(tokens), amount) {
        (false, amount) => Ok(amount),
        (true, Amount::Fixed(number)) => Ok(Amount::PerTarget(number)),
        (true, _) => Err(Mistake::DicePerTarget),
    }
}

/// How many words name the resource in `ganha poder igual ao dano`.
pub fn equal_to_damage(tokens: &Tokens<'_>) -> Option<usize> {
    let mut words = (1..6).take_while(|&at| !tokens.word(at).is_empty());
    words
        .find(|&at| at_equal_to_damage(tokens, at))
        .map(|at| at - 1)
}

/// A verb's word, and then `2 poder`, `1d4 pm` or `poder igual ao dano`.
pub fn of_resource(
    verb: fn(Amount, Option<Name>) -> Verb,
    tokens: &mut Tokens<'_>,
    at_any_clause: AtClause,
) -> Result<Verb, Mistake> {
    let is_by_hand = tokens.word(0).is_empty();
    let named = equal_to_damage(tokens).filter(|_| !is_by_hand);
    tokens.skip(1);
    if let Some(words) = named {
        let resource = if words == 0 {
            None
        } else {
            Some(Name::new(tokens.between(0, words))?)
        };
        tokens.skip(words + 3);
        return Ok(verb(Amount::Damage, resource));
    }
    let has_dice = tokens.word(usize::from(tokens.is_number(0))) == "d";
    let amount = if has_dice {
        formula(tokens)?
    } else {
        Amount::Fixed(tokens.number(amount::AMOUNT)?)
    };
    let read = if is_by_hand {
        item_or_resource
    } else {
        price::resource
    };
    let resource = read(tokens, at_any_clause)?;
    Ok(verb(for_each_target(amount, tokens)?, resource))
}

/// An item's name may stand in quotes, as in `+1 "Espada +1"`.
pub fn item_or_resource(
    tokens: &mut Tokens<'_>,
    at_any_clause: AtClause,
) -> Result<Option<Name>, Mistake> {
    if matches!(tokens.targets, Targets::Fighters(_))
        && let Some(name) = tokens.quoted()?
    {
        return Ok(Some(Name::new(&name)?));
    }
    price::resource(tokens, at_any_clause)
}

pub fn whom(tokens: &mut Tokens<'_>, verb: &Verb) -> Result<Option<Whom>, Mistake> {
    let Some((whom, length)) = whom_at(tokens) else {
        return Ok(None);
    };
    let typed = tokens.between(0, length);
    tokens.skip(length);
    let makes_sense = match verb {
        Verb::Offer(_) | Verb::AttackAgain => {
            matches!(whom, Whom::Owner | Whom::Other | Whom::Others)
        }
        Verb::Summon(..) | Verb::Roll(_) => whom == Whom::Owner,
        Verb::Steal(..) | Verb::Give(..) => whom != Whom::Owner,
        Verb::ExtraWounds(_)
        | Verb::Pierce
        | Verb::NoPowerGain
        | Verb::Annul(_)
        | Verb::OneOf(_)
        | Verb::Announce(_) => whom == Whom::Target,
        Verb::Harm(_)
        | Verb::Heal(_)
        | Verb::Inflict(_)
        | Verb::Remove(_)
        | Verb::RemoveSome(_)
        | Verb::Gain(..)
        | Verb::Drain(..)
        | Verb::Raise(..)
        | Verb::Lower(..)
        | Verb::Shield(_)
        | Verb::Test(_) => true,
    };
    if !makes_sense {
        return Err(Mistake::WrongWhom(verb.to_string(), typed.into()));
    }
    Ok(Some(whom))
}

/// `teste` and any modifier, with how many tokens they take.
pub fn test_at(tokens: &Tokens<'_>) -> Option<usize> {
    let name = if tokens.word(1) == "de" && tokens.word(2) == "habilidade" {
        3
    } else {
        1
    };
    let length = if amount::at_signed(tokens, name) {
        name + 2
    } else {
        name
    };
    (tokens.word(0) == "teste").then_some(length)
}

fn at_resistance(tokens: &Tokens<'_>) -> bool {
    test_at(tokens).is_some_and(|length| tokens.word(length) == "ou")
}

fn test(tokens: &mut Tokens<'_>, length: usize) -> Result<i16, Mistake> {
    if tokens.game.is_some_and(|game| !game.tests_skill()) {
        return Err(Mistake::OnlyInGame(Game::Dragoes, "teste".into()));
    }
    let is_modified = length > 2 && amount::at_signed(tokens, length - 2);
    tokens.skip(if is_modified { length - 2 } else { length });
    if is_modified {
        amount::signed(tokens)
    } else {
        Ok(0)
    }
}

/// `teste -1 ou`.
pub fn resistance(tokens: &mut Tokens<'_>) -> Result<Option<i16>, Mistake> {
    let Some(length) = test_at(tokens).filter(|_| at_resistance(tokens)) else {
        return Ok(None);
    };
    let modifier = test(tokens, length)?;
    tokens.skip(1);
    Ok(Some(modifier))
}

/// Whether one of the verbs that [`verb`] reads is next, or a test to resist.
pub fn at_verb(tokens: &Tokens<'_>) -> bool {
    match tokens.word(0) {
        "escudo" => at_amount(tokens, 1),
        "rouba" | "roubar" => at_amount(tokens, 1) || equal_to_damage(tokens).is_some(),
        "rola" => tokens.word(1 + usize::from(tokens.is_number(1))) == "d",
        "invoca" | "invocar" => !matches!(tokens.peek(1), None | Some(Kind::Separator)),
        "teste" => {
            at_resistance(tokens)
                || test_at(tokens).is_some_and(|length| {
                    let ends = tokens.word(length).is_empty() && !tokens.is_number(length)
                        || tokens.word(length) == "e"
                        || tokens.holds_at(length, at_whom);
                    length > 1 || ends
                })
        }
        _ => false,
    }
}

/// The verbs that read alike after a trigger and in an action.
pub fn verb(tokens: &mut Tokens<'_>, at_any_clause: AtClause) -> Result<Verb, Mistake> {
    let keyword = tokens.word(0).to_owned();
    if let Some(length) = test_at(tokens) {
        return Ok(Verb::Test(test(tokens, length)?));
    }
    match keyword.as_str() {
        "ganha" => return of_resource(Verb::Gain, tokens, at_any_clause),
        "tira" => return of_resource(Verb::Drain, tokens, at_any_clause),
        "rouba" | "roubar" => return of_resource(Verb::Steal, tokens, at_any_clause),
        _ => tokens.skip(1),
    }
    Ok(match keyword.as_str() {
        "dano" => Verb::Harm(amount(tokens)?),
        "escudo" => Verb::Shield(amount(tokens)?),
        "rola" => Verb::Roll(formula(tokens)?),
        "invoca" | "invocar" => summon(tokens, at_any_clause)?,
        "remove" | "remover" => removal(tokens, at_any_clause)?,
        "usa" => match tokens.known_name(0, tokens.known.abilities) {
            Some((name, end)) => {
                tokens.skip(end);
                Verb::Offer(name)
            }
            None => Verb::Offer(Name::new(&tokens.free_words(at_any_clause))?),
        },
        word if HEAL.contains(&word) => Verb::Heal(amount(tokens)?),
        _ => return Err(Mistake::NoEffect),
    })
}

fn removal(tokens: &mut Tokens<'_>, at_any_clause: AtClause) -> Result<Verb, Mistake> {
    if matches!(tokens.word(1), "condicao" | "condicoes")
        && (tokens.is_number(0) || tokens.word(0) == "uma")
    {
        let count = if tokens.eat_word(&["uma"]) {
            1
        } else {
            tokens.number(CONDITIONS)?
        };
        tokens.skip(1);
        tokens.eat_bearers_link(at_any_clause);
        return Ok(Verb::RemoveSome(count));
    }
    tokens.eat_word(&["condicao"]);
    let name = if tokens.eat_word(&["todas", "tudo"]) {
        tokens.skip(if tokens.word(1) == "condicoes" { 2 } else { 0 });
        "todas".into()
    } else {
        tokens.ends_at_bearer = true;
        let infliction = tokens.infliction(at_any_clause);
        tokens.ends_at_bearer = false;
        infliction?.condition.name().to_string()
    };
    tokens.eat_bearers_link(at_any_clause);
    Ok(Verb::Remove(name))
}

fn summon(tokens: &mut Tokens<'_>, at_any_clause: AtClause) -> Result<Verb, Mistake> {
    let mut length = 0;
    let mut depth = 0;
    while let Some(kind) = tokens.peek(length) {
        let is_over = *kind == Kind::Separator
            || tokens.word(length) == "e"
            || tokens.holds_at(length, |next| {
                at_any_clause(next)
                    || at_whom(next)
                    || next.names_fighter_after_preposition(at_any_clause)
            });
        if depth == 0 && length > 0 && is_over && *kind != Kind::Sign('(') {
            break;
        }
        depth += i32::from(*kind == Kind::Sign('(')) - i32::from(*kind == Kind::Sign(')'));
        length += 1;
    }
    let text = name::tidy(tokens.between(0, length));
    tokens.skip(length);
    // A creature that summons would have to be read within itself.
    if name::key(&text).contains("invoca") && text.contains('(') {
        return Err(Mistake::NestedSummon);
    }
    let text = match text.split_once(' ') {
        Some(("1" | "um" | "uma", creature)) => creature.to_owned(),
        Some((count, _)) if crate::notation::holds_dice(count) => {
            return Err(Mistake::DiceAsCount(count.into()));
        }
        Some((count, creature)) if count.parse::<u16>().is_ok() && !name::is_plural(creature) => {
            format!("{count}x {creature}")
        }
        Some(_) | None => text,
    };
    let game = tokens.game.unwrap_or_default();
    let list = notation::participants(
        &text,
        &ListSetting {
            game,
            ..ListSetting::default()
        },
    )?;
    let of_other_game =
        |one: &crate::sheet::Participant| one.numbers.game().is_some_and(|its| its != game);
    if list.iter().any(of_other_game) {
        return Err(Mistake::MixedGames);
    }
    let copies = list.iter().map(|one| one.copies).sum();
    let is_secret = list
        .iter()
        .any(|one| one.lies_in_wait || one.hidden == Some(true));
    Ok(Verb::Summon(text, copies, tokens.author, is_secret))
}
