//! The private pages that list every fighter in full.

use crate::{
    play::{
        Shared,
        view::{fighters, fighters::Detail},
    },
    table::{Combat, Fighter},
    ui::{
        Button, Card, Message, Style,
        text::{BRAND, dotted, when},
    },
};

/// Eight lines with every condition always fit a card.
const PAGE: usize = 8;
/// With resources and modifiers too.
const RICH_PAGE: usize = 4;

pub fn roster(combat: &Combat, page: u8, secret: bool) -> Message {
    let mut listed: Vec<&Fighter> = combat.lineup().collect();
    if secret {
        listed.sort_by_key(|fighter| !fighter.hidden);
    }
    let is_rich = listed
        .iter()
        .any(|one| !one.resources.all().is_empty() || !fighters::modifiers(one).is_empty());
    let size = match (is_rich, secret) {
        (true, _) => RICH_PAGE,
        (false, true) => PAGE - 2,
        (false, false) => PAGE,
    };
    let pages = listed.len().div_ceil(size).max(1);
    let page = usize::from(page).min(pages - 1);

    let on_page = listed.iter().skip(page * size).take(size);
    let lines = on_page.flat_map(|fighter| lines(fighter, secret)).collect();
    let title = if secret {
        "Visão do mestre"
    } else {
        "Detalhes"
    };
    let footer = when(pages > 1, &format!("Página {} de {pages}", page + 1));

    let turn_to = |label, page: usize| {
        let control = Shared::Roster {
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
    let modifiers = fighters::modifiers(fighter);
    let modifiers =
        (!modifiers.is_empty()).then(|| format!("-# {}", crate::ui::text::cut(&modifiers, 600)));
    if !secret {
        return [fighters::line(fighter, Detail::Full)]
            .into_iter()
            .chain(modifiers)
            .collect();
    }
    let line = dotted([
        fighters::name(fighter),
        fighters::health(fighter, true),
        fighters::all_resources(fighter),
        fighters::conditions(fighter, Detail::Full),
    ]);
    let mut lines = vec![when(fighter.hidden, "🔒 ") + &line];
    if let Some(stats) = fighter.stats {
        lines.push(format!("-# {}", fighters::stats(stats, fighter.advantage)));
    }
    lines.extend(modifiers);
    lines
}
