//! An exchange's card: who attacks whom, whose step it is or the result, and each game's own phases.

use super::{controls, games, games::Phases, result};
use crate::{
    limits::Limit,
    resolver::{Side, Wait},
    sheet::Ability,
    table::{Contender, Exchange, ExchangeId, Help, Seen, Status, Table},
    ui::{
        Card, DiceStyle, Message, text,
        text::{GREY, bold, dotted, escape, when},
    },
    view::{abilities, buttons, fighters, fighters::Detail},
};

pub fn message(table: Seen<&Table>, id: ExchangeId, style: DiceStyle<'_>) -> Option<Message> {
    let (table, exchange) = (*table, table.exchange(id).ok()?);
    let (card, _) = fighters::fitting(style, |detail, style| card(table, exchange, detail, style));
    // The call to defend stays above the card for as long as it holds.
    let is_guarded = exchange.helpers.iter().any(|help| help.guarded.is_some());
    let text = (!exchange.is_undefended() || is_guarded).then(String::new);
    Some(controls::add(
        Message {
            text,
            ..Message::public(card)
        },
        table,
        exchange,
    ))
}

fn card(table: &Table, exchange: &Exchange, detail: Detail, style: DiceStyle<'_>) -> Card {
    let Phases {
        icon,
        kind,
        colour,
        mut sections,
        footer,
    } = games::phases(table, exchange, style);
    let opening = [text::small(notes(exchange))];
    if let Some(attack) = sections.first_mut() {
        attack.splice(0..0, opening.into_iter().chain(narration(exchange)));
    }
    let mut ending = Vec::new();
    if exchange.has_several_targets() {
        sections.push(each_target(table, exchange, detail, style));
    } else if exchange.status == Status::Resolved {
        ending.extend(games::verdict(&exchange.lead.contest));
        ending.extend(result::target_lines(
            table,
            exchange,
            &exchange.lead,
            detail,
        ));
    }
    if exchange.status == Status::Resolved {
        ending.extend(result::aftermath(table, exchange, detail));
        ending.extend(missing_abilities(table, exchange));
        ending.extend(table.combat_of(exchange).and_then(buttons::fallen_note));
    }
    ending.extend(games::prompt(exchange).hint.map(text::small));
    sections.push(ending);
    let (title, colour) = match exchange.status {
        Status::Open => (waiting(table, exchange), colour),
        Status::Resolved => (result::headline(exchange).unwrap_or_default(), colour),
        Status::Cancelled => ("🚫 Ataque cancelado: estes dados não valem".into(), GREY),
        Status::Void => ("🚫 Ataque anulado: estes dados não valem".into(), GREY),
    };
    let name = exchange
        .title
        .as_ref()
        .filter(|title| !Ability::is_unnamed(title));
    let author = dotted([
        format!("{icon} {}", who_attacks_whom(exchange)),
        name.map(ToString::to_string).unwrap_or_default(),
        kind,
    ]);
    Card {
        author: text::cut(&author, 256),
        title: text::cut(&title, 256),
        lines: text::paragraphs(sections),
        footer: dotted([footer, style.test_note()]),
        colour,
    }
}

fn each_target(
    table: &Table,
    exchange: &Exchange,
    detail: Detail,
    style: DiceStyle<'_>,
) -> Vec<String> {
    let mut lines = Vec::new();
    for pairing in exchange.pairings() {
        let mut state = result::target_lines(table, exchange, pairing, detail).into_iter();
        let name = pairing.against.as_ref().map(|target| bold(&target.name));
        let icon = result::icon(exchange, pairing);
        lines.extend(state.next().or(name).map(|line| format!("{icon} {line}")));
        lines.push(text::small(games::pairing_line(
            exchange, pairing, detail, style,
        )));
        lines.extend(state);
    }
    lines
}

fn missing_abilities(table: &Table, exchange: &Exchange) -> Vec<String> {
    let mut lines = Vec::new();
    for (_, offer, owner) in table.open_offers(exchange) {
        if let Some(name) = controls::lacked(offer, owner) {
            lines.push(format!(
                "-# {} não tem {} na ficha.",
                escape(&owner.name),
                escape(name)
            ));
        }
    }
    lines
}

fn who_attacks_whom(exchange: &Exchange) -> String {
    let by = &exchange.by.name;
    let targets = text::list(
        exchange.targets().map(|target| target.name.to_string()),
        "e",
        2,
    );
    match exchange.lead.contest.opened_by() {
        Side::Defence => format!("{by} se defende"),
        Side::Attack => format!("{by} ataca {targets}").trim_end().to_owned(),
    }
}

fn repetition(earlier_attacks: u8) -> String {
    match earlier_attacks {
        0 => String::new(),
        1 => "segundo ataque neste turno".into(),
        2 => "terceiro ataque neste turno".into(),
        _ => "mais um ataque neste turno".into(),
    }
}

fn notes(exchange: &Exchange) -> String {
    let mut notes = vec![
        when(exchange.out_of_turn, "fora do turno"),
        repetition(exchange.earlier_attacks),
        abilities::payment(&exchange.by),
    ];
    if !exchange.has_several_targets() {
        for target in exchange.targets() {
            let payment = abilities::payment(target);
            notes.push(when(!payment.is_empty(), &format!("defesa {payment}")));
        }
    }
    for Help { by, guarded, .. } in &exchange.helpers {
        let techniques = text::list(by.payment.techniques.iter().map(escape), "e", 1);
        notes.push(match guarded {
            Some(guarded) => format!(
                "{} recebe o ataque por {}",
                escape(&by.name),
                escape(guarded)
            ),
            None => format!(
                "{} ajuda{}",
                escape(&by.name),
                when(!techniques.is_empty(), &format!(" com {techniques}"))
            ),
        });
    }
    for contender in exchange.contenders().take(3) {
        if let Some(by) = &contender.played_by {
            let role = when(
                contender.fighter.is_some() && by.name.key() != "mestre",
                " (mestre)",
            );
            notes.push(format!(
                "{}{role} joga por {}",
                escape(&by.name),
                escape(&contender.name)
            ));
        }
    }
    dotted(notes)
}

fn narration(exchange: &Exchange) -> impl Iterator<Item = String> {
    let room = if exchange.has_several_targets() {
        80
    } else {
        Limit::LineLength.most()
    };
    exchange.contenders().filter_map(move |contender| {
        let speaker = when(
            contender != &exchange.by,
            &format!("{}: ", escape(&contender.name)),
        );
        Some(format!(
            "{speaker}*{}*",
            escape(text::cut(contender.narration.as_ref()?, room))
        ))
    })
}

/// Whose step it is.
fn waiting(table: &Table, exchange: &Exchange) -> String {
    let Some(wait) = exchange.wait() else {
        return String::new();
    };
    let mut contenders: Vec<&Contender> = exchange
        .pairings()
        .filter_map(|pairing| exchange.waits_for(pairing))
        .collect();
    contenders.dedup();
    if contenders.is_empty() {
        return "⏳ Quem foi atacado toca em Defender".into();
    }
    let has_techniques = !controls::techniques_of(table, exchange, wait.side()).is_empty();
    let step = match (wait, games::prompt(exchange).question) {
        _ if contenders.len() > 1 => "cada um se defende",
        (Wait::Target, _) => "quem é o alvo?",
        (Wait::Rerolls(_), _) if has_techniques => "manter, ou usar uma técnica?",
        (Wait::Rerolls(_), _) if exchange.needs_target() => "quem é o alvo? Manter ou rerrolar?",
        (Wait::Rerolls(_), _) => "manter ou rerrolar?",
        (Wait::Defence, _) if has_techniques => "como se defende?",
        (Wait::Defence, question) => question.unwrap_or("defenda-se!"),
    };
    let who = text::list(
        contenders.iter().map(|contender| escape(&contender.name)),
        "e",
        3,
    );
    format!("⏳ Esperando {who}: {step}")
}
