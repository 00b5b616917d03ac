//! Autocomplete. Text that is valid as it stands always comes first, as Enter may take the first
//! suggestion.

#[path = "../features/attack/suggest.rs"]
mod plays;

use plays::{action, attack, complete, defence};

use crate::{
    app::{
        Failure, kits,
        lists::{Library, list_setting},
    },
    name::{self, Fit, Name, Spelling},
    notation::{self, Hints, Known, grammar},
    resolver::{BuiltIn, Game},
    sheet::Sheet,
    store::Reader,
    table::{Call, Combat, Fighter, Table, UserId},
};

const MOST: usize = 25;
const LONGEST: usize = 100;
/// Those that a sheet's game does not read are left out.
const TECHNIQUES: [&str; 10] = [
    "no ataque: +2 dados",
    "no ataque: rerrola 2",
    "no ataque: dano +2",
    "na defesa: +1 dado",
    "na defesa: armadura +2",
    "na defesa: reduz 1",
    "passiva: cura 1 por turno",
    "passiva: imune a Choque",
    "cura 2",
    "dano 2d6",
];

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
    /// The `efeito` of `/usar`.
    Action {
        fighter: Option<String>,
    },
    /// A technique to be saved on this sheet.
    Technique {
        sheet: Option<String>,
    },
    Encounter,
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
            | Self::Action { fighter: other }
            | Self::Technique { sheet: other }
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
    let table = kits::equipped_table(db, call).await?;
    let user = call.actor.id;
    let combat = table.in_play().ok();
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
                notation::attack_to_save(Name::unknown(), text, game, Known::default())
                    .is_ok_and(|(_, its_game)| its_game == game)
            };
            (
                valid(typed),
                complete(typed, &(grammar(game).attack_hints)(), &valid),
            )
        }
        Field::Defence => defence(&table, user, typed),
        Field::Action { fighter } => action(&table, call, fighter.as_deref(), typed),
        Field::Technique { sheet } => {
            let game = chosen(db, user, sheet)
                .await?
                .map_or(Game::default(), |sheet| sheet.stats.game());
            let valid =
                |text: &str| notation::technique_to_save(Name::unknown(), text, game, &[]).is_ok();
            let hints = Hints {
                plain: TECHNIQUES.map(String::from).into(),
                clauses: &[
                    "custa 1",
                    "custa 2",
                    "1x por rodada",
                    "1x por combate",
                    "1x por descanso",
                ],
            };
            (valid(typed), complete(typed, &hints, &valid))
        }
        Field::Encounter => {
            let encounters = db.encounters(user).await?.into_iter();
            among(
                typed,
                &encounters.map(|one| one.name).collect::<Vec<_>>(),
                false,
            )
        }
        Field::Versus => {
            let (valid, plays) = defence(&Table::default(), user, typed);
            let fighters = containing(typed, fighters(combat, Fighter::stands));
            (
                valid || (combat.is_some() && is_fighter),
                fighters.into_iter().chain(plays).collect(),
            )
        }
        Field::Target => match table.live() {
            Ok(live) => (
                live.finder(call).all(typed).is_ok(),
                last_item(typed, fighters(Some(live), Fighter::stands)),
            ),
            Err(_) => (is_name, Vec::new()),
        },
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
            let sheets = Library::of(db, user).await?.names();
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
            let known = BuiltIn::ALL.map(|known| Name::cleaned(known.name()));
            (
                notation::condition(typed, table.game()).is_ok(),
                containing(typed, known.iter().chain(&conditions(combat, call, None))),
            )
        }
        Field::HeldCondition { targets } => {
            let mut held = conditions(combat, call, targets.as_deref());
            if held.len() > 1 {
                held.push(Name::cleaned("todas"));
            }
            among(typed, &held, false)
        }
        Field::Sheet | Field::AnySheet => {
            let names: Vec<Name> = db.sheet_names(user).await?;
            among(typed, &names, matches!(field, Field::AnySheet))
        }
        Field::SheetAttack { sheet, may_be_new } => {
            let attacks = chosen(db, user, sheet)
                .await?
                .into_iter()
                .flat_map(|sheet| sheet.attacks.into_iter().chain(sheet.techniques));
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
