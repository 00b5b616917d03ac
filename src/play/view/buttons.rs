//! The buttons that stand on the messages of several features.

use super::games::wording;
use crate::{
    play::{Shared, SheetOrigin},
    sheet::Ability,
    table::{Combat, Turn},
    ui::{Button, Style, text::bold},
};

const STRIKES: usize = 4;

pub fn next_button(combat: &Combat) -> Button {
    Button::new("Próximo", Style::Primary, Shared::Next(combat.turn_stamp))
}

pub fn end_button(combat: &Combat) -> Option<Button> {
    let has_begun = !combat.ended && combat.turn != Turn::Lobby;
    let is_over = combat.last_side().is_some() || !combat.can_go_on();
    (has_begun && is_over)
        .then(|| Button::new("Encerrar", Style::Danger, Shared::End(combat.turn_stamp)))
}

pub fn fallen_note(combat: &Combat) -> Option<String> {
    if combat.ended || combat.turn == Turn::Lobby {
        return None;
    }
    let side = bold(combat.last_side()?);
    Some(if combat.is_duel {
        format!("🏁 Só o lado de {side} segue de pé. Toque em **Encerrar**.")
    } else {
        format!("🏁 Só o grupo {side} segue de pé. O mestre pode **Encerrar** o combate.")
    })
}

pub fn details_button(combat: &Combat) -> Button {
    Button::new(
        "Detalhes",
        Style::Plain,
        Shared::Roster {
            combat: combat.combat_stamp,
            page: 0,
            secret: false,
            turning: false,
        },
    )
}

/// The current fighter's first attacks.
pub fn strikes(combat: &Combat, attacks: &[Ability]) -> Vec<Button> {
    let Some(fighter) = combat
        .current()
        .filter(|one| one.stands() && combat.enemies_of(one).next().is_some())
    else {
        return Vec::new();
    };
    let button = |label: &str, tag| {
        Button::new(
            label,
            Style::Go,
            Shared::Strike(combat.turn_stamp, fighter.attacks_made, tag),
        )
    };
    let basic = wording(combat.game)
        .basic_attack
        .map(|label| button(label, None));
    let saved = attacks
        .iter()
        .map(|attack| button(attack.name.as_str(), Some(attack.name.tag())));
    basic.into_iter().chain(saved).take(STRIKES).collect()
}

pub fn rest_button() -> Button {
    Button::new("Descansar", Style::Plain, Shared::Rest)
}

pub fn new_sheet_button(origin: SheetOrigin) -> Button {
    Button::new("Criar ficha", Style::Go, Shared::NewSheet(origin))
}
