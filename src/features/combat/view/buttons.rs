//! The panel's buttons, which put a turn three taps away.

use super::fallen_note;
use crate::{
    app::{Control, Pick},
    table::{Combat, Fighter, Table, Turn},
    view::{
        Button, Message, Style,
        games::wording,
        lines::{fighters, open_attacks},
        text::cut,
    },
};

const STRIKES: usize = 4;
/// Past these, who acts is picked from a menu.
const CANDIDATES: usize = 5;

pub fn next_button(combat: &Combat) -> Button {
    Button::new("Próximo", Style::Primary, Control::Next(combat.turn_stamp))
}

/// It goes with [`fallen_note`].
pub fn end_button(combat: &Combat) -> Option<Button> {
    fallen_note(combat)
        .map(|_| Button::new("Encerrar", Style::Danger, Control::End(combat.turn_stamp)))
}

pub fn details_button(combat: &Combat) -> Button {
    Button::new(
        "Detalhes",
        Style::Plain,
        Control::Roster {
            combat: combat.combat_stamp,
            page: 0,
            secret: false,
            turning: false,
        },
    )
}

pub fn add(message: Message, table: &Table, combat: &Combat, collapsed: bool) -> Message {
    let turn = combat.turn_stamp;
    let others = others(table, combat, collapsed);
    let using = Button::new("Usar", Style::Plain, Control::Use(combat.combat_stamp));
    let message = match combat.turn {
        Turn::Lobby => {
            let knows_actions = |one: &Fighter| {
                !one.hidden
                    && one
                        .kit()
                        .techniques
                        .iter()
                        .any(|technique| technique.deeds().is_some())
            };
            let mut last = vec![Button::new(
                "Rolar iniciativa",
                Style::Primary,
                Control::Start(turn),
            )];
            last.extend(combat.fighters.iter().any(knows_actions).then_some(using));
            message.buttons(others).buttons(last)
        }
        Turn::Choosing => choices(message, combat)
            .buttons([using].into_iter().chain(end_button(combat)).chain(others)),
        Turn::Held(_) | Turn::Stalled(_) => {
            // A hidden fighter's stay under [Atacar].
            let is_hidden = combat.current().is_some_and(|one| one.hidden);
            let strikes = if is_hidden {
                Vec::new()
            } else {
                strikes(combat)
            };
            let style = if strikes.is_empty() {
                Style::Go
            } else {
                Style::Plain
            };
            let main = [
                Button::new("Atacar", style, Control::Attack(turn)),
                using,
                next_button(combat),
            ];
            message
                .buttons(strikes)
                .buttons(main.into_iter().chain(end_button(combat)))
                .buttons(others)
        }
    };
    open_attacks::menu(message, table.waiting())
}

/// The current fighter's first attacks.
pub fn strikes(combat: &Combat) -> Vec<Button> {
    let Some(fighter) = combat
        .current()
        .filter(|one| one.stands() && combat.enemies_of(one).next().is_some())
    else {
        return Vec::new();
    };
    let button = |label: &str, tag| {
        Button::new(
            cut(label, 80),
            Style::Go,
            Control::Strike(combat.turn_stamp, fighter.attacks_made, tag),
        )
    };
    let basic = wording(combat.game)
        .basic_attack
        .map(|label| button(label, None));
    let saved = fighter
        .kit()
        .abilities
        .attacks
        .iter()
        .map(|attack| button(attack.name.as_str(), Some(attack.name.tag())));
    basic.into_iter().chain(saved).take(STRIKES).collect()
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

fn others(table: &Table, combat: &Combat, collapsed: bool) -> Vec<Button> {
    let stamp = combat.combat_stamp;
    let style = if combat.turn == Turn::Lobby {
        Style::Go
    } else {
        Style::Plain
    };
    let mut buttons = vec![Button::new("Entrar", style, Control::Join(stamp))];
    if table.party_on_offer().is_some() {
        buttons.push(Button::new(
            "Trazer a equipe",
            style,
            Control::BringParty(stamp),
        ));
    }
    if !combat.is_duel {
        buttons.push(Button::new("Adicionar", Style::Plain, Control::Add(stamp)));
    }
    if combat.fighters.iter().any(|fighter| fighter.hidden) {
        buttons.push(Button::new(
            "Visão do mestre",
            Style::Plain,
            Control::Roster {
                combat: stamp,
                page: 0,
                secret: true,
                turning: false,
            },
        ));
    }
    let has_modifiers = combat
        .fighters
        .iter()
        .any(|one| !fighters::modifiers(one).is_empty());
    if collapsed || has_modifiers {
        buttons.push(details_button(combat));
    }
    buttons
}
