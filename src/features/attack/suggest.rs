//! Suggestions for attacks, defences and actions, each checked by reading it.

use super::{MOST, containing, fighters};
use crate::{
    app::{
        Failure,
        actions::{self, Users},
        attacks::{self, AttackReader},
        kits,
    },
    name,
    name::{Name, Spelling},
    notation::{Hints, KnownNames, grammar},
    resolver::Side,
    store::Reader,
    table::{Attacker, Call, Named, NewDefence, Table, TargetList, UserId},
};

const DEEDS: [&str; 8] = [
    "cura 1",
    "cura 2",
    "cura 1d6",
    "dano 1",
    "dano 1d6",
    "remove todas",
    "+1 poder",
    "-1 poder",
];

/// Valid texts that finish the last words of `typed`, or add one piece to it.
pub(super) fn complete(typed: &str, words: &Hints, valid: &dyn Fn(&str) -> bool) -> Vec<String> {
    let starts = typed.match_indices([' ', ',', ';']).map(|(at, _)| at + 1);
    let cuts: std::collections::BTreeSet<usize> = starts.chain([0, typed.len()]).collect();
    let candidates = cuts.into_iter().flat_map(|cut| {
        let head = typed[..cut].trim_end_matches([' ', ',', ';']);
        let begun = name::key(&typed[cut..]);
        let plain = words.plain.iter().map(|word| (" ", word.as_str()));
        let pieces = plain.chain(words.clauses.iter().map(|&clause| (", ", clause)));
        let fitting = pieces.filter(move |(_, piece)| {
            name::key(piece).starts_with(&begun) && !name::key(head).contains(&name::key(piece))
        });
        fitting.map(move |(joint, piece)| {
            if head.is_empty() {
                piece.to_owned()
            } else {
                format!("{head}{joint}{piece}")
            }
        })
    });
    candidates
        .take(10 * MOST)
        .filter(|text| valid(text))
        .take(MOST)
        .collect()
}

pub(super) async fn attack(
    db: &mut Reader<'_>,
    table: &Table,
    call: &Call,
    named: Option<String>,
    typed: &str,
    for_real: bool,
) -> Result<(bool, Vec<String>), Failure> {
    let combat = table.live().ok();
    let attacker = table
        .attacker(call, named.map(Named::Typed).as_ref())
        .unwrap_or(Attacker::Person(None));
    let mut sheets = kits::of_attacker(db, table, call.actor.id, &attacker).await?;
    let game = attacks::game_in_play(table);
    // Only a few attacks can be suggested, so only those that could match are tried.
    let typed_words = Spelling::of(typed).words().to_vec();
    let mut room = MOST;
    sheets.retain(|sheet| sheet.game == game);
    let names = KnownNames::of(sheets.iter().map(|sheet| &sheet.abilities));
    for sheet in &mut sheets {
        sheet.abilities.attacks.retain(|attack| {
            let mut words = attack.name.spelling().words().iter();
            words.any(|word| {
                typed_words
                    .iter()
                    .any(|typed| word.starts_with(typed) || typed.starts_with(word))
            }) || typed_words.is_empty()
        });
        sheet.abilities.attacks.truncate(room);
        room -= sheet.abilities.attacks.len();
    }
    let mut words = (grammar(game).attack_hints)();
    let saved = sheets
        .iter()
        .flat_map(|sheet| &sheet.abilities.attacks)
        .map(|attack| attack.name.to_string());
    let targets = match (combat, &attacker) {
        (Some(combat), &Attacker::Fighter(id)) if for_real => {
            combat.fighter(id).map(|fighter| combat.targets(fighter))
        }
        _ => None,
    };
    let target_names: Vec<&Name> = targets
        .into_iter()
        .flatten()
        .map(|target| &target.name)
        .collect();
    let targets = target_names.iter().map(|name| format!("em {name}"));
    let techniques = names
        .known()
        .techniques
        .iter()
        .take(MOST)
        .map(|name| format!("com {name}"));
    words.plain = saved
        .chain(words.plain)
        .chain(techniques)
        .chain(targets)
        .collect();
    let reader = AttackReader::new(table, call, &attacker).with(&sheets, &names);
    let valid = |text: &str| {
        let Ok(new) = reader.read(text) else {
            return false;
        };
        if !new
            .techniques
            .iter()
            .all(|one| one.is_choice_for(Side::Attack) || one.is_passive())
        {
            return false;
        }
        let attack = &new.attack;
        let is_enough = if for_real || attack.game().needs_numbers() {
            attack.is_whole() && attack.game() == game
        } else {
            attack.has_odds()
        };
        let (Some(combat), Some(TargetList::Typed(target))) = (combat, &new.targets) else {
            return is_enough;
        };
        is_enough && combat.finder(call).all(target).is_ok()
    };
    let mut suggestions = complete(typed, &words, &valid);
    suggestions.extend(finish_target(typed, &target_names, &valid));
    Ok((valid(typed), suggestions))
}

/// Valid texts whose last word or two are a target's name in full.
fn finish_target(typed: &str, targets: &[&Name], valid: &dyn Fn(&str) -> bool) -> Vec<String> {
    let cuts = typed.rmatch_indices(' ').map(|(at, _)| at + 1).take(2);
    let candidates = cuts.flat_map(|cut| {
        let (head, begun) = typed.split_at(cut);
        containing(begun, targets.iter().copied())
            .into_iter()
            .map(move |name| format!("{head}{name}"))
    });
    candidates.take(MOST).filter(|text| valid(text)).collect()
}

pub(super) fn defence(table: &Table, user: UserId, typed: &str) -> (bool, Vec<String>) {
    let game = attacks::game_in_play(table);
    let valid = |text: &str| {
        let Ok(NewDefence { defence, .. }) = attacks::read_defence(table, user, text) else {
            return false;
        };
        defence.game() == game && (table.live().is_ok() || !defence.needs_fighter())
    };
    let mut hints = (grammar(game).defence_hints)();
    let own = table
        .live()
        .into_iter()
        .flat_map(|combat| combat.fighters_of(user));
    let techniques = own
        .flat_map(|fighter| &fighter.kit().techniques)
        .filter(|one| one.is_choice_for(Side::Defence));
    hints
        .plain
        .splice(0..0, techniques.map(|one| format!("com {}", one.name)));
    (valid(typed), complete(typed, &hints, &valid))
}

pub(super) fn action(
    table: &Table,
    call: &Call,
    named: Option<&str>,
    typed: &str,
) -> (bool, Vec<String>) {
    let Ok(combat) = table.in_play() else {
        return (false, Vec::new());
    };
    let Ok(users) = Users::new(combat, call, named) else {
        return (false, Vec::new());
    };
    let valid = |text: &str| match actions::read(combat, call, &users, text)
        .map(|read| read.action.targets)
    {
        Ok(Some(TargetList::Typed(list))) => combat.finder(call).all(&list).is_ok(),
        read => read.is_ok(),
    };
    let names = fighters(Some(combat), |_| true);
    let techniques = users
        .techniques()
        .into_iter()
        .map(|one| one.name.to_string());
    let plain = techniques
        .chain(DEEDS.map(String::from))
        .chain(names.iter().map(|name| format!("em {name}")));
    let mut suggestions = complete(
        typed,
        &Hints {
            plain: plain.collect(),
            clauses: &["sem custo"],
        },
        &valid,
    );
    suggestions.extend(finish_target(typed, &names, &valid));
    (valid(typed), suggestions)
}
