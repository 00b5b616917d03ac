//! An exchange's card: who attacks whom, what it waits for, and its buttons. Each game adds its own
//! phases.

use crate::{
    app::Control,
    resolver::{Side, Wait},
    table::{Combat, Exchange, Status, Table},
    view::{
        dice::DiceStyle,
        games::{self, Prompt},
        lines::fighters::{self, Detail},
        message::{Button, Card, Choice, Message, Style},
        panel,
        text::{GREY, bold, dotted, escape, names, when},
    },
};

pub fn message(table: &Table, exchange: &Exchange, style: DiceStyle<'_>) -> Message {
    let card = Card::first_fitting(
        style
            .or_digits()
            .into_iter()
            .map(|style| card(table, exchange, style)),
    );
    // The call to defend stays above the card for as long as it holds.
    let text = (!exchange.is_undefended()).then(String::new);
    controls(
        Message {
            text,
            ..Message::public(card)
        },
        table,
        exchange,
    )
}

fn card(table: &Table, exchange: &Exchange, style: DiceStyle<'_>) -> Card {
    let mut card = games::card(table, exchange, style);
    card.title = dotted([
        card.title,
        exchange.title.as_ref().map(escape).unwrap_or_default(),
    ]);
    card.footer = dotted([card.footer, style.test_note()]);
    card.lines.splice(0..0, heading(exchange));
    match exchange.status {
        Status::Open => card
            .lines
            .extend([String::new()].into_iter().chain(waiting(exchange))),
        Status::Resolved => card.lines.extend(aftermath(table, exchange)),
        Status::Cancelled | Status::Void => {
            let why = if exchange.status == Status::Void {
                "anulado"
            } else {
                "cancelado"
            };
            card.lines.extend([
                String::new(),
                format!("🚫 **Ataque {why}.** Estes dados não valem."),
            ]);
            card.colour = GREY;
        }
    }
    card
}

fn heading(exchange: &Exchange) -> Vec<String> {
    let who = match (exchange.contest.opened_by(), &exchange.against) {
        (Side::Defence, _) => format!("{} se defende", bold(&exchange.by.name)),
        (Side::Attack, Some(target)) => {
            format!("{} ataca {}", bold(&exchange.by.name), bold(&target.name))
        }
        (Side::Attack, None) => format!("{} ataca", bold(&exchange.by.name)),
    };
    let played = exchange.parties().filter_map(|party| {
        let by = party.played_by.as_ref()?;
        let role = when(
            party.fighter.is_some() && by.name.key() != "mestre",
            " (mestre)",
        );
        Some(format!(
            "{}{role} joga por {}",
            escape(&by.name),
            escape(&party.name)
        ))
    });
    let notes = dotted(
        [when(exchange.out_of_turn, "fora do turno")]
            .into_iter()
            .chain(played),
    );
    let mut lines = vec![who];
    if !notes.is_empty() {
        lines.push(format!("-# {notes}"));
    }
    for party in exchange.parties() {
        let Some(narration) = &party.narration else {
            continue;
        };
        let speaker = when(party != &exchange.by, &format!("{}: ", escape(&party.name)));
        lines.push(format!("{speaker}*{}*", escape(narration)));
    }
    lines
}

fn waiting(exchange: &Exchange) -> Vec<String> {
    let Some(wait) = exchange.wait() else {
        return Vec::new();
    };
    let Some(party) = exchange.waits_for() else {
        return vec!["⏳ Esperando a defesa: quem foi atacado toca em **Defender**.".into()];
    };
    let who = bold(&party.name);
    let prompt = games::prompt(exchange, wait);
    let line = match (wait, prompt.question) {
        (Wait::Target, _) => format!("⏳ Esperando {who} escolher o alvo."),
        (_, Some(question)) => format!("⏳ Esperando {who}: {question}"),
        (Wait::Rerolls(_), None) => {
            let aim = when(exchange.needs_target(), "escolha o alvo. Vai ");
            format!("⏳ Esperando {who}: {aim}manter ou rerrolar?")
        }
        (Wait::Defence, None) => format!("⏳ Esperando a defesa de {who}: toque em **Defender**."),
    };
    [line]
        .into_iter()
        .chain(prompt.hint.map(|hint| format!("-# {hint}")))
        .collect()
}

fn aftermath(table: &Table, exchange: &Exchange) -> Vec<String> {
    let Some(combat) = table
        .combat
        .as_ref()
        .filter(|combat| Some(combat.id) == exchange.combat)
    else {
        return Vec::new();
    };
    let unapplied = exchange.unapplied.iter().map(|condition| condition.name());
    let full = (!exchange.unapplied.is_empty()).then(|| {
        format!(
            "-# Não coube {}: o limite é de 8 condições.",
            names(unapplied, "e")
        )
    });
    let target = exchange
        .target()
        .and_then(|id| combat.fighter(id))
        .map(|target| fighters::line(target, Detail::Full));
    target
        .into_iter()
        .chain(full)
        .chain(panel::fallen_note(combat))
        .collect()
}

fn controls(message: Message, table: &Table, exchange: &Exchange) -> Message {
    let id = exchange.id;
    let combat = table
        .live()
        .ok()
        .filter(|combat| Some(combat.id) == exchange.combat);
    let Some(wait) = exchange.wait() else {
        return message.buttons(
            combat
                .into_iter()
                .flat_map(|combat| what_comes_next(combat, exchange)),
        );
    };

    let Prompt {
        mut main,
        mut dice,
        mut others,
        ..
    } = games::prompt(exchange, wait);
    others.push(Button::new("Cancelar", Style::Plain, Control::Cancel(id)));
    let targets = combat
        .map(|combat| targets(combat, exchange))
        .unwrap_or_default();
    // Two buttons to a row read best on a phone, but a target menu needs the rows.
    if !targets.is_empty() || dice.is_empty() {
        main.append(&mut others);
    } else if others.len() == 1 {
        dice.append(&mut others);
    }
    message
        .menus("Alvo", |part| Control::Target(id, part), targets)
        .buttons(main)
        .buttons(dice)
        .buttons(others)
}

fn what_comes_next(combat: &Combat, exchange: &Exchange) -> Vec<Button> {
    let mut buttons = Vec::new();
    if exchange.status == Status::Resolved {
        if combat.current().map(|current| current.id) == exchange.by.fighter {
            buttons.push(panel::next_button(combat));
        }
        buttons.extend(panel::end_button(combat));
    }
    buttons
}

fn targets(combat: &Combat, exchange: &Exchange) -> Vec<Choice> {
    match exchange.by.fighter.and_then(|id| combat.fighter(id)) {
        Some(attacker) if exchange.needs_target() => combat
            .targets(attacker)
            .into_iter()
            .map(fighters::choice)
            .collect(),
        Some(_) | None => Vec::new(),
    }
}
