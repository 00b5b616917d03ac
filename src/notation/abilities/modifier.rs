//! `ataque -2, imune a Choque`: in a passive, or between a condition's parentheses.

use super::{
    amount::{AMOUNT, at_signed, signed},
    price,
};
use crate::{
    limits::Limit,
    name::Name,
    notation::{
        Mistake, d8,
        tokens::{Kind, Tokens},
    },
    resolver::{Against, Amount, Condition, Game, Infliction, Modifier, Verb, Whom},
};

pub const REDUCE: [&str; 2] = ["reduz", "reduzir"];
pub const DICE: [&str; 2] = ["dado", "dados"];

/// `contra azul ou fogo`.
pub fn against(tokens: &mut Tokens<'_>) -> Result<Option<Against>, Mistake> {
    if tokens.word(0) != "contra" || tokens.word(1).is_empty() {
        return Ok(None);
    }
    let mut against = Against::default();
    while tokens.eat_word(&["contra", "ou"]) {
        tokens.eat_word(&["ataque", "ataques"]);
        tokens.eat_word(&["de", "do"]);
        tokens.eat_word(&["tipo"]);
        match d8::colour(tokens.word(0)) {
            Some(colour) => against.colours.push(colour),
            None if tokens.word(0).is_empty() => return Err(Mistake::NoType),
            None => against.types.push(Name::new(tokens.typed())?),
        }
        tokens.skip(1);
    }
    Ok(Some(against))
}

/// `tipo fogo`. A type is one word.
pub fn at_type(tokens: &Tokens<'_>) -> bool {
    let is_word = !tokens.word(1).is_empty() && d8::colour(tokens.word(1)).is_none();
    tokens.word(0) == "tipo" && is_word
}

pub fn type_name(tokens: &mut Tokens<'_>) -> Result<Name, Mistake> {
    tokens.skip(1);
    let name = Name::new(tokens.typed())?;
    tokens.skip(1);
    Ok(name)
}

/// Whether a parenthesis opens modifiers here, and not more of a marker's name.
pub fn at_list(tokens: &Tokens<'_>) -> bool {
    let mut inside =
        (1..).take_while(|&at| !matches!(tokens.peek(at), None | Some(Kind::Sign(')'))));
    let starts_in_words = matches!(
        (tokens.word(1), tokens.word(2)),
        ("indefeso" | "indefesa", _)
            | ("imune", "a" | "ao" | "contra")
            | ("perde", "a" | "o" | "vez")
    );
    tokens.peek(0) == Some(&Kind::Sign('('))
        && (starts_in_words || inside.any(|at| tokens.is_number(at)))
}

pub fn in_parentheses(tokens: &mut Tokens<'_>) -> Result<Vec<Modifier>, Mistake> {
    tokens.skip(1);
    let modifiers = list(tokens)?;
    if !tokens.eat(&Kind::Sign(')')) {
        return Err(Mistake::OpenModifiers);
    }
    Ok(modifiers)
}

/// Up to the end of the text, or a closing parenthesis.
pub fn list(tokens: &mut Tokens<'_>) -> Result<Vec<Modifier>, Mistake> {
    let mut modifiers = Vec::new();
    while tokens.more() && tokens.peek(0) != Some(&Kind::Sign(')')) {
        let start = tokens.position();
        let adds_immunity =
            tokens.eat_word(&["e", "ou"]) && matches!(modifiers.last(), Some(Modifier::Immune(_)));
        let modifier = match one(tokens)? {
            Some(modifier) => modifier,
            None if adds_immunity => immunity(tokens)?,
            None => {
                tokens.rewind(start);
                let ends = |tokens: &Tokens<'_>| {
                    matches!(tokens.peek(0), Some(Kind::Separator | Kind::Sign(')')))
                };
                return Err(Mistake::UnknownModifier(tokens.take_until(ends).into()));
            }
        };
        if let (Some(game), Some(its_game)) = (tokens.game, modifier.game())
            && game != its_game
        {
            return Err(Mistake::ModifierOfOtherGame(game));
        }
        modifiers.push(modifier);
        Limit::Modifiers.check(modifiers.len())?;
    }
    Ok(modifiers)
}

fn immunity(tokens: &mut Tokens<'_>) -> Result<Modifier, Mistake> {
    let name = tokens.take_until(|tokens| matches!(tokens.word(0), "" | "e" | "ou"));
    Ok(Modifier::Immune(Condition::new(Name::new(name)?)))
}

fn one(tokens: &mut Tokens<'_>) -> Result<Option<Modifier>, Mistake> {
    if at_signed(tokens, 0) {
        let by = signed(tokens)?;
        tokens.eat_word(&DICE);
        tokens.eat_word(&["de", "no", "na", "em"]);
        let subject = tokens.word(0).to_owned();
        tokens.skip(1);
        return changed(&subject, by, tokens);
    }
    let keyword = tokens.word(0).to_owned();
    let is_each_turn = tokens.is_number(1)
        && tokens.word(2) == "por"
        && matches!(tokens.word(3), "turno" | "rodada");
    let modifier = match keyword.as_str() {
        "imune" | "imunidade" => {
            tokens.skip(1);
            tokens.eat_word(&["a", "ao", "contra"]);
            immunity(tokens)?
        }
        "perde"
            if matches!(tokens.word(1), "vez" | "turno")
                || matches!(tokens.word(2), "vez" | "turno") =>
        {
            tokens.skip(1);
            tokens.eat_word(&["a", "o"]);
            tokens.skip(1);
            Modifier::LosesTurn
        }
        "dano" | "cura" if is_each_turn => {
            tokens.skip(1);
            let amount = tokens.number(AMOUNT)?;
            tokens.skip(2);
            let verb = if keyword == "dano" {
                Verb::Harm
            } else {
                Verb::Heal
            };
            Modifier::EachTurn(verb(Amount::Fixed(amount)).on(Whom::Owner))
        }
        "indefeso" | "indefesa" => {
            tokens.skip(1);
            Modifier::Helpless
        }
        "custa" if tokens.is_number(1) => {
            let start = tokens.position();
            tokens.skip(1);
            let cost = price::cost(tokens, |_| false)?;
            if tokens.word(0) != "por" || !matches!(tokens.word(1), "turno" | "rodada") {
                tokens.rewind(start);
                return Ok(None);
            }
            tokens.skip(2);
            Modifier::Upkeep(cost)
        }
        word if REDUCE.contains(&word) => {
            tokens.skip(1);
            let amount = tokens.number(AMOUNT)?;
            if tokens.word(0) == "de" && tokens.word(1) == "tudo" {
                tokens.skip(2);
                Modifier::Reduce(
                    amount,
                    Some(Against {
                        is_everything: true,
                        ..Against::default()
                    }),
                )
            } else {
                Modifier::Reduce(amount, against(tokens)?)
            }
        }
        _ if at_signed(tokens, 1) => {
            tokens.skip(1);
            let by = signed(tokens)?;
            tokens.eat_word(&DICE);
            return changed(&keyword, by, tokens);
        }
        _ => return Ok(None),
    };
    Ok(Some(modifier))
}

fn changed(subject: &str, by: i16, tokens: &mut Tokens<'_>) -> Result<Option<Modifier>, Mistake> {
    Ok(Some(match subject {
        "ataque" => Modifier::AttackDice(by),
        "defesa" | "def" => Modifier::DefenceDice(by, against(tokens)?),
        "habilidade" | "hab" | "h" => Modifier::Skill(by),
        "forca" | "for" | "f" => Modifier::Strength(by),
        "armadura" | "arm" | "a" => match against(tokens)? {
            Some(against) if !against.colours.is_empty() => return Err(Mistake::AgainstInAttack),
            Some(against) => Modifier::ArmourAgainst(by, against),
            None => Modifier::Armour(by),
        },
        _ => return Ok(None),
    }))
}

/// The `nome` of `/condicao aplicar`: any name, and perhaps modifiers and a duration.
pub fn condition(text: &str, game: Game) -> Result<Infliction, Mistake> {
    let mut tokens = Tokens::new(text);
    tokens.game = Some(game);
    let quoted = tokens.quoted()?;
    let at_duration = |tokens: &Tokens<'_>| {
        let mut rest = tokens.clone();
        tokens.position() > 0 && rest.duration().is_ok_and(|turns| turns.is_some()) && !rest.more()
    };
    let name = tokens
        .take_until(|tokens| at_duration(tokens) || (at_list(tokens) && !is_mere_number(tokens)));
    let name = if tokens.more() { name } else { text };
    if quoted.is_none() {
        check_name(name)?;
    }
    let condition = Condition::new(Name::new(quoted.as_deref().unwrap_or(name))?);
    let modifiers = if at_list(&tokens) {
        in_parentheses(&mut tokens)?
    } else {
        Vec::new()
    };
    let turns = tokens.duration()?;
    if tokens.more() {
        return Err(Mistake::UnknownModifier(tokens.rest().into()));
    }
    Ok(Infliction {
        condition,
        turns,
        modifiers,
    })
}

/// `Lento (defesa menos um)` would be a marker with a long name, and no effect.
pub fn check_name(name: &str) -> Result<(), Mistake> {
    let inside = Tokens::new(name.split_once('(').map_or("", |(_, inside)| inside));
    if matches!(
        inside.word(0),
        "ataque"
            | "defesa"
            | "habilidade"
            | "forca"
            | "armadura"
            | "reduz"
            | "imune"
            | "perde"
            | "dano"
            | "cura"
    ) {
        return Err(Mistake::OurWordInName(name.into()));
    }
    Ok(())
}

/// `Exausto (2)` and `Exausto (nível 2)` are names.
fn is_mere_number(tokens: &Tokens<'_>) -> bool {
    let inside = (1..).take_while(|&at| !matches!(tokens.peek(at), None | Some(Kind::Sign(')'))));
    let is_keyword = |at| {
        matches!(
            tokens.word(at),
            "indefeso"
                | "indefesa"
                | "imune"
                | "perde"
                | "reduz"
                | "por"
                | "ataque"
                | "defesa"
                | "habilidade"
                | "forca"
                | "armadura"
        )
    };
    !inside
        .into_iter()
        .any(|at| at_signed(tokens, at) || is_keyword(at))
}
