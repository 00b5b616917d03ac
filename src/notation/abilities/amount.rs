//! Numbers in a text: amounts, changes with a sign, and the faces of dice.
use crate::notation::{
    Mistake, Quantity,
    tokens::{Kind, Tokens},
};

pub const WILD: [&str; 4] = ["curinga", "coringa", "curingas", "coringas"];

pub const HIT: [&str; 2] = ["acerto", "acertos"];

pub fn is_face(tokens: &Tokens<'_>, ahead: usize) -> bool {
    let word = tokens.word(ahead);
    tokens.is_number(ahead) || WILD.contains(&word) || HIT.contains(&word)
}

pub fn is_joint(tokens: &Tokens<'_>, ahead: usize) -> bool {
    tokens.peek(ahead) == Some(&Kind::Sign('+')) || matches!(tokens.word(ahead), "e" | "ou")
}

/// Numbers are faces only before a colon, or in a run of three.
pub fn at_faces(tokens: &Tokens<'_>) -> bool {
    let mut ahead = usize::from(tokens.word(0) == "cada");
    while is_face(tokens, ahead) && is_joint(tokens, ahead + 1) {
        ahead += 2;
    }
    let is_plus = |ahead| tokens.peek(ahead) == Some(&Kind::Sign('+'));
    (is_face(tokens, ahead) && tokens.peek(ahead + 1) == Some(&Kind::Sign(':')))
        || (tokens.is_number(0) && is_plus(1) && is_plus(3))
}

pub const AMOUNT: Quantity = Quantity::from(1, "A quantidade", "custa 2");

/// A number that is no duration, and no trigger's face.
pub fn at_amount(tokens: &Tokens<'_>, ahead: usize) -> bool {
    let is_duration = matches!(
        tokens.word(ahead + 1),
        "rodada" | "rodadas" | "turno" | "turnos"
    );
    let is_face =
        matches!(tokens.peek(ahead + 1), Some(Kind::Sign('='))) || tokens.holds_at(ahead, at_faces);
    tokens.is_number(ahead) && !is_duration && !is_face
}

pub const CHANGE: Quantity = Quantity::from(
    0,
    "Um modificador leva + ou - na frente, e",
    "Cego (ataque -2)",
);

pub fn at_signed(tokens: &Tokens<'_>, ahead: usize) -> bool {
    matches!(tokens.peek(ahead), Some(Kind::Sign('+' | '-'))) && tokens.is_number(ahead + 1)
}

pub fn signed(tokens: &mut Tokens<'_>) -> Result<i16, Mistake> {
    let is_negative = tokens.eat(&Kind::Sign('-'));
    if !is_negative && !tokens.eat(&Kind::Sign('+')) {
        return Err(CHANGE.into());
    }
    let size = tokens.number(CHANGE)?.cast_signed();
    Ok(if is_negative { -size } else { size })
}

pub fn eat_per_target(tokens: &mut Tokens<'_>) -> bool {
    let found = tokens.word(0) == "por" && tokens.word(1) == "alvo";
    tokens.skip(if found { 2 } else { 0 });
    found
}
