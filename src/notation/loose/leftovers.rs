//! The words that are left once a declaration is taken out: narration, labels, slips, and what must be asked about.

use std::ops::Range;

use super::{
    Cast, Typo,
    names::Roles,
    vocabulary::{self, ARTICLES, PREPOSITIONS, VERBS},
    words::{Kind, Words},
};
use crate::{
    name::{self, Name, Spelling},
    resolver::Game,
};

#[derive(Default)]
pub struct Leftovers {
    pub narration: Vec<String>,
    /// The first words that looked meaningful, and found no place.
    pub stray: Option<String>,
    /// Clauses that the strays could stand for, two ways each.
    pub choices: Vec<[String; 2]>,
}

impl Leftovers {
    pub fn note_stray(&mut self, typed: &str) {
        self.stray.get_or_insert_with(|| typed.into());
    }

    fn narrate(&mut self, typed: &str) {
        let text = name::tidy(&typed.replace(['"', '“', '”', '„', '«', '»'], ""));
        if !text.is_empty() {
            self.narration.push(text);
        }
    }

    /// Takes a pasted command's name, and what is set apart as narration: by quotes, by parentheses or by a `#`.
    pub fn take_asides(&mut self, words: &mut Words<'_>) {
        if words.is(0, "/ !") && words.kind(1) == Some(Kind::Letters) {
            words.take(0..2);
        }
        for at in 0..words.len() {
            let is_effect =
                words.before(at, 1) == ":" && !vocabulary::has("alvo jogada", words.before(at, 2));
            if words.kind(at) == Some(Kind::Quoted)
                && !is_effect
                && !vocabulary::has(PREPOSITIONS, words.before(at, 1))
            {
                self.narrate(words.unquoted(at));
                words.take(at..at + 1);
            } else if words.is(at, "#") && words.kind(at + 1) == Some(Kind::Letters) {
                self.narrate(words.typed(at + 1..words.len()));
                words.take(at..words.len());
            }
        }
    }

    /// Parts all that is left into narration and strays.
    pub fn take_rest(&mut self, words: &Words<'_>, game: Game) {
        let mut at = 0;
        while at < words.len() {
            let end = words.end_of_run(at, "( )").max(at + 1);
            let is_at_edge = at == 0 || end >= words.len() || words.is(end, ")");
            let run = trimmed(words, at..end);
            at = end;
            if run.clone().any(|place| is_stray(words, place)) {
                self.note_stray(words.typed(run.clone()));
                let ways = if game == Game::D8 {
                    &D8_CHOICES
                } else {
                    &DRAGOES_CHOICES
                };
                let signed = run.start.saturating_sub(1)..run.end;
                if let Some(ways) = signed.into_iter().find_map(|at| choice_at(words, at, ways)) {
                    self.choices.push(ways);
                }
            } else if run.len() > 1 || is_at_edge {
                self.narrate(words.typed(run));
            }
        }
    }

    /// The ways in which a line could end, after its clauses.
    pub fn endings(&self) -> Vec<Vec<String>> {
        let quoted =
            (!self.narration.is_empty()).then(|| format!("\"{}\"", self.narration.join(", ")));
        let mut endings = Vec::new();
        if !self.choices.is_empty() {
            endings.extend(
                [0, 1].map(|way| self.choices.iter().map(|ways| ways[way].clone()).collect()),
            );
        }
        endings.push(Vec::new());
        for ending in &mut endings {
            ending.extend(quoted.clone());
        }
        endings
    }
}

/// A pattern, and the two clauses that it could stand for.
type Choice = (&'static str, [&'static str; 2]);

const D8_CHOICES: [Choice; 2] = [
    ("vantagem", ["+1 dado", "rerrola 1"]),
    ("desvantagem", ["-1 dado", "sem rerrolagem"]),
];

const DRAGOES_CHOICES: [Choice; 2] = [
    ("+ N", ["dano +{0}", "habilidade +{0}"]),
    ("- N", ["habilidade -{0}", "dano -{0}"]),
];

fn choice_at(words: &Words<'_>, at: usize, choices: &[Choice]) -> Option<[String; 2]> {
    choices.iter().find_map(|(pattern, ways)| {
        let found = words.matches(at, pattern)?;
        Some(ways.map(|way| found.fill(way)))
    })
}

fn is_stray(words: &Words<'_>, at: usize) -> bool {
    matches!(words.kind(at), Some(Kind::Number | Kind::Dice))
        || vocabulary::is_meaningful(words.key(at))
}

/// Without the signs and the glue at its ends.
fn trimmed(words: &Words<'_>, run: Range<usize>) -> Range<usize> {
    let says_something = |&at: &usize| {
        words.kind(at).is_some_and(|kind| kind != Kind::Sign) && !vocabulary::is_glue(words.key(at))
    };
    match (
        run.clone().find(says_something),
        run.rev().find(says_something),
    ) {
        (Some(first), Some(last)) => first..last + 1,
        _ => 0..0,
    }
}

/// A word that is a slip away from one of ours or from an ability, and the line with that mended.
pub fn typo(words: &Words<'_>, abilities: &[Name]) -> Option<Typo> {
    (0..words.len()).find_map(|at| {
        let key = words.key(at);
        if words.kind(at) != Some(Kind::Letters) || key.len() < 3 || vocabulary::is_ours(key) {
            return None;
        }
        let spelling = Spelling::of(key);
        // `focado` may be a way of saying Foco.
        let is_derived = |name: &Name| {
            let stem = name.key().trim_end_matches(['a', 'e', 'o']);
            key.strip_prefix(stem)
                .is_some_and(|ending| vocabulary::has("ado ada ando", ending))
        };
        let ability = abilities.iter().find(|name| {
            (spelling.is_one_slip_from(name) || is_derived(name)) && name.key() != key
        });
        let right = ability
            .map(Name::as_str)
            .or(vocabulary::nearest_keyword(key))?;
        Some(Typo::at(words, at, right))
    })
}

/// Takes a target that is no fighter's name. With no combat it is a label, and in one the table asks who is meant.
pub fn take_labels(words: &mut Words<'_>, cast: &Cast, roles: &mut Roles) {
    if !roles.targets.is_empty() {
        return;
    }
    let is_free_play = cast.fighters.is_empty();
    for at in 0..words.len() {
        let is_verb = is_free_play
            && words.is(at, "ataco ataca atacar golpeio acerto")
            && !words.is(at + 1, "com de usando");
        if !is_verb && !words.is(at, PREPOSITIONS) {
            continue;
        }
        let start = words.past(
            words.past(words.past(at + 1, PREPOSITIONS), ARTICLES),
            ": cima do da",
        );
        let is_name = |place: &usize| {
            words.kind(*place) == Some(Kind::Letters)
                && !vocabulary::is_meaningful(words.key(*place))
        };
        let mut end = (start..words.end_of_run(start, "com usando e pra para por"))
            .take_while(is_name)
            .last()
            .map_or(start, |last| last + 1);
        while end > start && vocabulary::is_glue(words.key(end - 1)) {
            end -= 1;
        }
        if end > start && words.kind(end) == Some(Kind::Number) {
            end += 1;
        }
        let label = if words.kind(start) == Some(Kind::Quoted) {
            end = start + 1;
            words.unquoted(start)
        } else {
            words.typed(start..end)
        };
        if Name::new(label).is_err() {
            continue;
        }
        roles.targets.push(label.into());
        let is_subject = at == 1
            && words.is(at, "ataca")
            && !words.is(0, VERBS)
            && !vocabulary::is_glue(words.key(0));
        if is_subject && words.kind(0) == Some(Kind::Letters) {
            roles.actor = Some(words.typed(0..1).into());
            words.take(0..1);
        }
        words.take(at..end);
        if !words.is(end, "e") {
            return;
        }
    }
}
