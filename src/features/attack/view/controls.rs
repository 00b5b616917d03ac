//! The buttons and menus of an exchange's card.

use crate::{
    features::attack::{
        Addition, Control,
        view::{games, games::Prompt},
    },
    limits::Limit,
    name::Name,
    resolver::{Price, Side, Technique},
    table::{Exchange, ExchangeId, Fighter, FollowUp, OfferId, Seen, Status, Table},
    ui::{Button, Choice, CustomId, Message, Style, text::dotted},
    view::{abilities, buttons, fighters},
};

/// With the dice's own buttons, more would not fit a message. The rest are under [Mais técnicas].
const TECHNIQUES: usize = 10;
/// Five menus hold these many.
const ON_A_PAGE: usize = 100;

pub fn add(message: Message, table: &Table, exchange: &Exchange) -> Message {
    let id = exchange.id;
    if exchange.wait().is_none() {
        return message.buttons(later_buttons(table, exchange));
    }
    let Prompt {
        mut main,
        mut dice,
        mut others,
        ..
    } = games::prompt(exchange);
    others.push(Button::new("Cancelar", Style::Plain, Control::Cancel(id)));
    let targets = targets(table, exchange);
    // Two buttons to a row read best on a phone, but a target menu needs the rows.
    if !targets.is_empty() || dice.is_empty() {
        main.append(&mut others);
    } else if others.len() == 1 {
        dice.append(&mut others);
    }
    let message = message.menus_of_several(
        "Alvo",
        |part| Control::Target(id, part),
        targets,
        exchange.reach.map_or(Limit::Targets.most(), usize::from),
    );
    let mut techniques = techniques(table, exchange);
    if techniques.len() > TECHNIQUES {
        techniques.truncate(TECHNIQUES - 1);
        techniques.push(Button::new(
            "Mais técnicas",
            Style::Plain,
            Control::Techniques(id, 0),
        ));
    }
    message
        .buttons(main)
        .buttons(techniques)
        .buttons(dice)
        .buttons(others)
}

/// A private page of all the techniques on offer.
pub fn all_techniques(table: Seen<&Table>, id: ExchangeId, page: u8) -> Option<Message> {
    let all = techniques(*table, table.exchange(id).ok()?);
    let shown = all.chunks(ON_A_PAGE).nth(page.into())?;
    let has_more = all.len() > ON_A_PAGE * (usize::from(page) + 1);
    let next =
        has_more.then(|| Button::new("Outras", Style::Plain, Control::Techniques(id, page + 1)));
    let in_private = |button: &Button| match button.id.read() {
        Some(Control::Technique(_, side, tag)) => Some(Addition::Own(side, tag)),
        Some(Control::Aid(_, helper, tag, target)) => Some(Addition::Help(helper, tag, target)),
        _ => None,
    };
    let button = |one: &Button| {
        Some(Button::new(
            &one.label,
            one.style,
            Control::Add(id, in_private(one)?),
        ))
    };
    Some(
        Message::note("Qual técnica?")
            .buttons(next.into_iter().chain(shown.iter().filter_map(button))),
    )
}

fn techniques(table: &Table, exchange: &Exchange) -> Vec<Button> {
    let mut buttons = techniques_of(table, exchange, Side::Attack);
    buttons.extend(techniques_of(table, exchange, Side::Defence));
    buttons
}

/// One button for each name on offer. It acts for the presser's first target that has it.
pub fn techniques_of(table: &Table, exchange: &Exchange, side: Side) -> Vec<Button> {
    let pairings = match side {
        Side::Attack => vec![&exchange.lead],
        Side::Defence => exchange.pairings().collect(),
    };
    let mut buttons: Vec<Button> = Vec::new();
    for pairing in pairings {
        for technique in table.techniques_on_offer(exchange, pairing, side) {
            let control = Control::Technique(exchange.id, side, technique.name.tag());
            if buttons.iter().all(|one| one.id != CustomId::of(control)) {
                buttons.push(Button::new(label(technique), Style::Primary, control));
            }
        }
        let helped = pairing.against.as_ref().filter(|_| side == Side::Defence);
        for (helper, technique) in table.help_on_offer(exchange, pairing, side) {
            let control = Control::Aid(
                exchange.id,
                helper.id,
                technique.name.tag(),
                helped.and_then(|one| one.fighter),
            );
            let whom = helped
                .filter(|_| exchange.has_several_targets())
                .map(|one| format!(" → {}", one.name));
            let label = format!(
                "{} ({}{})",
                label(technique),
                helper.name,
                whom.unwrap_or_default()
            );
            buttons.push(Button::new(label, Style::Primary, control));
        }
    }
    buttons
}

pub fn buttons_of_result(table: Seen<&Table>, id: ExchangeId) -> Vec<Button> {
    table
        .exchange(id)
        .map(|exchange| later_buttons(*table, exchange))
        .unwrap_or_default()
}

/// What can still be done from a card that waits for nothing.
fn later_buttons(table: &Table, exchange: &Exchange) -> Vec<Button> {
    let combat = table
        .live()
        .ok()
        .filter(|combat| Some(combat.id) == exchange.combat);
    let (Some(combat), Status::Resolved) = (combat, exchange.status) else {
        return Vec::new();
    };
    let mut buttons = buttons::choices(combat, Some(exchange.id));
    for (OfferId(_, place), offer, owner) in table.open_offers(exchange) {
        if !owner.stands() || lacked(offer, owner).is_some() {
            continue;
        }
        let mut label = match &offer.ability {
            _ if owner.veil.is_some() => "Reagir".into(),
            Some(name) if offer.elsewhere.is_some() => format!("Escolher: {name}"),
            None if offer.elsewhere.is_some() => "Escolher: de novo".into(),
            Some(name) => name.to_string(),
            None => "De novo".into(),
        };
        if exchange.has_several_targets() && Some(owner.id) != exchange.by.fighter {
            label += &format!(" ({})", owner.name);
        }
        buttons.push(Button::new(
            label,
            Style::Go,
            Control::FollowUp(exchange.id, place),
        ));
    }
    if exchange.ends_turn_of(combat)
        && !combat.has_automatic_turn(table.rules())
        && !combat.can_go_onward()
    {
        buttons.push(buttons::next_button(combat));
    }
    buttons.extend(buttons::end_button(combat));
    buttons
}

fn targets(table: &Table, exchange: &Exchange) -> Vec<Choice> {
    let attacker = exchange.by.fighter.and_then(|id| table.fighter(id));
    match (table.live(), attacker) {
        (Ok(combat), Some(attacker)) if exchange.needs_target() => combat
            .targets(attacker)
            .into_iter()
            .map(fighters::choice)
            .collect(),
        _ => Vec::new(),
    }
}

/// The ability that an offer names, if its fighter no longer has it.
pub fn lacked<'a>(offer: &'a FollowUp, owner: &Fighter) -> Option<&'a Name> {
    offer.ability.as_ref().filter(|name| !owner.kit().has(name))
}

fn label(technique: &Technique) -> String {
    let cost = Price {
        limits: Vec::new(),
        ..technique.price.clone()
    };
    dotted([technique.name.to_string(), abilities::price(&cost)])
}
