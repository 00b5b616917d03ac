//! A typed line as words, which the reader takes one meaning at a time, and the patterns that match them.

use std::ops::Range;

use super::vocabulary;
use crate::{name, notation::colour_word, resolver::BuiltIn};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Letters,
    Number,
    /// `5d8`, `d20` or `3d`.
    Dice,
    Quoted,
    Sign,
}

#[derive(Clone)]
struct Word {
    kind: Kind,
    key: String,
    span: Range<usize>,
    is_taken: bool,
}

#[derive(Clone)]
pub struct Words<'a> {
    text: &'a str,
    words: Vec<Word>,
}

/// Where a pattern ended, and the plain words that its capitals stood for.
pub struct Match {
    pub end: usize,
    pub captures: Vec<String>,
}

impl Match {
    /// `{0}` in the template is the first capture.
    pub fn fill(&self, template: &str) -> String {
        let mut text = template.to_owned();
        for (place, capture) in self.captures.iter().enumerate() {
            text = text.replace(&format!("{{{place}}}"), capture);
        }
        text
    }
}

const QUOTES: [char; 6] = ['"', '“', '”', '„', '«', '»'];

fn is_letter(c: char) -> bool {
    c.is_alphabetic() || "'’".contains(c) || unicode_normalization::char::is_combining_mark(c)
}

fn run(text: &str, belongs: impl Fn(char) -> bool) -> usize {
    text.len() - text.trim_start_matches(belongs).len()
}

/// The kind and the length of the word that a text starts with.
fn first_word(text: &str, first: char) -> (Kind, usize) {
    let digits = run(text, |c| c.is_ascii_digit());
    if let Some(rest) = text[digits..].strip_prefix(['d', 'D']) {
        let sides = run(rest, |c| c.is_ascii_digit());
        if sides > 0 || (digits > 0 && !rest.starts_with(is_letter)) {
            return (Kind::Dice, digits + 1 + sides);
        }
    }
    if digits > 0 {
        (Kind::Number, digits)
    } else if is_letter(first) {
        (Kind::Letters, run(text, is_letter))
    } else if let Some(rest) = text.strip_prefix(QUOTES) {
        let after = rest.split_once(QUOTES).map_or("", |(_, after)| after);
        (Kind::Quoted, text.len() - after.len())
    } else if text.starts_with("->") || text.starts_with("=>") {
        (Kind::Sign, 2)
    } else {
        (Kind::Sign, first.len_utf8())
    }
}

impl<'a> Words<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut words = Vec::new();
        let mut at = 0;
        while let Some(first) = text[at..].chars().next() {
            let (kind, length) = first_word(&text[at..], first);
            let span = at..at + length;
            at = span.end;
            let key = match &text[span.clone()] {
                ";" | "\n" | "|" => ",".into(),
                "−" | "–" | "—" => "-".into(),
                "->" | "=>" | "→" | "➡" => ">".into(),
                "×" => "x".into(),
                "&" => "e".into(),
                "[" | "{" => "(".into(),
                "]" | "}" => ")".into(),
                _ if kind == Kind::Quoted => "\"".into(),
                typed => name::key(typed),
            };
            if !key.is_empty() {
                words.push(Word {
                    kind,
                    key,
                    span,
                    is_taken: false,
                });
            }
        }
        Self { text, words }
    }

    pub fn len(&self) -> usize {
        self.words.len()
    }

    fn free(&self, at: usize) -> Option<&Word> {
        self.words.get(at).filter(|word| !word.is_taken)
    }

    pub fn kind(&self, at: usize) -> Option<Kind> {
        Some(self.free(at)?.kind)
    }

    /// Nothing, past the end or for a word that is taken.
    pub fn key(&self, at: usize) -> &str {
        self.free(at).map_or("", |word| &word.key)
    }

    /// The word that many places back.
    pub fn before(&self, at: usize, places: usize) -> &str {
        at.checked_sub(places).map_or("", |at| self.key(at))
    }

    /// Whether it is one of these, which spaces part.
    pub fn is(&self, at: usize, list: &str) -> bool {
        vocabulary::has(list, self.key(at))
    }

    /// Whether no space parts it from the word before.
    pub fn is_glued(&self, at: usize) -> bool {
        at > 0 && at < self.len() && self.words[at - 1].span.end == self.words[at].span.start
    }

    /// In digits or spelt out.
    pub fn number(&self, at: usize) -> Option<u32> {
        match self.kind(at)? {
            Kind::Number => Some(self.key(at).parse().unwrap_or(u32::MAX)),
            Kind::Letters => vocabulary::spelt_number(self.key(at)),
            Kind::Dice | Kind::Quoted | Kind::Sign => None,
        }
    }

    /// The count and the sides, as far as they are given.
    pub fn dice(&self, at: usize) -> Option<(Option<u32>, Option<u32>)> {
        let (count, sides) = self
            .free(at)
            .filter(|word| word.kind == Kind::Dice)?
            .key
            .split_once('d')?;
        let number =
            |digits: &str| (!digits.is_empty()).then(|| digits.parse().unwrap_or(u32::MAX));
        Some((number(count), number(sides)))
    }

    /// Where these words stand in the text.
    pub fn bytes(&self, places: Range<usize>) -> Range<usize> {
        match self.words.get(places) {
            Some([first, .., last]) => first.span.start..last.span.end,
            Some([only]) => only.span.clone(),
            Some([]) | None => 0..0,
        }
    }

    pub fn typed(&self, places: Range<usize>) -> &'a str {
        &self.text[self.bytes(places)]
    }

    pub fn unquoted(&self, at: usize) -> &'a str {
        self.typed(at..at + 1).trim_matches(QUOTES).trim()
    }

    /// The whole text, with something else in place of these words.
    pub fn replaced(&self, places: Range<usize>, new: &str) -> String {
        let bytes = self.bytes(places);
        format!(
            "{}{new}{}",
            &self.text[..bytes.start],
            &self.text[bytes.end..]
        )
    }

    pub fn take(&mut self, places: Range<usize>) {
        for word in self.words.iter_mut().take(places.end).skip(places.start) {
            word.is_taken = true;
        }
    }

    /// Takes every word that is among these, and says whether there was any.
    pub fn take_any(&mut self, list: &str) -> bool {
        let places: Vec<usize> = (0..self.len()).filter(|&at| self.is(at, list)).collect();
        for &at in &places {
            self.take(at..at + 1);
        }
        !places.is_empty()
    }

    /// Takes the first words that match, and gives them as the template has them.
    pub fn take_first(&mut self, table: &[(&str, &str)]) -> Option<String> {
        let (at, (text, end)) =
            (0..self.len()).find_map(|at| Some((at, self.lookup(at, table)?)))?;
        self.take(at..end);
        Some(text)
    }

    /// The end of the free words from here on, short of any of `stops`.
    pub fn end_of_run(&self, from: usize, stops: &str) -> usize {
        (from..self.len())
            .find(|&at| self.kind(at).is_none() || self.is(at, stops))
            .unwrap_or(self.len())
    }

    /// Past the words from here on that are among these.
    pub fn past(&self, from: usize, list: &str) -> usize {
        (from..self.len())
            .find(|&at| !self.is(at, list))
            .unwrap_or(self.len().max(from))
    }

    /// The parenthesis that closes the one that is here.
    pub fn closing(&self, opening: usize) -> Option<usize> {
        let mut depth = 0;
        (opening..self.len()).find(|&at| {
            depth += i32::from(self.is(at, "(")) - i32::from(self.is(at, ")"));
            depth == 0
        })
    }

    /// A pattern is a row of choices such as `no|na`, with a `?` after each that may be missing.
    /// `N` is a number, `A` a number or dice, `F` a face of a d8, `C` a colour and `K` a built-in condition.
    pub fn matches(&self, at: usize, pattern: &str) -> Option<Match> {
        let (first, rest) = pattern.split_once(' ').unwrap_or((pattern, ""));
        if first.is_empty() {
            return Some(Match {
                end: at,
                captures: Vec::new(),
            });
        }
        let optional = first.strip_suffix('?');
        for choice in optional.unwrap_or(first).split('|') {
            if let Some(mut here) = self.matches_choice(at, choice)
                && let Some(later) = self.matches(here.end, rest)
            {
                here.captures.extend(later.captures);
                return Some(Match {
                    end: later.end,
                    ..here
                });
            }
        }
        optional.and_then(|_| self.matches(at, rest))
    }

    fn matches_choice(&self, at: usize, choice: &str) -> Option<Match> {
        let key = self.key(at);
        let mut end = at + 1;
        let capture = match choice {
            "N" => self.number(at)?.to_string(),
            "A" if self.dice(at).is_some() => {
                while self.is(end, "+ -")
                    && matches!(self.kind(end + 1), Some(Kind::Number | Kind::Dice))
                {
                    end += 2;
                }
                self.typed(at..end).into()
            }
            "A" => self.number(at)?.to_string(),
            "F" if self.is(at, vocabulary::WILD) => "7".into(),
            "F" => self
                .number(at)
                .filter(|face| (2..=8).contains(face))?
                .to_string(),
            "C" => colour_word(vocabulary::colour(key)?).into(),
            "K" => BuiltIn::called(key)?.name().into(),
            word => {
                return (word == key).then(|| Match {
                    end,
                    captures: Vec::new(),
                });
            }
        };
        Some(Match {
            end,
            captures: vec![capture],
        })
    }

    /// The first row of a table whose pattern matches here, with its template filled in, and where it ends.
    pub fn lookup(&self, at: usize, table: &[(&str, &str)]) -> Option<(String, usize)> {
        self.kind(at)?;
        table.iter().find_map(|(pattern, template)| {
            let found = self.matches(at, pattern)?;
            Some((found.fill(template), found.end))
        })
    }
}
