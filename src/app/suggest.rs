//! Autocomplete. Text that is valid as it stands always comes first, as Enter may take the first
//! suggestion.

use super::{
    Failure,
    attacks::{self, AttackReader},
    fighter_sheets,
    joining::list_setting,
};
use crate::{
    name::{self, Fit, Name, Spelling},
    notation::{self, Hints, grammar},
    resolver::{Affliction, Game},
    sheet::Sheet,
    store::Reader,
    table::{Attacker, Call, Combat, Fighter, Named, Table, UserId},
};

const MOST: usize = 25;
const LONGEST: usize = 100;

/// An option that is being typed, with the other options that bear on it.
#[derive(Debug, Clone)]
pub enum Field {
    Attack {
        attacker: Option<String>,
    },
    /// An attack in `/chances`, which needs no colour.
    Hypothesis,
    /// An attack to be saved on this sheet.
    SavedPlay {
        sheet: Option<String>,
    },
    Defence,
    /// A defence or a fighter.
    Versus,
    Target,
    OwnFighter,
    /// A list of fighters and groups.
    Fighters,
    Participants,
    Adjustment,
    NewCondition,
    HeldCondition {
        targets: Option<String>,
    },
    Sheet,
    /// A sheet that need not exist yet.
    AnySheet,
    SheetAttack {
        sheet: Option<String>,
        may_be_new: bool,
    },
}

impl Field {
    fn other_option(&self) -> &str {
        match self {
            Self::Attack { attacker: other }
            | Self::SavedPlay { sheet: other }
            | Self::HeldCondition { targets: other }
            | Self::SheetAttack { sheet: other, .. } => other.as_deref().unwrap_or_default(),
            _ => "",
        }
    }
}

pub(super) async fn suggest(
    db: &mut Reader<'_>,
    call: &Call,
    field: Field,
    typed: &str,
) -> Result<Vec<String>, Failure> {
    if [typed, field.other_option()]
        .iter()
        .any(|text| text.chars().count() > LONGEST)
    {
        return Ok(Vec::new());
    }
    let table = db.channel(call.channel).await?.table;
    let user = call.actor.id;
    let combat = table.live().ok();
    let is_name = Name::new(typed).is_ok();
    let is_fighter = combat.map_or(is_name, |combat| combat.finder(call).one(typed).is_ok());
    let (valid, others) = match field {
        Field::Attack { attacker } => attack(db, &table, call, attacker, typed, true).await?,
        Field::Hypothesis => attack(db, &table, call, None, typed, false).await?,
        Field::SavedPlay { sheet } => {
            let game = chosen(db, user, sheet)
                .await?
                .map_or(Game::default(), |sheet| sheet.stats.game());
            let valid = |text: &str| {
                notation::attack_to_save(Name::unknown(), text, game)
                    .is_ok_and(|(_, its_game)| its_game == game)
            };
            (
                valid(typed),
                complete(typed, &(grammar(game).attack_hints)(), &valid),
            )
        }
        Field::Defence => defence(&table, typed),
        Field::Versus => {
            let (valid, plays) = defence(&Table::default(), typed);
            let fighters = containing(typed, fighters(combat, Fighter::stands));
            (
                valid || (combat.is_some() && is_fighter),
                fighters.into_iter().chain(plays).collect(),
            )
        }
        Field::Target => (
            is_fighter,
            containing(typed, fighters(combat, Fighter::stands)),
        ),
        Field::OwnFighter => (
            is_fighter,
            containing(
                typed,
                fighters(combat, |one| combat.is_some_and(|it| it.may_act(user, one))),
            ),
        ),
        Field::Fighters => {
            let names = fighters(combat, |_| true)
                .into_iter()
                .chain(combat.into_iter().flat_map(Combat::groups));
            (
                combat.is_some_and(|combat| combat.finder(call).all(typed).is_ok()),
                last_item(typed, names),
            )
        }
        Field::Participants => {
            let sheets = db.sheet_names(user).await?;
            let valid = notation::participants_or_own(
                typed,
                &call.actor.name,
                &list_setting(&table, call, sheets.clone()),
            )
            .is_ok();
            (valid, last_item(typed, &sheets))
        }
        Field::Adjustment => {
            let own = fighters(combat, |one| combat.is_some_and(|it| it.may_act(user, one)));
            (
                notation::participants(typed, &list_setting(&table, call, Vec::new()))
                    .is_ok_and(|list| list.iter().all(|one| !one.is_bare())),
                last_item(typed, own),
            )
        }
        Field::NewCondition => {
            let known = Affliction::ALL.map(|known| Name::cleaned(known.name()));
            (
                is_name,
                containing(typed, known.iter().chain(&conditions(combat, call, None))),
            )
        }
        Field::HeldCondition { targets } => {
            among(typed, &conditions(combat, call, targets.as_deref()), false)
        }
        Field::Sheet | Field::AnySheet => {
            let names: Vec<Name> = db.sheet_names(user).await?;
            among(typed, &names, matches!(field, Field::AnySheet))
        }
        Field::SheetAttack { sheet, may_be_new } => {
            let attacks = chosen(db, user, sheet)
                .await?
                .into_iter()
                .flat_map(|sheet| sheet.attacks);
            among(
                typed,
                &attacks.map(|attack| attack.name).collect::<Vec<_>>(),
                may_be_new,
            )
        }
    };
    let mut suggestions: Vec<String> = Vec::new();
    for text in valid.then(|| typed.to_owned()).into_iter().chain(others) {
        let fits = !text.trim().is_empty() && text.encode_utf16().count() <= LONGEST;
        if fits && suggestions.len() < MOST && !suggestions.contains(&text) {
            suggestions.push(text);
        }
    }
    Ok(suggestions)
}

async fn chosen(
    db: &mut Reader<'_>,
    user: UserId,
    typed: Option<String>,
) -> Result<Option<Sheet>, Failure> {
    let sheets = db.sheets(user).await?;
    Ok(typed.and_then(|typed| {
        name::pick(&typed, &sheets, |sheet| &sheet.name)
            .ok()
            .cloned()
    }))
}

fn fighters(combat: Option<&Combat>, keep: impl Fn(&Fighter) -> bool) -> Vec<&Name> {
    combat
        .into_iter()
        .flat_map(Combat::lineup)
        .filter(|&fighter| keep(fighter))
        .map(|fighter| &fighter.name)
        .collect()
}

fn conditions(combat: Option<&Combat>, call: &Call, targets: Option<&str>) -> Vec<Name> {
    let Some(combat) = combat else {
        return Vec::new();
    };
    let ids = targets.and_then(|list| combat.finder(call).all(list).ok());
    let ids = ids.unwrap_or_else(|| combat.fighters.iter().map(|fighter| fighter.id).collect());
    combat
        .conditions(&ids)
        .iter()
        .map(|condition| condition.name().clone())
        .collect()
}

fn among(typed: &str, names: &[Name], may_be_new: bool) -> (bool, Vec<String>) {
    let valid = if may_be_new {
        Name::new(typed).is_ok()
    } else {
        name::pick(typed, names, |name| name).is_ok()
    };
    (valid, containing(typed, names))
}

/// The names that start with `typed`, then those that hold it.
fn containing<'a>(typed: &str, names: impl IntoIterator<Item = &'a Name>) -> Vec<String> {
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
fn last_item<'a>(typed: &str, names: impl IntoIterator<Item = &'a Name>) -> Vec<String> {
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

/// Valid texts that finish the last words of `typed`, or add one piece to it.
fn complete(typed: &str, words: &Hints, valid: &dyn Fn(&str) -> bool) -> Vec<String> {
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

async fn attack(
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
    let mut sheets = fighter_sheets::of_attacker(db, table, call.actor.id, &attacker).await?;
    let game = attacks::game_in_play(table);
    // Only a few attacks can be suggested, so only those that could match are tried.
    let typed_words = Spelling::of(typed).words().to_vec();
    let mut room = MOST;
    sheets.retain(|sheet| sheet.stats.game() == game);
    for sheet in &mut sheets {
        sheet.attacks.retain(|attack| {
            let mut words = attack.name.spelling().words().iter();
            words.any(|word| {
                typed_words
                    .iter()
                    .any(|typed| word.starts_with(typed) || typed.starts_with(word))
            }) || typed_words.is_empty()
        });
        sheet.attacks.truncate(room);
        room -= sheet.attacks.len();
    }
    let mut words = (grammar(game).attack_hints)();
    let saved = sheets
        .iter()
        .flat_map(|sheet| &sheet.attacks)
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
    words.plain = saved.chain(words.plain).chain(targets).collect();
    let reader = AttackReader::new(table, call, &attacker).with_sheets(&sheets);
    let valid = |text: &str| {
        let Ok(new) = reader.read(text) else {
            return false;
        };
        let attack = &new.attack;
        let is_enough = if for_real || attack.game().needs_numbers() {
            attack.is_whole() && attack.game() == game
        } else {
            attack.has_odds()
        };
        let (Some(combat), Some(Named::Typed(target))) = (combat, &new.target) else {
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

fn defence(table: &Table, typed: &str) -> (bool, Vec<String>) {
    let game = attacks::game_in_play(table);
    let valid = |text: &str| {
        let Ok(notation::TypedDefence { defence, .. }) = notation::defence(text) else {
            return false;
        };
        defence.game() == game && (table.live().is_ok() || !defence.needs_fighter())
    };
    (
        valid(typed),
        complete(typed, &(grammar(game).defence_hints)(), &valid),
    )
}
