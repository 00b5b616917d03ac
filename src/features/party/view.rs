//! The party, as it stands between fights.

use crate::{
    app::Shared,
    features::party::Control,
    table::{Combat, CombatStamp, Event, MenuId, Seen, Table, Turn},
    ui::{
        Button, Card, DiceStyle, Message, Style,
        text::{BRAND, list},
    },
    view::{
        buttons::{details_button, redo_button, rest_button, seat_button},
        events::{Voice, sentence},
        fighters, notes,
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
        if let Some(channel) = table
            .party
            .as_ref()
            .and_then(|party| party.has_moved_to)
            .filter(|_| members.is_empty())
        {
            lines.push(format!("A equipe foi para <#{}>.", channel.0));
        }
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
        (Ok(combat), Err(_)) if combat.has_party_elsewhere => (
            vec![Button::new(
                "Trazer a equipe",
                Style::Go,
                Shared::BringParty(combat.combat_stamp),
            )],
            Vec::new(),
        ),
        (Ok(_), _) => (Vec::new(), Vec::new()),
        (Err(_), Err(_)) if table.has_party_elsewhere => {
            let bring = Button::new(
                "Trazer a equipe",
                Style::Go,
                Shared::BringParty(CombatStamp::PARTY),
            );
            (vec![bring], entrances(Style::Plain))
        }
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

pub fn which(menu: MenuId, tables: &[Seen<Table>]) -> Message {
    let mut lines = vec!["Qual equipe vem para cá?".to_owned()];
    let mut buttons = Vec::new();
    for (number, table) in (1..).zip(tables) {
        let heroes = list(
            table.party_members().iter().map(|one| one.name.to_string()),
            "e",
            2,
        );
        lines.push(format!("**{number}.** <#{}>", table.channel.0));
        buttons.push(Button::new(
            format!("{number}. {heroes}"),
            Style::Go,
            Control::Fetch(table.channel, menu),
        ));
    }
    Message::note(lines.join("\n")).buttons(buttons)
}

pub fn none_elsewhere() -> Message {
    notes::plain("Só quem mestra uma equipe em outro canal deste servidor pode trazê-la.")
}
