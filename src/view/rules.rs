//! The table's settings.

use super::{
    Card, Message,
    words::{self, BRAND},
};
use crate::{
    resolver::{
        Game,
        dragoes::{Armour, SimpleAttack},
    },
    table::{AutoDefence, Conditions, Mode, Order, Rerolls, Table},
};

/// Only a change is news to the whole table.
pub fn rules(table: &Table, changed: bool) -> Message {
    let settings = table.settings;
    let line = |option: &str, (value, meaning): (&str, &str)| format!("**{option}:** {value} · {meaning}");
    let lines = vec![
        format!("**sistema:** {}", words::game(table.game())),
        line(
            "modo",
            match settings.mode {
                Mode::Individual => ("individual", "um dado de iniciativa por personagem"),
                Mode::Group => ("grupo", "um dado de iniciativa por grupo"),
            },
        ),
        line(
            "iniciativa",
            match settings.order {
                Order::EachRound => ("por rodada", "rola de novo a cada rodada"),
                Order::Fixed => ("fixa", "rola uma vez só"),
            },
        ),
        line(
            "defesa",
            match settings.defence {
                AutoDefence::Gm => ("mestre", "os personagens do mestre se defendem sozinhos"),
                AutoDefence::All => ("todos", "quem tem números se defende sozinho"),
                AutoDefence::Manual => ("manual", "ninguém se defende sozinho"),
            },
        ),
        format!("-# Só no {}", words::game(Game::D8)),
        line(
            "rerrolagem",
            match settings.rerolls {
                Rerolls::Open => ("livre", "jogadas digitadas rerrolam na confiança"),
                Rerolls::Declared => ("declarada", "só rerrola quem escreve `rerrola 2`"),
            },
        ),
        line(
            "condicoes",
            match settings.conditions {
                Conditions::Effects => ("efeitos", "Sangramento, Choque e as outras valem"),
                Conditions::Markers => ("marcadores", "servem só de lembrete"),
            },
        ),
        format!("-# Só em {}", words::game(Game::Dragoes)),
        line(
            "ataque\\_simples",
            match settings.simple_attack {
                SimpleAttack::Hits => ("automático", "acerta sem dado"),
                SimpleAttack::Tested => ("teste", "rola contra a Habilidade"),
            },
        ),
        line(
            "armadura",
            match settings.armour {
                Armour::Lasts => ("fixa", "desconta de todo golpe"),
                Armour::Wears => ("desgasta", "perde o que absorve"),
            },
        ),
    ];
    let footer = "Valem para este canal. Para mudar, use as opções de /combate regras.".into();
    Message {
        private: !changed, ..Message::public(Card { footer, ..Card::new("⚙️ Regras da mesa", BRAND, lines) })
    }
}
