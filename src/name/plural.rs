//! Portuguese plurals, taken back to the singular.

use super::{Name, Spelling, key};

/// Endings of plurals, each with what its singular may end in. The first that fits is the
/// likeliest.
const ENDINGS: [(&str, &str); 19] = [
    ("ões", "ão"),
    ("oes", "ão"),
    ("ães", "ão"),
    ("aes", "ão"),
    ("ais", "al"),
    ("éis", "el"),
    ("óis", "ol"),
    ("uis", "ul"),
    ("veis", "vel"),
    ("teis", "til"),
    ("ens", "em"),
    ("eses", "ês"),
    ("s", ""),
    ("es", ""),
    ("eis", "el"),
    ("eis", "il"),
    ("ois", "ol"),
    ("is", "il"),
    ("ns", "m"),
];

/// Plurals whose likeliest ending is the wrong one, and that only lose their `s`.
const REGULAR: [&str; 8] = [
    "herois", "samurais", "pais", "maes", "krakens", "aliens", "arvores", "bases",
];

/// They only look like plurals.
const SINGULAR: [&str; 9] = [
    "atlas", "bonus", "caos", "cosmos", "gas", "lapis", "onibus", "pires", "virus",
];

/// Words after which a name no longer agrees in number, as in `Cães de Guarda`.
const LINKS: [&str; 12] = [
    "de", "da", "do", "das", "dos", "com", "sem", "em", "no", "na", "nos", "nas",
];

fn replace_ending(word: &str, plural: &str, singular: &str) -> Option<String> {
    let cut = word.char_indices().rev().nth(plural.chars().count() - 1)?.0;
    if cut == 0 || word[cut..].to_lowercase() != plural {
        return None;
    }
    let shouts = word[cut..].chars().all(char::is_uppercase);
    Some(
        word[..cut].to_owned()
            + &if shouts {
                singular.to_uppercase()
            } else {
                singular.into()
            },
    )
}

fn likeliest(word: &str) -> String {
    let folded = key(word);
    let after_a_vowel = |ending| {
        folded
            .strip_suffix(ending)
            .is_some_and(|stem| stem.ends_with(['a', 'e', 'i', 'o', 'u']))
    };
    let singular = if REGULAR.contains(&&*folded) {
        replace_ending(word, "s", "")
    } else if ["res", "zes"].into_iter().any(after_a_vowel) || folded.ends_with("euses") {
        replace_ending(word, "es", "")
    } else {
        ENDINGS
            .iter()
            .find_map(|(plural, singular)| replace_ending(word, plural, singular))
    };
    singular.unwrap_or_else(|| word.into())
}

pub fn is_plural(text: &str) -> bool {
    let spelling = Spelling::of(text);
    spelling.words().first().is_some_and(|word| {
        word.len() > 2
            && word.ends_with('s')
            && !word.ends_with("ss")
            && !SINGULAR.contains(&&**word)
    })
}

/// The likeliest singular of a name, with a capital.
pub fn singular(text: &str) -> String {
    let mut singular = String::new();
    let mut agrees = true;
    for piece in text.split_inclusive([' ', '-']) {
        let word = piece.trim_end_matches([' ', '-']);
        agrees &= !LINKS.contains(&&*key(word));
        singular += &if agrees && word.len() > 2 {
            likeliest(word)
        } else {
            word.into()
        };
        singular += &piece[word.len()..];
    }
    let mut chars = singular.chars();
    chars
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(chars)
        .collect()
}

impl Spelling {
    /// Whether it could be the plural of `name`.
    pub fn is_plural_of(&self, name: &Name) -> bool {
        let singular = name.spelling().words();
        let agrees = |(typed, word): (&String, &String)| {
            let stem_with = |(plural, singular): &(&str, &str)| {
                Some(typed.strip_suffix(&key(plural))?.to_owned() + &key(singular))
            };
            typed == word
                || (typed.ends_with('s')
                    && ENDINGS
                        .iter()
                        .filter_map(stem_with)
                        .any(|form| form == *word))
        };
        self.words().len() == singular.len()
            && self.words() != singular
            && self.words().iter().zip(singular).all(agrees)
    }
}

impl Name {
    /// As it reads after that number: `1 Poção`, `2 Poções`.
    pub fn counted(&self, number: u32) -> String {
        if number == 1 && is_plural(self.as_str()) {
            singular(self.as_str())
        } else {
            self.to_string()
        }
    }
}
