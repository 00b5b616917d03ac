//! A fighter's line, which reads the same wherever it stands.

use crate::{
    resolver::Stats,
    table::{Fighter, Health},
    view::{
        dice::DiceStyle,
        games,
        message::{Card, Choice},
        text::{bold, count, dotted, escape, when},
    },
};

/// How much of a line there is room for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Full,
    /// Conditions are only counted.
    Collapsed,
    /// Nor are there bars or dice.
    Bare,
}

/// The fullest card that fits, and whether its conditions had to be collapsed.
pub fn fitting(style: DiceStyle<'_>, card: impl Fn(Detail, DiceStyle<'_>) -> Card) -> (Card, bool) {
    let [emojis, digits] = style.or_digits();
    let mut collapsed = false;
    let tries = [
        (Detail::Full, emojis),
        (Detail::Full, digits),
        (Detail::Collapsed, digits),
        (Detail::Bare, digits),
    ];
    let card = Card::first_fitting(tries.into_iter().map(|(detail, style)| {
        collapsed = detail != Detail::Full;
        card(detail, style)
    }));
    (card, collapsed)
}

pub fn line(fighter: &Fighter, detail: Detail) -> String {
    dotted([name(fighter), state(fighter, detail)])
}

pub fn name(fighter: &Fighter) -> String {
    if fighter.stands() {
        bold(&fighter.name)
    } else {
        format!("~~{}~~", escape(&fighter.name))
    }
}

/// Its health as anyone may see it, and its conditions.
pub fn state(fighter: &Fighter, detail: Detail) -> String {
    dotted([
        health(fighter, detail != Detail::Bare),
        conditions(fighter, detail),
    ])
}

pub fn health(fighter: &Fighter, bar: bool) -> String {
    match fighter.health() {
        _ if !fighter.hidden => numbers(fighter, bar),
        Health::Unhurt => "ileso".into(),
        Health::Hurt => "ferido".into(),
        Health::Failing => "por um fio".into(),
        Health::Defeated => "💀 derrotado".into(),
    }
}

/// Its health, hidden or not.
pub fn numbers(fighter: &Fighter, bar: bool) -> String {
    let reserves = games::health(fighter.stats, fighter.lost, bar && fighter.stands());
    dotted([reserves, when(!fighter.stands(), "💀 derrotado")])
}

pub fn conditions(fighter: &Fighter, detail: Detail) -> String {
    if detail != Detail::Full {
        return when(
            !fighter.marks.is_empty(),
            &count(fighter.marks.len(), "condição", "condições"),
        );
    }
    let marks = fighter.marks.iter().map(|mark| {
        format!(
            "*{}*{}",
            escape(mark.condition.name()),
            mark.turns
                .map(|turns| format!(" ({turns})"))
                .unwrap_or_default()
        )
    });
    marks.collect::<Vec<_>>().join(", ")
}

/// The numbers on a sheet.
pub fn stats(stats: Stats, advantage: bool) -> String {
    dotted([games::stats(stats), when(advantage, "Iniciativa")])
}

/// Menus take no markdown.
pub fn choice(fighter: &Fighter) -> Choice {
    Choice::new(fighter.name.as_str(), fighter.id)
        .detail(&dotted([fighter.group.to_string(), health(fighter, false)]))
}
