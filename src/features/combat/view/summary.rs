//! The card that closes a combat.

use crate::{
    app::Shared,
    features::combat::Control,
    table::{Adventure, Combat, Fighter, PLAYERS, Seen, Table},
    ui::{
        Button, Card, DiceStyle, Message, Style,
        text::{BRAND, bold, count, dotted, escape, list, when},
    },
    view::{buttons, fighters, fighters::Detail},
};

pub fn summary(table: Seen<&Table>) -> Option<Message> {
    let combat = table.combat.as_ref()?;
    if let Some(adventure) = &combat.adventure {
        return Some(recap(combat, adventure));
    }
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

fn recap(combat: &Combat, adventure: &Adventure) -> Message {
    let won = adventure.won + u8::from(combat.round > 0 && combat.is_won());
    let title = match won {
        Adventure::FIGHTS => "🏆 Aventura vencida!",
        _ if combat.last_side().is_some() && !combat.is_won() => "💀 Os heróis caíram",
        _ => "🏁 Fim da aventura",
    };
    let (heroes, others): (Vec<&Fighter>, Vec<&Fighter>) = combat
        .fighters
        .iter()
        .partition(|one| one.belongs_to_party());
    let defeated = others
        .iter()
        .filter(|one| one.is_defeated() && *one.side() != *PLAYERS)
        .count() as u32;
    let mut lines = vec![dotted([
        format!("{won} de {} lutas", Adventure::FIGHTS),
        count(adventure.rounds + combat.round, "rodada", "rodadas"),
        count(
            adventure.enemies_defeated + defeated,
            "inimigo vencido",
            "inimigos vencidos",
        ),
    ])];
    lines.extend(heroes.iter().map(|hero| {
        dotted([
            fighters::name(hero),
            format!("causou {}, sofreu {}", hero.dealt, hero.taken),
        ])
    }));
    lines.push(
        "-# Quer mestrar? `/encontro sortear` monta uma luta, e `/ajuda` ensina o resto.".into(),
    );
    Message::public(Card::new(title, BRAND, lines)).buttons([
        Button::new("De novo", Style::Go, Shared::Again(combat.combat_stamp)),
        Button::new("Histórico", Style::Plain, Shared::History),
    ])
}
