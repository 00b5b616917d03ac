//! Reading a declaration: its pool, and its clauses one by one.

use crate::{
    limits::Limit,
    notation::{
        Mistake, Quantity,
        abilities::{
            amount,
            amount::{WILD, at_signed},
            guard, modifier,
            modifier::REDUCE,
            price, trigger,
        },
        tokens::{Kind, Tokens},
    },
    resolver::{
        Attack, Defence, Game, Guard, Guarded, Modification, Side,
        d8::{Clause, Colour, DeclaredPool, Face, PoolSize},
    },
};

const DICE: Quantity =
    Quantity::from(1, "A quantidade de dados", "/ataque azul 5").up_to(PoolSize::MAX as u16);
const THRESHOLD: Quantity =
    Quantity::from(2, "O mínimo para sucesso", "/ataque azul 5, sucesso 4+").up_to(8);
const WORTH: Quantity =
    Quantity::from(1, "O que uma face vale", "/ataque azul 5, 7 vale 2").up_to(5);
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
pub(super) const KEYWORDS: [&str; 12] = [
    "vermelho",
    "amarelo",
    "azul",
    "rerrola",
    "rerrolagem",
    "sucesso",
    "cobertura",
    "curinga",
    "perfurar",
    "custa",
    "reduz",
    "ignora",
];

pub fn colour(word: &str) -> Option<Colour> {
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
    at_opening(tokens).then(|| Attack::D8(DeclaredPool::default()))
}

pub fn at_opening(tokens: &Tokens<'_>) -> bool {
    colour(tokens.word(0)).is_some() || short_colour(tokens).is_some() || tokens.is_number(0)
}

pub fn defence(tokens: &mut Tokens<'_>) -> Result<Option<Defence>, Mistake> {
    tokens.game = Some(Game::D8);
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
    if tokens.eat_narration()? || read_into(&mut declared.clauses, tokens, side)? {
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

/// Reads one clause of a technique. Says no, and reads nothing, at a target.
pub fn read_boost(
    clauses: &mut Vec<Clause>,
    tokens: &mut Tokens<'_>,
    side: Side,
) -> Result<bool, Mistake> {
    if read_into(clauses, tokens, side)? || tokens.eat_word(&["e"]) {
        return Ok(true);
    }
    if colour(tokens.word(0)).is_some() || tokens.is_number(0) {
        return Err(Mistake::PoolInTechnique);
    }
    if tokens.at_preposition() {
        return Ok(false);
    }
    Err(Mistake::UnknownClause(
        Game::D8,
        tokens.take_clause().into(),
    ))
}

/// Says whether a clause was here.
fn read_into(
    clauses: &mut Vec<Clause>,
    tokens: &mut Tokens<'_>,
    side: Side,
) -> Result<bool, Mistake> {
    tokens.skip_joint(at_clause);
    if price::read(tokens, at_clause)? {
        return Ok(true);
    }
    let before = clauses.len();
    if let Some(guard) = guard::before_clauses(tokens, side, at_clause)? {
        let inner = guard::clauses(tokens, at_clause, |inner, tokens| {
            if !read_into(inner, tokens, side)? {
                inner.extend(
                    trigger::always(tokens, side, at_clause)?
                        .into_iter()
                        .map(Clause::Trigger),
                );
            }
            Ok(())
        })?;
        clauses.extend(guarded(inner, &guard)?);
        Limit::Clauses.check(clauses.len())?;
        return Ok(true);
    }
    match clause(tokens, side)? {
        Some(clause) => clauses.push(on_side(clause, side)?),
        None => clauses.extend(
            trigger::read(tokens, side, at_clause)?
                .into_iter()
                .map(Clause::Trigger),
        ),
    }
    Limit::Clauses.check(clauses.len())?;
    Ok(clauses.len() > before)
}

pub fn guarded(clauses: Vec<Clause>, guard: &Guard) -> Result<Vec<Clause>, Mistake> {
    let guard_one = |clause: Clause| match clause {
        _ if clause.guard().is_some() => Err(Mistake::TwoGuards),
        Clause::Trigger(mut trigger) => {
            trigger.effect.guard = Some(guard.clone());
            Ok(Clause::Trigger(trigger))
        }
        other => Ok(Clause::If(guard.clone(), other.into())),
    };
    clauses.into_iter().map(guard_one).collect()
}

fn on_side(clause: Clause, side: Side) -> Result<Clause, Mistake> {
    match (&clause, side) {
        (Clause::Cover, Side::Attack) => Err(Mistake::CoverInAttack),
        (Clause::Reduce(_) | Clause::Spoil(_), Side::Attack) => {
            Err(Mistake::OnlyIn(Side::Defence, clause.to_string()))
        }
        (Clause::IgnoreCover | Clause::Type(_), Side::Defence) => {
            Err(Mistake::OnlyIn(Side::Attack, clause.to_string()))
        }
        _ => Ok(clause),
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
        tokens.skip(1);
        tokens.eat_link();
    } else if tokens.word(0) == "d" && tokens.is_number(1) {
        tokens.skip(1);
        if !tokens.eat(&Kind::Number(8)) {
            return Err(Mistake::WrongDie(format!("d{}", tokens.typed())));
        }
    } else if (declared.size.is_none() && at_count) || resizes_saved(tokens) {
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

fn at_worth(tokens: &Tokens<'_>) -> bool {
    (tokens.is_number(0) || WILD.contains(&tokens.word(0)))
        && tokens.word(1) == "vale"
        && tokens.is_number(2)
}

fn at_chain(tokens: &Tokens<'_>) -> bool {
    let adds_dice = tokens.peek(3) == Some(&Kind::Sign('+'))
        && tokens.is_number(4)
        && modifier::DICE.contains(&tokens.word(5));
    tokens.word(0) == "cada" && tokens.peek(2) == Some(&Kind::Sign(':')) && adds_dice
}

fn at_cancel_criticals(tokens: &Tokens<'_>) -> bool {
    tokens.word(0) == "anula" && matches!(tokens.word(1), "criticos" | "critico")
}

pub fn at_clause(tokens: &Tokens<'_>) -> bool {
    let word = tokens.word(0);
    at_worth(tokens)
        || at_cancel_criticals(tokens)
        || at_no_rerolls(tokens)
        || at_short_rerolls(tokens)
        || trigger::at_clause(tokens)
        || price::at_clause(tokens)
        || at_dice(tokens)
        || at_reduce(tokens)
        || at_ignore_cover(tokens)
        || matches!(word, "sucesso" | "cobertura")
        || REROLL.contains(&word)
}

/// `+2`, unless it is `+2 ferimentos`.
fn at_dice(tokens: &Tokens<'_>) -> bool {
    at_signed(tokens, 0) && !trigger::at_clause(tokens) && !tokens.holds_at(1, amount::at_faces)
}

fn at_reduce(tokens: &Tokens<'_>) -> bool {
    REDUCE.contains(&tokens.word(0)) && amount::at_amount(tokens, 1)
}

fn at_ignore_cover(tokens: &Tokens<'_>) -> bool {
    matches!(tokens.word(0), "ignora" | "ignorar") && tokens.word(1) == "cobertura"
}

/// `+2 dados`, `reduz 1` or `ignora cobertura`.
fn other_clause(tokens: &mut Tokens<'_>, side: Side) -> Result<Option<Clause>, Mistake> {
    let own_word = if side == Side::Attack {
        "ataque"
    } else {
        "defesa"
    };
    if tokens.word(0) == own_word && tokens.holds_at(1, at_dice) {
        tokens.skip(1);
    }
    let clause = if at_dice(tokens) {
        let dice = amount::signed(tokens)?;
        if tokens.word(0) == "d" {
            return Err(Mistake::UnknownClause(
                Game::D8,
                format!("{dice:+}{}", tokens.take_clause()),
            ));
        }
        tokens.eat_word(&modifier::DICE);
        Clause::Dice(dice)
    } else if at_reduce(tokens) {
        tokens.skip(1);
        Clause::Reduce(tokens.number(amount::AMOUNT)?)
    } else if at_ignore_cover(tokens) {
        tokens.skip(2);
        Clause::IgnoreCover
    } else if modifier::at_type(tokens) {
        Clause::Type(modifier::type_name(tokens)?)
    } else {
        return Ok(None);
    };
    Ok(Some(clause))
}

/// Any clause but a trigger.
fn clause(tokens: &mut Tokens<'_>, side: Side) -> Result<Option<Clause>, Mistake> {
    let at_wild = WILD.contains(&tokens.word(0));
    let clause = if tokens.peek(1) == Some(&Kind::Sign('=')) && (at_wild || tokens.is_number(0)) {
        regraded_face(tokens)?
    } else if at_worth(tokens) {
        let face = trigger::face(tokens)?;
        tokens.skip(1);
        let successes = tokens.number(WORTH)?;
        tokens.eat_word(&["sucesso", "sucessos"]);
        Clause::Worth(face, successes)
    } else if at_chain(tokens) {
        tokens.skip(1);
        let face = if tokens.eat_word(&["critico"]) {
            Face::CRITICAL
        } else {
            trigger::face(tokens)?
        };
        tokens.skip(2);
        let dice = tokens.number(WORTH)?;
        tokens.skip(1);
        Clause::Chain(face, dice)
    } else if at_cancel_criticals(tokens) {
        tokens.skip(2);
        Clause::CancelCriticals
    } else if at_no_rerolls(tokens) {
        tokens.skip(2);
        Clause::Rerolls(0)
    } else if REROLL.contains(&tokens.word(0)) || at_short_rerolls(tokens) {
        rerolls(tokens)?
    } else if tokens.eat_word(&["sucesso", "sucessos"]) {
        tokens.eat_link();
        let threshold = Face::new(tokens.number(THRESHOLD)?).ok_or(THRESHOLD)?;
        if !(tokens.is_number(1) && modifier::DICE.contains(&tokens.word(2))) {
            tokens.eat(&Kind::Sign('+'));
        }
        Clause::Threshold(threshold)
    } else if tokens.eat_word(&["cobertura"]) {
        Clause::Cover
    } else {
        return other_clause(tokens, side);
    };
    Ok(Some(clause))
}

fn rerolls(tokens: &mut Tokens<'_>) -> Result<Clause, Mistake> {
    tokens.skip(1);
    tokens.eat_link();
    if tokens.eat_word(&["qualquer", "quaisquer", "livre", "todos", "tudo"]) {
        return Ok(Clause::OpenRerolls);
    }
    tokens.eat_word(&["ate"]);
    let dice = tokens.number(REROLLS)?;
    let unit = usize::from(modifier::DICE.contains(&tokens.word(0)));
    let clause = match (tokens.word(unit), tokens.word(unit + 1)) {
        ("de", "novo") => Clause::RerollsAgain(dice),
        ("do", "atacante" | "ataque") => Clause::Spoil(dice),
        _ => return Ok(Clause::Rerolls(dice)),
    };
    tokens.skip(unit + 2);
    Ok(clause)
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

/// As in `Raio 7 dados`, where the number replaces that of the saved attack.
fn resizes_saved(tokens: &Tokens) -> bool {
    tokens.follows_saved && tokens.is_number(0) && modifier::DICE.contains(&tokens.word(1))
}
