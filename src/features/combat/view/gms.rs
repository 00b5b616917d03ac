//! Who runs the channel beside the GM.

use crate::{
    features::combat::Control,
    table::{Event, Seen, Table},
    ui::{
        Button, Card, Message, Style,
        text::{BRAND, bold},
    },
    view::events::{Voice, sentence},
};

pub fn gms(table: Seen<&Table>, events: &[Event]) -> Message {
    let mut lines: Vec<String> = events
        .iter()
        .map(|event| sentence(event, table.game(), Voice::Card))
        .collect();
    let mut buttons = Vec::new();
    for person in table
        .gathering()
        .into_iter()
        .flat_map(|combat| &combat.co_gms)
        .map(|one| &one.person)
    {
        if let Some(lender) = table.lender(person.id) {
            lines.push(format!(
                "-# Só neste canal, {} põe em jogo, pelo nome, as fichas e os encontros de {}.",
                bold(&person.name),
                bold(&lender.name)
            ));
        }
        buttons.push(Button::new(
            format!("Dispensar {}", person.name),
            Style::Plain,
            Control::Dismiss(person.id),
        ));
    }
    let footer = table
        .gathering()
        .map(crate::view::fighters::gm)
        .unwrap_or_default();
    Message::public(Card {
        footer,
        ..Card::new("🎩 Mestres", BRAND, lines)
    })
    .buttons(buttons)
}
