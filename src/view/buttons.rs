//! The buttons that stand on the messages of several features.

use super::games::wording;
use crate::{
    app::{Shared, SheetOrigin},
    catalogue,
    name::{Name, Tag},
    sheet::Ability,
    table::{Combat, Event, ExchangeId, Pending, Table, Task, Turn},
    ui::{
        Button, Choice, Message, Style,
        text::{bold, cut},
    },
};

const STRIKES: usize = 4;

pub fn next_button(combat: &Combat) -> Button {
    let style = if combat.has_attacked() {
        Style::Go
    } else {
        Style::Plain
    };
    Button::new("Próximo", style, Shared::Next(combat.turn_stamp))
}

pub fn end_button(combat: &Combat) -> Option<Button> {
    let has_begun = !combat.ended && combat.turn != Turn::Lobby;
    let is_over =
        (combat.last_side().is_some() || !combat.can_go_on()) && !combat.awaits_the_fallen();
    if combat.can_go_onward() {
        return Some(Button::new(
            "Seguir",
            Style::Go,
            Shared::Onward(combat.turn_stamp),
        ));
    }
    (has_begun && is_over)
        .then(|| Button::new("Encerrar", Style::Danger, Shared::End(combat.turn_stamp)))
}

pub fn fallen_note(combat: &Combat) -> Option<String> {
    if combat.ended || combat.turn == Turn::Lobby || combat.awaits_the_fallen() {
        return None;
    }
    let side = bold(combat.last_side()?);
    if combat.adventure.is_some() {
        return combat
            .can_go_onward()
            .then(|| "🏆 Vitória! Toque em **Seguir**.".into());
    }
    Some(if combat.is_duel {
        format!("🏆 {side} venceu! Toque em **Encerrar**.")
    } else {
        format!("🏆 O grupo {side} venceu! O mestre pode **Encerrar** o combate.")
    })
}

/// One view for all, which tells the GM what is hidden too.
pub fn details_button(combat: &Combat) -> Button {
    let secret = combat.fighters.iter().any(|fighter| fighter.veil.is_some());
    let label = if secret {
        "Visão do mestre"
    } else {
        "Detalhes"
    };
    Button::new(
        label,
        Style::Plain,
        Shared::Roster {
            combat: combat.combat_stamp,
            page: 0,
            secret,
            turning: false,
        },
    )
}

/// The current fighter's first attacks.
pub fn strikes(combat: &Combat, attacks: &[Ability]) -> Vec<Button> {
    let Some(fighter) = combat
        .current()
        .filter(|one| one.stands() && combat.enemies_of(one).next().is_some())
    else {
        return Vec::new();
    };
    let style = if combat.has_attacked() {
        Style::Plain
    } else {
        Style::Go
    };
    let button = |label: &str, tag| {
        Button::new(
            cut(label, Name::MAX),
            style,
            Shared::Strike(combat.turn_stamp, fighter.attacks_made, tag),
        )
    };
    let basic = wording(combat.game)
        .basic_attack
        .map(|label| button(label, None));
    let saved = attacks
        .iter()
        .map(|attack| button(attack.label(), Some(attack.name.tag())));
    let last = fighter
        .last_roll
        .iter()
        .filter(|_| attacks.is_empty())
        .map(|text| button(text, Some(Tag::of(text))));
    basic
        .into_iter()
        .chain(saved)
        .chain(last)
        .take(STRIKES)
        .collect()
}

/// The menu of ready heroes, after the user's `own` sheets.
pub fn heroes(message: Message, combat: &Combat, own: &[Name], on_panel: bool) -> Message {
    let own = &own[..own.len().min(12)];
    let ready = catalogue::heroes(combat.game)
        .filter(|entry| own.iter().all(|name| !name.same(&entry.name)));
    let own = own
        .iter()
        .map(|name| Choice::new(name.as_str(), name).detail("A sua ficha"));
    let choices = own.chain(
        ready.map(|entry| Choice::new(entry.name.as_str(), &entry.name).detail(entry.description)),
    );
    message.menus(
        "Herói pronto",
        |_| Shared::Hero {
            combat: combat.combat_stamp,
            on_panel,
        },
        choices,
    )
}

pub fn rest_button() -> Button {
    Button::new("Descansar", Style::Plain, Shared::Rest)
}

pub fn seat_button() -> Button {
    Button::new("Sou o mestre", Style::Plain, Shared::TakeSeat)
}

pub fn new_sheet_button(origin: SheetOrigin) -> Button {
    Button::new("Criar ficha", Style::Go, Shared::NewSheet(origin))
}

/// Of all that waits to be chosen, or of what one attack left.
pub fn choices(combat: &Combat, of: Option<ExchangeId>) -> Vec<Button> {
    let shown: Vec<&Pending> = combat
        .pending
        .iter()
        .filter(|one| of.is_none() || one.exchange == of)
        .collect();
    let button = |pending: &&Pending| {
        let owner = combat.fighter(pending.owner)?;
        let label = match &pending.task {
            Task::Aim { effect, .. } | Task::Option { effect, .. } => {
                format!("Escolher: {}", effect.verb)
            }
            Task::Offer { .. } => return None,
            Task::Secret { is_reaction: false } => "Escolher".into(),
            Task::Secret { is_reaction: true } => "Reagir".into(),
            Task::Cleanse { .. } => "Escolher: condição".into(),
            Task::Ability { name, .. } => name.to_string(),
        };
        Some(Button::new(
            format!("{label} ({})", owner.name),
            Style::Primary,
            Shared::Take(pending.id, 0),
        ))
    };
    shown.iter().filter_map(button).collect()
}

/// On the answer to an undo, until anything else changes.
pub fn redo_button(table: &Table, events: &[Event]) -> Option<Button> {
    let id = table.combat.as_ref()?.redo?;
    let is_of_an_undo = events
        .iter()
        .any(|event| matches!(event, Event::Undone(_) | Event::Redone(_)));
    is_of_an_undo.then(|| Button::new("Refazer", Style::Plain, Shared::Redo(id)))
}
