//! The card that closes a combat.

use crate::{
    app::Shared,
    features::combat::Control,
    table::{Seen, Table},
    ui::{
        Button, Card, DiceStyle, Message, Style,
        text::{BRAND, bold, count, dotted, escape, list, when},
    },
    view::{buttons, fighters, fighters::Detail},
};

pub fn summary(table: Seen<&Table>) -> Option<Message> {
    let combat = table.combat.as_ref()?;
    let loot = combat.loot();
    let (card, _) = fighters::fitting(DiceStyle::default(), |detail, _| {
        let mut lines = Vec::from_iter(combat.last_side().map(|side| {
            format!(
                "🏆 Vitória {} {}!",
                if combat.is_duel { "de" } else { "do grupo" },
                bold(side)
            )
        }));
        for (heading, stands) in [("De pé", true), ("Fora de combate", false)] {
            let mut listed = combat
                .fighters
                .iter()
                .filter(|fighter| fighter.stands() == stands)
                .peekable();
            lines.extend(listed.peek().map(|_| format!("__**{heading}**__")));
            lines.extend(listed.map(|fighter| {
                let damage = format!("causou {}, sofreu {}", fighter.dealt, fighter.taken);
                dotted([
                    fighters::name(fighter),
                    when(detail != Detail::Bare, &fighters::health(fighter, false)),
                    damage,
                ])
            }));
        }
        if !loot.is_empty() {
            let items = loot
                .iter()
                .map(|(item, count)| format!("{} {count}", escape(&item.name)));
            lines.push(format!(
                "💰 Os derrotados levavam: {}.",
                list(items, "e", 20)
            ));
        }
        if !combat.is_duel {
            lines.push("-# **Novo combate** traz a equipe como ficou.".into());
        }
        Card::new(
            format!(
                "🏁 Fim do combate · {}",
                count(combat.round, "rodada", "rodadas")
            ),
            BRAND,
            lines,
        )
    });
    let label = if combat.is_duel {
        "Revanche"
    } else {
        "Novo combate"
    };
    let again = Button::new(label, Style::Primary, Control::Rematch(combat.combat_stamp));
    let rest = (!combat.is_duel && table.party().is_ok()).then(buttons::rest_button);
    let can_loot = !loot.is_empty() && table.party().is_ok();
    let sharing =
        can_loot.then(|| Button::new("Saquear", Style::Go, Control::Loot(combat.combat_stamp)));
    let history = Button::new("Histórico", Style::Plain, Shared::History);
    Some(
        Message::public(card).buttons(
            sharing
                .into_iter()
                .chain([again])
                .chain(rest)
                .chain([history]),
        ),
    )
}
