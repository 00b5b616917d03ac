//! What people say before a participant's name: `chegam 2 Lobos`, `sou o Kael`, `um par de Orcs`.

use super::requests;
use crate::notation::loose::{
    vocabulary::{self, ARTICLES},
    words::{Kind, Words},
};

const INTRODUCING: &str = "adicionar adiciona add colocar coloca incluir chega chegam chegou aparece \
    aparecem apareceu surge surgem entram sou chamo chamado nome tem ha \
    outros outras novos novas";

/// Each stands for a count. Those that are vague get a guess, which is only ever offered.
const COUNTS: [(&str, &str); 5] = [
    ("um|uma? outro|outra|novo|nova", "1"),
    ("um|uma? bando|grupo|horda|matilha|tropa de N", "{0}"),
    ("um? par|dupla de", "2"),
    ("meia duzia de", "6"),
    ("alguns|algumas|varios|varias|uns|umas|muitos|muitas", "3"),
];

pub struct LeadIn {
    pub end: usize,
    pub count: Option<u32>,
}

/// Nothing, unless more words follow it. Words with capitals, as in `Cura Bloqueada`, are a name.
pub fn at(words: &Words<'_>, start: usize) -> Option<LeadIn> {
    let is_plain = |at: usize| words.typed(at..at + 1).starts_with(char::is_lowercase);
    let leads = |at: usize| {
        let is_ours =
            vocabulary::is_glue(words.key(at)) || requests::is_request_word(words.key(at));
        let is_name_or_count = words.is(at, "eu") || words.number(at).is_some();
        words.is(at, INTRODUCING) || (is_ours && is_plain(at) && !is_name_or_count)
    };

    let mut end = start;
    while leads(end) && words.lookup(end, &COUNTS).is_none() {
        end += 1;
    }
    if let Some((count, end)) = words.lookup(end, &COUNTS) {
        let count = count.parse().ok();
        return (words.kind(end) == Some(Kind::Letters)).then_some(LeadIn { end, count });
    }
    // An article or a joint alone says nothing that is worth a question.
    let is_slight = (start..end).all(|at| words.is(at, ARTICLES) || words.is(at, super::JOINTS));
    let has_name = matches!(
        words.kind(end),
        Some(Kind::Letters | Kind::Number | Kind::Quoted)
    );
    (!is_slight && has_name).then_some(LeadIn { end, count: None })
}
