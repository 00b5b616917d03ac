//! The answer to an action on a table, and what it makes of the channel's other messages.

use super::{
    Answer, Card, DiceStyle, Edit, Message, Reply, Upkeep, card, events, fighters, panel, rules,
    words::{BRAND, bold},
};
use crate::{
    app::Scene,
    table::{Combat, Exchange, FighterId, Focus, UserId, Wait},
};

pub fn answer(scene: &Scene, style: DiceStyle<'_>) -> Answer {
    let Scene { table, changes, focus, spent_menu } = scene;
    let exchange = if let Focus::Card(id) = focus { table.exchange(*id).ok() } else { None };
    let mut message = match (focus, exchange, &table.combat) {
        (_, Some(exchange), _) => card::message(table, exchange, style),
        (Focus::Panel | Focus::SecretPanel, _, Some(combat)) => panel::panel(table, combat, style),
        (Focus::Summary, _, Some(combat)) => panel::summary(combat),
        (Focus::Fighters(ids), _, Some(combat)) => changed_fighters(scene, combat, ids, style),
        _ => rules::rules(table, changes.happened),
    };
    let mut follow_up = None;
    if let Some(user) = changes.ping {
        let call = Message {
            text: Some(summons(user, exchange, table.combat.as_ref())),
            ping: Some(user),
            ..Message::default()
        };
        // An edit notifies nobody.
        if changes.in_place { follow_up = Some(call) } else { (message.text, message.ping) = (call.text, call.ping) }
    }
    let reply = if *focus == Focus::SecretPanel && !changes.in_place {
        follow_up = Some(message);
        Reply::Post(Message::note("🔒 Anotado. Respondi só para você porque o comando tem números ocultos."))
    } else {
        Reply::new(message, changes.in_place)
    };

    let is_panel = matches!(focus, Focus::Panel | Focus::SecretPanel);
    let waits_in_combat = exchange.is_some_and(Exchange::waits_in_combat);
    let listing_changed = exchange.is_some_and(|one| one.combat.is_some() && !(one.is_open() && changes.in_place));
    let mut upkeep = Upkeep {
        tracked: !changes.in_place && (is_panel || waits_in_combat),
        delete: *spent_menu,
        ..Upkeep::default()
    };
    if !is_panel && table.live().is_ok() && (changes.combat_changed || listing_changed) {
        upkeep.refresh.push(table.channel);
    }
    upkeep.edits.extend(changes.old_card.map(|post| (post, Edit::RemoveControls)));
    upkeep.edits.extend(
        changes.old_board.iter().map(|board| (board.post, Edit::Replace(panel::shrunk(board, table.game()).into()))),
    );
    let voided = changes.voided.iter().filter_map(|&id| table.exchange(id).ok());
    upkeep
        .edits
        .extend(voided.take(10).map(|void| (void.card, Edit::Replace(card::message(table, void, style).into()))));
    Answer { reply, follow_up, upkeep }
}

fn summons(user: UserId, exchange: Option<&Exchange>, combat: Option<&Combat>) -> String {
    let call = match exchange {
        Some(exchange) if exchange.wait() == Some(Wait::Target) => "falta escolher o alvo do ataque.".into(),
        Some(exchange) => {
            match exchange.against.as_ref().filter(|target| target.user == Some(user) && exchange.is_undefended()) {
                Some(target) => format!("{} ataca {}: defenda-se!", bold(&exchange.by.name), bold(&target.name)),
                None => format!("o ataque de {} espera você: manter ou rerrolar?", bold(&exchange.by.name)),
            }
        }
        None => combat
            .and_then(Combat::current)
            .map_or("é a sua vez!".into(), |current| format!("é a vez de {}!", bold(&current.name))),
    };
    format!("<@{}>, {call}", user.0)
}

fn changed_fighters(scene: &Scene, combat: &Combat, ids: &[FighterId], style: DiceStyle<'_>) -> Message {
    let headline = scene.changes.events.first().map(|event| events::sentence(event, combat.game, events::Voice::Card));
    let changed: Vec<_> = ids.iter().filter_map(|&id| combat.fighter(id)).collect();
    let (card, collapsed) = fighters::fitting(style, |detail, _| {
        let lines = headline.iter().cloned().chain(changed.iter().map(|fighter| fighters::line(fighter, detail)));
        Card::new("", BRAND, lines.chain(panel::fallen_note(combat)).collect())
    });
    Message::public(card)
        .buttons(collapsed.then(|| panel::details_button(combat)).into_iter().chain(panel::end_button(combat)))
}
