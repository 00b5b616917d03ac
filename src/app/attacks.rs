//! Reading an attack's text, which may be a declaration or the name of a saved attack.

use super::{Failure, Refusal};
use crate::{
    name::{self, Name},
    notation::{self, Mistake, TypedAttack},
    resolver::Game,
    sheet::{SavedAttack, Sheet},
    store::Reader,
    table::{Attacker, FighterId, Named, NewAttack, Owner, SavedAs, Table, UserId},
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
            let mut sheets = fighters_sheets(db, table, user, *id).await?;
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

/// Another person's sheet is read only if they brought it into this combat themselves.
async fn fighters_sheets(
    db: &mut Reader<'_>,
    table: &Table,
    user: UserId,
    id: FighterId,
) -> Result<Vec<Sheet>, Failure> {
    let Some(fighter) = table.fighter(id) else {
        return Ok(Vec::new());
    };
    let Some(sheet) = &fighter.sheet else {
        if fighter.owner != Owner::Player(user) {
            return Ok(Vec::new());
        }
        // The GM listed it for this player, who may have a sheet of its name.
        let mut own = db.sheets_named(user, &[&fighter.name]).await?;
        if own.is_empty() {
            own = db
                .sheets_named(user, &[&fighter.name.stem_and_number().0])
                .await?;
        }
        return Ok(own);
    };
    if !may_read(db, table, user, sheet.user).await? {
        return Ok(Vec::new());
    }
    Ok(db.sheets_named(sheet.user, &[&sheet.name]).await?)
}

/// The first release also tied fighters to the sheets of people who had never been in the channel.
pub(super) async fn may_read(
    db: &mut Reader<'_>,
    table: &Table,
    user: UserId,
    owner: UserId,
) -> Result<bool, Failure> {
    Ok(owner == user || db.has_played_in(table.channel, owner).await?)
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
    let key = name::key(text);
    let mut matches: Vec<_> = saved
        .iter()
        .filter(|(_, attack)| key.starts_with(attack.name.key()))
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
