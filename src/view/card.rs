//! An exchange's card: who attacks whom, what it waits for, and its buttons. Each game adds its own phases.

use super::{
    Button, Card, DiceStyle, Message, Style, clash,
    fighters::{self, Detail},
    message::Choice,
    panel, strike,
    words::{GREY, bold, dotted, escape, names, when},
};
use crate::{
    app::Control,
    resolver::{
        d8::{Allowance, Roll, Side},
        dragoes::Response,
    },
    table::{Contest, DiceMove, Exchange, Status, Table, Wait},
};

pub fn message(table: &Table, exchange: &Exchange, style: DiceStyle<'_>) -> Message {
    let card = Card::first_fitting(style.or_digits().into_iter().map(|style| card(table, exchange, style)));
    // The call to defend stays above the card for as long as it holds.
    let text = (!exchange.is_undefended()).then(String::new);
    controls(Message { text, ..Message::public(card) }, table, exchange)
}

fn card(table: &Table, exchange: &Exchange, style: DiceStyle<'_>) -> Card {
    let mut card = match &exchange.contest {
        Contest::D8(clash) => clash::attack(table, exchange, clash, style),
        Contest::Lone { colour, roll } => clash::lone(exchange, *colour, roll, style),
        Contest::Dragoes(blow) => strike::card(exchange, blow, style),
    };
    card.title = dotted([card.title, exchange.title.as_ref().map(escape).unwrap_or_default()]);
    card.footer = dotted([card.footer, style.test_note()]);
    card.lines.splice(0..0, heading(exchange));
    match exchange.status {
        Status::Open => card.lines.extend([String::new()].into_iter().chain(waiting(exchange))),
        Status::Resolved => card.lines.extend(aftermath(table, exchange)),
        Status::Cancelled | Status::Void => {
            let why = if exchange.status == Status::Void { "anulado" } else { "cancelado" };
            card.lines.extend([String::new(), format!("🚫 **Ataque {why}.** Estes dados não valem.")]);
            card.colour = GREY;
        }
    }
    card
}

fn heading(exchange: &Exchange) -> Vec<String> {
    let who = match (&exchange.contest, &exchange.against) {
        (Contest::Lone { .. }, _) => format!("{} se defende", bold(&exchange.by.name)),
        (_, Some(target)) => format!("{} ataca {}", bold(&exchange.by.name), bold(&target.name)),
        (_, None) => format!("{} ataca", bold(&exchange.by.name)),
    };
    let played = exchange.parties().filter_map(|party| {
        let by = party.played_by.as_ref()?;
        let role = when(party.fighter.is_some() && by.name.key() != "mestre", " (mestre)");
        Some(format!("{}{role} joga por {}", escape(&by.name), escape(&party.name)))
    });
    let notes = dotted([when(exchange.out_of_turn, "fora do turno")].into_iter().chain(played));
    [who].into_iter().chain((!notes.is_empty()).then(|| format!("-# {notes}"))).collect()
}

fn waiting(exchange: &Exchange) -> Vec<String> {
    let who = exchange.waits_for().map(|party| bold(&party.name));
    let line = match (exchange.wait(), who) {
        (Some(Wait::Rerolls(side)), Some(who)) => {
            let line = format!(
                "⏳ Esperando {who}: {}manter ou rerrolar?",
                when(exchange.needs_target(), "escolha o alvo. Vai ")
            );
            let hidden = exchange.party(side).is_some_and(|party| party.hidden);
            let hint = exchange.roll(side).filter(|_| !hidden).map(|roll| match roll.pool.allowance {
                Allowance::Open => "-# Rerrolar exige uma habilidade. Cada dado, uma vez só.".into(),
                Allowance::UpTo(_) => format!("-# Pode rerrolar até {}.", super::words::dice(roll.rerolls_left())),
            });
            return [line].into_iter().chain(hint).collect();
        }
        (Some(Wait::Target), Some(who)) => format!("⏳ Esperando {who} escolher o alvo."),
        (_, Some(who)) if exchange.colour().is_none() => {
            format!("⏳ Esperando {who}: gastar PD na Defesa Simples ou receber o golpe?")
        }
        (_, Some(who)) => format!("⏳ Esperando a defesa de {who}: toque em **Defender**."),
        (_, None) => "⏳ Esperando a defesa: quem foi atacado toca em **Defender**.".into(),
    };
    vec![line]
}

fn aftermath(table: &Table, exchange: &Exchange) -> Vec<String> {
    let Some(combat) = table.combat.as_ref().filter(|combat| Some(combat.id) == exchange.combat) else {
        return Vec::new();
    };
    let unapplied = exchange.unapplied.iter().map(|condition| condition.name());
    let full = (!exchange.unapplied.is_empty())
        .then(|| format!("-# Não coube {}: o limite é de 8 condições.", names(unapplied, "e")));
    let target = exchange.target().and_then(|id| combat.fighter(id)).map(|target| fighters::line(target, Detail::Full));
    target.into_iter().chain(full).chain(panel::fallen_note(combat)).collect()
}

fn controls(message: Message, table: &Table, exchange: &Exchange) -> Message {
    let (id, combat) = (exchange.id, table.live().ok().filter(|combat| Some(combat.id) == exchange.combat));
    let Some(wait) = exchange.wait() else {
        let combat = combat.filter(|_| exchange.status == Status::Resolved);
        let on_turn = combat.filter(|combat| combat.current().map(|current| current.id) == exchange.by.fighter);
        return message.buttons(on_turn.map(panel::next_button).into_iter().chain(combat.and_then(panel::end_button)));
    };
    let (mut main, mut faces) = (Vec::new(), Vec::new());
    if let Wait::Rerolls(side) = wait
        && let Some(roll) = exchange.roll(side)
    {
        main.push(Button::new("Manter", Style::Go, Control::Dice(id, side, DiceMove::Keep)));
        if !roll.misses_to_reroll().is_empty() {
            main.push(Button::new("Rerrolar erros", Style::Primary, Control::Dice(id, side, DiceMove::RerollMisses)));
        }
        faces = face_buttons(exchange, side, roll);
    }
    let mut others = Vec::new();
    match exchange.contest {
        Contest::Dragoes(_) => main.extend([
            Button::new("Defesa Simples", Style::Primary, Control::Respond(id, Response::Parry)),
            Button::new("Receber", Style::Plain, Control::Respond(id, Response::Take)),
        ]),
        _ if exchange.is_undefended() => {
            others.push(Button::new(
                "Defender",
                if wait == Wait::Defence { Style::Primary } else { Style::Plain },
                Control::Defend(id),
            ));
        }
        _ => {}
    }
    others.push(Button::new("Cancelar", Style::Plain, Control::Cancel(id)));
    let attacker = combat.zip(exchange.by.fighter).and_then(|(combat, id)| Some((combat, combat.fighter(id)?)));
    let targets = attacker.filter(|_| exchange.needs_target()).map(|(combat, attacker)| combat.targets(attacker));
    let targets: Vec<Choice> = targets.into_iter().flatten().map(fighters::choice).collect();
    // Two buttons to a row read best on a phone, but a target menu needs the rows.
    if !targets.is_empty() || faces.is_empty() {
        main.append(&mut others);
    } else if others.len() == 1 {
        faces.append(&mut others);
    }
    message.menus("Alvo", |part| Control::Target(id, part), targets).buttons(main).buttons(faces).buttons(others)
}

fn face_buttons(exchange: &Exchange, side: Side, roll: &Roll) -> Vec<Button> {
    let mut dice = roll.rerollable();
    dice.dedup_by_key(|&mut (_, face)| face);
    let button = |(die, face)| {
        let colour = if roll.pool.grade(face).succeeds() { Style::Danger } else { Style::Plain };
        Button::new(format!("{face} ↻"), colour, Control::Dice(exchange.id, side, DiceMove::Reroll(die, face)))
    };
    dice.into_iter().map(button).collect()
}
