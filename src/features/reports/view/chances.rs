//! `/chances`.

use super::odds;
use crate::{
    table::Chances,
    ui::{
        Card, Message, pictures,
        text::{bold, decimal, percent},
    },
};

pub fn chances(chances: &Chances) -> Message {
    let Chances {
        damage,
        matchup,
        target,
        defeat,
        secret,
    } = chances;
    let odds::OddsText {
        above,
        below,
        unit,
        chart_title: title,
        colour,
        footer,
    } = odds::odds(matchup);
    let mut lines = Vec::from_iter(
        target
            .as_ref()
            .map(|target| format!("Contra {}", bold(target))),
    );
    lines.extend(above);
    lines.extend([
        String::new(),
        format!("**Chance de ferir: {}**", percent(damage.at_least(1))),
    ]);
    lines.extend(defeat.map(|chance| format!("**Chance de derrotar: {}**", percent(chance))));
    lines.push(format!("Média: {} {unit}", decimal(damage.mean(), 2)));
    lines.extend(below);

    let file = pictures::chart_file("chances.png", title, damage, colour);
    let card = Card {
        footer: footer.into(),
        ..Card::new("🎯 Chances", colour, lines)
    };
    Message {
        file,
        private: *secret,
        ..Message::public(card)
    }
}
