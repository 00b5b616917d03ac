//! Reading an attack's text, which may be a declaration or the name of a saved attack.

use super::{Failure, Refusal};
use crate::{
    name::{self, Name},
    notation::{self, Mistake, TypedAttack},
    resolver::Game,
    sheet::{SavedAttack, Sheet},
    store::Reader,
    table::{Attacker, Named, NewAttack, SavedAs, Table, UserId},
};

/// A saved attack, with the name of its sheet.
type Saved<'a> = (&'a Name, &'a SavedAttack);

fn new_attack(typed: TypedAttack, saved: Option<SavedAs>) -> NewAttack {
    NewAttack {
        attack: typed.attack,
        target: typed.target.map(Named::Typed),
        text: typed.text,
        saved,
    }
}

pub(super) async fn read(
    db: &mut Reader<'_>,
    table: &Table,
    user: UserId,
    attacker: &Attacker,
    text: &str,
) -> Result<NewAttack, Failure> {
    // No saved attack can be named like a whole declaration, so the usual case loads no sheets.
    if let Ok(typed) = notation::attack(text)
        && typed.attack.is_whole()
    {
        return Ok(new_attack(typed, None));
    }
    Ok(read_with(
        table,
        &sheets(db, table, user, attacker).await?,
        text,
    )?)
}

/// The sheets whose attacks this attacker has.
pub(super) async fn sheets(
    db: &mut Reader<'_>,
    table: &Table,
    user: UserId,
    attacker: &Attacker,
) -> Result<Vec<Sheet>, Failure> {
    match attacker {
        Attacker::Fighter(id) => {
            let Some(sheet) = table
                .fighter(*id)
                .and_then(|fighter| fighter.sheet.as_ref())
            else {
                return Ok(Vec::new());
            };
            let mut sheets = db.sheets_named(sheet.user, &[&sheet.name]).await?;
            sheets.retain(|sheet| sheet.stats.game() == table.game());
            Ok(sheets)
        }
        Attacker::Person(label) => {
            let sheets = db.sheets(user).await?;
            if let Some(label) = label
                && let Ok(named) = name::pick(label.as_str(), &sheets, |sheet| &sheet.name)
            {
                return Ok(vec![named.clone()]);
            }
            Ok(sheets)
        }
    }
}

/// A whole declaration wins; then the longest saved name that `text` starts with; then a saved
/// name's unique prefix.
pub(super) fn read_with(table: &Table, sheets: &[Sheet], text: &str) -> Result<NewAttack, Refusal> {
    let typed = notation::attack(text);
    if let Ok(typed) = &typed
        && typed.attack.is_whole()
    {
        return Ok(new_attack(typed.clone(), None));
    }

    let mut saved: Vec<Saved<'_>> = Vec::new();
    for sheet in sheets {
        saved.extend(sheet.attacks.iter().map(|attack| (&sheet.name, attack)));
    }
    if let Some(read) = longest(&saved, text) {
        return read;
    }

    if let Err(Mistake::UnknownStart(_)) = typed {
        let (head, rest) = notation::split_name(text);
        match name::pick(head, &saved, |(_, attack)| &attack.name) {
            Ok((_, attack)) => {
                return longest(&saved, &format!("{} {rest}", attack.name))
                    .unwrap_or(Err(Refusal::GONE));
            }
            Err(no_match) if no_match.ambiguous => return Err(Refusal::NoAttack(no_match)),
            Err(_) => {}
        }
    }
    Ok(new_attack(in_game(table, typed)?, None))
}

fn longest(saved: &[Saved<'_>], text: &str) -> Option<Result<NewAttack, Refusal>> {
    let mut matches: Vec<_> = saved
        .iter()
        .filter_map(|&(sheet, attack)| Some((sheet, attack, notation::saved_attack(text, attack)?)))
        .collect();
    let length = matches
        .iter()
        .map(|(_, attack, _)| attack.name.key().len())
        .max()?;
    matches.retain(|(_, attack, _)| attack.name.key().len() == length);

    let sheets: Vec<Name> = matches.iter().map(|&(sheet, ..)| sheet.clone()).collect();
    let (sheet, attack, typed) = matches.pop()?;
    if sheets.len() > 1 {
        return Some(Err(Refusal::WhichSheet {
            attack: attack.name.clone(),
            sheets,
        }));
    }
    let saved = SavedAs {
        sheet: sheet.clone(),
        attack: attack.name.clone(),
    };
    Some(
        typed
            .map(|typed| new_attack(typed, Some(saved)))
            .map_err(Refusal::from),
    )
}

/// Unknown words are read as the default game's. In another game's combat, they call for its
/// examples.
pub(super) fn in_game<T>(table: &Table, read: Result<T, Mistake>) -> Result<T, Refusal> {
    let game = game_in_play(table);
    read.map_err(|mistake| match mistake {
        Mistake::UnknownStart(word) if game != Game::default() => Refusal::UnknownPlay(game, word),
        mistake => mistake.into(),
    })
}

pub(super) fn game_in_play(table: &Table) -> Game {
    table.live().map_or(Game::default(), |combat| combat.game)
}
