//! The answer to an action on a table.

use super::{
    cards::{exchange, rules},
    dice::DiceStyle,
    lines::{events, fighters},
    message::{Answer, Card, Message, Reply},
    notes, panel,
    text::{BRAND, bold, cut, escape, list},
};
use crate::{
    app::{Focus, Ping, Scene, shown_exchange},
    limits::Limit,
    name::Name,
    resolver::{Condition, Wait},
    table::{Combat, Event, FighterId, UserId},
};

pub fn answer(scene: &Scene, style: DiceStyle<'_>) -> Answer {
    let in_place = scene.delivery.in_place;
    let mut message = focused(scene, style);
    if let Some(card) = &mut message.card {
        card.lines.extend(markers_note(&scene.new_markers));
        card.lines.extend(crowding_note(scene.crowded_out));
        card.lines.extend(who_did_it(scene));
    }

    let mut follow_ups = Vec::new();
    if !scene.pings.is_empty() {
        let calls: Vec<String> = scene.pings.iter().map(|ping| call(ping, scene)).collect();
        let text = Some(cut(&calls.join("\n"), 2000));
        let mut pings: Vec<UserId> = scene.pings.iter().map(Ping::user).collect();
        pings.sort();
        pings.dedup();
        // An edit notifies nobody.
        if in_place {
            follow_ups.push(Message {
                text,
                pings,
                ..Message::default()
            });
        } else {
            message.text = text;
            message.pings = pings;
        }
    }

    let reply = if scene.is_secret && !in_place {
        follow_ups.push(message);
        Reply::Post(Message::note(
            "🔒 Anotado. Respondi só para você porque o comando conta algo de quem está oculto.",
        ))
    } else {
        Reply::new(message, in_place)
    };
    follow_ups.extend(notes::doubts(&scene.doubts));
    follow_ups.extend(
        scene
            .offers_sheet
            .then(super::cards::sheet_form::invitation),
    );
    Answer { reply, follow_ups }
}

fn focused(scene: &Scene, style: DiceStyle<'_>) -> Message {
    let table = &scene.channel.table;
    let combat = table.combat.as_ref();
    let message = match &scene.focus {
        Focus::Card(id) => table
            .exchange(*id)
            .ok()
            .map(|shown| exchange::message(table, shown, style)),
        Focus::Panel => combat.map(|combat| panel::panel(&scene.channel, combat, style)),
        Focus::Summary => combat.map(|combat| panel::summary(table, combat)),
        Focus::Party => Some(panel::party(table, &scene.events)),
        Focus::Fighters(ids) => table
            .in_play()
            .ok()
            .map(|combat| changed_fighters(scene, combat, ids, style)),
        Focus::Rules => None,
    };
    message.unwrap_or_else(|| rules::rules(table, scene.happened))
}

/// With no GM, anyone may change the whole duel, so the reply says who did.
fn who_did_it(scene: &Scene) -> Option<String> {
    let deed = scene.events.iter().find_map(|event| match event {
        Event::Started => Some("começou o duelo"),
        Event::Undone(_) if scene.focus != Focus::Party => Some("desfez"),
        Event::RulesChanged => Some("mudou as regras"),
        Event::Ended => Some("encerrou o duelo"),
        _ => None,
    });
    Some(format!(
        "-# {} {}.",
        escape(scene.duellist.as_ref()?),
        deed?
    ))
}

fn markers_note(markers: &[Condition]) -> Option<String> {
    if markers.is_empty() {
        return None;
    }
    let names = list(markers.iter().map(|marker| escape(marker.name())), "e", 3);
    Some(format!("-# {names}: só marcador, sem efeito nos dados."))
}

fn crowding_note(voided: usize) -> Option<String> {
    let which = match voided {
        0 => return None,
        1 => "o mais antigo foi anulado".into(),
        _ => format!("os {voided} mais antigos foram anulados"),
    };
    Some(format!(
        "-# Só cabem {} ataques em aberto: {which}.",
        Limit::OpenAttacks.most()
    ))
}

fn call(ping: &Ping, scene: &Scene) -> String {
    let why = match ping {
        Ping::MustAct(user) => summons(*user, scene),
        Ping::Fell(_, fighter) => format!("{} caiu!", bold(fighter)),
    };
    format!("<@{}>, {why}", ping.user().0)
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
    let undefended = exchange
        .pairings()
        .filter(|pairing| pairing.contest.takes_defence());
    let own: Vec<&Name> = undefended
        .flat_map(|pairing| &pairing.against)
        .filter(|target| target.user == Some(user))
        .map(|target| &target.name)
        .collect();
    if own.is_empty() {
        return format!("o ataque de {attacker} espera você: manter ou rerrolar?");
    }
    format!(
        "{attacker} ataca {}: defenda-se!",
        list(own.into_iter().map(bold), "e", 2)
    )
}

fn changed_fighters(
    scene: &Scene,
    combat: &Combat,
    ids: &[FighterId],
    style: DiceStyle<'_>,
) -> Message {
    let changes = scene
        .events
        .iter()
        .filter(|event| !matches!(event, Event::Defeated(_) | Event::OutOfAction(_)));
    let headline: Vec<String> = changes
        .map(|event| events::sentence(event, combat.game, events::Voice::Card))
        .collect();
    let changed: Vec<_> = ids.iter().filter_map(|&id| combat.fighter(id)).collect();
    let (card, collapsed) = fighters::fitting(style, |detail, _| {
        let lines = headline
            .iter()
            .take(if detail == fighters::Detail::Full {
                usize::MAX
            } else {
                6
            })
            .cloned()
            .chain(
                changed
                    .iter()
                    .map(|fighter| fighters::line(fighter, detail)),
            );
        Card::new("", BRAND, lines.chain(panel::fallen_note(combat)).collect())
    });
    let details =
        (collapsed && scene.channel.table.live().is_ok()).then(|| panel::details_button(combat));
    Message::public(card).buttons(details.into_iter().chain(panel::end_button(combat)))
}
