//! Cuts a declaration into words, numbers and signs, whatever its case, accents and spacing.

use std::rc::Rc;

use super::{Mistake, Quantity};
use crate::{
    name::{self, Fit, Name, Spelling},
    resolver::{Author, Game, Price},
    sheet::KnownNames,
    table::Finder,
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Kind {
    /// As [`name::key`] leaves it.
    Word(String),
    /// Saturates, so that a huge number is out of range and no different.
    Number(u32),
    /// A double quote of any style.
    Quote,
    Separator,
    Sign(char),
}

/// Who could be named in a text.
#[derive(Clone, Copy, Default)]
pub enum Targets<'a> {
    /// It is stored, and was checked before. It is never searched for a target.
    Nobody,
    /// It is about to be stored, and must not name a target.
    Unwanted,
    /// With no combat, a target is any label.
    #[default]
    Labels,
    Fighters(Finder<'a>),
}

struct Token {
    kind: Kind,
    start: usize,
    end: usize,
}

/// The names of the character at hand, which `com` and `usa` may call on.
#[derive(Clone, Copy, Default)]
pub struct Known<'a> {
    pub abilities: &'a [Name],
    pub techniques: &'a [Name],
    /// Those that cost X.
    pub variable: &'a [Name],
}

/// What a text says that is the same in every game.
#[derive(Clone, Default)]
pub struct Extras {
    pub narration: Vec<String>,
    pub price: Price,
    pub techniques: Vec<Name>,
}

#[derive(Clone)]
pub struct Tokens<'a> {
    text: &'a str,
    tokens: Rc<[Token]>,
    next: usize,
    pub targets: Targets<'a>,

    pub known: Known<'a>,
    pub author: Option<Author>,
    /// Once it is known which game the text is of.
    pub game: Option<Game>,
    /// The text adds to a saved attack.
    pub follows_saved: bool,
    /// It reads an attack, a defence or a boost, and not an action.
    pub is_in_a_roll: bool,
    /// A name ends at the `de` of `remove Choque de Lira`.
    pub ends_at_bearer: bool,
    pub extras: Extras,
}

fn kind_of(c: char) -> Option<Kind> {
    Some(match c {
        '0'..='9' => Kind::Number(0),
        ',' | ';' | '\n' => Kind::Separator,
        '"' | '“' | '”' | '„' | '«' | '»' => Kind::Quote,
        '−' | '–' | '—' => Kind::Sign('-'),
        ':' | '+' | '-' | '=' | '/' | '.' | '(' | ')' => Kind::Sign(c),
        _ if c.is_whitespace() => return None,
        _ => Kind::Word(String::new()),
    })
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        let text = text.trim_end();
        let text = text.strip_suffix('.').unwrap_or(text);
        let mut tokens: Vec<Token> = Vec::new();
        for (start, c) in text.char_indices() {
            let Some(kind) = kind_of(c) else { continue };
            let end = start + c.len_utf8();
            match tokens.last_mut() {
                Some(last)
                    if last.end == start
                        && last.kind == kind
                        && matches!(kind, Kind::Word(_) | Kind::Number(_)) =>
                {
                    last.end = end;
                }
                _ => tokens.push(Token { kind, start, end }),
            }
        }
        for token in &mut tokens {
            let raw = &text[token.start..token.end];
            match &mut token.kind {
                Kind::Word(word) => *word = name::key(raw),
                Kind::Number(number) => *number = raw.parse().unwrap_or(u32::MAX),
                _ => {}
            }
        }
        tokens.retain(|token| token.kind != Kind::Word(String::new()));
        Self {
            text,
            tokens: tokens.into(),
            next: 0,
            targets: Targets::default(),

            known: Known::default(),
            author: None,
            game: None,
            follows_saved: false,
            is_in_a_roll: true,
            ends_at_bearer: false,
            extras: Extras::default(),
        }
    }

    pub fn peek(&self, ahead: usize) -> Option<&Kind> {
        self.tokens.get(self.next + ahead).map(|token| &token.kind)
    }

    /// The word that many tokens ahead, or nothing.
    pub fn word(&self, ahead: usize) -> &str {
        match self.peek(ahead) {
            Some(Kind::Word(word)) => word,
            _ => "",
        }
    }

    pub fn is_number(&self, ahead: usize) -> bool {
        matches!(self.peek(ahead), Some(Kind::Number(_)))
    }

    pub fn skip(&mut self, count: usize) {
        self.next += count;
    }

    pub fn eat(&mut self, kind: &Kind) -> bool {
        let found = self.peek(0) == Some(kind);
        self.skip(found.into());
        found
    }

    pub fn eat_word(&mut self, words: &[&str]) -> bool {
        let found = words.contains(&self.word(0));
        self.skip(found.into());
        found
    }

    /// Skips separators, and says whether anything follows.
    pub fn more(&mut self) -> bool {
        while self.eat(&Kind::Separator) {}
        self.peek(0).is_some()
    }

    /// Skips what may stand between a keyword and its value.
    pub fn eat_link(&mut self) {
        let _ = self.eat(&Kind::Sign(':')) || self.eat(&Kind::Sign('='));
    }

    pub fn number(&mut self, quantity: Quantity) -> Result<u16, Mistake> {
        let Some(&Kind::Number(number)) = self.peek(0) else {
            return Err(Mistake::Number(quantity));
        };
        self.skip(1);
        Ok(quantity.check(number)?)
    }

    /// Where the next token starts.
    pub fn offset(&self) -> usize {
        self.tokens
            .get(self.next)
            .map_or(self.text.len(), |token| token.start)
    }

    /// The next token as it was typed.
    pub fn typed(&self) -> &'a str {
        self.tokens
            .get(self.next)
            .map_or("", |token| &self.text[token.start..token.end])
    }

    /// The text as typed, up to the first token at which `ends` holds.
    pub fn take_until(&mut self, ends: impl Fn(&Self) -> bool) -> &'a str {
        let start = self.offset();
        while self.peek(0).is_some() && !ends(self) {
            self.skip(1);
        }
        self.text[start..self.offset()].trim_end()
    }

    pub fn take_clause(&mut self) -> &'a str {
        self.take_until(|tokens| tokens.peek(0) == Some(&Kind::Separator))
    }

    pub fn position(&self) -> usize {
        self.next
    }

    pub fn rewind(&mut self, position: usize) {
        self.next = position;
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.offset()..]
    }

    /// The text as typed, from that many tokens ahead and short of `end` tokens ahead.
    pub fn between(&self, ahead: usize, end: usize) -> &'a str {
        let offset = |ahead| {
            self.tokens
                .get(self.next + ahead)
                .map_or(self.text.len(), |token: &Token| token.start)
        };
        self.text[offset(ahead)..offset(end)].trim_end()
    }

    /// Whether `test` would hold that many tokens ahead.
    pub fn holds_at(&self, ahead: usize, test: impl Fn(&Tokens<'_>) -> bool) -> bool {
        let tokens = self.tokens.clone();
        test(&Self {
            tokens,
            next: self.next + ahead,
            extras: Extras::default(),
            ..*self
        })
    }

    fn previous(&self) -> Option<&Kind> {
        Some(&self.tokens.get(self.next.checked_sub(1)?)?.kind)
    }

    pub fn previous_typed(&self) -> &'a str {
        let token = self.next.checked_sub(1).and_then(|at| self.tokens.get(at));
        token.map_or("", |token| &self.text[token.start..token.end])
    }

    /// The ability of `names` that is called that many tokens ahead, and where the call ends. One
    /// that costs X takes the number after it into its name.
    pub fn known_name(&self, ahead: usize, names: &[Name]) -> Option<(Name, usize)> {
        let (name, end) = self.spelt_name(ahead, names)?;
        match self.amount_of_x(end) {
            Some(x) if self.known.variable.contains(&name) => {
                Some((name.numbered(x.into()), end + 1))
            }
            Some(_) | None => Some((name, end)),
        }
    }

    /// A number that is no trigger's face.
    pub fn amount_of_x(&self, ahead: usize) -> Option<u16> {
        let &Kind::Number(number) = self.peek(ahead)? else {
            return None;
        };
        let is_face = self.peek(ahead + 1) == Some(&Kind::Sign(':'));
        (!is_face).then(|| u16::try_from(number).unwrap_or(u16::MAX))
    }

    /// Whole words of a name will do, if they are of no other.
    fn spelt_name(&self, ahead: usize, names: &[Name]) -> Option<(Name, usize)> {
        if names.is_empty() {
            return None;
        }
        let ends = (ahead + 1..ahead + 9)
            .take_while(|&end| !matches!(self.peek(end - 1), None | Some(Kind::Separator)));
        let spellings: Vec<_> = ends
            .map(|end| (Spelling::of(self.between(ahead, end)), end))
            .collect();
        let whole = spellings.iter().rev().find_map(|(typed, end)| {
            let name = names
                .iter()
                .find(|name| typed.fit(name).is_some_and(Fit::is_whole_name))?;
            Some((name.clone(), *end))
        });
        whole.or_else(|| {
            spellings.iter().rev().find_map(|(typed, end)| {
                let words = typed.words();
                let is_telling = words.last().is_some_and(|word| word.len() > 2);
                let mut holders = names.iter().filter(|name| {
                    is_telling
                        && name
                            .spelling()
                            .words()
                            .windows(words.len())
                            .any(|run| run == words)
                });
                let name = holders.next()?;
                holders
                    .all(|other| other.same(name))
                    .then(|| (name.clone(), *end))
            })
        })
    }

    pub fn follows_number(&self) -> bool {
        matches!(self.previous(), Some(Kind::Number(_)))
    }

    pub fn follows_space(&self) -> bool {
        self.text[..self.offset()].ends_with(' ')
    }

    pub fn follows_separator(&self) -> bool {
        self.previous() == Some(&Kind::Separator)
    }
}

impl<'a> From<&'a KnownNames> for Known<'a> {
    fn from(names: &'a KnownNames) -> Self {
        Self {
            abilities: &names.abilities,
            techniques: &names.techniques,
            variable: &names.variable,
        }
    }
}
