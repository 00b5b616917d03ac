//! Which sheets an attacker may draw on.

use super::Failure;
use crate::{
    name,
    sheet::Sheet,
    store::Reader,
    table::{Attacker, FighterId, Owner, Table, UserId},
};

/// The sheets whose attacks this attacker has.
pub(super) async fn of_attacker(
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
