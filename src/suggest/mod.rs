//! Autocomplete. Text that is valid as it stands always comes first, as Enter may take the first suggestion.

pub mod declarations;

use crate::{
    app::{App, Fault, kits, lists::list_setting, reading},
    name,
    name::{Fit, Name, Spelling},
    notation,
    notation::Hints,
    sheet::{Encounter, Participant, Sheet},
    table::{Call, Combat, Fighter, Table},
    view::games::wording,
};

const MOST: usize = 25;
const LONGEST: usize = 100;

/// An option that is being typed, with all that its suggestions may draw on.
pub struct Typing<'a> {
    pub text: &'a str,
    /// Another option of the command that bears on this one.
    pub other: Option<&'a str>,
    pub call: &'a Call,
    pub table: &'a Table,
    pub sheets: &'a [Sheet],
    pub encounters: &'a [Encounter],
}

pub type Suggester = fn(&Typing<'_>) -> Vec<String>;

impl App {
    pub async fn suggest(
        &self,
        call: Call,
        text: String,
        other: Option<String>,
        suggester: Suggester,
    ) -> Result<Vec<String>, Fault> {
        if other
            .iter()
            .chain([&text])
            .any(|text| text.chars().count() > LONGEST)
        {
            return Ok(Vec::new());
        }
        reading!(self, |db| async {
            let typing = Typing {
                text: &text,
                other: other.as_deref(),
                call: &call,
                table: &kits::equipped_table(db, &call).await?,
                sheets: &db.sheets(call.actor.id).await?,
                encounters: &db.encounters(call.actor.id).await?,
            };
            Ok(fitting(suggester(&typing)))
        })
    }
}

/// As many as Discord takes, each once.
fn fitting(texts: Vec<String>) -> Vec<String> {
    let mut kept = Vec::new();
    for text in texts {
        let fits = !text.trim().is_empty() && text.encode_utf16().count() <= LONGEST;
        if fits && kept.len() < MOST && !kept.contains(&text) {
            kept.push(text);
        }
    }
    kept
}

impl Typing<'_> {
    pub fn sheet_names(&self) -> Vec<Name> {
        self.sheets.iter().map(|sheet| sheet.name.clone()).collect()
    }

    pub fn encounter_names(&self) -> Vec<Name> {
        self.encounters.iter().map(|one| one.name.clone()).collect()
    }

    pub fn fighters(&self, keep: impl Fn(&Fighter) -> bool) -> Vec<&Name> {
        let all = self.table.in_play().into_iter().flat_map(Combat::lineup);
        all.filter(|&one| keep(one)).map(|one| &one.name).collect()
    }

    pub fn own_fighters(&self) -> Vec<&Name> {
        let combat = self.table.in_play().ok();
        let mut own = self
            .fighters(|one| combat.is_some_and(|combat| combat.may_act(self.call.actor.id, one)));
        own.extend(self.ambushers());
        own
    }

    /// Only for a GM.
    fn ambushers(&self) -> impl Iterator<Item = &Name> {
        let combat = self
            .table
            .live()
            .ok()
            .filter(|combat| combat.is_gm(self.call.actor.id));
        combat
            .into_iter()
            .flat_map(|combat| &combat.ambush)
            .map(|one| &one.name)
    }
}

pub fn target(typing: &Typing<'_>) -> Vec<String> {
    let Ok(combat) = typing.table.live() else {
        return among_or_new(typing.text, &[]);
    };
    let is_valid = combat.finder(typing.call).all(typing.text).is_ok();
    typed_first(
        typing.text,
        is_valid,
        last_item(typing.text, typing.fighters(Fighter::stands)),
    )
}

pub fn own_fighter(typing: &Typing<'_>) -> Vec<String> {
    let Ok(combat) = typing.table.in_play() else {
        return among_or_new(typing.text, &[]);
    };
    let is_valid = combat.finder(typing.call).one(typing.text).is_ok();
    typed_first(
        typing.text,
        is_valid,
        containing(typing.text, typing.own_fighters()),
    )
}

/// A list of fighters and groups.
pub fn fighters(typing: &Typing<'_>) -> Vec<String> {
    let Ok(combat) = typing.table.in_play() else {
        return Vec::new();
    };
    let names = typing
        .fighters(|_| true)
        .into_iter()
        .chain(combat.groups())
        .chain(typing.ambushers());
    let is_valid = combat.finder(typing.call).all(typing.text).is_ok();
    typed_first(typing.text, is_valid, last_item(typing.text, names))
}

pub fn participants(typing: &Typing<'_>) -> Vec<String> {
    let names = [typing.sheet_names(), typing.encounter_names()].concat();
    let setting = list_setting(typing.table, typing.call, names.clone());
    let read = notation::participants_or_own(typing.text, &typing.call.actor.name, &setting);
    let mut others = last_item(typing.text, &names);
    let ready = crate::catalogue::all(setting.game).map(|entry| &entry.name);
    let ready = last_item(typing.text, ready)
        .into_iter()
        .map(|text| format!("{text} (pronto)"));
    let ready: Vec<String> = ready.collect();
    let lacks_numbers = |one: &Participant| {
        !one.tells_numbers()
            && !one.is_mention
            && !setting.known.iter().any(|name| name.same(&one.name))
    };
    if read
        .as_ref()
        .is_ok_and(|list| list.last().is_some_and(lacks_numbers))
        && !typing.text.contains('(')
    {
        let numbers = wording(setting.game)
            .list_example
            .split_once('(')
            .map_or("", |(_, numbers)| numbers);
        others.push(format!("{} ({numbers}", typing.text.trim_end()));
    }
    typed_first(typing.text, read.is_ok(), [others, ready].concat())
}

pub fn theme(typing: &Typing<'_>) -> Vec<String> {
    among(typing.text, &crate::catalogue::themes())
}

pub fn typed_first(typed: &str, is_valid: bool, mut others: Vec<String>) -> Vec<String> {
    if is_valid {
        others.insert(0, typed.to_owned());
    }
    others
}

pub fn among(typed: &str, names: &[Name]) -> Vec<String> {
    let is_valid = name::pick(typed, names, |name| name).is_ok();
    typed_first(typed, is_valid, containing(typed, names))
}

pub fn among_or_new(typed: &str, names: &[Name]) -> Vec<String> {
    typed_first(typed, Name::new(typed).is_ok(), containing(typed, names))
}

/// The names that start with `typed`, then those that hold it.
pub fn containing<'a>(typed: &str, names: impl IntoIterator<Item = &'a Name>) -> Vec<String> {
    let spelling = Spelling::of(typed);
    let wanted = name::key(typed);
    let rank = |name: &Name| match spelling.fit(name) {
        Some(fit) => Some(fit > Fit::Prefix),
        None => Some(name.key().find(&wanted)? > 0),
    };
    let mut found: Vec<_> = names
        .into_iter()
        .filter_map(|name| Some((rank(name)?, name)))
        .collect();
    found.sort_by_key(|&(inside, _)| inside);
    found
        .into_iter()
        .map(|(_, name)| name.to_string())
        .collect()
}

/// Completes the last item of a list.
pub fn last_item<'a>(typed: &str, names: impl IntoIterator<Item = &'a Name>) -> Vec<String> {
    let after_comma = typed.rfind([',', ';']).map(|at| at + 1);
    let after_and = typed.rfind(" e ").map(|at| at + 2);
    let (done, last) = typed.split_at(after_comma.max(after_and).unwrap_or(0));
    if done.matches('(').count() > done.matches(')').count() {
        return Vec::new();
    }
    containing(last, names)
        .into_iter()
        .map(|name| format!("{done} {name}").trim_start().to_owned())
        .collect()
}

/// `typed` if it is valid, then the valid texts that finish the last words of `typed`, or add one piece to it.
pub fn complete(typed: &str, words: &Hints, valid: &dyn Fn(&str) -> bool) -> Vec<String> {
    let starts = typed.match_indices([' ', ',', ';']).map(|(at, _)| at + 1);
    // A word that is still being typed gets finished, and not followed by more.
    let last_word = name::key(typed.rsplit([' ', ',', ';']).next().unwrap_or_default());
    let is_begun = |piece: &String| {
        let first = name::key(piece.split(' ').next().unwrap_or_default());
        !last_word.is_empty()
            && first != last_word
            && first.starts_with(&last_word)
            && first.contains(char::is_alphabetic)
    };
    let end = if words.plain.iter().any(is_begun) {
        0
    } else {
        typed.len()
    };
    let cuts: std::collections::BTreeSet<usize> = starts.chain([0, end]).collect();
    let candidates = cuts.into_iter().flat_map(|cut| {
        let head = typed[..cut].trim_end_matches([' ', ',', ';']);
        let begun = name::key(&typed[cut..]);
        let plain = words.plain.iter().map(|word| (" ", word.as_str()));
        let pieces = plain.chain(words.clauses.iter().map(|&clause| (", ", clause)));
        let fitting = pieces.filter(move |(_, piece)| {
            let starts_a_later_word = begun.len() > 1
                && piece
                    .split_once(": ")
                    .is_some_and(|(_, effect)| name::key(effect).starts_with(&begun));
            (name::key(piece).starts_with(&begun) || starts_a_later_word)
                && !name::key(head).contains(&name::key(piece))
        });
        fitting.map(move |(joint, piece)| {
            if head.is_empty() {
                piece.to_owned()
            } else {
                format!("{head}{joint}{piece}")
            }
        })
    });
    let valid_ones = candidates.take(10 * MOST).filter(|text| valid(text));
    typed_first(typed, valid(typed), valid_ones.take(MOST).collect())
}

/// Valid texts whose last word or two are a target's name in full.
pub fn finish_target(typed: &str, targets: &[&Name], valid: &dyn Fn(&str) -> bool) -> Vec<String> {
    let cuts = typed.rmatch_indices(' ').map(|(at, _)| at + 1).take(2);
    let candidates = cuts.flat_map(|cut| {
        let (head, begun) = typed.split_at(cut);
        containing(begun, targets.iter().copied())
            .into_iter()
            .map(move |name| format!("{head}{name}"))
    });
    candidates.take(MOST).filter(|text| valid(text)).collect()
}
