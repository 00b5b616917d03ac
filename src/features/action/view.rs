//! The private menu under [Usar], and its forms.

use crate::{
    features::action::{Control, MenuItem},
    name::Tag,
    resolver::Technique,
    table::{Combat, Fighter, MenuId, Seen},
    ui::{
        Button, Choice, Form, Message, Style,
        text::{cut, dotted, when},
    },
    view::{abilities, fighters, notes},
};

pub fn menu(menu: MenuId, techniques: &[&Technique], user: Option<Seen<Fighter>>) -> Message {
    let control = |part| Control::Pick(menu, part);
    let is_taken = |label: &str| {
        techniques
            .iter()
            .any(|one| one.name.tag() == Tag::of(label))
    };
    let known = techniques.iter().map(|technique| {
        let label = dotted([
            technique.name.to_string(),
            abilities::price(&technique.price),
        ]);
        Button::new(
            label,
            Style::Go,
            control(MenuItem::Technique(technique.name.tag())),
        )
    });
    let by_hand = [
        ("Dano", MenuItem::Harm),
        ("Cura", MenuItem::Heal),
        ("Remover condição", MenuItem::Cleanse),
        ("Digitar", MenuItem::Typed),
    ];
    let by_hand = by_hand.into_iter().filter(|(label, _)| !is_taken(label));
    let bag = user.as_deref().map(fighters::bag).unwrap_or_default();
    let bag = when(
        !bag.is_empty(),
        &format!(
            "\n🎒 {}\n-# Em **Digitar**: `-1 poção`, ou `dá 1 poção para Torvo`.",
            cut(&bag, 1500)
        ),
    );
    Message::note(format!("O que você usa?{bag}"))
        .buttons(known)
        .buttons(by_hand.map(|(label, part)| Button::new(label, Style::Plain, control(part))))
}

pub fn conditions(menu: MenuId, combat: &Seen<Combat>) -> Message {
    let mut choices = Vec::new();
    for fighter in &combat.fighters {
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
        |part| Control::Pick(menu, MenuItem::Condition(part)),
        choices,
    )
}

pub fn form(menu: MenuId, part: MenuItem) -> Form {
    let (title, label, example) = match part {
        MenuItem::Harm => ("Dano", "Quanto de dano?", "2, ou 1d6+1"),
        MenuItem::Heal => ("Cura", "Quanto cura?", "2, ou 1d6+1"),
        MenuItem::Typed | MenuItem::Technique(_) | MenuItem::Cleanse | MenuItem::Condition(_) => (
            "Usar",
            "O que acontece, e em quem?",
            "cura 2, custa 1 em Lira",
        ),
    };
    Form::new(Control::Pick(menu, part), title, label, example)
}

pub fn no_conditions() -> Message {
    notes::plain("Ninguém aqui tem uma condição.")
}
