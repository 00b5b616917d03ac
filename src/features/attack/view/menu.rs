//! The private menu under [Atacar].

use crate::{
    features::attack::{Control, MenuChoices, MenuPart, menu::AttackMenu},
    limits::Limit,
    name::Name,
    resolver::Game,
    sheet::Ability,
    ui::{
        Button, Choice, Form, Message, Style, text,
        text::{bold, cut, when},
    },
    view::{buttons, fighters, games::wording},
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
    let picks = &menu.picks;
    let targets: Vec<&Name> = picks
        .targets
        .iter()
        .filter_map(|&id| combat.fighter(id))
        .map(|one| &one.name)
        .collect();
    let with = when(
        !picks.techniques.is_empty(),
        &format!(", com {}", text::names(&picks.techniques, "e")),
    );
    let ask = match (&picks.blow, targets.is_empty()) {
        (Some(_), _) => "Falta o alvo.",
        (None, true) => "Escolha o alvo e o golpe.",
        (None, false) => "Escolha o golpe.",
    };
    let whom = when(
        !targets.is_empty(),
        &format!(" {}", text::names(targets.iter().copied(), "e")),
    );
    let mut message = Message::note(format!("{} ataca{whom}{with}. {ask}", bold(&attacker.name)));
    // The panel cannot show these. They know nothing of this menu's picks, so they go with the
    // first.
    let has_the_turn = combat.current().is_some_and(|one| one.id == attacker.id);
    let blows = (wording(combat.game).blows)(&menu.abilities.attacks);
    let mut candidates = combat.targets(attacker);
    let menus = [
        candidates.len(),
        blows.len(),
        menu.abilities.techniques.len(),
    ]
    .map(|choices| choices.div_ceil(25));
    let menus: usize = menus.iter().sum();
    // The last row is for buttons. With no room for all the menus, the targets are asked first.
    let asks_in_steps = menus > 4;
    let mut techniques = &menu.abilities.techniques[..];
    if asks_in_steps && targets.is_empty() {
        techniques = &[];
    } else if asks_in_steps {
        candidates.clear();
    }
    if attacker.veil.is_some() && has_the_turn && !menu.in_place && menus < 4 {
        message = message.buttons(buttons::strikes(combat, &menu.abilities.attacks));
    }

    let chosen = |label: &str, names: Vec<String>| {
        if names.is_empty() {
            label.to_owned()
        } else {
            format!("{label}: {}", names.join(", "))
        }
    };
    let target_names: Vec<String> = targets.iter().map(ToString::to_string).collect();
    let repeat = repeat_button(menu, &target_names);
    let techniques = techniques
        .iter()
        .map(|one| Choice::new(one.name.as_str(), &one.name).detail(&one.text));
    let message = message
        .menus_of_several(
            &chosen("Alvo", target_names),
            |part| control(MenuPart::Target(part)),
            candidates.into_iter().map(fighters::choice),
            Limit::Targets.most(),
        )
        .menus_of_several(
            &chosen(
                "Técnica",
                picks.techniques.iter().map(Name::to_string).collect(),
            ),
            |_| control(MenuPart::Technique),
            techniques,
            Limit::Techniques.most(),
        )
        .menus(
            &chosen("Golpe", Vec::from_iter(picks.blow.clone())),
            |part| control(MenuPart::Blow(part)),
            blows,
        );

    message.buttons(repeat.into_iter().chain([Button::new(
        "Digitar",
        Style::Plain,
        control(MenuPart::Typed),
    )]))
}

fn repeat_button(menu: &AttackMenu, picked: &[String]) -> Option<Button> {
    let last = menu.last.as_ref()?;
    let earlier: Vec<String> = last
        .targets()
        .map(|target| target.name.to_string())
        .collect();
    let against = match if picked.is_empty() { &earlier } else { picked } {
        [] => return None,
        [only] => only.clone(),
        several => format!("{} alvos", several.len()),
    };
    let blow = last.text.as_ref()?;
    let blow = match &last.title {
        Some(title) if last.by.payment.techniques.is_empty() && !Ability::is_unnamed(title) => {
            title.as_str()
        }
        Some(_) | None => blow.as_str(),
    };
    let label = cut(&format!("Repetir: {} em {against}", cut(blow, 24)), 80);
    Some(Button::new(
        label,
        Style::Primary,
        Control::Menu(menu.choices, MenuPart::Repeat),
    ))
}

pub fn form(choices: MenuChoices, game: Game) -> Form {
    Form::new(
        Control::Menu(choices, MenuPart::Typed),
        "Atacar",
        "Qual é a jogada?",
        wording(game).attack_example,
    )
}
