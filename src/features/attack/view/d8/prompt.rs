//! The buttons of a d8 exchange that waits.

use crate::{
    features::attack::{Control, view::games::Prompt},
    resolver::{
        DiceMove, Side, Wait,
        d8::{Allowance, Colour, Roll},
    },
    table::{Exchange, ExchangeId, Pairing},
    ui::{Button, Style, text},
    view::games::d8::defence_kind,
};

/// `rolls` gives each pairing's roll for a side.
pub fn prompt<'a>(
    exchange: &'a Exchange,
    roll_of: impl Fn(&'a Pairing, Side) -> Option<&'a Roll>,
) -> Prompt {
    let id = exchange.id;
    let mut prompt = Prompt::default();
    let waiting: Vec<(Side, &Roll)> = exchange
        .pairings()
        .filter_map(|pairing| match exchange.wait_of(pairing)? {
            Wait::Rerolls(side) => Some((side, roll_of(pairing, side)?)),
            Wait::Target | Wait::Defence => None,
        })
        .collect();

    if let Some(&(side, roll)) = waiting.first() {
        let control = |action| Control::Dice(id, side, action);
        // The loudest button is the one that most people want.
        let has_misses = waiting
            .iter()
            .any(|(.., roll)| !roll.misses_to_reroll().is_empty());
        let wants_to_reroll = has_misses && roll.pool.allowance != Allowance::Open;
        let (keep, reroll) = if wants_to_reroll {
            (Style::Plain, Style::Go)
        } else {
            (Style::Go, Style::Primary)
        };
        prompt
            .main
            .push(Button::new("Manter", keep, control(DiceMove::Keep)));
        if has_misses {
            prompt.main.push(Button::new(
                "Rerrolar erros",
                reroll,
                control(DiceMove::RerollMisses),
            ));
        }
        // A die's button could not say whose defence it is of.
        if side == Side::Attack || !exchange.has_several_targets() {
            prompt.dice = face_buttons(id, side, roll);
            prompt.hint = allowance(roll);
        }
    }
    if exchange.is_undefended() {
        let is_due = exchange
            .pairings()
            .any(|pairing| exchange.wait_of(pairing) == Some(Wait::Defence));
        prompt.others.push(Button::new(
            "Defender",
            if is_due { Style::Go } else { Style::Plain },
            Control::Defend(id),
        ));
    }
    prompt
}

fn allowance(roll: &Roll) -> Option<String> {
    match (roll.pool.allowance, roll.rerolls_left()) {
        (Allowance::UpTo(_), 0) | (Allowance::Open, _) | (Allowance::Secret, _) => None,
        (Allowance::UpTo(_), left) => Some(format!("Pode rerrolar até {}.", text::dice(left))),
    }
}

fn face_buttons(id: ExchangeId, side: Side, roll: &Roll) -> Vec<Button> {
    let mut dice = roll.rerollable();
    dice.dedup_by_key(|&mut (_, face)| face);
    let button = |(die, face)| {
        Button::new(
            format!("{face} ↻"),
            Style::Plain,
            Control::Dice(id, side, DiceMove::Reroll(die, face)),
        )
    };
    dice.into_iter().map(button).collect()
}

pub fn defence_form(colour: Colour) -> (String, &'static str) {
    (
        format!("Quantos dados de defesa? ({})", defence_kind(colour)),
        "Ex.: 3, ou 3 cobertura",
    )
}
