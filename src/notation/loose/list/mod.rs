//! A list of who enters a combat, however it is parted: `2 goblins e um ogro com 9 de vida`.

mod lead_in;
mod odd_names;
mod reader;
mod requests;

use odd_names::{is_doubtful, near_sheet, stays_odd};
use reader::{ListReader, Sense};
use requests::request;

use super::{Cast, Doubt, Guess, Line, Typo, words::Words};
use crate::{
    name::Name,
    notation::{self, ListSetting},
    sheet::Participant,
};

const JOINTS: &str = ", e vs versus contra mais + / x";

pub fn list(text: &str, cast: &Cast) -> Guess {
    let words = Words::new(text);
    if cast.is_known(text) || words.len() == 0 {
        return Guess::AsTyped;
    }
    if let Some(guess) = request(&words, text, cast) {
        return guess;
    }

    let as_typed = read(text, cast);
    if let Some(guess) = as_typed
        .iter()
        .flatten()
        .find_map(|one| odd_names::several_in_one(text, one, cast))
    {
        return guess;
    }
    let mut reader = ListReader::new(text, cast);
    // The strict grammar drops a `*` from a name.
    let multiplies = (0..words.len()).any(|at| words.matches(at, "* N").is_some());
    if let Ok(list) = &as_typed
        && !multiplies
        && !list.iter().any(|one| is_doubtful(one, cast))
    {
        return near_sheet(text, list, cast);
    }
    let is_whole = reader.read_all().is_some();
    let mut lines = Vec::new();
    if let Some(Typo { doubt, mended }) = reader.typo.take() {
        reader.doubt = Some(doubt);
        lines = mended_lines(mended, cast);
    } else if is_whole {
        lines.extend([Sense::Likeliest, Sense::Other].map(|sense| reader.text(sense)));
    }
    lines.retain(|line| read(line, cast).is_ok());
    let first = lines.first().and_then(|line| read(line, cast).ok());
    if let Some(odd) = first.iter().flatten().find(|one| stays_odd(one)) {
        reader
            .doubt
            .get_or_insert(Doubt::Name(odd.name.to_string()));
    }
    if reader.doubt.is_none() && lines.is_empty() {
        return Guess::AsTyped;
    }
    match as_typed {
        Ok(_) => lines.push(text.into()),
        Err(mistake) if matches!(reader.doubt, Some(Doubt::Stray(_))) => {
            reader.doubt = Some(Doubt::Mistake(mistake))
        }
        Err(_) => {}
    }
    Guess::of(reader.doubt, lines.into_iter().map(Line::same).collect())
}

/// The line once every slip in it is mended. Each is mended in turn, and a line has few.
fn mended_lines(mut text: String, cast: &Cast) -> Vec<String> {
    for _ in 0..6 {
        let mut reader = ListReader::new(&text, cast);
        let is_whole = reader.read_all().is_some();
        match reader.typo.take() {
            Some(typo) => text = typo.mended,
            None => return Vec::from_iter(is_whole.then(|| reader.text(Sense::Likeliest))),
        }
    }
    Vec::new()
}

fn read(text: &str, cast: &Cast) -> Result<Vec<Participant>, crate::notation::Mistake> {
    let mentioned = cast
        .others
        .iter()
        .filter_map(|name| Name::new(name.as_str().strip_prefix('@')?).ok());
    let setting = ListSetting {
        game: cast.game,
        known: cast.known.clone(),
        mentioned: mentioned.collect(),
        author: None,
    };
    notation::participants_or_own(text, &cast.user, &setting)
}
