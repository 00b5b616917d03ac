//! Reading a declaration: its pool, and its clauses one by one.

use super::trigger::{self, WILD};
use crate::{
    limits::Limit,
    notation::{
        Mistake, Quantity,
        tokens::{Kind, Tokens},
    },
    resolver::{
        Attack, Defence, Game, Modification, Side,
        d8::{Clause, Colour, DeclaredPool, Face, PoolSize, TriggerEffect},
    },
};

const DICE: Quantity =
    Quantity::from(1, "A quantidade de dados", "/ataque azul 5").up_to(PoolSize::MAX as u16);
const THRESHOLD: Quantity =
    Quantity::from(2, "O mínimo para sucesso", "/ataque azul 5, sucesso 4+").up_to(8);
pub(super) const REROLLS: Quantity = Quantity::from(0, "O número de rerrolagens", "rerrola 2");

pub(super) const REROLL: [&str; 7] = [
    "rerrola",
    "rerrolar",
    "rerrolagem",
    "rerrolagens",
    "rerola",
    "rerolar",
    "rerolagem",
];
const FILLER: [&str; 6] = ["dado", "dados", "de", "com", "ataque", "defesa"];
/// What a misspelt word is compared with.
pub(super) const KEYWORDS: [&str; 9] = [
    "vermelho",
    "amarelo",
    "azul",
    "rerrola",
    "rerrolagem",
    "sucesso",
    "cobertura",
    "curinga",
    "perfurar",
];

pub(super) fn colour(word: &str) -> Option<Colour> {
    let singular = word.strip_suffix('s').unwrap_or(word);
    match singular.strip_suffix(['o', 'a']).unwrap_or(singular) {
        "vermelh" | "fisic" => Some(Colour::Red),
        "amarel" | "energi" | "energetic" => Some(Colour::Yellow),
        "azul" | "azui" | "mistic" => Some(Colour::Blue),
        _ => None,
    }
}

/// It counts only beside its count, as it could as well start a name.
fn short_colour(tokens: &Tokens<'_>) -> Option<Colour> {
    let colour = match tokens.word(0) {
        "v" | "verm" | "vm" | "fis" => Colour::Red,
        "am" | "amar" | "en" => Colour::Yellow,
        "az" | "mis" | "mist" => Colour::Blue,
        _ => return None,
    };
    (tokens.is_number(1) || tokens.follows_number()).then_some(colour)
}

pub fn modification(side: Side, from: i64, to: Option<i64>) -> Result<Modification, Mistake> {
    let face = |number| Face::new(number).ok_or(trigger::FACE);
    Ok(Modification {
        side,
        from: face(from)?,
        to: to.map(face).transpose()?,
    })
}

/// It reads nothing, as the pool's words may come in any order.
pub fn start(tokens: &mut Tokens<'_>) -> Option<Attack> {
    let at_pool =
        colour(tokens.word(0)).is_some() || short_colour(tokens).is_some() || tokens.is_number(0);
    at_pool.then(|| Attack::D8(DeclaredPool::default()))
}

pub fn defence(tokens: &mut Tokens<'_>) -> Result<Option<Defence>, Mistake> {
    let mut declared = DeclaredPool::default();
    while tokens.more() {
        if !read_clause(&mut declared, tokens, Side::Defence)? {
            return Err(Mistake::TargetNotAllowed);
        }
    }
    Ok(Some(Defence::D8(declared)))
}

pub fn check_whole(declared: &DeclaredPool) -> Result<(), Mistake> {
    declared.colour.ok_or(Mistake::NoColour)?;
    declared.size.ok_or(Mistake::NoCount)?;
    Ok(())
}

/// Reads one clause, or one word of the pool. Says no, and reads nothing, at a target.
pub fn read_clause(
    declared: &mut DeclaredPool,
    tokens: &mut Tokens<'_>,
    side: Side,
) -> Result<bool, Mistake> {
    let has_pool = declared.colour.is_some() && declared.size.is_some();
    if has_pool && colour(tokens.word(0)).is_some() && tokens.is_fighters_name() {
        return Ok(false);
    }
    if tokens.eat_narration()? {
        return Ok(true);
    }
    if let Some(clause) = clause(tokens)? {
        check_side(&clause, side)?;
        declared.clauses.push(clause);
        Limit::Clauses.check(declared.clauses.len())?;
        return Ok(true);
    }
    if read_pool(declared, tokens)? {
        return Ok(true);
    }
    if tokens.at_target(at_clause) {
        return Ok(false);
    }
    Err(unknown(declared, tokens))
}

fn check_side(clause: &Clause, side: Side) -> Result<(), Mistake> {
    match (clause, side) {
        (Clause::Cover, Side::Attack) => Err(Mistake::CoverInAttack),
        (Clause::Trigger(trigger), Side::Defence)
            if !matches!(trigger.effect, TriggerEffect::Announce(_)) =>
        {
            Err(Mistake::EffectInDefence)
        }
        _ => Ok(()),
    }
}

/// Reads the colour, the count, or a word that only goes with them, and says whether one was here.
fn read_pool(declared: &mut DeclaredPool, tokens: &mut Tokens<'_>) -> Result<bool, Mistake> {
    let at_count = tokens.is_number(0) || tokens.peek(0) == Some(&Kind::Sign('-'));
    let short = if declared.colour.is_none() {
        short_colour(tokens)
    } else {
        None
    };
    if let Some(colour) = colour(tokens.word(0)).or(short) {
        if !declared.suits(colour) {
            return Err(Mistake::TwoPools);
        }
        declared.colour = Some(colour);
        tokens.could_be_a_name |= short.is_some();
        tokens.skip(1);
        tokens.eat_link();
    } else if tokens.word(0) == "d" && tokens.is_number(1) {
        tokens.skip(1);
        if !tokens.eat(&Kind::Number(8)) {
            return Err(Mistake::WrongDie(format!("d{}", tokens.typed())));
        }
    } else if declared.size.is_none() && at_count {
        declared.size = PoolSize::new(tokens.number(DICE)?);
    } else {
        return Ok(tokens.eat_word(&FILLER));
    }
    Ok(true)
}

fn unknown(declared: &DeclaredPool, tokens: &mut Tokens<'_>) -> Mistake {
    let is_word = !tokens.word(0).is_empty();
    if is_word && declared.colour.is_none() && declared.clauses.is_empty() {
        Mistake::UnknownStart(tokens.unknown_words().into())
    } else if tokens.is_number(0) && colour(tokens.word(1)).is_some() {
        Mistake::TwoPools
    } else {
        Mistake::UnknownClause(Game::D8, tokens.take_clause().into())
    }
}

fn at_no_rerolls(tokens: &Tokens<'_>) -> bool {
    tokens.word(0) == "sem" && (REROLL.contains(&tokens.word(1)) || tokens.word(1) == "rr")
}

fn at_short_rerolls(tokens: &Tokens<'_>) -> bool {
    tokens.word(0) == "rr" && tokens.is_number(1)
}

pub fn at_clause(tokens: &Tokens<'_>) -> bool {
    let word = tokens.word(0);
    at_no_rerolls(tokens)
        || at_short_rerolls(tokens)
        || trigger::at_faces(tokens)
        || matches!(word, "sucesso" | "cobertura" | "perfurar")
        || REROLL.contains(&word)
        || WILD.contains(&word)
}

fn clause(tokens: &mut Tokens<'_>) -> Result<Option<Clause>, Mistake> {
    let at_wild = WILD.contains(&tokens.word(0));
    let clause = if tokens.peek(1) == Some(&Kind::Sign('=')) && (at_wild || tokens.is_number(0)) {
        regraded_face(tokens)?
    } else if at_wild || trigger::at_faces(tokens) {
        Clause::Trigger(trigger::read(tokens, at_clause)?)
    } else if at_no_rerolls(tokens) {
        tokens.could_be_a_name |= tokens.word(1) == "rr";
        tokens.skip(2);
        Clause::Rerolls(0)
    } else if REROLL.contains(&tokens.word(0)) || at_short_rerolls(tokens) {
        rerolls(tokens)?
    } else if tokens.eat_word(&["sucesso", "sucessos"]) {
        tokens.eat_link();
        let threshold = Face::new(tokens.number(THRESHOLD)?).ok_or(THRESHOLD)?;
        tokens.eat(&Kind::Sign('+'));
        Clause::Threshold(threshold)
    } else if tokens.eat_word(&["cobertura"]) {
        Clause::Cover
    } else {
        return Ok(None);
    };
    Ok(Some(clause))
}

fn rerolls(tokens: &mut Tokens<'_>) -> Result<Clause, Mistake> {
    tokens.could_be_a_name |= tokens.word(0) == "rr";
    tokens.skip(1);
    tokens.eat_link();
    if tokens.eat_word(&["qualquer", "quaisquer", "livre", "todos", "tudo"]) {
        tokens.could_be_a_name = true;
        return Ok(Clause::OpenRerolls);
    }
    tokens.eat_word(&["ate"]);
    Ok(Clause::Rerolls(tokens.number(REROLLS)?))
}

/// `2 = sucesso` or `1 = crítico`.
fn regraded_face(tokens: &mut Tokens<'_>) -> Result<Clause, Mistake> {
    let typed = tokens.typed();
    let face = trigger::face(tokens)?;
    tokens.skip(1);
    if tokens.eat_word(&["sucesso", "sucessos"]) {
        Ok(Clause::AsSuccess(face))
    } else if tokens.eat_word(&["critico", "criticos"]) {
        Ok(Clause::AsCritical(face))
    } else {
        Err(Mistake::UnknownClause(
            Game::D8,
            format!("{typed} = {}", tokens.take_clause()),
        ))
    }
}
