//! The private question that asks for the targets of a button.

use super::fighters;
use crate::{
    app::{Ask, Pick, Shared, TargetPicker},
    name::Name,
    ui::{
        Button, CustomId, Message, Style,
        text::{bold, dotted},
    },
};

/// Past these, targets are picked from a menu.
const TARGET_BUTTONS: usize = 10;

pub fn question(ask: &Ask) -> Message {
    let (question, choices) = match ask {
        Ask::Targets(picker) => return targets(picker),
        Ask::Amount(ability, choices) => {
            (format!("Quanto você paga por {}?", bold(ability)), choices)
        }
        Ask::Condition(bearer, choices) => {
            (format!("Qual condição sai de {}?", bold(bearer)), choices)
        }
    };
    let button = |(name, id): &(Name, CustomId)| Button {
        label: name.to_string(),
        style: Style::Go,
        id: id.clone(),
    };
    Message::note(question).buttons(choices.iter().map(button))
}

fn targets(picker: &TargetPicker) -> Message {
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
        let choices = picker.all.iter().map(|one| fighters::choice(one));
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
