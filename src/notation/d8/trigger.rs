//! Reading a trigger: `7+8: Sangramento`.

use crate::{
    notation::{
        Mistake, Quantity,
        target::AtClause,
        tokens::{Kind, Tokens},
    },
    resolver::d8::{Face, Trigger, TriggerEffect},
};

pub const FACE: Quantity =
    Quantity::from(1, "A face de um d8", "/ataque azul 5, 7: Sangramento").up_to(8);
const EXTRA_WOUNDS: Quantity = Quantity::from(
    1,
    "O número de ferimentos extras",
    "/ataque azul 5, 7: +1 ferimento",
);

pub const WILD: [&str; 4] = ["curinga", "coringa", "curingas", "coringas"];
const PIERCE: [&str; 3] = ["perfurar", "perfura", "perfurante"];
/// Announced, as nobody wears them.
const MOVEMENT: [&str; 14] = [
    "empurra",
    "empurrar",
    "empurrao",
    "arremessa",
    "arremessar",
    "arremesso",
    "puxa",
    "puxar",
    "puxao",
    "move",
    "mover",
    "avanca",
    "avancar",
    "avanco",
];

/// Numbers are faces only before a colon.
pub fn at_faces(tokens: &Tokens<'_>) -> bool {
    tokens.is_number(0)
        && match tokens.peek(1) {
            Some(Kind::Sign(':')) => true,
            Some(Kind::Sign('+')) => matches!(tokens.peek(3), Some(Kind::Sign(_))),
            _ => false,
        }
}

pub fn face(tokens: &mut Tokens<'_>) -> Result<Face, Mistake> {
    if tokens.eat_word(&WILD) {
        return Ok(Face::WILD);
    }
    Ok(Face::new(tokens.number(FACE)?).ok_or(FACE)?)
}

fn at_extra_wounds(tokens: &Tokens<'_>, ahead: usize) -> bool {
    tokens.is_number(ahead) && matches!(tokens.word(ahead + 1), "ferimento" | "ferimentos")
}

pub fn read(tokens: &mut Tokens<'_>, at_clause: AtClause) -> Result<Trigger, Mistake> {
    let mut faces = vec![face(tokens)?];
    while !at_extra_wounds(tokens, 1) && tokens.eat(&Kind::Sign('+')) {
        faces.push(face(tokens)?);
    }
    tokens.eat(&Kind::Sign(':'));
    Ok(Trigger {
        faces,
        effect: effect(tokens, at_clause)?,
    })
}

fn effect(tokens: &mut Tokens<'_>, at_clause: AtClause) -> Result<TriggerEffect, Mistake> {
    if let Some(text) = tokens.quoted()? {
        if text.is_empty() {
            return Err(Mistake::NoEffect);
        }
        return Ok(TriggerEffect::Announce(text));
    }
    if tokens.eat(&Kind::Sign('+')) || at_extra_wounds(tokens, 0) {
        if !at_extra_wounds(tokens, 0) {
            return Err(EXTRA_WOUNDS.into());
        }
        let wounds = tokens.number(EXTRA_WOUNDS)?;
        tokens.skip(1);
        return Ok(TriggerEffect::ExtraWounds(wounds));
    }
    if tokens.eat_word(&PIERCE) {
        return Ok(TriggerEffect::Pierce);
    }
    if MOVEMENT.contains(&tokens.word(0)) {
        return Ok(TriggerEffect::Announce(tokens.free_words(at_clause)));
    }
    Ok(TriggerEffect::Inflict(tokens.infliction(at_clause)?))
}
