//! `/ajuda`. A test types every command that stands in backticks, in order, one topic to a channel.

use crate::{
    features::help::{Control, Topic},
    ui::{Card, Choice, Message, text::BRAND},
};

const TOPICS: [(Topic, &str, &str); 12] = [
    (
        Topic::Start,
        "Primeiros passos",
        include_str!("pages/start.md"),
    ),
    (
        Topic::Attacks,
        "Ataques d8",
        include_str!("pages/attacks.md"),
    ),
    (Topic::Combat, "Combate", include_str!("pages/combat.md")),
    (
        Topic::Conditions,
        "Dano e condições",
        include_str!("pages/conditions.md"),
    ),
    (
        Topic::Dragoes,
        "Dragões RPG",
        include_str!("pages/dragoes.md"),
    ),
    (Topic::Sheets, "Fichas", include_str!("pages/sheets.md")),
    (
        Topic::Techniques,
        "Técnicas e recursos",
        include_str!("pages/techniques.md"),
    ),
    (
        Topic::Party,
        "Equipe e encontros",
        include_str!("pages/team.md"),
    ),
    (Topic::Duels, "Duelos", include_str!("pages/duels.md")),
    (
        Topic::Tools,
        "Chances e rolagens",
        include_str!("pages/tools.md"),
    ),
    (
        Topic::Rulings,
        "Nossas decisões de regra",
        include_str!("pages/rulings.md"),
    ),
    (Topic::Limits, "Limites", include_str!("pages/limits.md")),
];

pub fn page(topic: Topic) -> Message {
    let (_, title, text) = TOPICS
        .into_iter()
        .find(|&(listed, ..)| listed == topic)
        .unwrap_or(TOPICS[0]);
    let card = Card::new(
        format!("🃏 {title}"),
        BRAND,
        text.lines().map(String::from).collect(),
    );
    Message::private(card).menus(
        "Tema",
        |_| Control::Help,
        TOPICS.map(|(topic, title, _)| Choice::new(title, topic)),
    )
}
