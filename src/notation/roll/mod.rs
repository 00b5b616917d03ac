//! Ordinary rolls in Rollem's notation, with words around them: `Luta 3#4d6d1+2 a comment`.
//! No die is dropped in silence.

mod expression;
mod skill;

use expression::{Reader, first_die, starts_operand};
pub use skill::{SkillLine, skill_line};

use super::Mistake;
use crate::{
    limits::Limit,
    name,
    resolver::formula::{Formula, Term},
};

#[derive(Debug, Clone, PartialEq)]
pub struct DiceLine {
    pub formula: Formula,
    /// The formula as it was typed.
    pub text: String,
    pub comment: String,
}

/// Whether a comment holds dice, which were not rolled.
pub fn holds_dice(text: &str) -> bool {
    first_die(text).is_some()
}

pub fn dice_line(text: &str) -> Result<DiceLine, Mistake> {
    Limit::LineLength.check(text.chars().count())?;
    let text = name::tidy(text);
    let starts_with_formula = starts_operand(&text) && !starts_with_words_after_number(&text);
    if starts_with_formula || !holds_dice(&text) {
        return read("", &text);
    }
    if let Some(line) = in_brackets(&text)? {
        return Ok(line);
    }
    after_label(&text)
}

/// Such as `2 flechas [d20]`, where the number is no formula.
fn starts_with_words_after_number(text: &str) -> bool {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    rest.starts_with(' ') && first_die(text).is_some_and(|at| text[..at].contains('['))
}

/// `ataco com a espada [d20+5]`.
fn in_brackets(text: &str) -> Result<Option<DiceLine>, Mistake> {
    let bracketed = text.match_indices('[').filter_map(|(at, _)| {
        let (inside, after) = text[at + 1..].split_once(']')?;
        holds_dice(inside).then_some((&text[..at], inside, after))
    });
    let rolls: Vec<_> = bracketed.collect();
    match rolls[..] {
        [] => Ok(None),
        [(before, inside, after)] if !holds_dice(before) => {
            let mut line = read(before, inside.trim())?;
            line.comment = name::tidy(&format!("{} {after}", line.comment));
            Ok(Some(line))
        }
        [.., (_, inside, _)] => Err(Mistake::MoreDice(inside.into())),
    }
}

/// `Luta 1d20+5`. The formula starts at the first word that can start one, and no later than the
/// first die.
fn after_label(text: &str) -> Result<DiceLine, Mistake> {
    let die = first_die(text).unwrap_or(text.len());
    let starts = text
        .match_indices([' ', ':'])
        .map(|(at, _)| at + 1)
        .filter(|&at| at <= die);
    let mut mistake = Mistake::Formula(text.into());
    for at in
        starts.filter(|&at| starts_operand(&text[at..]) && !text[at..].starts_with([' ', '-', '+']))
    {
        let (label, rest) = text.split_at(at);
        // `Nível 2 d20` may be one die or two.
        if rest
            .trim_start_matches(|c: char| c.is_ascii_digit())
            .starts_with(" d")
        {
            return Err(Mistake::MoreDice(rest.into()));
        }
        match read(label, rest) {
            Ok(line) if line.formula.dice() > 0 => return Ok(line),
            Ok(_) => {}
            Err(error) => mistake = error,
        }
    }
    Err(mistake)
}

fn read(label: &str, text: &str) -> Result<DiceLine, Mistake> {
    let mut reader = Reader::new(text);
    let formula = reader.formula()?;
    let comment = reader.rest.trim_start();
    if !comment.is_empty() {
        check_comment(&formula, reader.rest)?;
    }
    Limit::FormulaDice.check(formula.dice() as usize)?;

    let mut typed = text[..text.len() - reader.rest.len()].to_owned();
    for label in &reader.labels {
        typed = typed.replacen(label, "", 1);
    }
    let label = label.trim_end_matches([' ', ':']);
    let words = [label].into_iter().chain(reader.labels).chain([comment]);
    Ok(DiceLine {
        formula,
        text: name::tidy(&typed),
        comment: name::tidy(&words.collect::<Vec<_>>().join(" ")),
    })
}

/// Refuses a comment that starts like more of the formula.
fn check_comment(formula: &Formula, rest: &str) -> Result<(), Mistake> {
    let comment = rest.trim_start();
    if let (Term::Number(count), None) = (&formula.term, &formula.goal) {
        if name::key(comment).starts_with("dado") {
            return Err(Mistake::HowManySides(*count));
        }
        return Err(if holds_dice(comment) {
            Mistake::MoreDice(comment.into())
        } else {
            Mistake::Formula(comment.into())
        });
    }

    let operand = comment.trim_start_matches(|c| "+-−–—*×/÷%^<>=≤≥&|#! ".contains(c));
    let after_operator =
        operand.len() < comment.len() && (operand.is_empty() || starts_operand(operand));
    let opening = comment.trim_start_matches(['(', '[', '{', ' ']);
    let dice_in_brackets = opening.len() < comment.len()
        && opening
            .split([')', ']', '}'])
            .next()
            .is_some_and(holds_dice);
    if first_die(comment) == Some(0) || dice_in_brackets {
        return Err(Mistake::MoreDice(comment.into()));
    }
    if after_operator || expression::starts_modifier(comment) {
        return Err(Mistake::Formula(comment.into()));
    }

    if !rest.starts_with(' ') {
        let first_word = comment.split(' ').next().unwrap_or(comment);
        let is_a_word = first_word.len() > 3 && first_word.chars().all(char::is_alphabetic);
        return Err(if is_a_word {
            Mistake::GluedComment(comment.into())
        } else {
            Mistake::Formula(comment.into())
        });
    }
    Ok(())
}
