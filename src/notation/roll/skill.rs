//! `/rolar teste Orc +1 escalar o muro`.

use crate::{
    name,
    notation::{
        Mistake,
        abilities::amount,
        tokens::{Kind, Tokens},
    },
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SkillLine {
    /// The words before any modifier, which may start with a name.
    pub before: String,
    pub modifier: Option<i16>,
    pub after: String,
}

/// Nothing, if the text is no test of Habilidade.
pub fn skill_line(text: &str) -> Result<Option<SkillLine>, Mistake> {
    let mut tokens = Tokens::new(text);
    if super::holds_dice(text) || !tokens.eat_word(&["teste", "habilidade", "hab", "h"]) {
        return Ok(None);
    }
    if tokens.word(0) == "de" && matches!(tokens.word(1), "habilidade" | "hab") {
        tokens.skip(2);
    }
    tokens.eat_word(&["habilidade", "hab", "h"]);
    tokens.eat(&Kind::Sign(':'));
    let at_modifier = |tokens: &Tokens<'_>| amount::at_signed(tokens, 0);
    let leads_to_it = |tokens: &Tokens<'_>| tokens.word(0) == "com" && amount::at_signed(tokens, 1);
    let before = name::tidy(tokens.take_until(|tokens| at_modifier(tokens) || leads_to_it(tokens)));
    tokens.eat_word(&["com"]);
    let mut modifier = None;
    while at_modifier(&tokens) {
        modifier = Some(amount::signed(&mut tokens)?.saturating_add(modifier.unwrap_or(0)));
    }
    tokens.more();
    Ok(Some(SkillLine {
        before,
        modifier,
        after: name::tidy(tokens.rest()),
    }))
}
