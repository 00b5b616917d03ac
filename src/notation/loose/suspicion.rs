//! Which lines the strict grammar would read by turning our own words into a name.

use super::{
    clauses,
    vocabulary::{self, CAUSING, PREPOSITIONS, VERBS},
    words::{Kind, Words},
};
use crate::resolver::BuiltIn;

/// It needs no table, so that an ordinary line costs nothing more. With `takes_labels`, any words could be a target.
pub fn is_suspect(text: &str, takes_labels: bool) -> bool {
    let words = Words::new(text);
    let starts_with_verb = words.is(0, VERBS) && words.kind(1) == Some(Kind::Letters);
    let is_odd = |at| {
        has_odd_marker(&words, at)
            || clauses::explains_penalty(&words, at)
            || has_loose_trigger(&words, at)
            || has_odd_label(&words, at, takes_labels)
    };
    starts_with_verb
        || (0..words.len()).any(is_odd)
        || clauses::clause_after_trigger(text).is_some()
}

/// `7: causa sangramento`, `7: sangramneto`, `7: dano extra`.
fn has_odd_marker(words: &Words<'_>, at: usize) -> bool {
    let Some(when) = words
        .matches(at, "F|acerto|ferir :")
        .or(words.matches(at, "curinga|coringa"))
    else {
        return false;
    };
    let first = words.key(when.end);
    let is_slip =
        vocabulary::nearest_keyword(first).is_some_and(|near| BuiltIn::called(near).is_some());
    let is_caused = words.is(words.past(when.end, "o alvo ele"), CAUSING)
        && words.kind(when.end + 1).is_some()
        && !words.is(when.end + 1, ",");
    is_slip || is_caused || words.matches(when.end, "dano|ferimento extra").is_some()
}

/// `sangramento no 7`, `se tirar 7`.
fn has_loose_trigger(words: &Words<'_>, at: usize) -> bool {
    words.is(at, "se quando caso no em com num")
        && clauses::when_at(words, at).is_some_and(|(when, end)| {
            !words.is(end, ":") && (when != "se ferir" || words.is(end, CAUSING))
        })
}

/// `contra 3`, `no goblin com vantagem`, `em "3"`.
fn has_odd_label(words: &Words<'_>, at: usize, takes_labels: bool) -> bool {
    if !takes_labels || !(words.is(at, PREPOSITIONS) || (words.is(at, "a") && at > 0)) {
        return false;
    }
    if matches!(
        words.kind(at + 1),
        Some(Kind::Number | Kind::Dice | Kind::Quoted)
    ) {
        return true;
    }
    let end = words.end_of_run(at + 1, ", : rerrola sucesso custa sem + -");
    (at + 1..end).any(|place| {
        let is_counted = words.number(place).is_some()
            && words.kind(place + 1) == Some(Kind::Letters)
            && place + 1 < end;
        let is_ours = words.is(place, "com usando vantagem dados ( #")
            || (place > at + 1
                && vocabulary::is_meaningful(words.key(place))
                && words.is(place - 1, "e de com"));
        is_counted || is_ours
    })
}
