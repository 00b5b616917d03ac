//! Finding what a typed name stands for. A typo is only ever suggested.

use super::{Name, key, tidy};

/// A typed name that matches nothing, or several things.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct NoMatch {
    pub typed: String,
    pub why: Why,
    pub candidates: Vec<Name>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Why {
    /// The candidates are all that there is.
    Unknown,
    /// The candidates are a slip away from it.
    Misspelt,
    Ambiguous,
}

/// How a typed name fits a real one, from best to worst.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Exact,
    /// But for hyphens, full stops and apostrophes.
    Unpunctuated,
    /// A prefix that spells the name's punctuation too.
    PunctuatedPrefix,
    Prefix,
    LaterWord,
    /// Each of its words starts one of the name's, as `gob 2` does.
    Abbreviation,
}

impl Fit {
    pub fn is_whole_name(self) -> bool {
        self <= Self::Unpunctuated
    }
}

fn is_punctuation(c: char) -> bool {
    matches!(
        c,
        '-' | '‐' | '‑' | '–' | '—' | '.' | '\'' | '’' | '‘' | '´' | '`' | 'ʼ'
    )
}

/// The keys of a text's words.
fn words(text: &str) -> Vec<String> {
    let words = text.split(|c: char| c.is_whitespace() || is_punctuation(c));
    words.map(key).filter(|word| !word.is_empty()).collect()
}

/// A text as it is compared.
#[derive(Debug, Clone)]
pub struct Spelling {
    key: String,
    words: Vec<String>,
    /// Its words with nothing between them.
    bare: String,
}

/// `goblin 1` does not start `Goblin 10`.
fn starts(whole: &str, start: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    let cuts_a_number = |rest: &str| start.ends_with(is_digit) && rest.starts_with(is_digit);
    !start.is_empty()
        && whole
            .strip_prefix(start)
            .is_some_and(|rest| !cuts_a_number(rest))
}

impl Spelling {
    pub fn of(text: &str) -> Self {
        let words = words(text);
        Self {
            key: key(text),
            bare: words.concat(),
            words,
        }
    }

    pub fn words(&self) -> &[String] {
        &self.words
    }

    pub fn fit(&self, name: &Name) -> Option<Fit> {
        let name = name.spelling();
        if name.key == self.key {
            Some(Fit::Exact)
        } else if !self.bare.is_empty() && name.bare == self.bare {
            Some(Fit::Unpunctuated)
        } else if self.key != self.bare && starts(&name.key, &self.key) {
            Some(Fit::PunctuatedPrefix)
        } else if starts(&name.bare, &self.bare) {
            Some(Fit::Prefix)
        } else if self.starts_later_word(name) {
            Some(Fit::LaterWord)
        } else if self.abbreviates(name) {
            Some(Fit::Abbreviation)
        } else {
            None
        }
    }

    fn starts_later_word(&self, name: &Self) -> bool {
        let mut offset = 0;
        name.words.iter().any(|word| {
            offset += word.len();
            starts(&name.bare[offset..], &self.bare)
        })
    }

    fn abbreviates(&self, name: &Self) -> bool {
        let fits = |run: &[String]| {
            run.iter()
                .zip(&self.words)
                .all(|(word, typed)| starts(word, typed))
        };
        self.words.len() > 1 && name.words.windows(self.words.len()).any(fits)
    }

    /// Whether it is a slip away from the name, or from one of its words.
    pub fn is_near(&self, name: &Name) -> bool {
        let name = name.spelling();
        let slips = if self.bare.len() >= 8 { 2 } else { 1 };
        name.words
            .iter()
            .chain([&name.bare])
            .any(|part| is_within(&self.bare, part, slips))
    }

    pub fn is_one_slip_from(&self, name: &Name) -> bool {
        is_within(&self.bare, &name.spelling().bare, 1)
    }
}

/// Texts of under three letters are near too many things, and very long ones cost too much.
pub fn is_within(typed: &str, real: &str, slips: usize) -> bool {
    let comparable =
        (3..=2 * Name::MAX).contains(&typed.len()) && real.len().abs_diff(typed.len()) <= 2 * slips;
    comparable && strsim::osa_distance(typed, real) <= slips
}

/// The items that fit best, and how well.
pub fn best<'a, T>(
    typed: &Spelling,
    items: impl IntoIterator<Item = &'a T>,
    name: impl Fn(&T) -> &Name,
) -> Option<(Fit, Vec<&'a T>)> {
    let fitting: Vec<_> = items
        .into_iter()
        .filter_map(|item| Some((typed.fit(name(item))?, item)))
        .collect();
    let best = fitting.iter().map(|&(fit, _)| fit).min()?;
    Some((
        best,
        fitting
            .into_iter()
            .filter(|&(fit, _)| fit == best)
            .map(|(_, item)| item)
            .collect(),
    ))
}

impl NoMatch {
    pub fn ambiguous(typed: &str, candidates: Vec<Name>) -> Self {
        Self {
            typed: tidy(typed),
            why: Why::Ambiguous,
            candidates,
        }
    }

    pub fn missing(typed: &str, all: Vec<Name>) -> Self {
        let spelling = Spelling::of(typed);
        let near: Vec<Name> = all
            .iter()
            .filter(|name| spelling.is_near(name))
            .cloned()
            .collect();
        let (why, candidates) = if near.is_empty() {
            (Why::Unknown, all)
        } else {
            (Why::Misspelt, near)
        };
        Self {
            typed: tidy(typed),
            why,
            candidates,
        }
    }
}

/// Finds the one item that fits `typed` best. Of items with the very same name, the first.
pub fn pick<'a, T>(
    typed: &str,
    items: &'a [T],
    name: impl Fn(&T) -> &Name,
) -> Result<&'a T, NoMatch> {
    let Some((fit, found)) = best(&Spelling::of(typed), items, &name) else {
        return Err(NoMatch::missing(
            typed,
            items.iter().map(|item| name(item).clone()).collect(),
        ));
    };
    if found.len() == 1 || fit == Fit::Exact {
        return Ok(found[0]);
    }
    Err(NoMatch::ambiguous(
        typed,
        found.into_iter().map(|item| name(item).clone()).collect(),
    ))
}
