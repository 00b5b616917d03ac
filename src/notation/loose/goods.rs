//! Items and resources that change hands: `achei uma corda`, `passa 5 de ouro pro Torvo`.

use super::{
    Cast,
    vocabulary::{self, GAINING, GIVING, RECOVERING, SPENDING},
    words::{Kind, Words},
};
use crate::{
    name::{Name, Spelling},
    resolver::Supply,
};

/// These are for items alone, as each means something else beside a wound or a condition.
const FINDING: &str = "achei acho acha achou achamos encontrei encontra encontrou peguei pego pega pegou \
    comprei compro compra comprou recebe recebem recebeu recebi adiciona adicionar mais";
const CONSUMING: &str = "bebo bebe bebi beber uso usa usei usar tomo toma tomei consumo consome";

/// The lines that the words could mean.
pub struct Readings {
    /// The likeliest comes first.
    pub lines: Vec<String>,
    /// No verb said which way the goods go.
    pub is_guessed: bool,
}

/// What a line counts, and the actions that cost it.
struct Goods {
    name: Name,
    actions: Vec<Name>,
    /// What was typed, if that is only a part of the name.
    part: Option<String>,
}

/// Nothing, and no word is taken, if the line is about something else.
pub fn take(words: &mut Words<'_>, cast: &Cast, has_targets: bool) -> Option<Readings> {
    let Goods {
        name,
        actions,
        part,
    } = take_known(words, cast).or_else(|| take_new(words))?;
    let amount = words.take_first(&[("A", "{0}")]);
    words.take_any("ponto pontos");

    let recovers = amount.is_some() && words.take_any(RECOVERING);
    let gains = words.take_any(GAINING) | words.take_any(FINDING) | recovers;
    let spends = words.take_any(SPENDING);
    let consumes = words.take_any(CONSUMING);
    let could_be_given = has_targets && Supply::could_be_item(&name);
    let gives = could_be_given && words.take_any(GIVING);

    let amount = amount.unwrap_or("1".into());
    let gift = format!("dá {amount} {name}");
    let loss = format!("-{amount} {name}");
    let mut uses: Vec<String> = actions.iter().map(Name::to_string).collect();
    uses.retain(|_| amount == "1");

    let (lines, is_guessed) = if gains {
        (
            vec![format!("+{amount} {}", part.unwrap_or(name.to_string()))],
            false,
        )
    } else if gives {
        (vec![gift], false)
    } else if uses.len() == 1 {
        (uses, false)
    } else if could_be_given && spends {
        (vec![loss, gift], true)
    } else if could_be_given {
        ([uses, vec![gift, loss]].concat(), true)
    } else if spends || consumes || is_held(&name, cast) {
        let is_guessed = !uses.is_empty() || (!spends && Supply::could_be_item(&name));
        ([uses, vec![loss]].concat(), is_guessed)
    } else {
        (vec![format!("+{amount} {name}")], true)
    };
    Some(Readings { lines, is_guessed })
}

fn is_held(name: &Name, cast: &Cast) -> bool {
    cast.abilities.resources.iter().any(|(one, _)| one == name)
}

fn take_known(words: &mut Words<'_>, cast: &Cast) -> Option<Goods> {
    for at in 0..words.len() {
        if words.kind(at) != Some(Kind::Letters) {
            continue;
        }
        for (name, actions) in &cast.abilities.resources {
            let whole = at + name.spelling().words().len();
            let is_meant = |&end: &usize| {
                let typed = words.typed(at..end);
                let spelling = Spelling::of(typed);
                let is_same = Name::new(typed).is_ok_and(|one| Supply::is_same_name(name, &one));
                let is_part = typed.len() > 1
                    && spelling.fit(name).is_some()
                    && !vocabulary::is_glue(words.key(at));
                is_same || is_part
            };
            if let Some(end) = [whole, at + 1].into_iter().find(is_meant) {
                let typed = words.typed(at..end);
                words.take(at..end);
                let is_whole = Name::new(typed).is_ok_and(|one| Supply::is_same_name(name, &one));
                return Some(Goods {
                    name: name.clone(),
                    actions: actions.clone(),
                    part: (!is_whole).then(|| typed.into()),
                });
            }
        }
    }
    None
}

/// The words after a count, if they could be an item's name.
fn take_new(words: &mut Words<'_>) -> Option<Goods> {
    let count = (0..words.len()).find(|&at| words.number(at).is_some())?;
    let has_verb = (0..words.len()).any(|at| {
        let verbs = [GAINING, FINDING, GIVING, SPENDING, CONSUMING];
        verbs.iter().any(|list| words.is(at, list))
    });
    if !has_verb && count > 0 {
        return None;
    }

    let start = words.past(count + 1, "de x");
    let mut end = start;
    while words.kind(end) == Some(Kind::Letters) && !words.is(end, "e com por") {
        end += 1;
    }
    while end > start && vocabulary::is_glue(words.key(end - 1)) {
        end -= 1;
    }
    if end == start || vocabulary::is_ours(words.key(start)) {
        return None;
    }
    let name = Name::listable(words.typed(start..end)).ok()?;
    if !Supply::could_be_item(&name) {
        return None;
    }
    words.take(start..end);
    Some(Goods {
        name,
        actions: Vec::new(),
        part: None,
    })
}
