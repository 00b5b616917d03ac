//! Numbers, ticks and games as spreadsheets write them. Each takes a cell's [`key`](crate::name::key).

use super::Cause;
use crate::resolver::Game;

/// `6`, `6,0`, `6.00` or `6,00e+00`, but not `6.000`, which may as well be thousands.
pub fn whole(text: &str) -> Option<u32> {
    if text.contains("e+") {
        let number: f64 = text.replace(',', ".").parse().ok()?;
        return number.to_string().parse().ok();
    }
    let (digits, decimals) = text.split_once([',', '.']).unwrap_or((text, ""));
    digits.parse().ok().filter(|_| decimals.len() != 3 && decimals.bytes().all(|digit| digit == b'0'))
}

pub fn flag(text: &str) -> Result<bool, Cause> {
    match (text.trim_end_matches('.'), whole(text)) {
        ("sim" | "s" | "verdadeiro" | "v" | "true" | "yes" | "x", _) | (_, Some(1)) => Ok(true),
        ("nao" | "n" | "falso" | "f" | "false" | "no", _) | (_, Some(0)) => Ok(false),
        _ => Err(Cause::NotYesOrNo),
    }
}

pub fn game(text: &str) -> Result<Game, Cause> {
    match text.trim_end_matches('.') {
        "d8" => Ok(Game::D8),
        "dragoes" | "dragoesrpg" | "dragao" => Ok(Game::Dragoes),
        _ => Err(Cause::UnknownGame),
    }
}
