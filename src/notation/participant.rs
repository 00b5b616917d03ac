//! Lists of participants: `Marcos, Goblin x3 (vigor 3, defesa 2)`.

use super::{Mistake, Quantity, games, grammar::Need, tokens::Tokens};
use crate::{
    limits::Limit,
    name::{self, Name},
    resolver::Numbers,
    sheet::Participant,
};

/// Reads what stands between a participant's parentheses.
fn read_details(participant: &mut Participant, text: &str) -> Result<(), Mistake> {
    let mut tokens = Tokens::new(text);
    while tokens.more() {
        let denied = tokens.eat_word(&["sem"]);
        let word = tokens.word(0).to_owned();
        let typed = tokens.typed();
        tokens.skip(1);
        tokens.eat_link();

        if word == "iniciativa" {
            participant.advantage = Some(!denied);
            continue;
        }
        if denied {
            let spec = games::number_specs()
                .find(|spec| spec.need == Need::Deniable && spec.words.contains(&&*word));
            let spec = spec.ok_or_else(|| Mistake::UnknownNumber(format!("sem {typed}")))?;
            participant.numbers.set(spec.number, 0);
            continue;
        }
        match word.as_str() {
            "oculto" | "oculta" | "ocultos" | "ocultas" => participant.hidden = Some(true),
            "visivel" | "visiveis" => participant.hidden = Some(false),
            "grupo" => participant.group = Some(Name::listable(tokens.take_clause())?),
            _ => {
                if !read_number(&word, &mut tokens, &mut participant.numbers)? {
                    return Err(Mistake::UnknownNumber(typed.into()));
                }
            }
        }
    }
    if participant.numbers.mix_games() {
        return Err(Mistake::MixedGames);
    }
    Ok(())
}

/// Says whether any game knew the word.
fn read_number(
    word: &str,
    tokens: &mut Tokens<'_>,
    numbers: &mut Numbers,
) -> Result<bool, Mistake> {
    if let Some(spec) = games::number_specs().find(|spec| spec.words.contains(&word)) {
        let value = match spec.quantity {
            Some(quantity) => tokens.number(quantity)?,
            None => 1,
        };
        numbers.set(spec.number, value);
        return Ok(true);
    }
    for grammar in games::grammars() {
        if (grammar.other_numbers)(word, tokens, numbers)? {
            return Ok(true);
        }
    }
    Ok(false)
}

pub fn participants(text: &str) -> Result<Vec<Participant>, Mistake> {
    Limit::ListLength.check(text.chars().count())?;
    let mut inside = false;
    let items = text.split(|c| {
        inside = (inside || c == '(') && c != ')';
        !inside && matches!(c, ',' | ';' | '\n')
    });
    let list: Vec<_> = items
        .filter(|item| !item.trim().is_empty())
        .map(participant)
        .collect::<Result<_, _>>()?;
    Limit::Fighters.check(
        list.iter()
            .map(|participant| usize::from(participant.copies))
            .sum(),
    )?;
    if list.is_empty() {
        Err(name::BadName::Empty.into())
    } else {
        Ok(list)
    }
}

/// As [`participants`], but numbers alone belong to `own`.
pub fn participants_or_own(text: &str, own: &Name) -> Result<Vec<Participant>, Mistake> {
    Limit::ListLength.check(text.chars().count())?;
    let mut participant = Participant::named(own.clone());
    if let Some(numbers) = text.trim().strip_prefix('(') {
        read_details(
            &mut participant,
            numbers.strip_suffix(')').ok_or(Mistake::Brackets)?,
        )?;
        return Ok(vec![participant]);
    }
    let read = read_details(&mut participant, text);
    // A name such as `Azul 2` or `Esquiva` also reads as numbers, but gives no defining one.
    let mut defining = games::number_specs().filter(|spec| spec.need == Need::Defining);
    if defining.all(|spec| participant.numbers.get(spec.number).is_none()) {
        return participants(text);
    }
    read?;
    Ok(vec![participant])
}

fn participant(text: &str) -> Result<Participant, Mistake> {
    let (head, numbers, tail) = match text.split_once('(') {
        Some((head, rest)) => rest
            .split_once(')')
            .map(|(numbers, tail)| (head, numbers, tail))
            .ok_or(Mistake::Brackets)?,
        None => (text, "", ""),
    };
    let tail = tail.trim().trim_end_matches('.');
    let tail_is_count =
        name::split_count(&format!(" {tail}")).is_some_and(|(stem, _)| stem.is_empty());
    if head.contains(')') || numbers.contains('(') || !(tail.is_empty() || tail_is_count) {
        return Err(Mistake::Brackets);
    }
    let head = name::tidy(&format!("{head} {tail}"));
    let (name, copies) = name::split_count(&head).unwrap_or((&head, "1"));
    let mut participant = Participant {
        copies: Quantity::COPIES.parse(copies)?,
        ..Participant::named(Name::listable(name)?)
    };
    read_details(&mut participant, numbers)?;
    Ok(participant)
}
