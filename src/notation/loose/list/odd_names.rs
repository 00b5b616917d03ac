//! Names that the strict grammar takes, and that may have been meant as something else.

use super::{JOINTS, lead_in};
use crate::{
    name::{self, Name, Spelling},
    notation::loose::{
        Cast, Doubt, Guess, Line, numbers,
        words::{Kind, Words},
    },
    resolver::Game,
    sheet::Participant,
};

/// Whether a name that the strict grammar took holds words that mean something in a list.
pub fn is_doubtful(participant: &Participant, cast: &Cast) -> bool {
    let name = &participant.name;
    let is_known = |key: &str| cast.known.iter().any(|known| known.key() == key);
    let only_has_pv = cast.game == Game::D8
        && participant.numbers.game() == Some(Game::Dragoes)
        && participant.numbers.count() == 1;
    if only_has_pv {
        return true;
    }
    if participant.is_mention || is_known(name.key()) {
        return false;
    }
    let words = Words::new(name.as_str());
    let has_numbers = participant.tells_numbers();
    let is_odd = |at: usize| {
        let is_inner = at > 0 && at + 1 < words.len();
        let counts = words.number(at).is_some()
            && words.kind(at + 1) == Some(Kind::Letters)
            && (at == 0 || words.kind(at) == Some(Kind::Number) || words.is(at - 1, JOINTS))
            && (!words.is_glued(at + 1) || words.is(at + 1, "x"))
            && !words.is_glued(at);
        let joins_known = words.is(at, "e")
            && (is_known(words.before(at, 1))
                || is_known(words.key(at + 1))
                || participant.copies > 1);
        let joins = is_inner
            && (words.is(at, "vs versus contra + x")
                || joins_known
                || (!has_numbers && words.is(at, JOINTS) && !words.is_glued(at)));
        let is_counted = at > 0 && words.matches(at, "N x").is_some()
            || (at == 1
                && words.len() == 2
                && words.kind(1) == Some(Kind::Number)
                && name::is_plural(words.key(0))
                && words.typed(0..1) == words.key(0));
        let is_loose_word = words.is(at, "eu ( )")
            || words.kind(at) == Some(Kind::Quoted)
            || words.dice(at).is_some_and(|(count, _)| count.is_some())
            || (is_inner && words.is(at, ": !"));
        let is_detail = numbers::detail(&words, at, false)
            .or(numbers::flag_after_name(&words, at))
            .is_some();
        counts || joins || is_counted || is_loose_word || is_detail
    };
    let is_epithet = words.is(0, "o a") && words.typed(0..1) == words.key(0) && words.len() > 1;
    let is_signed = words.matches(0, "+|- N").is_some();
    is_epithet
        || is_signed
        || lead_in::at(&words, 0).is_some()
        || stays_odd(participant)
        || (0..words.len()).any(is_odd)
}

/// Whether a name holds what no name would: dice, the label of a number, or a number that is neither at its end, as in
/// `Agente 47`, nor inside a word, as in `R2`.
pub fn stays_odd(participant: &Participant) -> bool {
    let words = Words::new(participant.name.as_str());
    let is_number = |at: usize| words.kind(at) == Some(Kind::Number);
    let is_odd = |at: usize| {
        let goes_on = words.is_glued(at + 1) && words.kind(at + 1) == Some(Kind::Letters);
        let is_in_a_word = words.is_glued(at) || goes_on;
        let is_inner_number = is_number(at) && at + 1 < words.len();
        let is_label = at > 0 && words.is(at, "vigor defesa habilidade iniciativa pv hp");
        !is_in_a_word && (is_inner_number || is_label || words.dice(at).is_some())
    };
    let lacks_noun = words.is(0, "com de");
    (0..words.len()).all(is_number)
        || (!participant.tells_numbers() && (lacks_noun || (0..words.len()).any(is_odd)))
}

/// `Torvo e o Troll (vigor 9)` and `Ana Davi Marcos` may each be several.
pub fn several_in_one(text: &str, participant: &Participant, cast: &Cast) -> Option<Guess> {
    let name = participant.name.as_str();
    if participant.is_mention
        || participant.copies > 1
        || cast.is_known(name)
        || !text.contains(name)
    {
        return None;
    }
    let words: Vec<&str> = name.split(' ').collect();
    let is_somebody = |word: &&str| {
        cast.is_known(word) || cast.people.iter().any(|one| one.key() == name::key(word))
    };
    let is_capitalised =
        |word: &&str| word.starts_with(char::is_uppercase) && word.chars().all(char::is_alphabetic);
    let are_names = words.len() > 1 && words.iter().all(is_somebody)
        || (words.len() > 2 && words.iter().all(is_capitalised) && !participant.tells_numbers());
    let parted = match name.split_once(" e ") {
        Some((first, second))
            if participant.tells_numbers() && name.starts_with(char::is_uppercase) =>
        {
            let second = ["o ", "a ", "um ", "uma "]
                .iter()
                .find_map(|article| second.strip_prefix(article))
                .unwrap_or(second);
            format!("{first}, {second}")
        }
        None if are_names => words.join(", "),
        Some(_) | None => return None,
    };
    let lines = [text.replacen(name, &parted, 1), text.into()];
    Some(Guess::of(
        Some(Doubt::Name(name.into())),
        lines.map(Line::same).into(),
    ))
}

/// A bare name that is a slip away from one of the user's sheets or encounters.
pub fn near_sheet(text: &str, list: &[Participant], cast: &Cast) -> Guess {
    for participant in list
        .iter()
        .filter(|one| !one.is_mention && !one.tells_numbers())
    {
        let name = &participant.name;
        let spelling = Spelling::of(name.as_str());
        let is_sibling = |other: &Name| other.stem_and_number().0.same(&name.stem_and_number().0);
        let is_new = !cast.known.iter().any(is_sibling) && text.contains(name.as_str());
        let is_saved = |other: &&Name| {
            !other.same(&cast.user) && cast.fighters.iter().all(|one| !one.name.same(other))
        };
        if is_new
            && let Some(near) = cast
                .known
                .iter()
                .filter(is_saved)
                .find(|other| spelling.is_one_slip_from(other))
        {
            let lines = [text.replacen(name.as_str(), near.as_str(), 1), text.into()];
            return Guess::of(
                Some(Doubt::Typo {
                    typed: name.to_string(),
                    meant: near.to_string(),
                }),
                lines.map(Line::same).into(),
            );
        }
    }
    Guess::AsTyped
}
