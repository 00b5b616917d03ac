//! The private menus and forms that stand in for typing.

use super::{
    Button, Form, Message, Style, fighters,
    message::Choice,
    words::{self, bold, cut},
};
use crate::{
    app::{self, AttackMenu, Control, MenuPart},
    notation::{Sheet, colour_word},
    resolver::{Game, d8::Colour},
    table::Stamp,
};

pub fn attack(menu: &AttackMenu) -> Message {
    let AttackMenu { combat, aim, .. } = menu;
    let control = |part| Control::Menu(*aim, part);
    let Some(attacker) = aim.attacker.and_then(|id| combat.fighter(id)) else {
        let own = combat.standing_of(menu.user).map(fighters::choice);
        return Message::note("Quem ataca?").menus("Atacante", |part| control(MenuPart::Attacker(part)), own);
    };
    let target = aim.target.and_then(|id| combat.fighter(id));
    let text = match target {
        Some(target) => format!("{} ataca {}. Escolha o golpe.", bold(&attacker.name), bold(&target.name)),
        None if menu.target_first => {
            format!("⚠️ Primeiro escolha o alvo de {}; depois, o golpe.", bold(&attacker.name))
        }
        None => format!("{} ataca. Escolha o alvo e depois o golpe.", bold(&attacker.name)),
    };
    let placeholder = target.map_or("Alvo".into(), |target| format!("Alvo: {}", target.name));
    let repeat = menu.last.as_ref().and_then(|last| {
        let against = target.map(|target| &target.name).or(last.against.as_ref().map(|party| &party.name))?;
        let blow = last.title.as_ref().map(ToString::to_string).or(last.text.clone())?;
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
        .menus("Golpe", |part| control(MenuPart::Blow(part)), blows(menu))
        .buttons(repeat.into_iter().chain([Button::new("Digitar", Style::Plain, control(MenuPart::Typed))]))
}

fn blows(menu: &AttackMenu) -> Vec<Choice> {
    let saved = menu.saved.iter().map(|attack| Choice::new(attack.name.as_str(), &attack.name).detail(&attack.text));
    match menu.combat.game {
        Game::Dragoes => {
            let basic = [
                Choice::new("Simples", "simples"),
                Choice::new("Manobra", "manobra").detail("um d6 contra a Habilidade"),
            ];
            basic.into_iter().chain(saved).collect()
        }
        Game::D8 if menu.saved.is_empty() => {
            let pools = Colour::ALL
                .into_iter()
                .flat_map(|colour| (2..=9).map(move |dice| (colour, format!("{} {dice}", colour_word(colour)))));
            pools.map(|(colour, pool)| Choice::new(&format!("{} {pool}", words::dot(colour)), pool)).collect()
        }
        Game::D8 => saved.collect(),
    }
}

pub fn sheets(era: Stamp, menu: Stamp, sheets: &[Sheet]) -> Message {
    let choices = sheets.iter().map(|sheet| {
        Choice::new(sheet.name.as_str(), &sheet.name).detail(&fighters::stats(sheet.stats, sheet.advantage))
    });
    let rest = words::when(sheets.len() > 125, " Se ela não estiver aqui, use `/combate entrar` com o nome.");
    Message::note(format!("Com qual ficha você entra?{rest}")).menus(
        "Ficha",
        |part| Control::Sheet { era, menu, part },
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
        app::Form::Defence(id, colour) => {
            let label = format!("Quantos dados de defesa? ({})", words::defence_kind(colour));
            short(Control::Defend(id), "Defender", &label, "Ex.: 3, ou 3 cobertura")
        }
        app::Form::Attack(aim, game) => {
            short(Control::Menu(aim, MenuPart::Typed), "Atacar", "Qual é a jogada?", words::attack_example(game))
        }
        app::Form::Add(era, game) => Form {
            long: true,
            ..short(Control::Add(era), "Adicionar ao combate", "Quem entra? Um por linha", words::list_example(game))
        },
        app::Form::Join(era, name) => Form {
            value: Some(format!("{name} (habilidade 3, força 3, armadura 0, pd 0, pv 10)")),
            long: true,
            ..short(
                Control::Join(era),
                "Entrar no combate",
                "Ajuste o nome e os números",
                "Brisa (habilidade 4, força 3, pv 10)",
            )
        },
    }
}
