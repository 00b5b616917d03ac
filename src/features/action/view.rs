//! The private questions of [Usar], and of buttons that need targets.

use crate::{
    app::{Control, DeedPart, Pick, TargetPicker, UseMenu},
    limits::Limit,
    table::{Fighter, Stamp},
    view::{
        Button, Message, Style,
        lines::{abilities, fighters},
        message::Choice,
        text::{bold, cut, dotted},
    },
};

/// Past these, targets are picked from a menu.
const TARGET_BUTTONS: usize = 10;

pub fn targets(picker: &TargetPicker) -> Message {
    let control = |pick| Control::Aim(picker.aiming, pick);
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
            Limit::Targets.most(),
        );
    }
    let buttons = picker
        .likely
        .iter()
        .map(|one| Button::new(one.name.as_str(), Style::Go, control(Pick::One(one.id))));
    let several =
        (picker.all.len() > 1).then(|| Button::new("Vários", Style::Plain, control(Pick::Several)));
    ask("em quem?").buttons(buttons).buttons(several)
}

pub fn use_menu(menu: &UseMenu) -> Message {
    let control = |part| Control::Deed(menu.menu, part);
    let techniques = menu.techniques.iter().take(20).map(|technique| {
        let label = dotted([
            technique.name.to_string(),
            abilities::price(&technique.price),
        ]);
        Button::new(
            cut(&label, 80),
            Style::Go,
            control(DeedPart::Technique(technique.name.tag())),
        )
    });
    let by_hand = [
        ("Dano", DeedPart::Harm),
        ("Cura", DeedPart::Heal),
        ("Remover condição", DeedPart::Cleanse),
        ("Digitar", DeedPart::Typed),
    ];
    Message::note("O que você usa?")
        .buttons(techniques)
        .buttons(by_hand.map(|(label, part)| Button::new(label, Style::Plain, control(part))))
}

pub fn conditions(menu: Stamp, bearers: &[Fighter]) -> Message {
    let mut choices = Vec::new();
    for fighter in bearers {
        for mark in &fighter.marks {
            let name = mark.condition.name();
            choices.push(Choice::new(
                &format!("{name} · {}", fighter.name),
                (fighter.id, name),
            ));
        }
    }
    Message::note("Qual condição sai?").menus(
        "Condição",
        |part| Control::Deed(menu, DeedPart::Condition(part)),
        choices,
    )
}

pub fn deed_form(menu: Stamp, part: DeedPart) -> crate::view::Form {
    let (title, label, example) = match part {
        DeedPart::Harm => ("Dano", "Quanto de dano?", "2, ou 1d6+1"),
        DeedPart::Heal => ("Cura", "Quanto cura?", "2, ou 1d6+1"),
        DeedPart::Typed | DeedPart::Technique(_) | DeedPart::Cleanse | DeedPart::Condition(_) => (
            "Usar",
            "O que acontece, e em quem?",
            "cura 2, custa 1 em Lira",
        ),
    };
    crate::view::Form {
        control: Control::Deed(menu, part),
        title,
        label: label.into(),
        example,
        value: None,
        long: false,
    }
}
