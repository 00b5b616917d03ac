//! The one place in `view` that knows every game. Each function only hands over to one of them.

#[path = "../../../features/attack/view/d8/mod.rs"]
pub mod d8;
mod dragoes;
mod wording;

pub use dragoes::tested;
pub use wording::{Explanation, HealthText, OddsText, Prompt, Wording, setting};

use super::{dice::DiceStyle, lines::fighters::Detail, message::Card};
use crate::{
    resolver::{Attack, Contest, Game, Illegal, Losses, Matchup, Stats},
    table::{Exchange, Pairing, Table},
};

pub fn wording(game: Game) -> &'static Wording {
    match game {
        Game::D8 => &d8::WORDING,
        Game::Dragoes => &dragoes::WORDING,
    }
}

/// The title, the phases and the footer of an exchange's card.
pub fn card(table: &Table, exchange: &Exchange, style: DiceStyle<'_>) -> Card {
    match &exchange.lead.contest {
        Contest::D8(clash) => d8::attack_card(table, exchange, clash, style),
        Contest::Lone(lone) => d8::lone_card(exchange, lone, style),
        Contest::Dragoes(blow) => dragoes::card(exchange, blow, style),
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
        Contest::Dragoes(_) => dragoes::prompt(exchange.id),
    }
}

/// A contest in a few plain words: what kind of attack it is, and how its opener rolled.
pub fn gist(contest: &Contest) -> Gist {
    let (kind, roll) = match contest {
        Contest::D8(clash) => (d8::kind(clash.colour), d8::successes_of(&clash.attack)),
        Contest::Lone(lone) => ("", d8::successes_of(&lone.roll)),
        Contest::Dragoes(_) => ("", String::new()),
    };
    Gist { kind, roll }
}

pub struct Gist {
    pub kind: &'static str,
    pub roll: String,
}

/// The label of the form for a defence, and its example.
pub fn defence_form(contest: &Contest) -> (String, &'static str) {
    match contest {
        Contest::D8(clash) => d8::defence_form(clash.colour),
        Contest::Lone(lone) => d8::defence_form(lone.colour),
        Contest::Dragoes(_) => dragoes::defence_form(),
    }
}

pub fn health(stats: Option<Stats>, lost: Losses) -> HealthText {
    match stats {
        None => d8::health(None, lost),
        Some(Stats::D8(stats)) => d8::health(stats.vigor, lost),
        Some(Stats::Dragoes(stats)) => dragoes::health(stats, lost),
    }
}

pub fn stats(stats: Stats) -> String {
    match stats {
        Stats::D8(stats) => d8::stats(stats),
        Stats::Dragoes(stats) => dragoes::stats(stats),
    }
}

/// What a saved attack's text does not make plain.
pub fn remark(attack: &Attack) -> Option<&'static str> {
    match attack {
        Attack::D8(_) => None,
        Attack::Dragoes(strike) => dragoes::remark(strike),
    }
}

pub fn odds(matchup: &Matchup) -> OddsText {
    match matchup {
        Matchup::D8(matchup) => d8::odds(matchup),
        Matchup::Dragoes(strike) => dragoes::odds(strike),
    }
}

pub fn explain(illegal: &Illegal) -> Explanation {
    match illegal {
        Illegal::WrongGame(game) => {
            let Wording {
                name,
                in_short,
                command_example,
                ..
            } = wording(*game);
            Explanation::new(
                format!("Este combate é de {name}: {in_short}."),
                *command_example,
            )
        }
        Illegal::D8(illegal) => d8::explain(illegal),
        Illegal::Dragoes(illegal) => dragoes::explain(illegal),
    }
}
