//! What a line may mean when it has only fighters, a number and perhaps a label: `Orc -4 pv`.

use super::{
    Cast, Command, Line, names, numbers, vocabulary,
    words::{Kind, Words},
};
use crate::notation::list::{is_life_word, is_number_word};

/// Whether a number has a sign, which always means a change.
pub fn has_sign(text: &str) -> bool {
    sign(&Words::new(text)).is_some()
}

fn sign(words: &Words<'_>) -> Option<char> {
    let is_sign = |&at: &usize| {
        let joins_numbers = words.is_glued(at) && at > 0 && words.number(at - 1).is_some();
        words.is(at, "+ -") && words.number(at + 1).is_some() && !joins_numbers
    };
    words.key((0..words.len()).find(is_sign)?).chars().next()
}

/// Whether it lowers a life, which is far more often damage than a new maximum.
pub fn lowers_a_life(text: &str) -> bool {
    let words = Words::new(text);
    (0..words.len())
        .any(|at| is_life_word(words.key(at)) && words.matches(at + 1, ":? - N").is_some())
}

/// Every line that it could mean, the likeliest first. They are only ever offered.
pub fn by_hand(text: &str, cast: &Cast) -> Vec<Line> {
    let mut words = Words::new(text);
    let roles = names::take_fighters(&mut words, cast, None);
    let mut whom: Vec<String> = roles.actor.into_iter().chain(roles.targets).collect();
    if whom.is_empty() {
        whom.push("mim".into());
    }
    let whom = whom.join(" e ");
    let using = |effect: String| Line::under(Command::Use, format!("{effect} em {whom}"));
    let Some(amount) = (0..words.len()).rev().find_map(|at| words.matches(at, "A")) else {
        if let Some((flag, _)) = (0..words.len()).find_map(|at| numbers::detail(&words, at, true)) {
            return vec![Line::under(Command::Adjust, format!("{whom} ({flag})"))];
        }
        let is_telling = |&at: &usize| {
            words.kind(at) == Some(Kind::Letters)
                && words.key(at).len() > 3
                && !vocabulary::is_glue(words.key(at))
        };
        let Some(at) = (0..words.len()).rev().find(is_telling) else {
            return Vec::new();
        };
        let condition = words.typed(at..at + 1);
        return vec![
            using(format!("condição {condition}")),
            using(format!("remove {condition}")),
            Line::under(Command::Remove, &whom),
        ];
    };
    let amount = &amount.captures[0];
    let signs = sign(&words).map_or(vec!["", "+", "-"], |sign| {
        vec![if sign == '-' { "-" } else { "+" }]
    });
    let is_label = |&at: &usize| {
        words.key(at).len() > 1 && (is_number_word(words.key(at)) || words.is(at, "ferimentos"))
    };
    let label = (0..words.len()).find(is_label);
    let adjusting = |at: usize| {
        let line = |sign: &&str| format!("{whom} ({} {sign}{amount})", words.typed(at..at + 1));
        signs
            .iter()
            .map(|sign| Line::under(Command::Adjust, line(sign)))
            .collect::<Vec<_>>()
    };
    let mut lines = Vec::new();
    if label.is_none_or(|at| is_life_word(words.key(at)) || words.is(at, "ferimentos")) {
        lines.push(using(format!("dano {amount}")));
        lines.push(using(format!("cura {amount}")));
        if signs == ["+"] {
            lines.reverse();
        }
    }
    lines.extend(label.map(adjusting).unwrap_or_default());
    lines
}

pub fn names_a_fighter(text: &str, cast: &Cast) -> bool {
    let roles = names::take_fighters(&mut Words::new(text), cast, None);
    roles.actor.is_some() || !roles.targets.is_empty()
}
