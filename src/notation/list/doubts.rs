//! Names that enter a combat as typed, but may not be what was meant.

use super::{count, details::is_number_word};
use crate::{
    name::{Name, Spelling},
    sheet::Participant,
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Doubt {
    NearSheet {
        name: Name,
        sheet: Name,
    },
    HoldsNumberWord(Name),
    /// Such as `3 Goblin`.
    StartsWithCount(Name),
}

pub fn doubts(list: &[Participant], sheets: &[Name]) -> Vec<Doubt> {
    let mut doubts = Vec::new();
    for Participant {
        name,
        numbers,
        is_mention,
        ..
    } in list
    {
        if *is_mention || sheets.iter().any(|sheet| sheet.same(name)) {
            continue;
        }
        let spelling = Spelling::of(name.as_str());
        let is_bare = numbers.game().is_none();
        let has_digit = name.as_str().contains(|c: char| c.is_ascii_digit());
        let mut words = spelling
            .words()
            .iter()
            .map(|word| word.trim_end_matches(|c: char| c.is_ascii_digit() || c == ':'));

        if is_bare && let Some(sheet) = sheets.iter().find(|sheet| spelling.is_one_slip_from(sheet))
        {
            doubts.push(Doubt::NearSheet {
                name: name.clone(),
                sheet: sheet.clone(),
            });
        } else if (is_bare || has_digit) && words.any(|word| word.len() > 1 && is_number_word(word))
        {
            doubts.push(Doubt::HoldsNumberWord(name.clone()));
        } else if count::leading_number(name.as_str())
            .is_some_and(|(digits, rest)| digits != "1" && rest.starts_with(' '))
        {
            doubts.push(Doubt::StartsWithCount(name.clone()));
        }
    }
    doubts
}
