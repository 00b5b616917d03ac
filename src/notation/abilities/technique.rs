//! A technique's text: where it is used, and then what it holds.

use super::{action, modifier, price};
use crate::{
    limits::Limit,
    name::{self, Name},
    notation::{
        Mistake, Setting, games,
        tokens::{Kind, Known, Targets, Tokens},
    },
    resolver::{Boost, Game, Modifier, Side, Technique, TechniqueKind},
    sheet::Ability,
};

/// What a technique's text says of its use. With neither part, it is an action.
#[derive(Clone, Copy, Default, PartialEq)]
struct Heading {
    is_passive: bool,
    side: Option<Side>,
}

/// The heading that starts that many tokens ahead, and where it ends.
fn heading_at(tokens: &Tokens<'_>, start: usize) -> Option<(Heading, usize)> {
    let is_passive = matches!(tokens.word(start), "passiva" | "passivo");
    let at = start + usize::from(is_passive);
    let side = match (tokens.word(at), tokens.word(at + 1)) {
        ("no" | "nos", "ataque" | "ataques") | ("ao", "atacar") => Some(Side::Attack),
        ("na" | "nas", "defesa" | "defesas") | ("ao", "defender") => Some(Side::Defence),
        _ => None,
    };
    let end = if side.is_some() { at + 2 } else { at };
    (end > start).then_some((Heading { is_passive, side }, end))
}

/// Takes the heading off either end of the first clause.
fn split(text: &str) -> (Heading, String) {
    let tokens = Tokens::new(text);
    let after = |end: usize| {
        tokens
            .between(end, usize::MAX / 2)
            .trim_start_matches([':', ',', ' '])
    };
    if tokens.word(0) == "acao" && matches!(tokens.peek(1), Some(Kind::Sign(':') | Kind::Separator))
    {
        return (Heading::default(), after(2).into());
    }
    if let Some((heading, end)) = heading_at(&tokens, 0) {
        // `passiva, +1 dado no ataque` has a part at each end.
        let (rest, body) = if heading.side.is_none() {
            split(after(end))
        } else {
            (heading, after(end).into())
        };
        return (
            Heading {
                side: rest.side,
                ..heading
            },
            body,
        );
    }
    let is_enclosed = |at: usize| {
        let count = |kind: Kind| {
            (0..at)
                .filter(|&earlier| tokens.peek(earlier) == Some(&kind))
                .count()
        };
        count(Kind::Quote) % 2 == 1 || count(Kind::Sign('(')) > count(Kind::Sign(')'))
    };
    let first_clause = (0..).take_while(|&at| {
        tokens
            .peek(at)
            .is_some_and(|kind| *kind != Kind::Separator || is_enclosed(at))
    });
    for at in first_clause {
        if let Some((heading, end)) = heading_at(&tokens, at)
            && (matches!(tokens.peek(end), None | Some(Kind::Separator))
                || tokens.word(end) == "contra")
            && !is_enclosed(at)
        {
            return (
                heading,
                format!("{}, {}", tokens.between(0, at), after(end)),
            );
        }
    }
    (Heading::default(), text.into())
}

pub fn has_heading(text: &str) -> bool {
    split(text).1 != text
}

/// `abilities` are the names that its `usa` may call on.
pub fn technique(ability: &Ability, game: Game, abilities: &[Name]) -> Result<Technique, Mistake> {
    Limit::PlayLength.check(ability.text.chars().count())?;
    let setting = Setting {
        game,
        targets: Targets::Unwanted,
        known: Known {
            abilities,
            techniques: &[],
        },
    };
    let (heading, body) = split(&ability.text);
    let mut tokens = setting.tokens(&body);
    tokens.game = Some(game);
    let kind = match heading {
        Heading {
            side: Some(side),
            is_passive,
        } => TechniqueKind::Boost(boost(&mut tokens, game, side, is_passive)?),
        Heading {
            is_passive: true, ..
        } => TechniqueKind::Passive(passive(&mut tokens)?),
        Heading { .. } => {
            let action = action::action(&body, setting)?;
            if action.target.is_some() {
                return Err(Mistake::TargetInTechnique);
            }
            tokens.extras.price = action.price;
            TechniqueKind::Action(action.effects)
        }
    };
    let price = tokens.extras.price;
    if heading.is_passive && !price.is_free() {
        return Err(Mistake::PassiveHasPrice);
    }
    Ok(Technique {
        name: ability.name.clone(),
        price,
        kind,
    })
}

fn passive(tokens: &mut Tokens<'_>) -> Result<Vec<Modifier>, Mistake> {
    let modifiers = modifier::list(tokens).map_err(|mistake| match mistake {
        Mistake::UnknownModifier(text) if price::at_clause(&Tokens::new(&text)) => {
            Mistake::PassiveHasPrice
        }
        other => other,
    })?;
    if modifiers.is_empty() || tokens.more() {
        return Err(Mistake::UnknownModifier(tokens.rest().into()));
    }
    Ok(modifiers)
}

fn boost(
    tokens: &mut Tokens<'_>,
    game: Game,
    side: Side,
    is_passive: bool,
) -> Result<Boost, Mistake> {
    let mut clauses = games::no_clauses(game);
    let mut against = None;
    while tokens.more() {
        if let Some(colour) = modifier::against(tokens) {
            if side == Side::Attack || Modifier::DefenceDice(0, Some(colour)).game() != Some(game) {
                return Err(Mistake::AgainstInAttack);
            }
            against = Some(colour);
        } else if let Some(text) = tokens.quoted()? {
            games::announce(&mut clauses, text);
        } else if !games::read_boost(&mut clauses, side, tokens)? {
            return Err(Mistake::TargetInTechnique);
        }
    }
    if clauses.is_empty() {
        return Err(Mistake::EmptyTechnique);
    }
    Ok(Boost {
        side,
        is_passive,
        against,
        clauses,
    })
}

/// A technique for a sheet of `game`, once it is known to read.
pub fn technique_to_save(
    name: Name,
    text: &str,
    game: Game,
    abilities: &[Name],
) -> Result<Ability, Mistake> {
    let mut text = name::tidy(&text.trim().replace('\n', ", "));
    if let (
        Heading {
            is_passive: false,
            side: None,
        },
        body,
    ) = split(&text)
        && !has_heading(&body)
    {
        text = body;
    }
    let ability = Ability { name, text };
    technique(&ability, game, abilities)?;
    Ok(ability)
}
