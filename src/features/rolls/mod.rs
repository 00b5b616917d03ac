//! Ordinary rolls and tests of Habilidade, public and secret.

use super::{Refusal, loaded::LoadedTable, skill_tests};
use crate::{
    app::{Failure, Outcome, RollRecord},
    notation,
    notation::{DiceLine, Mistake, SkillLine},
    resolver::Dice,
    store::{Reader, Stashed, Writer},
    table::{Call, Stale, Stamp},
};

pub(super) enum RollLine {
    Dice(DiceLine),
    Skill(SkillLine),
}

impl RollLine {
    pub fn read(text: &str) -> Result<Self, Mistake> {
        match notation::skill_line(text)? {
            Some(line) => Ok(Self::Skill(line)),
            None => notation::dice_line(text).map(Self::Dice),
        }
    }

    async fn roll(
        self,
        db: &mut Reader<'_>,
        dice: &mut dyn Dice,
        call: &Call,
    ) -> Result<RollRecord, Failure> {
        match self {
            Self::Skill(line) => skill_tests::roll(db, dice, call, &line).await,
            Self::Dice(line) => {
                let rolled = line.formula.roll(dice).map_err(Refusal::Undefined)?;
                Ok(RollRecord {
                    text: line.text,
                    comment: line.comment,
                    rolled,
                    test_dice: false,
                    tested: None,
                })
            }
        }
    }
}

pub(super) async fn roll(
    db: &mut Writer<'_>,
    dice: &mut dyn Dice,
    call: &Call,
    line: RollLine,
    secret: bool,
) -> Result<Outcome, Failure> {
    let test_dice = dice.is_scripted();
    let record = if secret {
        // It stays out of the public tallies, where the change would give its faces away.
        let record = RollRecord {
            test_dice,
            ..line.roll(db, dice, call).await?
        };
        db.stash(call, &Stashed::SecretRoll(record.clone()))?;
        record
    } else {
        let mut loaded = LoadedTable::load(db, dice, call).await?;
        let record = RollRecord {
            test_dice,
            ..line.roll(loaded.db, &mut loaded.dice, call).await?
        };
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
