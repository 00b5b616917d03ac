//! The private menu and the forms by which fighters enter.

use crate::{
    app::Shared,
    features::combat::Control,
    name::Name,
    sheet::Sheet,
    table::{Combat, CombatStamp, MenuId, Seen},
    ui::{Choice, Form, Message, text::when},
    view::{fighters, games::wording},
};

/// Five menus hold these many.
const MOST_SHEETS: usize = 125;

pub fn sheets(combat: CombatStamp, menu: MenuId, sheets: &[Sheet]) -> Message {
    let choices = sheets.iter().take(MOST_SHEETS).map(|sheet| {
        Choice::new(sheet.name.as_str(), &sheet.name)
            .detail(&fighters::stats(sheet.stats, sheet.advantage))
    });
    let rest = when(
        sheets.len() > MOST_SHEETS,
        " Se ela não estiver aqui, use `/combate entrar` com o nome.",
    );
    Message::note(format!("Com qual ficha você entra?{rest}")).menus(
        "Ficha",
        |part| Control::Sheet { combat, menu, part },
        choices,
    )
}

pub fn add_form(combat: &Seen<Combat>) -> Form {
    let example = wording(combat.game).list_example;
    Form {
        long: true,
        ..Form::new(
            Shared::Add(combat.combat_stamp),
            if combat.is_party() {
                "Adicionar à equipe"
            } else {
                "Adicionar ao combate"
            },
            "Quem entra? Um por linha",
            example,
        )
    }
}

pub fn join_form(combat: &Seen<Combat>, name: &Name) -> Form {
    let (numbers, example) = wording(combat.game).join_form;
    Form {
        value: Some(format!("{name} ({numbers})")),
        long: true,
        ..Form::new(
            Shared::Join(combat.combat_stamp),
            if combat.is_party() {
                "Entrar na equipe"
            } else {
                "Entrar no combate"
            },
            "Ajuste o nome e os números",
            example,
        )
    }
}
