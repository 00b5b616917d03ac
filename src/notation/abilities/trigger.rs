//! `WHEN: EFFECT`, as in `7+acerto: Sangramento e perfurar` or `se ferir: ganha 1 poder`.

use super::{
    amount,
    amount::{HIT, WILD, at_amount, at_faces, is_face},
    condition::at_bare_condition,
    effect, guard, modifier, whom,
};
use crate::{
    limits::Limit,
    notation::{
        Mistake, Quantity, Targets,
        target::AtClause,
        tokens::{Kind, Tokens},
    },
    resolver::{BuiltIn, Effect, Game, Side, Timing, Trigger, Verb, Whom, d8::Face},
};

pub const FACE: Quantity =
    Quantity::from(1, "A face de um d8", "/ataque azul 5, 7: Sangramento").up_to(8);
const EXTRA_WOUNDS: Quantity = Quantity::from(
    1,
    "O número de ferimentos extras",
    "/ataque azul 5, 7: +1 ferimento",
);

const PIERCE: [&str; 3] = ["perfurar", "perfura", "perfurante"];
/// Announced, as nobody wears them.
pub const MOVEMENT: [&str; 14] = [
    "empurra",
    "empurrar",
    "empurrao",
    "arremessa",
    "arremessar",
    "arremesso",
    "puxa",
    "puxar",
    "puxao",
    "move",
    "mover",
    "avanca",
    "avancar",
    "avanco",
];

#[derive(Default, Clone)]
struct When {
    faces: Vec<Face>,
    either: Vec<Vec<Face>>,
    timing: Timing,
}

impl When {
    fn then(&self, effect: Effect) -> Trigger {
        let Self {
            faces,
            either,
            timing,
        } = self.clone();
        Trigger {
            faces,
            either,
            timing,
            effect,
            lent_by: None,
        }
    }
}

/// A WHEN that asks for no dice: its timing, and how many words it has.
fn worded_when(tokens: &Tokens<'_>) -> Option<(Timing, usize)> {
    let (timing, length) = match (tokens.word(0), tokens.word(1), tokens.word(2)) {
        ("sempre", ..) => (Timing::Once, 1),
        ("se" | "ao", "acertar", _) if tokens.game == Some(Game::Dragoes) => (Timing::Once, 2),
        ("se" | "ao", "ferir", _) => (Timing::IfHurt, 2),
        ("se" | "ao", "causar", "dano" | "ferimento" | "ferimentos") => (Timing::IfHurt, 3),
        _ => return None,
    };
    let is_complete = tokens.peek(length) == Some(&Kind::Sign(':'))
        || tokens.holds_at(length, at_effect)
        || BuiltIn::called(tokens.word(length)).is_some();
    is_complete.then_some((timing, length))
}

/// In a game with no pool of dice, `curinga` and `perfurar` are words like any other.
fn has_faces(tokens: &Tokens<'_>) -> bool {
    tokens.game != Some(Game::Dragoes)
}

fn at_when(tokens: &Tokens<'_>) -> bool {
    let at_wild = WILD.contains(&tokens.word(0)) && has_faces(tokens);
    at_faces(tokens) || at_wild || worded_when(tokens).is_some()
}

fn at_extra_wounds(tokens: &Tokens<'_>, ahead: usize) -> bool {
    let unit = ahead + 1 + usize::from(tokens.word(ahead + 1) == "de");
    tokens.is_number(ahead) && matches!(tokens.word(unit), "ferimento" | "ferimentos" | "dano")
}

/// An effect that has a keyword, in its complete form.
fn at_effect(tokens: &Tokens<'_>) -> bool {
    match tokens.word(0) {
        "" => tokens.peek(0) == Some(&Kind::Sign('+')) && at_extra_wounds(tokens, 1),
        "perfurar" => has_faces(tokens),
        "ganha" | "tira" => {
            effect::at_amount(tokens, 1) || effect::equal_to_damage(tokens).is_some()
        }
        "cura" => effect::at_amount(tokens, 1),
        // In Dragões, an attack's own `dano 5` is its Força.
        "dano" => {
            effect::at_amount(tokens, 1) && (tokens.game != Some(Game::Dragoes) || is_aimed(tokens))
        }
        "anula" => at_amount(tokens, 1),
        "remove" => starts_effect(tokens) && tokens.peek(1).is_some(),
        "invoca" | "invocar" | "teste" => starts_effect(tokens) && effect::at_verb(tokens),
        "escudo" | "rouba" | "roubar" | "rola" => effect::at_verb(tokens),
        "alvo" => [1, 2, 3].map(|at| tokens.word(at)) == ["nao", "ganha", "poder"],
        "ataca" => {
            tokens.word(1) == "novamente" || (tokens.word(1) == "de" && tokens.word(2) == "novo")
        }
        "usa" => tokens.known_name(1, tokens.known.abilities).is_some() || at_offer(tokens),
        _ => false,
    }
}

/// Where an effect starts, `usa` is one whether or not its ability exists just now.
fn at_offer(tokens: &Tokens<'_>) -> bool {
    let is_stored = matches!(tokens.targets, Targets::Nobody | Targets::Unwanted);
    let starts_effect = match tokens.previous_typed() {
        ":" | "e" => true,
        "" | "," | ";" => is_stored,
        _ => false,
    };
    starts_effect && !tokens.word(1).is_empty()
}

/// A word that is also common in names is a verb only where an effect begins.
fn starts_effect(tokens: &Tokens<'_>) -> bool {
    matches!(
        tokens.previous_typed(),
        "" | ":" | "," | ";" | "e" | "ou" | "ferir" | "sempre"
    )
}

/// Whether the words after `dano` go on to say whom it is for.
pub fn is_aimed(tokens: &Tokens<'_>) -> bool {
    let mut rest = tokens.clone();
    rest.skip(1);
    let is_after_trigger = matches!(tokens.previous_typed(), ":" | "ou" | "ferir" | "sempre");
    is_after_trigger || (effect::amount(&mut rest).is_ok() && whom::at_whom(&rest))
}

/// Where a name of free words must end.
pub fn at_clause(tokens: &Tokens<'_>) -> bool {
    at_when(tokens) || at_effect(tokens) || guard::is_next(tokens) || modifier::at_type(tokens)
}

pub fn face(tokens: &mut Tokens<'_>) -> Result<Face, Mistake> {
    if tokens.eat_word(&WILD) {
        return Ok(Face::WILD);
    }
    Ok(Face::new(tokens.number(FACE)?).ok_or(FACE)?)
}

fn when(tokens: &mut Tokens<'_>) -> Result<When, Mistake> {
    let mut when = When::default();
    if let Some((timing, length)) = worded_when(tokens) {
        tokens.skip(length);
        when.timing = timing;
    } else {
        if tokens.eat_word(&["cada"]) {
            when.timing = Timing::Each;
        }
        read_faces(tokens, &mut when)?;
    }
    tokens.eat(&Kind::Sign(':'));
    Ok(when)
}

fn read_faces(tokens: &mut Tokens<'_>, when: &mut When) -> Result<(), Mistake> {
    loop {
        let mut any_of = Vec::new();
        loop {
            if tokens.eat_word(&HIT) {
                any_of.extend([5, 6].into_iter().filter_map(Face::new));
            } else {
                any_of.push(face(tokens)?);
            }
            if !is_face(tokens, 1) || !tokens.eat_word(&["ou"]) {
                break;
            }
        }
        match any_of[..] {
            [face] => when.faces.push(face),
            _ => when.either.push(any_of),
        }
        let is_plus = tokens.peek(0) == Some(&Kind::Sign('+'));
        if at_extra_wounds(tokens, 1) || !(is_plus || (tokens.word(0) == "e" && is_face(tokens, 1)))
        {
            return Ok(());
        }
        tokens.skip(1);
    }
}

/// Reads a WHEN with its effects, or effects with none. Gives nothing if neither starts here.
pub fn read(
    tokens: &mut Tokens<'_>,
    side: Side,
    at_any_clause: AtClause,
) -> Result<Vec<Trigger>, Mistake> {
    let when = if at_when(tokens) {
        when(tokens)?
    } else if at_effect(tokens)
        || tokens.word(0) == "condicao"
        || at_bare_condition(tokens, at_any_clause)
    {
        When::default()
    } else {
        return Ok(Vec::new());
    };

    after(&when, tokens, side, at_any_clause)
}

/// What a guard holds when it is no clause: an effect, which may be any marker.
pub fn always(
    tokens: &mut Tokens<'_>,
    side: Side,
    at_any_clause: AtClause,
) -> Result<Vec<Trigger>, Mistake> {
    after(&When::default(), tokens, side, at_any_clause)
}

fn after(
    when: &When,
    tokens: &mut Tokens<'_>,
    side: Side,
    at_any_clause: AtClause,
) -> Result<Vec<Trigger>, Mistake> {
    let guard = guard::before_clauses(tokens, side, at_any_clause)?;
    let mut resist = None;
    let mut triggers = Vec::new();
    loop {
        let test = effect::resistance(tokens)?;
        resist = test.or(resist);
        let is_a_condition = tokens.eat_word(&["condicao"]);
        if is_a_condition {
            tokens.eat_link();
        }
        let verb = if is_a_condition && tokens.peek(0) == Some(&Kind::Quote) {
            Verb::Inflict(tokens.infliction(at_any_clause)?)
        } else {
            verb(tokens, at_any_clause)?
        };
        let whom = effect::whom(tokens, &verb)?.unwrap_or_else(|| verb.usual_whom_on(side));
        let effect = with_options(verb.on(whom), tokens, side, at_any_clause)?;
        let resist = resist.filter(|_| test.is_some() || effect.whom != Whom::Owner);
        let trigger = when.then(Effect {
            guard: guard.clone(),
            resist,
            ..effect
        });
        check(&trigger, side)?;
        triggers.push(trigger);
        Limit::Clauses.check(triggers.len())?;
        let is_joined = tokens.eat_word(&["e"]);
        let is_harm = is_joined && tokens.word(0) == "dano" && effect::at_amount(tokens, 1);
        if !is_harm && !at_effect(tokens) && (!is_joined || at_any_clause(tokens)) {
            return Ok(triggers);
        }
    }
}

/// The effect alone or, if `ou` follows, the choice between it and the next ones.
fn with_options(
    first: Effect,
    tokens: &mut Tokens<'_>,
    side: Side,
    at_any_clause: AtClause,
) -> Result<Effect, Mistake> {
    if tokens.word(0) != "ou" {
        return Ok(first);
    }
    let mut options = vec![first];
    while tokens.eat_word(&["ou"]) {
        let verb = verb(tokens, at_any_clause)?;
        let whom = effect::whom(tokens, &verb)?.unwrap_or_else(|| verb.usual_whom_on(side));
        options.push(verb.on(whom));
        Limit::Modifiers.check(options.len())?;
    }
    for option in &mut options {
        let is_of_the_roll = option.verb.changes_wounds()
            || option.verb.leads_to_another_action()
            || option.verb == Verb::NoPowerGain;
        if is_of_the_roll
            || matches!(option.verb, Verb::Summon(..))
            || matches!(option.whom, Whom::Other | Whom::Others)
        {
            return Err(Mistake::WrongWhom(option.to_string(), "ou".into()));
        }
        // The choice is made about one fighter, which in a defence is the attacker.
        if option.whom == Whom::Attacker {
            option.whom = Whom::Target;
        }
    }
    let verb = Verb::OneOf(options);
    let whom = verb.usual_whom_on(side);
    Ok(verb.on(whom))
}

fn check(trigger: &Trigger, side: Side) -> Result<(), Mistake> {
    let effect = &trigger.effect;
    let is_of_the_attack = matches!(
        effect.verb,
        Verb::ExtraWounds(_) | Verb::Pierce | Verb::NoPowerGain | Verb::AttackAgain
    );
    if side == Side::Defence && (is_of_the_attack || trigger.timing == Timing::IfHurt) {
        return Err(Mistake::EffectInDefence);
    }
    if side == Side::Attack && matches!(effect.verb, Verb::Annul(_)) {
        return Err(Mistake::OnlyIn(Side::Defence, effect.to_string()));
    }
    let has_no_recipient = effect.verb.changes_wounds() || effect.verb == Verb::NoPowerGain;
    if effect.resist.is_some() && has_no_recipient {
        return Err(Mistake::NothingToResist(effect.verb.to_string()));
    }
    if trigger.timing == Timing::IfHurt && trigger.effect.verb.changes_wounds() {
        return Err(Mistake::WoundsAfterWounds);
    }
    Ok(())
}

fn verb(tokens: &mut Tokens<'_>, at_any_clause: AtClause) -> Result<Verb, Mistake> {
    if let Some(text) = tokens.quoted()? {
        if text.is_empty() {
            return Err(Mistake::NoEffect);
        }
        return Ok(Verb::Announce(text));
    }
    if tokens.eat(&Kind::Sign('+')) || at_extra_wounds(tokens, 0) {
        if !at_extra_wounds(tokens, 0) {
            return Err(EXTRA_WOUNDS.into());
        }
        let wounds = tokens.number(EXTRA_WOUNDS)?;
        tokens.eat_word(&["de"]);
        tokens.skip(1);
        return Ok(Verb::ExtraWounds(wounds));
    }
    if tokens.eat_word(&PIERCE) {
        return Ok(Verb::Pierce);
    }
    if at_effect(tokens) || (tokens.word(0) == "dano" && effect::at_amount(tokens, 1)) {
        return keyword_effect(tokens, at_any_clause);
    }
    if MOVEMENT.contains(&tokens.word(0)) {
        return Ok(Verb::Announce(tokens.free_words(at_any_clause)));
    }
    Ok(Verb::Inflict(tokens.infliction(at_any_clause)?))
}

fn keyword_effect(tokens: &mut Tokens<'_>, at_any_clause: AtClause) -> Result<Verb, Mistake> {
    Ok(match tokens.word(0) {
        "alvo" => {
            tokens.skip(4);
            Verb::NoPowerGain
        }
        "ataca" => {
            tokens.skip(if tokens.word(1) == "de" { 3 } else { 2 });
            Verb::AttackAgain
        }
        "anula" => {
            tokens.skip(1);
            let successes = tokens.number(amount::AMOUNT)?;
            tokens.eat_word(&["sucesso", "sucessos"]);
            Verb::Annul(successes)
        }
        _ => effect::verb(tokens, at_any_clause)?,
    })
}
