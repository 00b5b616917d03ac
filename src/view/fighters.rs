//! A fighter's line, which reads the same wherever it stands.

use super::{
    Card, DiceStyle,
    message::Choice,
    words::{bold, count, dotted, escape, when},
};
use crate::{
    resolver::Stats,
    table::{Fighter, Health},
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
    let tries = [(Detail::Full, emojis), (Detail::Full, digits), (Detail::Collapsed, digits), (Detail::Bare, digits)];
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
    if fighter.stands() { bold(&fighter.name) } else { format!("~~{}~~", escape(&fighter.name)) }
}

/// Its health as anyone may see it, and its conditions.
pub fn state(fighter: &Fighter, detail: Detail) -> String {
    dotted([health(fighter, detail != Detail::Bare), conditions(fighter, detail)])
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
    let lost = fighter.lost;
    let Some(life) = fighter.life() else { return format!("Ferimentos {}", lost.life) };
    let left = life.saturating_sub(lost.life);
    // The bar draws the fraction beside it, and is full or empty only when that is.
    let shown = if fighter.dragoes().is_some() { left } else { life - left };
    let filled = ((shown * 5 + life / 2) / life).clamp(shown.min(1), 4 + shown / life) as usize;
    let bar = when(bar && left > 0, &format!(" {}{}", "▰".repeat(filled), "▱".repeat(5 - filled)));
    let pool = |label, most: u16, lost| format!("{label} {}/{most}", u32::from(most).saturating_sub(lost));
    let pools = match fighter.dragoes() {
        None => format!("Ferimentos {}/{life}{bar}", lost.life),
        Some(stats) => dotted([
            format!("PV {left}/{life}{bar}"),
            when(stats.guard > 0, &pool("PD", stats.guard, lost.guard)),
            when(lost.armour > 0, &pool("Armadura", stats.armour, lost.armour)),
        ]),
    };
    dotted([pools, when(left == 0, "💀 derrotado")])
}

pub fn conditions(fighter: &Fighter, detail: Detail) -> String {
    if detail != Detail::Full {
        return when(!fighter.marks.is_empty(), &count(fighter.marks.len(), "condição", "condições"));
    }
    let marks = fighter.marks.iter().map(|mark| {
        format!(
            "*{}*{}",
            escape(mark.condition.name()),
            mark.turns.map(|turns| format!(" ({turns})")).unwrap_or_default()
        )
    });
    marks.collect::<Vec<_>>().join(", ")
}

/// The numbers on a sheet, as a list of participants would give them.
pub fn stats(stats: Stats, advantage: bool) -> String {
    let advantage = when(advantage, "Iniciativa");
    match stats {
        Stats::D8(stats) => dotted([
            stats.vigor.map(|vigor| format!("Vigor {vigor}")).unwrap_or_default(),
            (stats.defences.map(|all| all.map(|dice| dice.get())))
                .map(|[red, yellow, blue]| format!("Física {red} · Energia {yellow} · Mística {blue}"))
                .unwrap_or_default(),
            when(stats.rerolls > 0, &format!("rerrola {}", stats.rerolls)),
            advantage,
        ]),
        Stats::Dragoes(stats) => dotted([
            format!("Habilidade {} · Força {} · Armadura {}", stats.skill, stats.strength, stats.armour),
            format!("PV {} · PD {}", stats.life, stats.guard),
            when(stats.dodges, "Esquiva"),
            advantage,
        ]),
    }
}

/// Menus take no markdown.
pub fn choice(fighter: &Fighter) -> Choice {
    Choice::new(fighter.name.as_str(), fighter.id).detail(&dotted([fighter.group.to_string(), health(fighter, false)]))
}
