//! The ways in which the text of an attack could be meant, before any name in it is looked up.

use super::{
    d8, declaration,
    tokens::{Kind, Tokens},
};
use crate::{
    name::{Fit, Name},
    notation::TypedAttack,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reading {
    /// It starts with the whole name of a saved attack: `Raio no Ogro`.
    WholeName,
    /// It starts with part of such a name, which must fit at least this well: `rai no Ogro`.
    PartOfName(Fit),
    /// It names no attack, and adds to the attacker's only one: `no Ogro`.
    Implied,
    Declared,
}

/// The text of an attack, read as far as it can be with no table.
#[derive(Debug, Clone)]
pub struct AttackLine {
    pub text: String,
    /// All that it says, if it is such as `azul 5`.
    pub bare: Option<TypedAttack>,
    /// From the likeliest down. The first that binds to the table is the one meant.
    pub readings: &'static [Reading],
}

impl AttackLine {
    /// The attack that a button stands for.
    pub fn of_name(name: &Name) -> Self {
        Self {
            text: name.to_string(),
            bare: None,
            readings: &[Reading::WholeName],
        }
    }
    pub fn new(text: impl Into<String>) -> Self {
        let text = text.into();
        let bare = bare_declaration(&text);
        let readings = match bare {
            Some(_) => &[Reading::Declared],
            None => readings(&text),
        };
        Self {
            text,
            bare,
            readings,
        }
    }
}

fn readings(text: &str) -> &'static [Reading] {
    use Reading::{Declared, Implied, PartOfName, WholeName};

    // `azul` is a colour that lacks its count, even beside an attack called Azulejo.
    if declaration::starts_declaration(text) {
        &[WholeName, Declared]
    } else if declaration::starts_attack(text) {
        &[
            WholeName,
            PartOfName(Fit::Prefix),
            Declared,
            PartOfName(Fit::Abbreviation),
        ]
    } else {
        &[
            WholeName,
            PartOfName(Fit::Prefix),
            Implied,
            Declared,
            PartOfName(Fit::Abbreviation),
        ]
    }
}

/// Such as `azul 5` or `simples`. No saved attack may be called so.
pub(super) fn bare_declaration(text: &str) -> Option<TypedAttack> {
    const PLAIN: [&str; 8] = [
        "dado", "dados", "d", "de", "ataque", "rerrola", "simples", "manobra",
    ];
    let tokens = Tokens::new(text);
    let is_plain = |kind: &Kind| match kind {
        Kind::Word(word) => PLAIN.contains(&word.as_str()) || d8::colour(word).is_some(),
        Kind::Number(_) | Kind::Separator => true,
        Kind::Quote | Kind::Sign(_) => false,
    };
    // A colour's type alone may be the name of an attack.
    let is_type = tokens.peek(1).is_none()
        && ["ener", "fis", "mist"]
            .iter()
            .any(|start| tokens.word(0).starts_with(start));
    if is_type || !(0..).map_while(|at| tokens.peek(at)).all(is_plain) {
        return None;
    }
    let typed = declaration::attack(text, declaration::Setting::default()).ok()?;
    super::games::is_begun(&typed.attack).then_some(typed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bare_pool_needs_no_sheet() {
        for text in ["azul 5", "5 dados azuis", "3d8 vermelho", "simples"] {
            assert_eq!(
                AttackLine::new(text).readings,
                [Reading::Declared],
                "{text}"
            );
        }
    }

    #[test]
    fn a_saved_name_comes_before_a_declaration_that_it_resembles() {
        for text in ["V5", "azul 5, 7: Choque", "dano +2", "Raio"] {
            assert_eq!(readings(text)[0], Reading::WholeName, "{text}");
        }
    }
}
