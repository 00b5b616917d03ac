//! The answer to an action on a table.

use crate::{
    app::{Focus, Ping, Scene, shown_exchange},
    limits::Limit,
    name::Name,
    resolver::Wait,
    table::{Combat, Event, FighterId, Seen, UserId},
    ui::{
        Answer, Card, DiceStyle, Message, Reply,
        text::{BRAND, bold, cut, escape, list},
    },
    view::{buttons, events, fighters},
};

/// `message` is the drawing of the scene's focus.
pub fn answer(scene: &Scene, mut message: Message) -> Answer {
    let in_place = scene.delivery.in_place;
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

    let mut backstage = scene.backstage.as_ref().map(super::ambush::note);
    let reply = if scene.focus == Focus::Backstage {
        Reply::Post(
            backstage
                .take()
                .unwrap_or_else(|| Message::note("🔒 Anotado.")),
        )
    } else if scene.is_secret && !in_place {
        // Discord shows a command's text with a public answer, and not with a follow-up.
        follow_ups.push(message);
        Reply::Post(backstage.take().unwrap_or_else(|| Message::note("🔒 Anotado. Respondi só para você porque o comando conta algo de quem está oculto.")))
    } else {
        Reply::new(message, in_place)
    };
    follow_ups.extend(backstage);
    let combat = scene.channel.table.live().ok();
    follow_ups.extend(
        combat
            .filter(|_| scene.offers_sheet)
            .map(super::notes::invitation),
    );
    follow_ups.extend(scene.note.clone());
    Answer { reply, follow_ups }
}

/// With no GM, anyone may change the whole duel, so the reply says who did.
fn who_did_it(scene: &Scene) -> Option<String> {
    let is_adventure = scene
        .channel
        .table
        .combat
        .as_ref()
        .is_some_and(|combat| combat.adventure.is_some());
    let deed = scene.events.iter().find_map(|event| match event {
        Event::Started if is_adventure => Some("começou a luta"),
        Event::Ended if is_adventure => Some("encerrou a aventura"),
        Event::WentOnward => Some("puxou a fila"),
        Event::Rewarded(_) | Event::Rested if is_adventure => Some("escolheu"),
        Event::Started => Some("começou o duelo"),
        Event::Undone(_) if scene.focus != Focus::Party => Some("desfez"),
        Event::Redone(_) if scene.focus != Focus::Party => Some("refez"),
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

pub fn markers_note(markers: &[Name]) -> Option<String> {
    if markers.is_empty() {
        return None;
    }
    let names = list(markers.iter().map(escape), "e", 3);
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
        Ping::MustPass(_, fighter) => format!(
            "falta passar a vez de {}: toque em **Próximo**.",
            bold(fighter)
        ),
        Ping::MustEnd(_) => "a luta parou: veja se é hora de **Encerrar**.".into(),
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

pub fn changed_fighters(
    scene: &Scene,
    combat: Seen<&Combat>,
    ids: &[FighterId],
    style: DiceStyle<'_>,
) -> Message {
    let combat = *combat;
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
        Card::new(
            "",
            BRAND,
            lines.chain(buttons::fallen_note(combat)).collect(),
        )
    });
    // A technique is often all that a turn is for.
    let is_of_the_turn = |event: &Event| matches!(event, Event::Used(record) if record.technique.is_some() && combat.current().is_some_and(|one| one.name == record.user));
    let next = scene
        .events
        .first()
        .is_some_and(is_of_the_turn)
        .then(|| buttons::next_button(combat));
    let details = collapsed.then(|| buttons::details_button(combat));
    Message::public(card)
        .buttons(buttons::choices(combat, None))
        .buttons(
            next.into_iter()
                .chain(details)
                .chain(buttons::end_button(combat)),
        )
}
