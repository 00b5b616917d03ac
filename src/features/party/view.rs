//! The party, as it stands between fights.

use crate::{
    features::party::Control,
    play::view::{
        buttons::rest_button,
        events::{Voice, sentence},
        fighters,
    },
    table::{Event, Table, Turn},
    ui::{Button, Card, DiceStyle, Message, Style, text::BRAND},
};

pub fn party(table: &Table, events: &[Event]) -> Message {
    let members = table.party_members();
    let game = table
        .party
        .as_ref()
        .map_or(table.game(), |party| party.game);
    let (mut card, _) = fighters::fitting(DiceStyle::default(), |detail, _| {
        let mut lines: Vec<String> = events
            .iter()
            .map(|event| sentence(event, game, Voice::Card))
            .collect();
        lines.extend(members.iter().map(|member| fighters::line(member, detail)));
        lines.push(match table.live() {
            _ if members.is_empty() => "Não há mais ninguém na equipe.".into(),
            Ok(_) => "-# Há um combate aberto. A equipe fica como ele a deixar.".into(),
            Err(_) => "-# Entre as lutas valem `/usar`, `/cura`, `/dano` e `/desfazer`.".into(),
        });
        Card::new("🧭 Equipe", BRAND, lines)
    });
    card.footer = table.party.as_ref().map(fighters::gm).unwrap_or_default();
    let buttons = match table.live() {
        _ if members.is_empty() => Vec::new(),
        Ok(combat) if combat.turn == Turn::Lobby && !combat.is_duel => vec![rest_button()],
        Ok(_) => Vec::new(),
        Err(_) => vec![
            rest_button(),
            Button::new("Novo combate", Style::Primary, Control::NewCombat),
        ],
    };
    Message::public(card).buttons(buttons)
}
