//! Parts a list's words into participants, each with its count and its numbers.

use std::ops::Range;

use super::{JOINTS, lead_in};
use crate::{
    limits::Limit,
    name::{self, Name},
    notation::{
        list::Details,
        loose::{
            Cast, Doubt, Guess, Typo, attack, names, numbers, vocabulary,
            words::{Kind, Match, Words},
        },
    },
    resolver::Game,
};

const FILLERS: &str = "com cada um uma de tem todos todas ambos e , . ; / - : ( )";

/// One participant, while its words are gathered.
#[derive(Default)]
struct Item {
    count: Option<u32>,
    name: String,
    /// The name stands whatever it looks like.
    is_literal: bool,
    details: Vec<String>,
    /// It may be no participant at all, but a title or an epithet.
    is_aside: bool,
    /// A number alone in parentheses, which may be its life or how many it is.
    bare_number: Option<u32>,
}

/// Which way to read what could be read in two.
#[derive(Clone, Copy, PartialEq)]
pub enum Sense {
    Likeliest,
    Other,
}

pub struct ListReader<'a> {
    words: Words<'a>,
    cast: &'a Cast,
    items: Vec<Item>,
    /// More words would add to the last item's name.
    is_open: bool,
    pub doubt: Option<Doubt>,
    /// A word that may be a slip, and the line with that mended.
    pub typo: Option<Typo>,
}

impl<'a> ListReader<'a> {
    pub fn new(text: &'a str, cast: &'a Cast) -> Self {
        Self {
            words: Words::new(text),
            cast,
            items: Vec::new(),
            is_open: false,
            doubt: None,
            typo: None,
        }
    }

    /// Nothing, if some words found no place.
    pub fn read_all(&mut self) -> Option<()> {
        let mut at = 0;
        while at < self.words.len() {
            Limit::Fighters.check(self.items.len()).ok()?;
            at = self
                .details(at)
                .or_else(|| self.flag(at))
                .or_else(|| self.lead_in(at))
                .or_else(|| self.shorthand(at))
                .or_else(|| self.count(at))
                .or_else(|| self.joint(at))
                .or_else(|| self.name(at))?;
        }
        let lacks_game = |item: &Item| {
            self.cast.game == Game::D8
                && matches!(&item.details[..], [only] if only.starts_with("pv "))
        };
        if self.items.iter().any(lacks_game) {
            self.ask_about("pv".into());
            for detail in self.items.iter_mut().flat_map(|item| &mut item.details) {
                *detail = detail.replace("pv ", "vigor ");
            }
        }
        self.items
            .iter()
            .all(|item| !item.name.is_empty() || self.items.len() == 1)
            .then_some(())
    }

    fn ask_about(&mut self, typed: String) {
        self.doubt.get_or_insert(Doubt::Name(typed));
    }

    fn last(&mut self) -> &mut Item {
        if self.items.is_empty() {
            self.items.push(Item::default());
        }
        let last = self.items.len() - 1;
        &mut self.items[last]
    }

    fn has_numbers(&self) -> bool {
        self.items
            .last()
            .is_some_and(|item| !item.details.is_empty())
    }

    /// Numbers and the like, which belong to the last participant.
    fn details(&mut self, at: usize) -> Option<usize> {
        let words = &self.words;
        let (details, end) = if words.is(at, "(")
            && let Some(closing) = words.closing(at)
        {
            (self.bracketed(at + 1..closing)?, closing + 1)
        } else {
            let start = words.past(
                at,
                if self.is_open {
                    "com de tem : - ("
                } else {
                    FILLERS
                },
            );
            let is_among_numbers =
                (self.has_numbers() && words.before(at, 1) != ")") || words.before(start, 1) == "(";
            let end_of_attack = words.end_of_run(start + 1, ", ) e");
            let found = numbers::detail(words, start, is_among_numbers)
                .or_else(|| Some((self.attack(start..end_of_attack)?, end_of_attack)));
            if found.is_none()
                && words.number(words.past(start + 1, ":")).is_some()
                && !self.items.is_empty()
                && (is_among_numbers || start == at)
            {
                self.note_typo(start);
            }
            let (detail, end) = found?;
            (
                vec![detail],
                self.words.past(
                    self.words
                        .matches(end, "cada um|uma?")
                        .map_or(end, |each| each.end),
                    ")",
                ),
            )
        };
        self.last().details.extend(details);
        self.is_open = false;
        Some(end)
    }

    fn flag(&mut self, at: usize) -> Option<usize> {
        let (flag, end) = numbers::flag_after_name(&self.words, at)?;
        self.items.last()?;
        self.ask_about(self.words.typed(at..end).into());
        self.last().details.push(flag);
        self.is_open = false;
        Some(end)
    }

    fn lead_in(&mut self, at: usize) -> Option<usize> {
        let is_known = names::whole_name(&self.words, at, self.cast.known.iter()).is_some();
        if self.is_open || is_known || self.words.is(at, JOINTS) {
            return None;
        }
        let lead = lead_in::at(&self.words, at)?;
        if lead.count.is_some() {
            self.items.push(Item {
                count: lead.count,
                ..Item::default()
            });
            self.is_open = true;
        }
        self.ask_about(self.words.typed(at..lead.end).into());
        Some(lead.end)
    }

    /// What follows the name in `Goblin 1 a 4`, `Troll 12/3`, `Troll 12 3` and `Troll v12 d3`.
    fn shorthand(&mut self, at: usize) -> Option<usize> {
        if !self.is_open {
            return None;
        }
        let end = if let Some(range) = self.words.matches(at, "1 a|ao|ate|- N") {
            self.last().count = range.captures[0].parse().ok();
            range.end
        } else {
            let ends_item = |found: &Match| self.words.kind(found.end) != Some(Kind::Letters);
            let in_a_row = self.words.matches(at, "N N").filter(ends_item);
            let by_initials = || {
                let mut found = self.words.matches(at, "v N")?;
                let (None, Some(defence)) = self.words.dice(found.end)? else {
                    return None;
                };
                found.captures.push(defence.to_string());
                found.end += 1;
                Some(found)
            };
            let numbers = self
                .words
                .matches(at, "N / N")
                .or(in_a_row)
                .or_else(by_initials)?;
            self.last()
                .details
                .push(numbers.fill("vida {0}, defesa {1}"));
            numbers.end
        };
        self.ask_about(self.words.typed(at..end).into());
        self.is_open = false;
        Some(end)
    }

    fn note_typo(&mut self, at: usize) {
        if let Some(label) = numbers::nearest_label(self.words.key(at))
            && self.words.key(at).len() > 3
        {
            self.typo.get_or_insert(Typo::at(&self.words, at, label));
        }
    }

    fn attack(&self, places: Range<usize>) -> Option<String> {
        let starts = self.words.is(places.start, "ataque ataca atacam atk atq")
            || self
                .words
                .matches(places.start, "A dados? de ataque")
                .is_some();
        let cast = Cast {
            game: self.cast.game,
            ..Cast::default()
        };
        if !starts || self.items.is_empty() {
            return None;
        }
        let Guess::Sure(line) = attack(&self.words.typed(places).replace("atq", ""), &cast) else {
            return None;
        };
        Some(format!("ataque {}", line.text))
    }

    fn bracketed(&mut self, inside: Range<usize>) -> Option<Vec<String>> {
        let typed = self.words.typed(inside.clone());
        if Details::of(typed, self.cast.game).is_ok() {
            return Some(vec![typed.into()]);
        }
        if inside.len() == 1
            && let Some(number) = self.words.number(inside.start)
        {
            self.last().bare_number = Some(number);
            self.ask_about(typed.into());
            return Some(Vec::new());
        }
        let mut details = Vec::new();
        let mut at = inside.start;
        while at < inside.end {
            if let Some(count) = self
                .words
                .matches(at, "x N")
                .or(self.words.matches(at, "N x"))
            {
                self.last().count = count.captures[0].parse().ok();
                at = count.end;
                continue;
            }
            let piece = at..self.words.end_of_run(at, ",").min(inside.end);
            let rest = self.words.typed(at..inside.end);
            let whole = [rest, self.words.typed(piece.clone())]
                .into_iter()
                .zip([inside.end, piece.end])
                .find(|(text, _)| Details::of(text, self.cast.game).is_ok());
            let strict = whole
                .filter(|_| !self.words.is(at, FILLERS))
                .map(|(text, end)| (text.to_owned(), end));
            let found = numbers::detail(&self.words, at, true)
                .or(strict)
                .or_else(|| Some((self.attack(piece.clone())?, piece.end)));
            match found {
                Some((detail, end)) => {
                    details.push(detail);
                    at = end;
                }
                None if self.words.is(at, FILLERS) => at += 1,
                None => {
                    self.note_typo(at);
                    self.doubt
                        .get_or_insert(Doubt::Stray(self.words.typed(at..piece.end).into()));
                    at = piece.end.max(at + 1);
                }
            }
        }
        Some(details)
    }

    /// `3 goblins`, `um ogro`, `3x Kobold` or `x3`.
    fn count(&mut self, at: usize) -> Option<usize> {
        let words = &self.words;
        let after = words
            .matches(at, "x|* N")
            .filter(|_| words.is_glued(at + 1) || words.kind(at + 2) != Some(Kind::Letters));
        let after = after.or(words.matches(at, "N x").filter(|found| {
            words.kind(found.end) != Some(Kind::Letters) || words.is(found.end, JOINTS)
        }));
        if let Some(found) = after
            && !self.items.is_empty()
        {
            self.last().count = found.captures[0].parse().ok();
            self.is_open = false;
            return Some(found.end);
        }
        let count = words.number(at)?;
        let start = words.past(at + 1, "x");
        let is_plural =
            name::is_plural(words.key(start)) && !vocabulary::has(JOINTS, words.key(start));
        let has_name = (words.kind(start) == Some(Kind::Letters) && !words.is(start, JOINTS))
            || words.kind(start) == Some(Kind::Quoted);
        // In `3 goblins 1 ogro`, the first count tells that the second is one too.
        let follows_count = self
            .items
            .last()
            .is_some_and(|item| item.count.is_some() && !item.name.is_empty());
        let starts_another = ((is_plural && count > 1)
            || (follows_count && !vocabulary::is_glue(words.key(start))))
            && !vocabulary::is_glue(words.before(at, 1));
        if !has_name || (self.is_open && !starts_another) {
            return None;
        }
        if count > 1 && !is_plural && start == at + 1 {
            self.ask_about(words.typed(at..start + 1).into());
        }
        self.items.push(Item {
            count: Some(count),
            ..Item::default()
        });
        self.is_open = true;
        Some(start)
    }

    fn joint(&mut self, at: usize) -> Option<usize> {
        let words = &self.words;
        let is_title = words.is(at, ": !") && self.is_open && at + 1 < words.len();
        let brings_more = words.is(at, "com")
            && words.number(at + 1).is_some()
            && name::is_plural(words.key(at + 2));
        let is_dash = words.is(at, "-") && !words.is_glued(at);
        let is_joint =
            is_title || is_dash || brings_more || words.is(at, JOINTS) || words.is(at, ") . !");
        if !is_joint {
            return None;
        }
        if words.is(at, ".")
            && self.is_open
            && words.kind(at + 1) == Some(Kind::Letters)
            && words.before(at, 1).len() < 4
        {
            return None;
        }
        let is_unclear = is_title || brings_more || words.is(at, "x");
        self.is_open = false;
        if is_unclear && let Some(last) = self.items.last_mut() {
            last.is_aside = is_title;
            let typed = last.name.clone();
            self.ask_about(typed);
        }
        Some(at + 1)
    }

    fn name(&mut self, at: usize) -> Option<usize> {
        let words = &self.words;
        let is_new = !self.is_open || self.items.last().is_none_or(|item| item.name.is_empty());
        let mentions = self
            .cast
            .others
            .iter()
            .filter(|name| name.as_str().starts_with('@'));
        let known = names::whole_name(words, at, self.cast.known.iter().chain(mentions));
        let known = known.filter(|&(_, end)| {
            words.is(at, "@")
                || (is_new && (words.kind(end) != Some(Kind::Letters) || words.is(end, JOINTS)))
        });
        let (text, end, is_literal) = match known {
            Some((name, end)) => (name.to_string(), end, false),
            None if words.kind(at) == Some(Kind::Quoted) => {
                (words.unquoted(at).into(), at + 1, true)
            }
            None if words.is(at, "eu") => (self.cast.user.to_string(), at + 1, false),
            None if words.is(at, "(") => return None,
            // In `Goblin 1, 2 e 3`, each number goes on with the name before it.
            None if is_new && let Some(sibling) = self.sibling(at) => (sibling, at + 1, false),
            None => (words.typed(at..at + 1).into(), at + 1, false),
        };
        let is_article = is_new
            && words.is(at, "o a os as")
            && text == words.key(at)
            && words.kind(at + 1) == Some(Kind::Letters);
        let is_epithet = is_article && words.before(at, 1) == "," && !self.has_numbers();
        let counts_plural =
            words.kind(at) == Some(Kind::Number) && !is_new && name::is_plural(words.before(at, 1));
        let count = words.number(at).filter(|_| counts_plural);
        let space = if is_new || words.is_glued(at) {
            ""
        } else {
            " "
        };
        let is_ours = words.is(at, "grupo iniciativa rodada");
        let is_mention = words.is(at, "@") && end > at + 1;
        if !self.is_open || (is_mention && !is_new) {
            self.items.push(Item::default());
        }
        self.is_open = !is_mention;
        if is_epithet || counts_plural || is_ours {
            self.ask_about(self.words.typed(at..(at + 2).min(self.words.len())).into());
        }
        let item = self.last();
        item.is_aside |= is_epithet;
        item.is_literal |= is_literal;
        if count.is_some() {
            item.count = count;
        } else if !is_article {
            item.name = format!("{}{space}{text}", item.name).trim().into();
        }
        Some(end)
    }

    fn sibling(&self, at: usize) -> Option<String> {
        let earlier = Name::new(&self.items.last()?.name).ok()?;
        let (stem, number) = earlier.stem_and_number();
        number
            .and(self.words.number(at))
            .map(|number| stem.numbered(number).to_string())
    }

    /// An aside that is left out hands its numbers to the participant before it.
    pub fn text(&self, sense: Sense) -> String {
        let mut kept: Vec<(&Item, Vec<String>)> = Vec::new();
        for item in &self.items {
            if sense == Sense::Other || !item.is_aside {
                kept.push((item, item.details.clone()));
            } else if let Some((_, details)) = kept.last_mut() {
                details.extend(item.details.iter().cloned());
            }
        }
        let texts = kept
            .into_iter()
            .map(|(item, details)| item.text(numbers::in_one_game(&details), sense));
        texts.collect::<Vec<_>>().join(", ")
    }
}

impl Item {
    fn text(&self, mut details: Vec<String>, sense: Sense) -> String {
        let is_counted_noun = self.count.is_some() && !self.is_literal;
        let capitalised = Name::new(&self.name)
            .ok()
            .filter(|_| is_counted_noun)
            .map(|name| name.capitalised().to_string());
        let name = capitalised.as_ref().unwrap_or(&self.name);
        let mut count = self.count;
        match sense {
            Sense::Likeliest => details.extend(self.bare_number.map(|life| format!("vida {life}"))),
            Sense::Other => count = self.bare_number.or(count),
        }
        let head = match count {
            Some(count) if count > 1 && name::is_plural(name) && !self.is_literal => {
                format!("{count} {name}")
            }
            Some(count) if count != 1 => format!("{name} x{count}"),
            // A count after it keeps a name from being read as one.
            Some(_) | None if self.is_literal && name.contains(|c: char| c.is_ascii_digit()) => {
                return format!("{name} x1 ({})", details.join(", "));
            }
            Some(_) | None => name.clone(),
        };
        if details.is_empty() {
            head
        } else {
            format!("{head} ({})", details.join(", ")).trim().into()
        }
    }
}
