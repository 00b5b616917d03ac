//! Lists of participants: `Marcos, Goblin x3 (vigor 3, defesa 2) e 2 lobos`.

mod count;
mod details;
mod inline;
mod print;

pub(super) use details::{Details, is_life_word, is_number_word};
pub(super) use inline::top_level;
pub use print::list_text;

use super::{Mistake, tokens::Tokens};
use crate::{
    limits::Limit,
    name::{self, BadName, Name},
    resolver::{Author, Game},
    sheet::Participant,
};

/// Where a list is typed.
#[derive(Debug, Clone, Default)]
pub struct ListSetting {
    /// The game of a `vida` that no other number explains.
    pub game: Game,
    /// Sheets, fighters and the user. Each is read as itself, whatever it looks like.
    pub known: Vec<Name>,
    /// The people who were really mentioned, and stand in the text as `@Name`.
    pub mentioned: Vec<Name>,
    /// Who wrote the abilities in it.
    pub author: Option<Author>,
}

/// The text of a name with its count, and what is said of it.
type Item = (String, Details);

pub fn participants(text: &str, setting: &ListSetting) -> Result<Vec<Participant>, Mistake> {
    Limit::ListLength.check(text.chars().count())?;
    let items = items(text, setting)?;
    let game = items
        .iter()
        .find_map(|(_, details)| details.numbers.game())
        .unwrap_or(setting.game);

    let mut list = Vec::new();
    for (head, details) in items {
        for mut participant in named(&head, setting)? {
            details.clone().give_to(&mut participant, game)?;
            participant.abilities.sign(setting.author);
            list.push(participant);
        }
    }
    Limit::Fighters.check(
        list.iter()
            .map(|participant| usize::from(participant.copies))
            .sum(),
    )?;
    if list.is_empty() {
        return Err(BadName::Empty.into());
    }
    Ok(list)
}

/// As [`participants`], but numbers alone belong to `own`.
pub fn participants_or_own(
    text: &str,
    own: &Name,
    setting: &ListSetting,
) -> Result<Vec<Participant>, Mistake> {
    Limit::ListLength.check(text.chars().count())?;
    let mut details = Details::default();
    if let Some(inside) = text.trim().strip_prefix('(') {
        details.read(
            inside.strip_suffix(')').ok_or(Mistake::Brackets)?,
            setting.game,
        )?;
    } else {
        let read = details.read(text, setting.game);
        // `F1` or `H2O` is a name.
        let is_one_short_word = Tokens::new(text).word(0).len() == 1 && !details.has_life();
        if !details.are_defining() || is_one_short_word || count::is_known(text, &setting.known) {
            return participants(text, setting);
        }
        read?;
    }
    let mut participant = Participant::named(own.clone());
    details.give_to(&mut participant, setting.game)?;
    participant.abilities.sign(setting.author);
    Ok(vec![participant])
}

fn items(text: &str, setting: &ListSetting) -> Result<Vec<Item>, Mistake> {
    let pieces = pieces(text, setting);
    let mut items = Vec::new();
    let mut rest = &pieces[..];
    while let Some((piece, later)) = rest.split_first() {
        Limit::Fighters.check(items.len() + 1)?;
        let (item, taken) = match loose_numbers(piece, later, setting)? {
            Some(found) => found,
            None => (with_brackets(piece, setting)?, 0),
        };
        items.push(item);
        rest = &later[taken..];
    }
    Ok(items)
}

/// Parts a list at its separators, and at each `e` that follows a `)` or comes before a count.
fn pieces<'a>(text: &'a str, setting: &ListSetting) -> Vec<&'a str> {
    let parts = inline::top_level(text);
    let mut pieces = Vec::new();
    for part in parts {
        let mut start = 0;
        for (at, _) in part.to_ascii_lowercase().match_indices(" e ") {
            let Some(before) = part.get(start..at) else {
                continue;
            };
            let after = part[at + 3..].trim_start();
            let is_inside = before.matches('(').count() > before.matches(')').count();
            let before_another =
                count::first(after).is_some() || mention_at(after, setting).is_some();
            let head = part[start..].split('(').next().unwrap_or_default();
            if !is_inside
                && (before.contains(')') || (before_another && !is_known_start(head, setting)))
            {
                pieces.push(before);
                start = at + 3;
            }
        }
        pieces.push(&part[start..]);
    }
    pieces.retain(|piece| !piece.trim().is_empty());
    pieces
}

fn is_known_start(head: &str, setting: &ListSetting) -> bool {
    let head = head.trim();
    let name = name::split_count(head).map_or(head, |(name, _)| name);
    name.len() <= Limit::NameLength.most() && count::is_known(name, &setting.known)
}

fn with_brackets(piece: &str, setting: &ListSetting) -> Result<Item, Mistake> {
    let (head, inside, tail) = match piece.split_once('(') {
        Some((head, rest)) => {
            let (inside, tail) = rest.rsplit_once(')').ok_or(Mistake::Brackets)?;
            (head, inside, tail)
        }
        None => (piece, "", ""),
    };
    let is_run_together = inside
        .find(')')
        .is_some_and(|close| !inside[..close].contains('('))
        || inside.matches('(').count() != inside.matches(')').count();
    let tail = tail.trim().trim_end_matches('.');
    let tail_is_count =
        name::split_count(&format!(" {tail}")).is_some_and(|(stem, _)| stem.is_empty());
    if head.contains(')') || is_run_together || !(tail.is_empty() || tail_is_count) {
        return Err(Mistake::Brackets);
    }
    Ok((
        name::tidy(&format!("{head} {tail}")),
        Details::of(inside, setting.game)?,
    ))
}

/// `Hidra x2 vigor 3`, perhaps with more numbers in the `later` pieces; says how many of those it
/// took. Without a life among them, they are taken for names.
fn loose_numbers(
    piece: &str,
    later: &[&str],
    setting: &ListSetting,
) -> Result<Option<(Item, usize)>, Mistake> {
    if piece.contains(['(', ')']) || is_known_start(piece, setting) {
        return Ok(None);
    }
    let mut tokens = Tokens::new(piece);
    let mut tries = 0;
    while tokens.peek(0).is_some() && tries < 4 {
        tokens.skip(1);
        let (head, tail) = piece.split_at(tokens.offset());
        let at_number =
            is_number_word(tokens.word(0)) && (tokens.is_number(1) || tokens.is_number(2));
        let after_colon = head.trim_end().ends_with(':');
        if !(after_colon || (at_number && head.ends_with(' '))) {
            continue;
        }

        tries += 1;
        let mut details = match Details::of(tail, setting.game) {
            Ok(details) => details,
            Err(mistake) if is_life_word(tokens.word(0)) && at_number => return Err(mistake),
            Err(_) => continue,
        };
        let taken = take_more(&mut details, later, setting)?;
        if details.has_life() {
            let head = head.trim_end_matches([' ', ':', '-', '–']);
            let head = head.strip_suffix(" com").unwrap_or(head);
            return Ok(Some(((name::tidy(head), details), taken)));
        }
    }
    Ok(None)
}

fn take_more(
    details: &mut Details,
    later: &[&str],
    setting: &ListSetting,
) -> Result<usize, Mistake> {
    for (taken, piece) in later.iter().enumerate() {
        let tokens = Tokens::new(piece);
        let surely_is_one =
            tokens.word(0).len() > 1 && is_number_word(tokens.word(0)) && tokens.is_number(1);
        if piece.contains('(')
            || is_known_start(piece, setting)
            || !(surely_is_one || Details::of(piece, setting.game).is_ok())
        {
            return Ok(taken);
        }
        details.read(piece, setting.game)?;
    }
    Ok(later.len())
}

/// The longest mention that a text starts with, and what follows it.
fn mention_at<'a>(text: &'a str, setting: &'a ListSetting) -> Option<(&'a Name, &'a str)> {
    let text = text.strip_prefix('@')?;
    let found = setting
        .mentioned
        .iter()
        .filter_map(|name| Some((name, text.strip_prefix(name.as_str())?)));
    found.min_by_key(|(_, rest)| rest.len())
}

fn named(head: &str, setting: &ListSetting) -> Result<Vec<Participant>, Mistake> {
    let mut people = Vec::new();
    let mut rest = head;
    while let Some((name, after)) = mention_at(rest, setting) {
        people.push(Participant {
            is_mention: true,
            ..Participant::named(name.clone())
        });
        rest = after.trim_start();
    }
    if people.is_empty() {
        let (name, copies) = count::split(rest, &setting.known)?;
        return Ok(vec![Participant {
            copies,
            ..Participant::named(name)
        }]);
    }
    if !rest.is_empty() {
        return Err(Mistake::AfterMention(rest.into()));
    }
    Ok(people)
}
