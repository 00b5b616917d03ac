//! Questions about a table, which change nothing.

use super::{Failure, History, Outcome, Roster, attacks};
use crate::{
    store::Db,
    table::{Attacker, Call, Person, Refusal, Stamp},
};

pub(super) async fn chances(db: &mut Db<'_>, call: &Call, attack: &str, defence: &str) -> Result<Outcome, Failure> {
    let (table, user) = (db.table(call.channel).await?, call.actor.id);
    // Plain d8 odds need no attacker, so being unable to tell which is not yet a refusal.
    let attacker = table.attacker(user, None);
    let declared =
        attacks::read(db, &table, user, attacker.as_ref().unwrap_or(&Attacker::Person(None)), attack).await?;
    Ok(Outcome::Chances(table.chances(user, &attacker, &declared.aimed.play, defence)?.into()))
}

pub(super) async fn luck(db: &mut Db<'_>, call: &Call, player: Option<Person>) -> Result<Outcome, Failure> {
    let tally = db.tally(call.channel, player.as_ref().map(|player| player.id)).await?;
    Ok(Outcome::Luck { player: player.map(|player| player.name), tally })
}

pub(super) async fn history(db: &mut Db<'_>, call: &Call) -> Result<Outcome, Failure> {
    let table = db.table(call.channel).await?;
    let entries = match &table.combat {
        Some(combat) => db.history(combat.id).await?,
        None => Vec::new(),
    };
    let exchanges = db.free_exchanges(call.channel).await?;
    if entries.is_empty() && exchanges.is_empty() {
        return Err(Refusal::NoHistory.into());
    }
    Ok(Outcome::History(Box::new(History { table, entries, exchanges })))
}

pub(super) async fn roster(
    db: &mut Db<'_>,
    call: &Call,
    era: Stamp,
    page: u8,
    secret: bool,
    in_place: bool,
) -> Result<Outcome, Failure> {
    let combat = db.table(call.channel).await?.in_era(era)?.clone();
    if secret {
        combat.check_gm(call.actor.id)?;
    }
    Ok(Outcome::Roster(Box::new(Roster { combat, page, secret, in_place })))
}
