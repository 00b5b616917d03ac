//! Ordinary rolls, public and secret.

use super::{Failure, Outcome, Refusal, RollRecord, loaded::LoadedTable};
use crate::{
    notation::DiceLine,
    resolver::Dice,
    store::{Stashed, Writer},
    table::{Call, Stale, Stamp},
};

pub(super) async fn roll(
    db: &mut Writer<'_>,
    dice: &mut dyn Dice,
    call: &Call,
    line: DiceLine,
    secret: bool,
) -> Result<Outcome, Failure> {
    let test_dice = dice.is_scripted();
    let record = |dice: &mut dyn Dice| {
        let rolled = line.formula.roll(dice).map_err(Refusal::Undefined)?;
        Ok::<_, Refusal>(RollRecord {
            text: line.text,
            comment: line.comment,
            rolled,
            test_dice,
        })
    };
    let record = if secret {
        // It stays out of the public tallies, where the change would give its faces away.
        let record = record(dice)?;
        db.stash(call, &Stashed::SecretRoll(record.clone()))?;
        record
    } else {
        let mut loaded = LoadedTable::load(db, dice, call).await?;
        let record = record(&mut loaded.dice)?;
        loaded.save_aside()?;
        record
    };
    Ok(Outcome::Rolled {
        by: call.actor.name.clone(),
        record,
        secret: secret.then_some(call.stamp),
        revealed: false,
    })
}

pub(super) async fn reveal(
    db: &mut Writer<'_>,
    call: &Call,
    id: Stamp,
) -> Result<Outcome, Failure> {
    let Some(Stashed::SecretRoll(record)) = db.stashed(call, id).await? else {
        return Err(Stale::Used.into());
    };
    db.unstash(id);
    Ok(Outcome::Rolled {
        by: call.actor.name.clone(),
        record,
        secret: None,
        revealed: true,
    })
}
