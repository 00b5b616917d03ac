//! A fight in a few lines, for the whole table.

use crate::{
    name::Name,
    table::{Combat, LedgerLine, Seen},
    ui::{
        Card, Message,
        text::{BRAND, bold, count, escape, list},
    },
};

pub fn recap(combat: &Seen<Combat>) -> Message {
    let title = match combat.round {
        0 => "📖 Resumo".into(),
        rounds => format!("📖 Resumo · {}", count(rounds, "rodada", "rodadas")),
    };
    let mut story = who_fought(combat);
    story.truncate(4);
    let fallen: Vec<String> = combat
        .fighters
        .iter()
        .filter(|one| !one.stands())
        .map(|one| escape(&one.name))
        .collect();
    if !fallen.is_empty() {
        story.push(format!(
            "💀 {}: {}.",
            if fallen.len() == 1 { "Caiu" } else { "Caíram" },
            list(fallen, "e", 10)
        ));
    }
    story.extend(
        combat
            .last_side()
            .map(|side| format!("🏆 Vitória de {}.", bold(side))),
    );
    let mut heroes: Vec<&Name> = Vec::new();
    for line in &combat.ledger.0 {
        if !heroes.contains(&&line.fighter) {
            heroes.push(&line.fighter);
        }
    }
    let cards = [(10, 8), (6, 3), (2, 2)].map(|(most_heroes, most_items)| {
        let accounts = heroes
            .iter()
            .take(most_heroes)
            .map(|hero| account(combat, hero, most_items));
        Card::new(
            &title,
            BRAND,
            story.iter().cloned().chain(accounts).collect(),
        )
    });
    Message::public(Card::first_fitting(cards))
}

pub(super) fn who_fought(combat: &Combat) -> Vec<String> {
    let line = |group: &Name| {
        let members = combat.fighters.iter().filter(|one| one.group == *group);
        format!(
            "{}: {}.",
            bold(group),
            list(members.map(|one| escape(&one.name)), "e", 6)
        )
    };
    combat.groups().into_iter().map(line).collect()
}

fn account(combat: &Combat, hero: &Name, most: usize) -> String {
    let told = |verb: &str, amount: fn(&LedgerLine) -> u32| {
        let lines = combat
            .ledger
            .0
            .iter()
            .filter(|line| line.fighter == *hero && amount(line) > 0);
        let amounts: Vec<String> = lines
            .map(|line| format!("{} de {}", amount(line), escape(&line.resource)))
            .collect();
        (!amounts.is_empty()).then(|| format!("{verb} {}", list(amounts, "e", most)))
    };
    let parts: Vec<String> = [
        told("ganhou", |line| line.gained),
        told("gastou", |line| line.spent),
    ]
    .into_iter()
    .flatten()
    .collect();
    format!("🎒 {} {}.", bold(hero), parts.join("; "))
}
