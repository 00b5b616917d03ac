//! `custa X`. Such an ability stands for one of each amount, named as in `Brasa 2`, whose text is read with that number.

use std::borrow::Cow;

use crate::{
    name::Name,
    notation::tokens::{Kind, Tokens},
    resolver::Variable,
    sheet::{Abilities, Ability},
};

pub const MOST: u16 = 20;

/// Where X stands for a number, and whether one of those is a cost.
fn places(text: &str) -> (Vec<usize>, bool) {
    let mut places = Vec::new();
    let mut is_paid = false;
    if !text.contains(['x', 'X']) {
        return (places, is_paid);
    }
    let mut tokens = Tokens::new(text);
    let mut is_quoted = false;
    while let Some(kind) = tokens.peek(0) {
        is_quoted ^= *kind == Kind::Quote;
        let is_alone = tokens.word(0) == "x" && !tokens.follows_number() && !tokens.is_number(1);
        let counts_dice = tokens.word(0) == "xd" && tokens.is_number(1);
        if (is_alone || counts_dice) && !is_quoted && tokens.typed().starts_with(['x', 'X']) {
            places.push(tokens.offset());
            is_paid |= matches!(
                &*tokens.previous_typed().to_lowercase(),
                "custa" | "custo" | "gasta"
            );
        }
        tokens.skip(1);
    }
    (places, is_paid)
}

pub fn has_unpaid_x(text: &str) -> bool {
    matches!(places(text), (places, false) if !places.is_empty())
}

/// The text of the ability of that name, with a number for its X.
pub fn text<'t>(name: &Name, text: &'t str) -> (Cow<'t, str>, Variable) {
    let (places, true) = places(text) else {
        return (text.into(), Variable::No);
    };
    let chosen = name.stem_and_number().1;
    let mut text = text.to_owned();
    for at in places.into_iter().rev() {
        text.replace_range(at..=at, &chosen.unwrap_or(1).to_string());
    }
    (
        text.into(),
        if chosen.is_some() {
            Variable::Chosen
        } else {
            Variable::Open
        },
    )
}

/// Whether it is one amount of another.
pub fn is_chosen(ability: &Ability) -> bool {
    text(&ability.name, &ability.text).1 == Variable::Chosen
}

pub fn with_each_amount(mut abilities: Abilities) -> Abilities {
    let amounts = |list: &[Ability]| {
        let open = list
            .iter()
            .filter(|one| text(&one.name, &one.text).1 == Variable::Open);
        let each = open.flat_map(|one| {
            (1..=MOST).map(|amount| Ability {
                name: one.name.numbered(amount.into()),
                ..one.clone()
            })
        });
        each.collect()
    };
    abilities.fill_from(Abilities {
        attacks: amounts(&abilities.attacks),
        techniques: amounts(&abilities.techniques),
    });
    abilities
}
