//! The answer to an action on a table, and what it makes of the channel's other messages.

use super::{
    cards::{exchange, rules},
    dice::DiceStyle,
    lines::{events, fighters},
    message::{Answer, Card, Edit, Message, Reply, Upkeep},
    panel,
    text::{BRAND, bold},
};
use crate::{
    app::{Focus, Scene, shown_exchange},
    resolver::Wait,
    table::{Combat, FighterId, UserId},
};

/// More edits than this would be slow, and a stale button on a void card only says so.
const VOIDED_CARDS: usize = 10;

pub fn answer(scene: &Scene, style: DiceStyle<'_>) -> Answer {
    let in_place = scene.delivery.in_place;
    let mut message = focused(scene, style);
    let mut follow_up = None;
    if let Some(user) = scene.ping {
        let text = Some(format!("<@{}>, {}", user.0, summons(user, scene)));
        // An edit notifies nobody.
        if in_place {
            follow_up = Some(Message {
                text,
                ping: Some(user),
                ..Message::default()
            });
        } else {
            message.text = text;
            message.ping = Some(user);
        }
    }

    let reply = if scene.focus == Focus::SecretPanel && !in_place {
        follow_up = Some(message);
        Reply::Post(Message::note(
            "🔒 Anotado. Respondi só para você porque o comando tem números ocultos.",
        ))
    } else {
        Reply::new(message, in_place)
    };
    Answer {
        reply,
        follow_up,
        upkeep: upkeep(scene, style),
    }
}

fn focused(scene: &Scene, style: DiceStyle<'_>) -> Message {
    let table = &scene.channel.table;
    let combat = table.combat.as_ref();
    let message = match &scene.focus {
        Focus::Card(id) => table
            .exchange(*id)
            .ok()
            .map(|shown| exchange::message(table, shown, style)),
        Focus::Panel | Focus::SecretPanel => {
            combat.map(|combat| panel::panel(&scene.channel, combat, style))
        }
        Focus::Summary => combat.map(panel::summary),
        Focus::Fighters(ids) => combat.map(|combat| changed_fighters(scene, combat, ids, style)),
        Focus::Rules => None,
    };
    message.unwrap_or_else(|| rules::rules(table, scene.happened))
}

fn upkeep(scene: &Scene, style: DiceStyle<'_>) -> Upkeep {
    let Scene {
        channel, delivery, ..
    } = scene;
    let table = &channel.table;
    let mut upkeep = Upkeep {
        tracked: delivery.tracked,
        delete: delivery.spent_menu,
        ..Upkeep::default()
    };
    if delivery.panel_is_outdated {
        upkeep.refresh.push(table.channel);
    }
    if let Some(post) = delivery.superseded_card {
        upkeep.edits.push((post, Edit::RemoveControls));
    }
    if let Some(old) = &delivery.superseded_panel {
        upkeep.edits.push((
            old.post,
            Edit::Replace(panel::shrunk(old, table.game()).into()),
        ));
    }
    for void in delivery
        .voided
        .iter()
        .filter_map(|&id| table.exchange(id).ok())
        .take(VOIDED_CARDS)
    {
        let card = exchange::message(table, void, style);
        upkeep
            .edits
            .push((channel.card(void.id), Edit::Replace(card.into())));
    }
    upkeep
}

fn summons(user: UserId, scene: &Scene) -> String {
    let table = &scene.channel.table;
    let Some(exchange) = shown_exchange(table, &scene.focus) else {
        return match table.combat.as_ref().and_then(Combat::current) {
            Some(current) => format!("é a vez de {}!", bold(&current.name)),
            None => "é a sua vez!".into(),
        };
    };
    if exchange.wait() == Some(Wait::Target) {
        return "falta escolher o alvo do ataque.".into();
    }
    let attacker = bold(&exchange.by.name);
    match &exchange.against {
        Some(target) if target.user == Some(user) && exchange.is_undefended() => {
            format!("{attacker} ataca {}: defenda-se!", bold(&target.name))
        }
        Some(_) | None => format!("o ataque de {attacker} espera você: manter ou rerrolar?"),
    }
}

fn changed_fighters(
    scene: &Scene,
    combat: &Combat,
    ids: &[FighterId],
    style: DiceStyle<'_>,
) -> Message {
    let headline = scene
        .events
        .first()
        .map(|event| events::sentence(event, combat.game, events::Voice::Card));
    let changed: Vec<_> = ids.iter().filter_map(|&id| combat.fighter(id)).collect();
    let (card, collapsed) = fighters::fitting(style, |detail, _| {
        let lines = headline.iter().cloned().chain(
            changed
                .iter()
                .map(|fighter| fighters::line(fighter, detail)),
        );
        Card::new("", BRAND, lines.chain(panel::fallen_note(combat)).collect())
    });
    let details = collapsed.then(|| panel::details_button(combat));
    Message::public(card).buttons(details.into_iter().chain(panel::end_button(combat)))
}
