//! The private menus and forms that stand in for typing.

use crate::{
    app::{self, AttackMenu, Control, MenuPart},
    sheet::Sheet,
    table::Stamp,
    view::{
        games::{self, wording},
        lines::fighters,
        message::{Button, Choice, Form, Message, Style},
        text::{bold, cut, when},
    },
};

pub fn attack(menu: &AttackMenu) -> Message {
    let AttackMenu {
        combat, choices, ..
    } = menu;
    let control = |part| Control::Menu(*choices, part);
    let Some(attacker) = choices.attacker.and_then(|id| combat.fighter(id)) else {
        let own = combat.standing_of(menu.user).map(fighters::choice);
        return Message::note("Quem ataca?").menus(
            "Atacante",
            |part| control(MenuPart::Attacker(part)),
            own,
        );
    };
    let target = choices.target.and_then(|id| combat.fighter(id));
    let text = match target {
        Some(target) => format!(
            "{} ataca {}. Escolha o golpe.",
            bold(&attacker.name),
            bold(&target.name)
        ),
        None if menu.target_first => {
            format!(
                "⚠️ Primeiro escolha o alvo de {}; depois, o golpe.",
                bold(&attacker.name)
            )
        }
        None => format!(
            "{} ataca. Escolha o alvo e depois o golpe.",
            bold(&attacker.name)
        ),
    };
    let placeholder = target.map_or("Alvo".into(), |target| format!("Alvo: {}", target.name));
    let repeat = menu.last.as_ref().and_then(|last| {
        let against = target
            .map(|target| &target.name)
            .or(last.against.as_ref().map(|party| &party.name))?;
        let blow = last
            .title
            .as_ref()
            .map(ToString::to_string)
            .or(last.text.clone())?;
        Some(Button::new(
            cut(&format!("Repetir: {} em {against}", cut(&blow, 24)), 80),
            Style::Primary,
            control(MenuPart::Repeat),
        ))
    });
    Message::note(text)
        .menus(
            &placeholder,
            |part| control(MenuPart::Target(part)),
            combat.targets(attacker).into_iter().map(fighters::choice),
        )
        .menus(
            "Golpe",
            |part| control(MenuPart::Blow(part)),
            (wording(combat.game).blows)(&menu.saved),
        )
        .buttons(repeat.into_iter().chain([Button::new(
            "Digitar",
            Style::Plain,
            control(MenuPart::Typed),
        )]))
}

pub fn sheets(combat: Stamp, menu: Stamp, sheets: &[Sheet]) -> Message {
    let choices = sheets.iter().map(|sheet| {
        Choice::new(sheet.name.as_str(), &sheet.name)
            .detail(&fighters::stats(sheet.stats, sheet.advantage))
    });
    let rest = when(
        sheets.len() > 125,
        " Se ela não estiver aqui, use `/combate entrar` com o nome.",
    );
    Message::note(format!("Com qual ficha você entra?{rest}")).menus(
        "Ficha",
        |part| Control::Sheet { combat, menu, part },
        choices,
    )
}

pub fn form(form: app::Form) -> Form {
    let short = |control, title, label: &str, example| Form {
        control,
        title,
        label: label.into(),
        example,
        value: None,
        long: false,
    };
    match form {
        app::Form::Defence(id, contest) => {
            let (label, example) = games::defence_form(&contest);
            short(Control::Defend(id), "Defender", &label, example)
        }
        app::Form::Attack(choices, game) => short(
            Control::Menu(choices, MenuPart::Typed),
            "Atacar",
            "Qual é a jogada?",
            wording(game).attack_example,
        ),
        app::Form::Add(combat, game) => Form {
            long: true,
            ..short(
                Control::Add(combat),
                "Adicionar ao combate",
                "Quem entra? Um por linha",
                wording(game).list_example,
            )
        },
        app::Form::Join(combat, game, name) => {
            let (numbers, example) = wording(game).join_form;
            Form {
                value: Some(format!("{name} ({numbers})")),
                long: true,
                ..short(
                    Control::Join(combat),
                    "Entrar no combate",
                    "Ajuste o nome e os números",
                    example,
                )
            }
        }
    }
}
