//! The panel's buttons, which put a turn three taps away.

use crate::{
    app::{Pick, Shared},
    catalogue,
    features::combat::Control,
    posts::Channel,
    table::{Adventure, Combat, Event, Fighter, Respite, Table, Turn, TurnStamp},
    ui::{Button, Message, Style},
    view::{
        buttons,
        buttons::{details_button, end_button, next_button, strikes},
        fighters, open_attacks,
    },
};

/// Past these, who acts is picked from a menu.
const CANDIDATES: usize = 5;

pub fn add(message: Message, channel: &Channel, combat: &Combat, collapsed: bool) -> Message {
    let table = &channel.table;
    let turn = combat.turn_stamp;
    let is_of_a_turn = channel
        .panel
        .news
        .iter()
        .any(|event| matches!(event, Event::TurnBegan(_) | Event::SideChooses(_)));
    let mut others = Vec::new();
    let is_early = combat.round <= u32::from(combat.adventure.is_none());
    if is_early || !is_of_a_turn {
        others = entrances(table, combat);
    }
    if collapsed || combat.fighters.iter().any(has_details) {
        others.push(details_button(combat));
    }
    others.extend(buttons::redo_button(table, &channel.panel.news));
    let is_in_catalogue = |one: &Fighter| catalogue::find(combat.game, &one.name).is_some();
    let can_be_readied = combat.blank_fighters().any(is_in_catalogue);
    let ready = can_be_readied.then(|| {
        Button::new(
            "Usar fichas prontas",
            Style::Go,
            Control::ReadySheets(combat.combat_stamp),
        )
    });
    let mut message = message
        .buttons(buttons::choices(combat, None))
        .buttons(ready);
    // There, [Entrar] opens a form, which has no room for a menu.
    if combat.turn == Turn::Lobby && combat.game.needs_numbers() && !combat.is_duel {
        message = buttons::heroes(message, combat, &[], true);
    }
    let using = Button::new("Usar", Style::Plain, Shared::Use(combat.combat_stamp));
    let go_on = Button::new("Continuar", Style::Go, Shared::GoOn(turn));
    let cover = table.fighter_to_cover().filter(|_| !combat.has_attacked());
    let cover = cover.map(|_| Button::new("Jogar por mim", Style::Plain, Shared::Cover(turn)));
    let is_automatic = combat.has_automatic_turn(table.rules());
    let has_choice = combat
        .pending
        .iter()
        .any(|one| combat.is_automatic(one.owner, table.rules()));
    let message = message
        .buttons(((is_automatic || has_choice) && table.waiting().is_empty()).then_some(go_on));
    let message = match combat.turn {
        Turn::Lobby if let Some(adventure) = &combat.adventure => message
            .buttons(between_fights(adventure, turn))
            .buttons(others),
        // Nobody may act for its enemies.
        Turn::Held(_) if is_automatic && combat.adventure.is_some() => {
            message.buttons(cover.into_iter().chain(others))
        }
        Turn::Held(_) | Turn::Stalled(_) if combat.can_go_onward() => {
            message.buttons(end_button(combat).into_iter().chain([using]))
        }
        Turn::Lobby => {
            let knows_actions = |one: &Fighter| {
                one.kit()
                    .techniques
                    .iter()
                    .any(|technique| technique.effects().is_some())
            };
            let mut last = vec![Button::new(
                "Rolar iniciativa",
                Style::Primary,
                Control::Start(turn),
            )];
            last.extend(combat.fighters.iter().any(knows_actions).then_some(using));
            let needs_rest = |one: &Fighter| one.party_id.is_some() && one.is_worn();
            last.extend(
                combat
                    .fighters
                    .iter()
                    .any(needs_rest)
                    .then(buttons::rest_button),
            );
            message.buttons(others).buttons(last)
        }
        Turn::Choosing => choices(message, combat)
            .buttons([using].into_iter().chain(end_button(combat)).chain(others)),
        Turn::Held(_) | Turn::Stalled(_) => {
            // A hidden fighter's attacks are all under [Atacar].
            let current = combat
                .current()
                .filter(|one| one.veil.is_none() && !is_automatic);
            let strikes = current
                .map(|one| strikes(combat, &one.kit().abilities.attacks))
                .unwrap_or_default();
            let style = if strikes.is_empty() && !combat.has_attacked() && !is_automatic {
                Style::Go
            } else {
                Style::Plain
            };
            let main = [
                Button::new("Atacar", style, Shared::Attack(turn)),
                using,
                next_button(combat),
            ];
            message
                .buttons(strikes)
                .buttons(main.into_iter().chain(end_button(combat)))
                .buttons(cover.into_iter().chain(others))
        }
    };
    open_attacks::menu(message, table.waiting())
}

fn between_fights(adventure: &Adventure, turn: TurnStamp) -> Vec<Button> {
    if !adventure.has_choice {
        return vec![Button::new("Começar", Style::Go, Shared::Begin(turn))];
    }
    let choices = [
        ("Descansar", Style::Go, Respite::Rest),
        ("Poções", Style::Primary, Respite::Potions),
        ("Bênção", Style::Primary, Respite::Blessing),
    ];
    choices
        .map(|(label, style, respite)| Button::new(label, style, Shared::Respite(turn, respite)))
        .into()
}

fn choices(message: Message, combat: &Combat) -> Message {
    let candidates = combat.candidates();
    let control = |pick| Control::Activate(combat.turn_stamp, pick);
    if candidates.len() > CANDIDATES {
        return message.menus(
            "Ativar",
            |part| control(Pick::Menu(part)),
            candidates.into_iter().map(fighters::choice),
        );
    }
    message.buttons(
        candidates
            .into_iter()
            .map(|one| Button::new(one.name.as_str(), Style::Go, control(Pick::One(one.id)))),
    )
}

fn entrances(table: &Table, combat: &Combat) -> Vec<Button> {
    let stamp = combat.combat_stamp;
    let style = if combat.turn == Turn::Lobby && combat.adventure.is_none() {
        Style::Go
    } else {
        Style::Plain
    };
    let mut buttons = vec![Button::new("Entrar", style, Shared::Join(stamp))];
    let may_travel = combat.has_party_elsewhere && combat.round <= 1 && table.party().is_err();
    if table.party_on_offer().is_some() || may_travel {
        buttons.push(Button::new(
            "Trazer a equipe",
            style,
            Shared::BringParty(stamp),
        ));
    }
    if !combat.is_duel {
        buttons.push(Button::new("Adicionar", Style::Plain, Shared::Add(stamp)));
    }

    buttons
}

fn has_details(fighter: &Fighter) -> bool {
    fighter.veil.is_some()
        || !fighter.kit().unreadable.is_empty()
        || !fighters::modifiers(fighter).is_empty()
        || !fighters::bag(fighter).is_empty()
}
