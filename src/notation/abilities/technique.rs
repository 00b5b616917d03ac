//! A technique's text: where it is used, and then what it holds.

use super::{
    action,
    action::TypedAction,
    heading::{Heading, has_heading, split},
    modifier, price,
    variable::Unknown,
};
use crate::{
    limits::Limit,
    name::{self, Name},
    notation::{
        Mistake, Setting, games,
        tokens::{Kind, Known, Targets, Tokens},
    },
    resolver::{
        Boost, Cost, Effect, Game, Guard, Modifier, Price, Scope, Side, Technique, TechniqueKind,
    },
    sheet::Ability,
};

/// `known` has the names that its `usa` may call on.
pub fn technique(ability: &Ability, game: Game, known: Known<'_>) -> Result<Technique, Mistake> {
    technique_paying(ability, game, known, None)
}

pub fn technique_paying(
    ability: &Ability,
    game: Game,
    known: Known<'_>,
    x: Option<u16>,
) -> Result<Technique, Mistake> {
    let setting = Setting {
        game,
        targets: Targets::Unwanted,
        author: ability.author,
        known: Known {
            techniques: &[],
            ..known
        },
    };
    let unknown = Unknown::of(&ability.text);
    let (heading, body) = split(&unknown.given(&ability.text, x));
    let (kind, mut price) = match kind(&heading, &body, setting) {
        Err(_) if unknown.is_unpaid() => return Err(Mistake::UnpaidX),
        read => read?,
    };
    if ability.is_of_an_item {
        price.costs.push(Cost {
            amount: 1,
            resource: Some(ability.name.clone()),
        });
    }
    let is_always_on = heading.is_passive && heading.occasion.is_none();
    if is_always_on && !price.is_free() {
        return Err(Mistake::PassiveHasPrice);
    }
    Ok(Technique {
        name: ability.name_paying(x),
        price: Price {
            variable: unknown.variable(x),
            ..price
        },
        kind,
        scope: heading.scope,
    })
}

fn kind(
    heading: &Heading,
    body: &str,
    setting: Setting<'_>,
) -> Result<(TechniqueKind, Price), Mistake> {
    let mut tokens = setting.tokens(body);
    tokens.game = Some(setting.game);
    let kind = match (heading.occasion, heading.side) {
        (Some(_), _) if heading.side.is_some() || heading.scope != Scope::Owner => {
            return Err(Mistake::TwoHeadings);
        }
        (Some(occasion), _) => {
            let action = action::reaction(body, setting, occasion)?;
            if action.effects.is_empty() {
                return Err(Mistake::EmptyTechnique);
            }
            return of_effects(action, heading, |effects| {
                TechniqueKind::Reaction(occasion, effects)
            });
        }
        (None, Some(side)) => {
            TechniqueKind::Boost(boost(&mut tokens, setting.game, side, heading)?)
        }
        (None, None) if heading.is_passive => match passive(&mut tokens.clone()) {
            Ok(modifiers) => TechniqueKind::Passive(heading.guard.clone(), modifiers),
            // What asks about the target is of the attack.
            Err(_) if heading.guard.as_ref().is_some_and(Guard::is_on_target) => {
                TechniqueKind::Boost(boost(&mut tokens, setting.game, Side::Attack, heading)?)
            }
            Err(mistake) => return Err(mistake),
        },
        (None, None) => {
            return of_effects(
                action::action(body, setting)?,
                heading,
                TechniqueKind::Action,
            );
        }
    };
    Ok((kind, tokens.extras.price))
}

fn of_effects(
    mut action: TypedAction,
    heading: &Heading,
    kind: impl FnOnce(Vec<Effect>) -> TechniqueKind,
) -> Result<(TechniqueKind, Price), Mistake> {
    if action.target.is_some() || action.is_shared || !action.items.is_empty() {
        return Err(Mistake::TargetInTechnique);
    }
    for effect in &mut action.effects {
        if effect.guard.is_some() && heading.guard.is_some() {
            return Err(Mistake::TwoGuards);
        }
        effect.guard = effect.guard.take().or(heading.guard.clone());
    }
    Ok((kind(action.effects), action.price))
}

fn passive(tokens: &mut Tokens<'_>) -> Result<Vec<Modifier>, Mistake> {
    let modifiers = modifier::list(tokens).map_err(|mistake| match mistake {
        Mistake::UnknownModifier(text) if price::at_clause(&Tokens::new(&text)) => {
            Mistake::PassiveHasPrice
        }
        other => other,
    })?;
    if modifiers
        .iter()
        .any(|one| matches!(one, Modifier::Upkeep(_)))
    {
        return Err(Mistake::PassiveHasPrice);
    }
    if modifiers.is_empty() || tokens.more() {
        return Err(Mistake::UnknownModifier(tokens.rest().into()));
    }
    Ok(modifiers)
}

fn boost(
    tokens: &mut Tokens<'_>,
    game: Game,
    side: Side,
    heading: &Heading,
) -> Result<Boost, Mistake> {
    let mut boost = Boost {
        side,
        is_passive: heading.is_passive,
        against: None,
        intercepts: false,
        clauses: games::no_clauses(game),
    };
    let is_help = heading.scope == Scope::Ally && !heading.is_passive;
    while tokens.more() {
        if let Some(against) = modifier::against(tokens)? {
            if side == Side::Attack || (!against.colours.is_empty() && game != Game::D8) {
                return Err(Mistake::AgainstInAttack);
            }
            let all = boost.against.get_or_insert_default();
            all.colours.extend(against.colours);
            all.types.extend(against.types);
            tokens.eat(&Kind::Sign(':'));
        } else if [0, 1].map(|at| tokens.word(at)) == ["recebe", "o"]
            && matches!(tokens.word(2), "ataque" | "golpe")
        {
            if !is_help || side == Side::Attack {
                return Err(Mistake::NobodyToGuard);
            }
            tokens.skip(3);
            tokens.eat_word(&["e"]);
            boost.intercepts = true;
        } else if let Some(text) = tokens.quoted()? {
            games::announce(&mut boost.clauses, text);
        } else if !games::read_boost(&mut boost.clauses, side, tokens)? {
            return Err(Mistake::TargetInTechnique);
        }
    }
    if boost.clauses.is_empty() && !boost.intercepts {
        return Err(Mistake::EmptyTechnique);
    }
    if is_help && side == Side::Attack && !boost.clauses.can_be_added_late() {
        return Err(Mistake::LateHelp);
    }
    if let Some(guard) = &heading.guard {
        if side == Side::Defence && guard.is_on_target() {
            return Err(Mistake::OnlyIn(Side::Attack, guard.to_string()));
        }
        if boost.intercepts {
            return Err(Mistake::NothingGuarded);
        }
        boost.clauses = games::guarded(boost.clauses, guard)?;
    }
    Ok(boost)
}

/// A technique for a sheet of `game`, once it is known to read.
pub fn technique_to_save(
    name: Name,
    text: &str,
    game: Game,
    known: Known<'_>,
) -> Result<Ability, Mistake> {
    let mut text = name::tidy(&text.trim().replace('\n', ", "));
    Limit::LineLength.check(text.chars().count())?;
    let (heading, body) = split(&text);
    if heading == Heading::default() && !has_heading(&body) && body != text.trim_end_matches('.') {
        text = body;
    }
    let ability = Ability::new(name, text);
    technique(&ability, game, known)?;
    Ok(ability)
}
