//! Each game's words. A function here only hands over to one of the games.

pub mod d8;
pub mod dragoes;
mod wording;

pub use wording::{Explanation, HealthText, Wording, setting};

use crate::{
    resolver::{Attack, Contest, Game, Illegal, Losses, Number, Side, Stats},
    ui::text::successes,
};

pub fn wording(game: Game) -> &'static Wording {
    match game {
        Game::D8 => &d8::WORDING,
        Game::Dragoes => &dragoes::WORDING,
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

pub fn number_name(number: Number) -> &'static str {
    match number {
        Number::D8(number) => d8::number_name(number),
        Number::Dragoes(number) => dragoes::number_name(number),
    }
}

/// What a saved attack's text does not make plain.
pub fn remark(attack: &Attack) -> Option<&'static str> {
    match attack {
        Attack::D8(_) => None,
        Attack::Dragoes(strike) => dragoes::remark(strike),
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

/// The dice that a side rolled, in digits.
pub fn dice(contest: &Contest, side: Side) -> Option<String> {
    let mut faces: Vec<u16> = match (contest, side) {
        (Contest::Dragoes(blow), Side::Attack) => vec![blow.test?.die],
        (Contest::Dragoes(blow), Side::Defence) => vec![blow.dodge?.die],
        (Contest::D8(_) | Contest::Lone(_), _) => {
            contest.faces(side)?.into_iter().map(u16::from).collect()
        }
    };
    faces.sort();
    Some(
        faces
            .iter()
            .map(u16::to_string)
            .collect::<Vec<_>>()
            .join(" "),
    )
}

/// How a contest's opener rolled, in a few plain words.
pub fn gist(contest: &Contest) -> String {
    match contest {
        Contest::D8(clash) => format!(
            "{} · {}",
            d8::kind(clash.colour),
            successes(clash.attack.successes())
        ),
        Contest::Lone(lone) => successes(lone.roll.successes()),
        Contest::Dragoes(_) => String::new(),
    }
}
