//! Reading an attack's text, which may be a declaration or the name of a saved attack.

use super::Failure;
use crate::{
    name::{self, Name},
    notation::{self, Mistake, Play, SavedAttack, Sheet},
    resolver::Game,
    store::Db,
    table::{Attacker, Declared, Refusal, Table, UserId},
};

pub(super) async fn read(
    db: &mut Db<'_>,
    table: &Table,
    user: UserId,
    attacker: &Attacker,
    text: &str,
) -> Result<Declared, Failure> {
    // No saved attack can be named like a whole declaration, so the usual case loads no sheets.
    if let Some(aimed) = notation::attack(text).ok().filter(|aimed| is_whole(&aimed.play)) {
        return Ok(Declared { aimed, saved: None });
    }
    Ok(read_with(table, &sheets(db, table, user, attacker).await?, text)?)
}

pub(super) fn is_whole(play: &Play) -> bool {
    !matches!(play, Play::D8(declaration) if declaration.complete().is_err())
}

/// The sheets whose attacks this attacker has.
pub(super) async fn sheets(
    db: &mut Db<'_>,
    table: &Table,
    user: UserId,
    attacker: &Attacker,
) -> Result<Vec<Sheet>, Failure> {
    match attacker {
        Attacker::Fighter(id) => {
            let combat = table.live()?;
            let Some(sheet) = combat.fighter(*id).and_then(|fighter| fighter.sheet.as_ref()) else {
                return Ok(Vec::new());
            };
            let mut sheets = db.sheets_named(sheet.user, &[&sheet.name]).await?;
            sheets.retain(|sheet| sheet.stats.game() == combat.game);
            Ok(sheets)
        }
        Attacker::Person(label) => {
            let sheets = db.sheets(user).await?;
            let named =
                label.as_ref().and_then(|label| name::pick(label.as_str(), &sheets, |sheet| &sheet.name).ok()).cloned();
            Ok(named.map_or(sheets, |sheet| vec![sheet]))
        }
    }
}

/// A whole declaration wins; then the longest saved name that `text` starts with; then a saved name's unique prefix.
pub(super) fn read_with(table: &Table, sheets: &[Sheet], text: &str) -> Result<Declared, Refusal> {
    let saved: Vec<(&Name, &SavedAttack)> =
        sheets.iter().flat_map(|sheet| sheet.attacks.iter().map(|attack| (&sheet.name, attack))).collect();
    let typed = notation::attack(text);
    if let Some(aimed) = typed.as_ref().ok().filter(|aimed| is_whole(&aimed.play)) {
        return Ok(Declared { aimed: aimed.clone(), saved: None });
    }
    if let Some(declared) = longest(&saved, text) {
        return declared;
    }
    if let Err(Mistake::UnknownColour(_)) = typed {
        let (head, rest) = notation::split_name(text);
        match name::pick(head, &saved, |(_, attack)| &attack.name) {
            Ok((_, attack)) => {
                return longest(&saved, &format!("{} {rest}", attack.name)).unwrap_or(Err(Refusal::Gone));
            }
            Err(no_match) if no_match.ambiguous => return Err(Refusal::NoAttack(no_match)),
            Err(_) => {}
        }
    }
    Ok(Declared { aimed: in_game(table, typed)?, saved: None })
}

fn longest(saved: &[(&Name, &SavedAttack)], text: &str) -> Option<Result<Declared, Refusal>> {
    let mut matches: Vec<_> = saved
        .iter()
        .filter_map(|&(sheet, attack)| Some((sheet, attack, notation::saved_attack(text, attack)?)))
        .collect();
    let length = matches.iter().map(|(_, attack, _)| attack.name.key().len()).max()?;
    matches.retain(|(_, attack, _)| attack.name.key().len() == length);
    let sheets: Vec<Name> = matches.iter().map(|&(sheet, ..)| sheet.clone()).collect();
    let (sheet, attack, aimed) = matches.pop()?;
    Some(match aimed {
        _ if sheets.len() > 1 => Err(Refusal::WhichSheet { attack: attack.name.clone(), sheets }),
        Ok(aimed) => Ok(Declared { aimed, saved: Some((sheet.clone(), attack.name.clone())) }),
        Err(mistake) => Err(mistake.into()),
    })
}

/// In a Dragões combat, an unknown word calls for that game's examples and not for a list of colours.
pub(super) fn in_game<T>(table: &Table, read: Result<T, Mistake>) -> Result<T, Refusal> {
    let dragoes = table.live().is_ok_and(|combat| combat.game == Game::Dragoes);
    read.map_err(|mistake| match mistake {
        Mistake::UnknownColour(word) if dragoes => Refusal::UnknownPlay(word),
        mistake => mistake.into(),
    })
}
