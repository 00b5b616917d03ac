//! Suggestions for `/usar`.

use crate::{
    app::{actions, actions::Users},
    notation::Hints,
    suggest::{Typing, complete, finish_target},
    table::TargetList,
};

const EFFECTS: [&str; 11] = [
    "cura 1",
    "cura 2",
    "cura 1d6",
    "dano 1",
    "dano 1d6",
    "remove todas",
    "escudo 3",
    "remove 1 condição",
    "teste ou dano 1d6",
    "+1 poder",
    "-1 poder",
];

pub fn action(typing: &Typing<'_>) -> Vec<String> {
    let call = typing.call;
    let Ok(combat) = typing.table.in_play() else {
        return Vec::new();
    };
    let Ok(users) = Users::new(combat, call, typing.other) else {
        return Vec::new();
    };
    let is_valid = |text: &str| match actions::read(combat, call, &users, text)
        .map(|read| read.action.targets)
    {
        Ok(Some(TargetList::Typed(list))) => combat.finder(call).all(&list).is_ok(),
        read => read.is_ok(),
    };
    let names = typing.fighters(|_| true);
    let techniques = users
        .techniques()
        .into_iter()
        .map(|one| one.name.to_string());
    let plain = techniques
        .chain(EFFECTS.map(String::from))
        .chain(names.iter().map(|name| format!("em {name}")));
    let hints = Hints {
        plain: plain.collect(),
        clauses: &["sem custo"],
    };
    let mut suggestions = complete(typing.text, &hints, &is_valid);
    suggestions.extend(finish_target(typing.text, &names, &is_valid));
    suggestions
}
