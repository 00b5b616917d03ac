//! What the strict grammar does only so that stored texts keep the reading that they were saved with.

use super::{
    abilities::{modifier::at_signed, trigger::WILD},
    tokens::Tokens,
};
use crate::resolver::{Timing, d8::Face};

/// In `7: condição Grave`, the marker is called "condição Grave".
pub fn keeps_the_word_condition(faces: &[Face], either: &[Vec<Face>], timing: Timing) -> bool {
    !faces.is_empty() && either.is_empty() && timing == Timing::Once
}

/// In `condição Ferido sem dano +1`, the marker is "Ferido sem", and `dano +1` is a bonus.
pub fn is_bonus_after_marker(tokens: &Tokens<'_>) -> bool {
    at_signed(tokens, 2)
}

/// In Dragões, `condição Olho do Curinga` is one marker, as these words mean nothing there.
pub fn is_marker_word_in_dragoes(tokens: &Tokens<'_>) -> bool {
    tokens.word(0) == "perfurar" || WILD.contains(&tokens.word(0))
}

/// `7: Usa Espada` and `7: Invoca Trevas` are markers. The verbs are written in lower case.
pub fn is_capitalised_marker(tokens: &Tokens<'_>) -> bool {
    tokens.is_in_a_roll && tokens.typed().starts_with(char::is_uppercase)
}
