//! The party, as it stands between fights.

use crate::{
    app::Shared,
    features::party::Control,
    table::{Combat, CombatStamp, Event, Seen, Table, Turn},
    ui::{Button, Card, DiceStyle, Message, Style, text::BRAND},
    view::{
        buttons::{details_button, redo_button, rest_button, seat_button},
        events::{Voice, sentence},
        fighters,
    },
};

pub fn party(table: Seen<&Table>, events: &[Event]) -> Message {
    let table = *table;
    let members = table.party_members();
    let game = table
        .party
        .as_ref()
        .map_or(table.game(), |party| party.game);
    let has_gm = table.party.as_ref().is_some_and(Combat::has_gm);
    let (mut card, collapsed) = fighters::fitting(DiceStyle::default(), |detail, _| {
        let mut lines: Vec<String> = events
            .iter()
            .map(|event| sentence(event, game, Voice::Card))
            .collect();
        lines.extend(members.iter().map(|member| fighters::line(member, detail)));
        lines.push(match table.live() {
            Err(_) if members.is_empty() => "Não há ninguém na equipe. Jogadores tocam em **Entrar**, e o mestre, em **Adicionar**.".into(),
            Ok(_) => "-# Há um combate aberto. A equipe fica como ele a deixar.".into(),
            Err(_) if !has_gm => "-# Quem vai mestrar toca em **Sou o mestre**, ou abre um combate.".into(),
Err(_) => "-# Entre as lutas valem `/usar +30 ouro nos jogadores`, armadilhas com `/ataque` e `/desfazer`.".into(),
        });
        Card::new("🧭 Equipe", BRAND, lines)
    });
    card.footer = table.party.as_ref().map(fighters::gm).unwrap_or_default();
    let entrances = |style| {
        vec![
            Button::new("Entrar", style, Shared::Join(CombatStamp::PARTY)),
            Button::new("Adicionar", Style::Plain, Shared::Add(CombatStamp::PARTY)),
        ]
    };
    let (main, mut others) = match (table.live(), table.party()) {
        (Ok(combat), Ok(_)) if combat.turn == Turn::Lobby && !combat.is_duel => {
            (vec![rest_button()], Vec::new())
        }
        (Ok(_), _) => (Vec::new(), Vec::new()),
        (Err(_), Err(_)) => (entrances(Style::Go), Vec::new()),
        (Err(_), Ok(party)) => {
            let main = vec![
                Button::new("Novo combate", Style::Primary, Control::NewCombat),
                Button::new("Usar", Style::Plain, Shared::Use(CombatStamp::PARTY)),
                rest_button(),
            ];
            let mut others = entrances(Style::Plain);
            others.extend((!party.has_gm()).then(seat_button));
            others.extend(collapsed.then(|| details_button(party)));
            (main, others)
        }
    };
    others.extend(redo_button(table, events));
    Message::public(card).buttons(main).buttons(others)
}
