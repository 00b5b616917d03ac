//! The private pages that list every fighter in full.

use crate::{
    app::{Control, Roster},
    table::Fighter,
    view::{
        lines::fighters::{self, Detail},
        message::{Button, Card, Message, Style},
        text::{BRAND, dotted, when},
    },
};

/// Eight lines with every condition always fit a card.
const PAGE: usize = 8;

pub fn roster(roster: &Roster) -> Message {
    let Roster {
        ref combat, secret, ..
    } = *roster;
    let mut listed: Vec<&Fighter> = combat.lineup().collect();
    if secret {
        listed.sort_by_key(|fighter| !fighter.hidden);
    }
    let size = if secret { PAGE - 2 } else { PAGE };
    let pages = listed.len().div_ceil(size).max(1);
    let page = usize::from(roster.page).min(pages - 1);

    let on_page = listed.iter().skip(page * size).take(size);
    let lines = on_page.flat_map(|fighter| lines(fighter, secret)).collect();
    let title = if secret {
        "Visão do mestre"
    } else {
        "Detalhes"
    };
    let footer = when(pages > 1, &format!("Página {} de {pages}", page + 1));

    let turn_to = |label, page: usize| {
        let control = Control::Roster {
            combat: combat.combat_stamp,
            page: page as u8,
            secret,
            turning: true,
        };
        Button::new(label, Style::Plain, control)
    };
    let mut buttons = Vec::new();
    if page > 0 {
        buttons.push(turn_to("Página anterior", page - 1));
    }
    if page + 1 < pages {
        buttons.push(turn_to("Página seguinte", page + 1));
    }
    Message::private(Card {
        footer,
        ..Card::new(title, BRAND, lines)
    })
    .buttons(buttons)
}

fn lines(fighter: &Fighter, secret: bool) -> Vec<String> {
    if !secret {
        return vec![fighters::line(fighter, Detail::Full)];
    }
    let line = dotted([
        fighters::name(fighter),
        fighters::numbers(fighter, true),
        fighters::conditions(fighter, Detail::Full),
    ]);
    let mut lines = vec![when(fighter.hidden, "🔒 ") + &line];
    if let Some(stats) = fighter.stats {
        lines.push(format!("-# {}", fighters::stats(stats, fighter.advantage)));
    }
    lines
}
