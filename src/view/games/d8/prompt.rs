//! The buttons of a d8 exchange that waits.

use crate::{
    app::Control,
    resolver::{
        DiceMove, Side, Wait,
        d8::{Allowance, Roll},
    },
    table::{Exchange, ExchangeId},
    view::{
        games::wording::Prompt,
        message::{Button, Style},
        text,
    },
};

pub fn prompt<'a>(
    exchange: &Exchange,
    wait: Wait,
    roll_of: impl Fn(Side) -> Option<&'a Roll>,
) -> Prompt {
    let id = exchange.id;
    let mut prompt = Prompt::default();
    if let Wait::Rerolls(side) = wait
        && let Some(roll) = roll_of(side)
    {
        let control = |action| Control::Dice(id, side, action);
        prompt
            .main
            .push(Button::new("Manter", Style::Go, control(DiceMove::Keep)));
        if !roll.misses_to_reroll().is_empty() {
            prompt.main.push(Button::new(
                "Rerrolar erros",
                Style::Primary,
                control(DiceMove::RerollMisses),
            ));
        }
        prompt.dice = face_buttons(id, side, roll);
        if !exchange.party(side).is_some_and(|party| party.hidden) {
            prompt.hint = Some(allowance(roll));
        }
    }
    if exchange.is_undefended() {
        let style = if wait == Wait::Defence {
            Style::Primary
        } else {
            Style::Plain
        };
        prompt
            .others
            .push(Button::new("Defender", style, Control::Defend(id)));
    }
    prompt
}

fn allowance(roll: &Roll) -> String {
    match roll.pool.allowance {
        Allowance::Open => "Rerrolar exige uma habilidade. Cada dado, uma vez só.".into(),
        Allowance::UpTo(_) => format!("Pode rerrolar até {}.", text::dice(roll.rerolls_left())),
    }
}

fn face_buttons(id: ExchangeId, side: Side, roll: &Roll) -> Vec<Button> {
    let mut dice = roll.rerollable();
    dice.dedup_by_key(|&mut (_, face)| face);
    let button = |(die, face)| {
        let style = if roll.pool.grade(face).succeeds() {
            Style::Danger
        } else {
            Style::Plain
        };
        Button::new(
            format!("{face} ↻"),
            style,
            Control::Dice(id, side, DiceMove::Reroll(die, face)),
        )
    };
    dice.into_iter().map(button).collect()
}
