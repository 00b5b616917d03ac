//! A sheet's form in the rulebook's or a player's words. Only the lines that need it are rewritten, each in its place.

use super::{Cast, Guess, attack, is_suspect, numbers, technique, words::Words};
use crate::{
    notation::{self, sheet_text},
    resolver::Game,
};

pub fn sheet(text: &str, game: Game) -> String {
    let mut lines: Vec<String> = text.lines().map(String::from).collect();
    let game = sheet_text::evident_game(text, game);
    let cast = Cast {
        game,
        ..Cast::default()
    };
    // Mending the numbers can show that a later line was never wrong.
    for is_of_numbers in [true, false] {
        let bad = notation::read_sheet(&lines.join("\n"), game)
            .err()
            .unwrap_or_default();
        let first = lines.iter().position(|line| !line.trim().is_empty());
        for (place, line) in lines.iter_mut().enumerate().take(sheet_text::MOST_LINES) {
            let is_bad = bad.iter().any(|one| one.line == place + 1);
            let mended = match is_of_numbers {
                true if bad.is_empty() => None,
                true if Some(place) == first => head(line),
                true => only_numbers(line),
                false => ability(line, is_bad, &cast),
            };
            if let Some(mended) = mended {
                *line = mended;
            }
        }
    }
    lines.join("\n")
}

fn head(line: &str) -> Option<String> {
    let (name, numbers) = line.split_once([':', '(', ',', '-'])?;
    Some(format!("{}: {}", name.trim(), only_numbers(numbers)?))
}

/// A line that holds nothing but numbers, and what the strict grammar reads among them.
fn only_numbers(line: &str) -> Option<String> {
    let words = Words::new(line);
    let mut details = Vec::new();
    let mut at = words.past(0, "- * •");
    while at < words.len() {
        let piece = words.end_of_run(at, ", )");
        let (detail, end) = match numbers::detail(&words, at, true) {
            Some(found) => found,
            None if words.is(at, "item recurso") => (words.typed(at..piece).into(), piece),
            None => return None,
        };
        details.push(detail);
        at = words.past(end, ", e com / . ) -");
    }
    (!details.is_empty()).then(|| numbers::in_one_game(&details).join(", "))
}

fn ability(line: &str, is_bad: bool, cast: &Cast) -> Option<String> {
    let (name, body) = line.split_once(':')?;
    if is_bad && let Guess::Sure(plain) = technique(body, cast) {
        return Some(format!("{name}: {}", plain.text));
    }
    let is_attack = is_bad || notation::starts_declaration(body);
    if !is_attack || !(is_bad || is_suspect(body, false)) {
        return None;
    }
    match attack(body, cast) {
        Guess::Sure(plain)
            if !plain.text.contains(" em ")
                && (cast.game == Game::D8 || notation::starts_declaration(body))
                && (!plain.text.contains('"') || body.contains('"')) =>
        {
            Some(format!("{name}: {}", plain.text))
        }
        Guess::Sure(_) | Guess::Unsure(..) | Guess::AsTyped => None,
    }
}
