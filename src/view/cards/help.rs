//! `/ajuda`. A test types every command that stands in backticks, in order, one topic to a channel.

use crate::{
    app::{Control, Topic},
    view::{
        message::{Card, Choice, Message},
        text::BRAND,
    },
};

const TOPICS: [(Topic, &str, &str); 12] = [
    (
        Topic::Start,
        "Primeiros passos",
        include_str!("help/start.md"),
    ),
    (
        Topic::Attacks,
        "Ataques d8",
        include_str!("help/attacks.md"),
    ),
    (Topic::Combat, "Combate", include_str!("help/combat.md")),
    (
        Topic::Conditions,
        "Dano e condições",
        include_str!("help/conditions.md"),
    ),
    (
        Topic::Dragoes,
        "Dragões RPG",
        include_str!("help/dragoes.md"),
    ),
    (Topic::Sheets, "Fichas", include_str!("help/sheets.md")),
    (
        Topic::Techniques,
        "Técnicas e recursos",
        include_str!("help/techniques.md"),
    ),
    (
        Topic::Team,
        "Equipe e encontros",
        include_str!("help/team.md"),
    ),
    (Topic::Duels, "Duelos", include_str!("help/duels.md")),
    (
        Topic::Tools,
        "Chances e rolagens",
        include_str!("help/tools.md"),
    ),
    (
        Topic::Rulings,
        "Nossas decisões de regra",
        include_str!("help/rulings.md"),
    ),
    (Topic::Limits, "Limites", include_str!("help/limits.md")),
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
