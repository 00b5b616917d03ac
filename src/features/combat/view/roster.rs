//! The private pages that list every fighter in full.

use crate::{
    app::Shared,
    table::{Combat, Fighter, Seen},
    ui::{
        Button, Card, Message, Style,
        text::{BRAND, dotted, when},
    },
    view::{fighters, fighters::Detail},
};

/// The first of these with which every page fits.
const PAGE_SIZES: [usize; 3] = [10, 5, 2];

pub fn roster(combat: &Seen<Combat>, page: u8, secret: bool) -> Message {
    let mut listed: Vec<&Fighter> = combat.lineup().collect();
    if secret {
        listed.sort_by_key(|fighter| fighter.is_in_the_open());
    }
    listed.splice(..0, &combat.ambush);
    let lies_in_wait =
        |fighter: &Fighter| combat.ambush.iter().any(|one| std::ptr::eq(one, fighter));
    let card = |on_page: &[&Fighter]| {
        let title = if secret {
            "Visão do mestre"
        } else {
            "Detalhes"
        };
        Card::new(
            title,
            BRAND,
            on_page
                .iter()
                .flat_map(|fighter| lines(fighter, secret, lies_in_wait(fighter)))
                .collect(),
        )
    };
    let fits = |size: &usize| listed.chunks(*size).all(|on_page| card(on_page).fits());
    let size = PAGE_SIZES.into_iter().find(fits).unwrap_or(1);
    let pages = listed.len().div_ceil(size).max(1);
    let page = usize::from(page).min(pages - 1);

    let on_page = listed.chunks(size).nth(page).unwrap_or_default();
    let has_secrets = listed.iter().any(|fighter| fighter.veil.is_some());
    let footer = dotted([
        when(pages > 1, &format!("Página {} de {pages}", page + 1)),
        when(has_secrets, "Só o mestre vê os números ocultos"),
    ]);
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
    let spring = |label: String, tag| {
        Button::new(label, Style::Go, Shared::Spring(combat.combat_stamp, tag))
    };
    let in_wait = on_page.iter().filter(|one| lies_in_wait(one));
    let mut springs: Vec<Button> = in_wait
        .map(|one| spring(format!("Revelar {}", one.name), Some(one.name.tag())))
        .collect();
    springs.extend((combat.ambush.len() > 1).then(|| spring("Revelar todos".into(), None)));
    Message::private(Card {
        footer,
        ..card(on_page)
    })
    .buttons(springs)
    .buttons(buttons)
}

fn lines(fighter: &Fighter, secret: bool, lies_in_wait: bool) -> Vec<String> {
    let modifiers = dotted([fighters::modifiers(fighter), fighters::unreadable(fighter)]);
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
        when(lies_in_wait, "de tocaia"),
        fighters::health(fighter, true),
        fighters::all_resources(fighter),
        fighters::conditions(fighter, Detail::Full),
    ]);
    let mut lines = vec![when(!fighter.is_in_the_open() || lies_in_wait, "🔒 ") + &line];
    if let Some(stats) = fighter.stats {
        lines.push(format!("-# {}", fighters::stats(stats, fighter.advantage)));
    }
    lines.extend(modifiers);
    lines
}
