//! The table's settings.

use crate::{
    resolver::Game,
    table::{AutoDefence, Enemies, Mode, Order, Seen, Table},
    ui::{Card, Message, text::BRAND},
    view::games::{setting, wording},
};

/// Only a change is news to the whole table.
pub fn rules(table: Seen<&Table>, changed: bool) -> Message {
    let settings = table.fight_rules();
    let mode = match settings.mode {
        Mode::Individual => ("individual", "um dado de iniciativa por personagem"),
        Mode::Alternating => ("alternado", "os lados se revezam, um personagem por vez"),
        Mode::Group => ("grupo", "um dado de iniciativa por grupo"),
    };
    let order = match settings.order {
        Order::EachRound => ("por rodada", "rola de novo a cada rodada"),
        Order::Fixed => ("fixa", "rola uma vez só"),
    };
    let defence = match settings.defence {
        AutoDefence::Gm => ("mestre", "os personagens do mestre se defendem sozinhos"),
        AutoDefence::All => ("todos", "quem tem números se defende sozinho"),
        AutoDefence::Manual => ("manual", "ninguém se defende sozinho"),
    };

    let enemies = match settings.enemies {
        Enemies::Manual => ("manuais", "o mestre joga por eles"),
        Enemies::Automatic => ("automáticos", "jogam sozinhos"),
    };
    let mut lines = vec![
        format!("**sistema:** {}", wording(table.game()).name),
        setting("modo", mode),
        setting("iniciativa", order),
        setting("defesa", defence),
        setting("inimigos", enemies),
    ];
    for game in Game::ALL {
        lines.extend((wording(game).house_rules)(settings.house_rules()));
    }

    let footer = "Valem para este canal. Para mudar, use as opções de /combate regras.".into();
    let card = Card {
        footer,
        ..Card::new("⚙️ Regras da mesa", BRAND, lines)
    };
    Message {
        private: !changed,
        ..Message::public(card)
    }
}
