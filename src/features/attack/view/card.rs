//! An exchange's card: its result first, then who attacks whom, and each game's own phases.

use super::{controls, games, result};
use crate::{
    limits::Limit,
    play::view::{abilities, buttons, fighters, fighters::Detail},
    resolver::{Side, Wait},
    table::{Contender, Exchange, Status, Table},
    ui::{
        Card, DiceStyle, Message, text,
        text::{GREY, bold, dotted, escape, when},
    },
};

pub fn message(table: &Table, exchange: &Exchange, style: DiceStyle<'_>) -> Message {
    let (card, _) = fighters::fitting(style, |detail, style| card(table, exchange, detail, style));
    // The call to defend stays above the card for as long as it holds.
    let text = (!exchange.is_undefended()).then(String::new);
    controls::add(
        Message {
            text,
            ..Message::public(card)
        },
        table,
        exchange,
    )
}

fn card(table: &Table, exchange: &Exchange, detail: Detail, style: DiceStyle<'_>) -> Card {
    let lead = &exchange.lead;
    let mut card = games::card(table, exchange, style);
    let attack = dotted([
        exchange.title.as_ref().map(escape).unwrap_or_default(),
        card.title.clone(),
    ]);
    let headline = result::headline(exchange);
    let mut lines = Vec::new();
    match &headline {
        Some(_) if !exchange.has_several_targets() => {
            lines.extend(result::target_lines(table, exchange, lead, detail))
        }
        Some(_) => {}
        None => lines.push(who_attacks_whom(exchange)),
    }
    if headline.is_some() {
        lines.extend(result::attacker_line(table, exchange, detail));
    }
    let kind = when(headline.is_some(), &attack);
    let notes = dotted([kind, notes(exchange)]);
    lines.extend((!notes.is_empty()).then(|| format!("-# {notes}")));
    lines.extend(narration(exchange));
    lines.append(&mut card.lines);

    if exchange.has_several_targets() {
        for pairing in exchange.pairings() {
            let mut state = result::target_lines(table, exchange, pairing, detail);
            if state.is_empty() {
                state.extend(
                    pairing
                        .against
                        .iter()
                        .map(|target| format!("🎯 {}", bold(&target.name))),
                );
            }
            lines.extend(state);
            let defence = games::pairing_line(exchange, pairing, detail, style);
            lines.extend((!defence.is_empty()).then(|| format!("-# {defence}")));
        }
    }
    match exchange.status {
        Status::Open => lines.extend(waiting(table, exchange)),
        Status::Resolved => {
            for (_, offer, owner) in table.open_offers(exchange) {
                let lacked = controls::lacked(offer, owner);
                lines.extend(lacked.map(|name| {
                    format!(
                        "-# {} não tem {} na ficha.",
                        escape(&owner.name),
                        escape(name)
                    )
                }));
            }
            lines.extend(result::combat_of(table, exchange).and_then(buttons::fallen_note))
        }
        Status::Cancelled | Status::Void => {
            let why = if exchange.status == Status::Void {
                "anulado"
            } else {
                "cancelado"
            };
            lines.push(format!("🚫 **Ataque {why}.** Estes dados não valem."));
            card.colour = GREY;
        }
    }
    let title = headline.unwrap_or_else(|| {
        dotted([
            card.title,
            exchange.title.as_ref().map(escape).unwrap_or_default(),
        ])
    });
    Card {
        title: text::cut(&title, 256),
        lines,
        footer: dotted([card.footer, style.test_note()]),
        colour: card.colour,
    }
}

fn who_attacks_whom(exchange: &Exchange) -> String {
    let by = bold(&exchange.by.name);
    let targets = text::names(exchange.targets().map(|target| &target.name), "e");
    match exchange.lead.contest.opened_by() {
        Side::Defence => format!("{by} se defende"),
        Side::Attack => format!("{by} ataca {targets}").trim_end().to_owned(),
    }
}

fn notes(exchange: &Exchange) -> String {
    let mut notes = vec![
        when(exchange.out_of_turn, "fora do turno"),
        abilities::payment(&exchange.by),
    ];
    if !exchange.has_several_targets() {
        for target in exchange.targets() {
            let payment = abilities::payment(target);
            notes.push(when(!payment.is_empty(), &format!("defesa {payment}")));
        }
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
        Limit::PlayLength.most()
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

fn waiting(table: &Table, exchange: &Exchange) -> Vec<String> {
    let Some(wait) = exchange.wait() else {
        return Vec::new();
    };
    let mut contenders: Vec<&Contender> = exchange
        .pairings()
        .filter_map(|pairing| exchange.waits_for(pairing))
        .collect();
    contenders.dedup();
    if contenders.is_empty() {
        return vec!["⏳ Esperando a defesa: quem foi atacado toca em **Defender**.".into()];
    }
    let who = text::names(contenders.iter().map(|contender| &contender.name), "e");
    if contenders.len() > 1 {
        return vec![format!(
            "⏳ Esperando {who}. Cada um responde pelo seu, em qualquer ordem."
        )];
    }
    let prompt = games::prompt(exchange);
    let has_techniques = !controls::techniques(table, exchange).is_empty();
    let line = match (wait, prompt.question) {
        (Wait::Target, _) => format!("⏳ Esperando {who} escolher o alvo."),
        (Wait::Rerolls(_), _) if has_techniques => {
            format!("⏳ Esperando {who}: manter, ou usar uma técnica?")
        }
        (_, Some(_)) if has_techniques => format!("⏳ Esperando {who}: como se defende?"),
        (_, Some(question)) => format!("⏳ Esperando {who}: {question}"),
        (Wait::Rerolls(_), None) => {
            let aim = when(exchange.needs_target(), "escolha o alvo. Vai ");
            format!("⏳ Esperando {who}: {aim}manter ou rerrolar?")
        }
        (Wait::Defence, None) => format!(
            "⏳ Esperando a defesa de {who}: toque em **Defender**{}.",
            when(has_techniques, " ou numa técnica")
        ),
    };
    [line]
        .into_iter()
        .chain(prompt.hint.map(|hint| format!("-# {hint}")))
        .collect()
}
