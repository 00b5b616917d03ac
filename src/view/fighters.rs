//! A fighter's line, which reads the same wherever it stands.

use crate::{
    name::Name,
    resolver::{Infliction, Renewal, Stats, Supply},
    table::{Combat, ENEMIES, Fighter, Health, PLAYERS},
    ui::{
        Card, Choice, DiceStyle, text,
        text::{bold, count, dotted, escape, when},
    },
    view::games,
};

/// How much of a line there is room for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Full,
    /// Conditions are only counted.
    Collapsed,
    /// Nor are there bars or resources.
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

/// With its bag.
pub fn line(fighter: &Fighter, detail: Detail) -> String {
    let bag = when(
        detail != Detail::Bare && (!fighter.is_defeated() || fighter.belongs_to_party()),
        &bag(fighter),
    );
    let health = health(fighter, detail != Detail::Bare);
    dotted([
        name(fighter),
        health,
        resources(fighter, detail),
        bag,
        conditions(fighter, detail),
    ])
}

/// For a list, whose legend says what the numbers are. It is short enough for one line of a phone.
pub fn short_line(fighter: &Fighter, detail: Detail) -> String {
    let Some(most) = fighter.life() else {
        return dotted([
            name(fighter),
            health(fighter, false),
            resources(fighter, detail),
            conditions(fighter, detail),
        ]);
    };
    let state = games::health(fighter.current_stats(), fighter.lost);
    let life = format!("{} {}", state.life, state.unit);
    if !fighter.stands() {
        return dotted([format!("{} {life}", name(fighter)), fall(fighter)]);
    }
    let bar = text::bar(state.shown, most);
    dotted([
        format!("{} {bar} {life}", name(fighter)),
        state.others,
        shield(fighter),
        second_wind(fighter),
        resources(fighter, detail),
        conditions(fighter, detail),
    ])
}

pub fn name(fighter: &Fighter) -> String {
    if fighter.is_defeated() {
        format!("~~{}~~", escape(&fighter.name))
    } else {
        bold(&fighter.name)
    }
}

pub fn health(fighter: &Fighter, bar: bool) -> String {
    let Some(veil) = fighter.veil else {
        return numbers(fighter, bar);
    };
    match veil.health {
        Health::Unhurt => dotted(["ileso".into(), second_wind(fighter)]),
        Health::Hurt => dotted(["ferido".into(), second_wind(fighter)]),
        Health::Failing => dotted(["por um fio".into(), second_wind(fighter)]),
        Health::OutOfAction | Health::Defeated => fall(fighter),
    }
}

fn fall(fighter: &Fighter) -> String {
    if fighter.is_out_of_action() {
        "😵 fora de ação".into()
    } else {
        when(fighter.is_defeated(), "💀 derrotado")
    }
}

fn second_wind(fighter: &Fighter) -> String {
    when(fighter.in_second_wind && fighter.stands(), "segundo fôlego")
}

fn numbers(fighter: &Fighter, bar: bool) -> String {
    let state = games::health(fighter.current_stats(), fighter.lost);
    let mut life = format!("{} {}", state.word, state.life);
    if let Some(most) = fighter.life()
        && bar
        && fighter.stands()
    {
        life += &format!(" {}", text::bar(state.shown, most));
    }
    dotted([
        life,
        state.others,
        shield(fighter),
        second_wind(fighter),
        fall(fighter),
    ])
}

pub fn resources(fighter: &Fighter, detail: Detail) -> String {
    when(
        detail != Detail::Bare && !fighter.is_defeated(),
        &supplies(fighter, false),
    )
}

pub fn all_resources(fighter: &Fighter) -> String {
    dotted([supplies(fighter, false), bag(fighter)])
}

pub fn bag(fighter: &Fighter) -> String {
    supplies(fighter, true)
}

fn supplies(fighter: &Fighter, are_items: bool) -> String {
    let listed = fighter
        .resources
        .all()
        .iter()
        .filter(|one| one.supply.is_item() == are_items && !one.is_used_up());
    dotted(listed.map(|resource| {
        let Supply { name, .. } = &resource.supply;
        let most = when(
            resource.supply.renewal == Renewal::Rest,
            &format!("/{}", resource.supply.most()),
        );
        format!("{} {}{most}", escape(name), resource.available())
    }))
}

pub fn conditions(fighter: &Fighter, detail: Detail) -> String {
    if detail != Detail::Full {
        return when(
            !fighter.marks.is_empty(),
            &count(fighter.marks.len(), "condição", "condições"),
        );
    }
    let marks = fighter.marks.iter().map(|mark| {
        let turns = mark.turns.map(|turns| format!(" ({turns})"));
        format!(
            "*{}*{}",
            escape(mark.condition.name()),
            turns.unwrap_or_default()
        )
    });
    marks.collect::<Vec<_>>().join(", ")
}

/// What its conditions do, where somebody said.
pub fn modifiers(fighter: &Fighter) -> String {
    let with_modifiers = fighter
        .marks
        .iter()
        .filter(|mark| !mark.modifiers.is_empty());
    dotted(with_modifiers.map(|mark| {
        escape(Infliction {
            condition: mark.condition.clone(),
            turns: None,
            modifiers: mark.modifiers.clone(),
        })
    }))
}

/// Abilities that are left out of play, because their text does not read in this game.
pub fn unreadable(fighter: &Fighter) -> String {
    let names = &fighter.kit().unreadable;
    when(
        !names.is_empty(),
        &format!(
            "⚠️ Não consigo ler {}: corrija na ficha",
            text::names(names, "e")
        ),
    )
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

/// A shape for each side, so that colour alone need not tell them apart.
pub fn side_icon(combat: &Combat, fighter: &Fighter) -> &'static str {
    const OTHERS: [&str; 8] = ["🔷", "🔺", "⭐", "🍀", "🌙", "🔥", "⚓", "🎭"];
    if fighter.is_mere_ally() {
        return "🤝";
    }
    if fighter.group == *PLAYERS {
        return "🛡️";
    }
    if fighter.group == *ENEMIES {
        return "👹";
    }
    let mut others = combat
        .sides()
        .into_iter()
        .filter(|&side| *side != *PLAYERS && *side != *ENEMIES);
    OTHERS[others.position(|side| side == fighter.side()).unwrap_or(0) % OTHERS.len()]
}

/// For a footer, which takes no markdown.
pub fn gm(combat: &Combat) -> String {
    if combat.has_gm() {
        if combat.co_gms.is_empty() && is_called_gm(&combat.gm.name) {
            return String::new();
        }
        let label = if combat.co_gms.is_empty() {
            "Mestre"
        } else {
            "Mestres"
        };
        format!(
            "{label}: {}",
            text::list(combat.gms().map(|gm| gm.name.to_string()), "e", 4)
        )
    } else {
        "Sem mestre".into()
    }
}

fn shield(fighter: &Fighter) -> String {
    when(
        fighter.shield > 0 && fighter.stands(),
        &format!("escudo {}", fighter.shield),
    )
}

/// Such a name adds nothing to the word.
pub fn is_called_gm(name: &Name) -> bool {
    name.key() == "mestre"
}
