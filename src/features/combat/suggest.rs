//! Suggestions for adjustments and conditions.

use crate::{
    app::lists::list_setting,
    name::Name,
    notation,
    resolver::BuiltIn,
    suggest::{Typing, among, containing, last_item, typed_first},
};

pub fn adjustment(typing: &Typing<'_>) -> Vec<String> {
    let setting = list_setting(typing.table, typing.call, Vec::new());
    let is_valid = notation::participants(typing.text, &setting)
        .is_ok_and(|list| list.iter().all(|one| !one.is_bare()));
    typed_first(
        typing.text,
        is_valid,
        last_item(typing.text, typing.own_fighters()),
    )
}

pub fn new_condition(typing: &Typing<'_>) -> Vec<String> {
    let mut known = BuiltIn::ALL
        .map(|known| Name::cleaned(known.name()))
        .to_vec();
    known.extend(conditions(typing));
    let is_valid = notation::condition(typing.text, typing.table.game()).is_ok();
    typed_first(typing.text, is_valid, containing(typing.text, &known))
}

pub fn held_condition(typing: &Typing<'_>) -> Vec<String> {
    let mut held = conditions(typing);
    if held.len() > 1 {
        held.push(Name::cleaned("todas"));
    }
    among(typing.text, &held)
}

/// Those of the fighters that the other option names, or else of everybody.
fn conditions(typing: &Typing<'_>) -> Vec<Name> {
    let Ok(combat) = typing.table.in_play() else {
        return Vec::new();
    };
    let ids = typing
        .other
        .and_then(|list| combat.finder(typing.call).all(list).ok());
    let ids = ids.unwrap_or_else(|| combat.fighters.iter().map(|fighter| fighter.id).collect());
    combat
        .conditions(&ids)
        .iter()
        .map(|condition| condition.name().clone())
        .collect()
}
