//! Numbers, ticks and games as spreadsheets write them. Each takes a cell's
//! [`key`](crate::name::key).

use super::Cause;
use crate::{notation::grammar, resolver::Game};

/// `6`, `6,0`, `6.00` or `6,00e+00`, but not `6.000`, which may as well be thousands.
pub fn whole(text: &str) -> Option<u32> {
    if text.contains("e+") {
        let number: f64 = text.replace(',', ".").parse().ok()?;
        return number.to_string().parse().ok();
    }
    let (digits, decimals) = text.split_once([',', '.']).unwrap_or((text, ""));
    if decimals.len() > 9 {
        // Arithmetic in a spreadsheet leaves such crumbs, which it does not show.
        let number: f64 = text.replace(',', ".").parse().ok()?;
        return format!("{number:.8}")
            .strip_suffix(".00000000")?
            .parse()
            .ok();
    }
    if decimals.len() == 3 || decimals.bytes().any(|digit| digit != b'0') {
        return None;
    }
    digits.parse().ok()
}

pub fn flag(text: &str) -> Result<bool, Cause> {
    match (text.trim_end_matches('.'), whole(text)) {
        ("sim" | "s" | "verdadeiro" | "v" | "true" | "yes" | "x", _) | (_, Some(1)) => Ok(true),
        ("nao" | "n" | "falso" | "f" | "false" | "no", _) | (_, Some(0)) => Ok(false),
        _ => Err(Cause::NotYesOrNo),
    }
}

pub fn game(text: &str) -> Result<Game, Cause> {
    let is_named = |&game: &Game| grammar(game).names.contains(&text.trim_end_matches('.'));
    Game::ALL
        .into_iter()
        .find(is_named)
        .ok_or(Cause::UnknownGame)
}
