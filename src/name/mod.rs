//! Names as people type them, and how they are matched.

mod matching;
mod plural;

use std::{
    fmt,
    sync::{Arc, OnceLock},
};

pub use matching::{Fit, NoMatch, Spelling, Why, best, is_within, pick};
pub use plural::{is_plural, singular};
use serde::{Deserialize, Serialize};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// Words that may come before a name, and be no part of it.
pub const ARTICLES: [&str; 4] = ["o", "a", "os", "as"];

/// The name of a person, fighter, group, sheet, attack or condition: one line of 1 to 32
/// characters. Its copies share one text.
#[derive(Clone, Serialize, Deserialize)]
#[serde(from = "Stored", into = "Stored")]
pub struct Name(Arc<Shared>);

struct Shared {
    text: String,
    /// Worked out once, as a list compares each name many times.
    key: OnceLock<Box<str>>,
    spelling: OnceLock<Box<Spelling>>,
}

/// A name that was checked before it was stored.
#[derive(Serialize, Deserialize)]
#[serde(transparent)]
struct Stored(String);

impl From<Stored> for Name {
    fn from(stored: Stored) -> Self {
        Self::of(stored.0)
    }
}

impl From<Name> for Stored {
    fn from(name: Name) -> Self {
        Self(name.to_string())
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.text == other.0.text
    }
}

impl Eq for Name {}

impl std::hash::Hash for Name {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.0.text.hash(state);
    }
}

impl Default for Name {
    fn default() -> Self {
        Self::unknown()
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.text.fmt(f)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Tag(pub u32);

impl Tag {
    pub fn of(text: &str) -> Self {
        Self::of_key(&key(text))
    }

    /// FNV-1a.
    fn of_key(key: &str) -> Self {
        let mix = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        Self(key.bytes().fold(0x811c_9dc5, mix))
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum BadName {
    Empty,
    TooLong(String),
    /// It holds a list's punctuation or ends in a count, so a list could not name it.
    NotListable(String),
}

const LIST_PUNCTUATION: [char; 4] = [',', ';', '(', ')'];

impl Name {
    pub const MAX: usize = 32;

    fn of(text: String) -> Self {
        Self(Arc::new(Shared {
            text,
            key: OnceLock::new(),
            spelling: OnceLock::new(),
        }))
    }

    pub fn new(text: &str) -> Result<Self, BadName> {
        let text = tidy(text);
        if !text.nfkd().any(matters) {
            Err(BadName::Empty)
        } else if text.chars().count() > Self::MAX {
            Err(BadName::TooLong(text))
        } else {
            Ok(Self::of(text))
        }
    }

    /// A name that can stand in a list of participants.
    pub fn listable(text: &str) -> Result<Self, BadName> {
        let name = Self::new(text)?;
        if name.0.text.contains(LIST_PUNCTUATION) || split_count(&name.0.text).is_some() {
            return Err(BadName::NotListable(name.to_string()));
        }
        Ok(name)
    }

    /// The nearest listable name to any text, such as a display name.
    pub fn cleaned(text: &str) -> Self {
        let text = tidy(&text.replace(LIST_PUNCTUATION, " "));
        let text: String = text.chars().take(Self::MAX).collect();
        let mut text = text.trim_end();
        while let Some((rest, _)) = split_count(text) {
            text = rest;
        }
        Self::listable(text).unwrap_or_else(|_| Self::unknown())
    }

    /// Stands for a name that was erased or cannot be shown.
    pub fn unknown() -> Self {
        Self::of("???".into())
    }

    /// `Goblin` and 2 give `Goblin 2`, shortened to fit.
    pub fn numbered(&self, number: u32) -> Self {
        let suffix = format!(" {number}");
        let stem: String = self.0.text.chars().take(Self::MAX - suffix.len()).collect();
        Self::of(format!("{}{suffix}", stem.trim_end()))
    }

    /// With a capital first letter.
    pub fn capitalised(&self) -> Self {
        let mut letters = self.as_str().chars();
        let first = letters.next().into_iter().flat_map(char::to_uppercase);
        Self::cleaned(&first.chain(letters).collect::<String>())
    }

    /// The reverse of [`Self::numbered`].
    pub fn stem_and_number(&self) -> (Self, Option<u32>) {
        if let Some((stem, last)) = self.0.text.rsplit_once(' ')
            && !last.starts_with('+')
            && let (Ok(stem), Ok(number)) = (Self::new(stem), last.parse::<u16>())
        {
            return (stem, Some(number.into()));
        }
        (self.clone(), None)
    }

    pub fn as_str(&self) -> &str {
        &self.0.text
    }

    pub fn key(&self) -> &str {
        self.0.key.get_or_init(|| key(&self.0.text).into())
    }

    pub fn spelling(&self) -> &Spelling {
        self.0
            .spelling
            .get_or_init(|| Spelling::of(&self.0.text).into())
    }

    /// Stands for it in a button, where there is no room for the name. It is FNV-1a, and must
    /// stay so for posted buttons to work.
    pub fn tag(&self) -> Tag {
        Tag::of_key(self.key())
    }

    pub fn same(&self, other: &Self) -> bool {
        self == other || self.key() == other.key()
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.text)
    }
}

/// Splits `Goblin x3` into `Goblin` and `3`.
pub fn split_count(text: &str) -> Option<(&str, &str)> {
    let before_digits = text.trim_end_matches(|c: char| c.is_ascii_digit());
    let digits = &text[before_digits.len()..];
    let stem = before_digits
        .strip_suffix(['x', 'X', '×'])
        .or_else(|| before_digits.strip_suffix("x "))?;
    (!digits.is_empty() && stem.ends_with(char::is_whitespace)).then(|| (stem.trim_end(), digits))
}

/// One line with single spaces, composed accents and nothing invisible.
pub fn tidy(text: &str) -> String {
    let visible: String = text.chars().filter(|&c| !is_invisible(c)).nfc().collect();
    visible.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn is_invisible(c: char) -> bool {
    (c.is_control() && !c.is_whitespace())
        || matches!(c, '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}

/// What is left of a text once case, accents and spacing are set aside.
pub fn key(text: &str) -> String {
    if text
        .bytes()
        .all(|byte| byte.is_ascii_graphic() || byte == b' ')
    {
        let mut key = text.to_ascii_lowercase();
        key.retain(|c| c != ' ');
        return key;
    }
    text.nfkd()
        .filter(|&c| matters(c))
        .flat_map(char::to_lowercase)
        .collect()
}

fn matters(c: char) -> bool {
    !(is_combining_mark(c) || c.is_whitespace() || is_invisible(c) || c == '\u{200d}')
}
