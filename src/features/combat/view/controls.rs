//! The panel's buttons, which put a turn three taps away.

use crate::{
    app::{Pick, Shared},
    catalogue,
    features::combat::Control,
    posts::Channel,
    sheet::SavedAttack,
    table::{
        Adventure, Combat, Event, Exchange, Fighter, NewAttack, Respite, Table, Turn, TurnStamp,
    },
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
    let is_of_a_turn = channel.panel.news.iter().any(Event::begins_a_turn);
    let is_early = combat.round <= u32::from(combat.adventure.is_none());

    let mut others = Vec::from_iter(cover_button(table, combat));
    if is_early || !is_of_a_turn {
        others.extend(entrances(table, combat));
    }
    if collapsed || combat.fighters.iter().any(has_details) {
        others.push(details_button(combat));
    }
    others.extend(buttons::redo_button(table, &channel.panel.news));

    let message = message
        .buttons(buttons::choices(combat, None))
        .buttons(ready_button(combat))
        .buttons(go_on_button(table, combat));
    let message = match combat.turn {
        Turn::Lobby => lobby(message, combat, others),
        Turn::Choosing => {
            let main = end_button(combat).into_iter().chain([use_button(combat)]);
            choices(message, combat).buttons(main.chain(others))
        }
        Turn::Held(_) | Turn::Stalled(_) => turn(message, table, combat).buttons(others),
    };

    // A turn's panel links its attacks. One that was asked for may be the way back to a deleted card.
    let waiting = table.waiting();
    let has_link = |one: &&Exchange| channel.card(one.id).message.is_some();
    if is_of_a_turn && waiting.len() == 1 && waiting.iter().all(has_link) {
        return message;
    }
    open_attacks::menu(message, waiting)
}

fn lobby(mut message: Message, combat: &Combat, others: Vec<Button>) -> Message {
    if let Some(adventure) = &combat.adventure {
        return message
            .buttons(between_fights(adventure, combat.turn_stamp))
            .buttons(others);
    }
    // There, [Entrar] opens a form, which has no room for a menu.
    if combat.game.needs_numbers() && !combat.is_duel {
        message = buttons::heroes(message, combat, &[], true);
    }
    let needs_rest = |one: &Fighter| one.party_id.is_some() && one.is_worn();
    let mut last = Vec::new();
    if combat.lacks_enemies() {
        last.push(Button::new(
            "Sortear inimigos",
            Style::Primary,
            Shared::Draw,
        ));
    }
    let style = if combat.lacks_enemies() {
        Style::Plain
    } else {
        Style::Primary
    };
    last.push(Button::new(
        "Rolar iniciativa",
        style,
        Control::Start(combat.turn_stamp),
    ));
    if combat.fighters.iter().any(Fighter::knows_an_action) {
        last.push(use_button(combat));
    }
    if combat.fighters.iter().any(needs_rest) {
        last.push(buttons::rest_button());
    }
    message.buttons(others).buttons(last)
}

/// What can be done with this turn, the likeliest first.
fn turn(message: Message, table: &Table, combat: &Combat) -> Message {
    let (next, using) = (next_button(combat), use_button(combat));
    if let Some(end) = end_button(combat) {
        let next = (!combat.can_go_onward()).then_some(next);
        return message.buttons([end, using].into_iter().chain(next));
    }
    let is_automatic = combat.has_automatic_turn(table.rules());
    // Nobody may act for an adventure's enemies.
    if is_automatic && combat.adventure.is_some() {
        return message;
    }
    let can_act = |one: &&Fighter| one.can_take_turn(table.rules());
    let Some(current) = combat.current().filter(can_act) else {
        return message.buttons([
            Button {
                style: Style::Go,
                ..next
            },
            using,
        ]);
    };
    let attack = |style| Button::new("Atacar", style, Shared::Attack(combat.turn_stamp));
    if is_automatic {
        let attack = (!combat.autoplay.has_moved).then(|| attack(Style::Plain));
        return message.buttons(attack.into_iter().chain([using, next]));
    }
    let strikes = affordable_strikes(combat, current);
    if combat.has_attacked() {
        return message
            .buttons([next, attack(Style::Plain), using])
            .buttons(strikes);
    }
    let style = if strikes.is_empty() {
        Style::Go
    } else {
        Style::Plain
    };
    message
        .buttons(strikes)
        .buttons([attack(style), using, next])
}

/// The others are under [Atacar], as are all of a hidden fighter's.
fn affordable_strikes(combat: &Combat, fighter: &Fighter) -> Vec<Button> {
    if fighter.veil.is_some() {
        return Vec::new();
    }
    let kit = fighter.kit();
    let is_too_dear = |saved: &SavedAttack| {
        let new = NewAttack::of_saved(kit, saved);
        !fighter
            .resources
            .can_afford(new.purchase(), Some(combat.moment()))
    };
    let mut attacks = kit.abilities.attacks.clone();
    attacks.retain(|one| {
        !kit.attacks
            .iter()
            .any(|saved| saved.name == one.name && is_too_dear(saved))
    });
    strikes(combat, &attacks)
}

fn use_button(combat: &Combat) -> Button {
    Button::new("Usar", Style::Plain, Shared::Use(combat.combat_stamp))
}

fn cover_button(table: &Table, combat: &Combat) -> Option<Button> {
    table
        .fighter_to_cover()
        .filter(|_| !combat.has_attacked())?;
    Some(Button::new(
        "Jogar por mim",
        Style::Plain,
        Shared::Cover(combat.turn_stamp),
    ))
}

fn go_on_button(table: &Table, combat: &Combat) -> Option<Button> {
    let rules = table.rules();
    let has_choice = combat
        .pending
        .iter()
        .any(|one| combat.is_automatic(one.owner, rules));
    let is_due = (combat.has_automatic_turn(rules) || has_choice) && table.waiting().is_empty();
    is_due.then(|| Button::new("Continuar", Style::Go, Shared::GoOn(combat.turn_stamp)))
}

fn ready_button(combat: &Combat) -> Option<Button> {
    let is_in_catalogue = |one: &Fighter| catalogue::find(combat.game, &one.name).is_some();
    let control = Control::ReadySheets(combat.combat_stamp);
    let is_of_use = combat.blank_fighters().any(is_in_catalogue);
    is_of_use.then(|| Button::new("Usar fichas prontas", Style::Go, control))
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
