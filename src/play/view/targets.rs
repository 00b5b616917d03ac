//! The private question that asks for the targets of a button.

use super::fighters;
use crate::{
    name::{Name, Tag},
    play::{Pick, Shared, TargetPicker},
    resolver::Variable,
    table::Fighter,
    ui::{
        Button, Message, Pressable, Style,
        text::{bold, dotted},
    },
};

/// Past these, targets are picked from a menu.
const TARGET_BUTTONS: usize = 10;

pub fn question(picker: &TargetPicker) -> Message {
    let control = |pick| Shared::Aim(picker.aiming, pick);
    let subject = dotted([&picker.user, &picker.what].into_iter().flatten().map(bold));
    let ask = |question: &str| {
        Message::note(if subject.is_empty() {
            format!("E {question}")
        } else {
            format!("{subject}: {question}")
        })
    };
    if picker.as_menu || picker.likely.is_empty() || picker.likely.len() > TARGET_BUTTONS {
        let choices = picker.all.iter().map(fighters::choice);
        return ask("em quem? Marque um ou mais.").menus_of_several(
            "Alvo",
            |part| control(Pick::Menu(part)),
            choices,
            picker.most,
        );
    }
    let buttons = picker
        .likely
        .iter()
        .map(|one| Button::new(one.name.as_str(), Style::Go, control(Pick::One(one.id))));
    let several = (picker.all.len() > 1 && picker.most > 1)
        .then(|| Button::new("Vários", Style::Plain, control(Pick::Several)));
    ask("em quem?").buttons(buttons).buttons(several)
}

pub fn conditions(bearer: &Fighter, control: impl Fn(Tag) -> Shared) -> Message {
    let names = bearer.marks.iter().map(|mark| mark.condition.name());
    let buttons = names.map(|name| Button::new(name.as_str(), Style::Go, control(name.tag())));
    Message::note(format!("Qual condição sai de {}?", bold(&bearer.name))).buttons(buttons)
}

pub fn amounts<C: Pressable>(
    ability: &Name,
    most: u16,
    control: impl Fn(&Name, u8) -> C,
) -> Message {
    let button = |amount: u8| {
        let name = ability.numbered(amount.into());
        Button::new(name.as_str(), Style::Go, control(&name, amount))
    };
    Message::note(format!("Quanto você paga por {}?", bold(ability)))
        .buttons((1..=most.min(Variable::MOST) as u8).map(button))
}
