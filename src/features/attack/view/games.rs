//! What each game adds to the card of an exchange.

use super::{d8, dragoes};
use crate::{
    resolver::Contest,
    table::{Exchange, Pairing, Table},
    ui::{Button, DiceStyle},
    view::fighters::Detail,
};

/// What a game adds to the card of an exchange that waits.
#[derive(Default)]
pub struct Prompt {
    /// What the waiting side is asked, if it is not the usual question.
    pub question: Option<&'static str>,
    pub hint: Option<String>,
    pub main: Vec<Button>,
    /// One for each die.
    pub dice: Vec<Button>,
    pub others: Vec<Button>,
}

/// What a game tells of an exchange.
pub struct Phases {
    pub icon: &'static str,
    /// As plain text.
    pub kind: String,
    pub colour: u32,
    /// The attack and, against one target, the defence.
    pub sections: Vec<Vec<String>>,
    pub footer: String,
}

pub fn phases(table: &Table, exchange: &Exchange, style: DiceStyle<'_>) -> Phases {
    match &exchange.lead.contest {
        Contest::D8(clash) => d8::attack_card(table, exchange, clash, style),
        Contest::Lone(lone) => d8::lone_card(exchange, lone, style),
        Contest::Dragoes(blow) => dragoes::card(exchange, blow, style),
    }
}

/// How the result came about, where the phases do not tell.
pub fn verdict(contest: &Contest) -> Option<String> {
    match contest {
        Contest::D8(clash) => clash.verdict().as_ref().map(d8::result),
        Contest::Lone(_) | Contest::Dragoes(_) => None,
    }
}

/// One of several targets' part in an attack.
pub fn pairing_line(
    exchange: &Exchange,
    pairing: &Pairing,
    detail: Detail,
    style: DiceStyle<'_>,
) -> String {
    match &pairing.contest {
        Contest::D8(clash) => d8::pairing_line(exchange, pairing, clash, detail, style),
        Contest::Lone(_) => String::new(),
        Contest::Dragoes(blow) => dragoes::pairing_line(exchange, pairing, blow, style),
    }
}

pub fn prompt(exchange: &Exchange) -> Prompt {
    match &exchange.lead.contest {
        Contest::D8(_) | Contest::Lone(_) => {
            d8::prompt(exchange, |pairing, side| match &pairing.contest {
                Contest::D8(clash) => clash.roll(side),
                Contest::Lone(lone) => Some(&lone.roll),
                Contest::Dragoes(_) => None,
            })
        }
        Contest::Dragoes(blow) => dragoes::prompt(exchange.id, blow),
    }
}

/// The label of the form for a defence, and its example.
pub fn defence_form(contest: &Contest) -> (String, &'static str) {
    match contest {
        Contest::D8(clash) => d8::defence_form(clash.colour),
        Contest::Lone(lone) => d8::defence_form(lone.colour),
        Contest::Dragoes(_) => dragoes::defence_form(),
    }
}
