//! Resources as a list or a sheet gives them: `poder 2`, `pm 10`, `recurso Fé 4`, `item Flechas
//! 12`.

use super::amount::at_signed;
use crate::{
    name::{self, Name},
    notation::{
        Known, Mistake, Quantity,
        tokens::{Kind, Tokens},
    },
    resolver::{Game, Renewal, Supply},
};

const POWER: Quantity = Quantity::from(0, "O Poder inicial", "poder 2").up_to(Supply::MOST_POWER);
const AMOUNT: Quantity = Quantity::from(1, "A quantidade de um recurso", "PM 10, item Flechas 12");

const COUNT: Quantity = Quantity::from(0, "A quantidade de um item", "item Flechas 12");

const START: Quantity = Quantity::from(0, "O valor inicial de um recurso", "recurso Chama 0/3");

pub fn is_keyword(word: &str) -> bool {
    matches!(word, "poder" | "pm" | "pms" | "recurso" | "item" | "itens")
}

/// Any name is a resource's here, with or without `recurso` before it.
pub fn read(tokens: &mut Tokens<'_>, supplies: &mut Vec<Supply>) -> Result<(), Mistake> {
    let is_item = tokens.eat_word(&["item", "itens"]);
    if is_item || tokens.eat_word(&["recurso"]) {
        tokens.eat_link();
    }
    let typed = tokens.take_until(|tokens| {
        at_signed(tokens, 0)
            || !matches!(tokens.peek(0), Some(Kind::Word(_) | Kind::Sign('-' | '.')))
    });
    let name = Name::listable(typed).map_err(|_| Mistake::UnnamedResource)?;
    tokens.eat_link();

    let renewal = if is_item {
        Renewal::Never
    } else {
        Renewal::Rest
    };
    let name = if matches!(name.key(), "pm" | "pms") {
        Name::cleaned("PM")
    } else {
        name
    };
    let supply = if Supply::names_power(&name) {
        Supply::power(tokens.number(POWER)?)
    } else if !is_item && tokens.peek(1) == Some(&Kind::Sign('/')) {
        let amount = tokens.number(START)?;
        tokens.skip(1);
        let most = tokens.number(AMOUNT)?;
        let amount = START.up_to(most).check(amount)?;
        Supply {
            name,
            amount,
            renewal,
            ceiling: (amount < most).then_some(most),
            action: None,
        }
    } else {
        Supply {
            name,
            amount: tokens.number(if is_item { COUNT } else { AMOUNT })?,
            renewal,
            ceiling: None,
            action: if is_item { action(tokens)? } else { None },
        }
    };
    supplies.retain(|earlier| !earlier.name.same(&supply.name));
    supplies.push(supply);
    Ok(Supply::check_room(supplies.iter())?)
}

/// What an item does, if that follows in parentheses.
pub fn action(tokens: &mut Tokens<'_>) -> Result<Option<String>, Mistake> {
    if !tokens.eat(&Kind::Sign('(')) {
        return Ok(None);
    }
    let (mut length, mut depth) = (0, 1);
    loop {
        let kind = tokens.peek(length).ok_or(Mistake::Brackets)?;
        depth += i32::from(*kind == Kind::Sign('(')) - i32::from(*kind == Kind::Sign(')'));
        match depth {
            0 => break,
            1..=3 => length += 1,
            _ => return Err(Mistake::Brackets),
        }
    }
    let text = tokens.between(0, length);
    tokens.skip(length + 1);
    let read =
        |game| crate::notation::technique_to_save(Name::unknown(), text, game, Known::default());
    let ability = read(Game::D8).or_else(|mistake| read(Game::Dragoes).or(Err(mistake)))?;
    if crate::notation::has_heading(&ability.text) {
        return Err(Mistake::UnknownEffect(text.into()));
    }
    Ok(Some(ability.text))
}

/// The `recursos` of a sheet.
pub fn supplies(text: &str) -> Result<Vec<Supply>, Mistake> {
    let mut supplies = Vec::new();
    if matches!(&*name::key(text), "nenhum" | "nada" | "0" | "-") {
        return Ok(supplies);
    }
    let mut tokens = Tokens::new(text);
    while tokens.more() {
        tokens.eat_word(&["e"]);
        read(&mut tokens, &mut supplies)?;
    }
    Ok(supplies)
}

pub fn supplies_text(supplies: &[Supply]) -> String {
    supplies
        .iter()
        .map(Supply::to_string)
        .collect::<Vec<_>>()
        .join(", ")
}
