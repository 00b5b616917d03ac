//! Questions about a table, which change nothing.

use super::{Failure, History, Outcome, Refusal, Roster, attacks, kits};
use crate::{
    notation::{self, Mistake},
    resolver::Attack,
    store::Reader,
    table::{Against, Attacker, Call, Person, Stamp, Table},
};

pub(super) async fn chances(
    db: &mut Reader<'_>,
    call: &Call,
    attack: &str,
    against: &str,
) -> Result<Outcome, Failure> {
    let table = kits::equipped_table(db, call).await?;
    let attacker = table.attacker(call, None);
    let with_sheets_of = attacker.as_ref().unwrap_or(&Attacker::Person(None));
    let attack = attacks::read(
        db,
        &table,
        call,
        with_sheets_of,
        attacks::Text::Typed(attack),
    )
    .await?;
    let against = read_against(&table, &attack.attack, against)?;
    Ok(Outcome::Chances(
        table.chances(call, attacker, &attack, &against)?.into(),
    ))
}

/// A defence that needs no fighter or, in a combat, a fighter's name.
fn read_against<'a>(table: &Table, attack: &Attack, text: &'a str) -> Result<Against<'a>, Refusal> {
    let mistake = match notation::defence(text, Default::default()).map(|typed| typed.defence) {
        Ok(defence) if defence.game() == attack.game() && !defence.needs_fighter() => {
            return Ok(Against::Defence(defence));
        }
        Ok(_) => None,
        Err(mistake) => Some(mistake),
    };
    if table.live().is_err() {
        table.check_game(attack.game())?;
        return Err(mistake.unwrap_or(Mistake::NoCount).into());
    }
    if let Some(mistake) = mistake
        && text.trim_start().starts_with(|c: char| c.is_ascii_digit())
    {
        return Err(mistake.into());
    }
    Ok(Against::Fighter(text))
}

pub(super) async fn luck(
    db: &mut Reader<'_>,
    call: &Call,
    player: Option<Person>,
) -> Result<Outcome, Failure> {
    let tally = db
        .tally(call.channel, player.as_ref().map(|player| player.id))
        .await?;
    Ok(Outcome::Luck {
        player: player.map(|player| player.name),
        tally,
    })
}

pub(super) async fn history(db: &mut Reader<'_>, call: &Call) -> Result<Outcome, Failure> {
    let table = db.channel(call.channel).await?.table;
    let entries = match &table.combat {
        Some(combat) => db.history(combat.id).await?,
        None => Vec::new(),
    };
    let exchanges = db.free_exchanges(call.channel).await?;
    if entries.is_empty() && exchanges.is_empty() {
        return Err(Refusal::NoHistory.into());
    }
    Ok(Outcome::History(Box::new(History {
        table,
        entries,
        exchanges,
    })))
}

pub(super) async fn roster(
    db: &mut Reader<'_>,
    call: &Call,
    stamp: Stamp,
    page: u8,
    secret: bool,
    in_place: bool,
) -> Result<Outcome, Failure> {
    let combat = kits::equipped_table(db, call)
        .await?
        .same_combat(stamp)?
        .clone();
    if secret {
        combat.check_gm(call.actor.id)?;
    }
    Ok(Outcome::Roster(Box::new(Roster {
        combat,
        page,
        secret,
        in_place,
    })))
}
