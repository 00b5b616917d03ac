//! Ordinary rolls and tests of Habilidade, public and secret, and the count of faces.

pub mod commands;
mod skill;
mod view;

use serde::{Deserialize, Serialize};

use crate::{
    app::{
        App, Failure, LoadedTable, Outcome, Press,
        input::{Role, Text},
        reading, writing,
    },
    name::Name,
    notation,
    notation::{DiceLine, Mistake, SkillLine},
    resolver::Dice,
    store::{Reader, RollRecord, Stashed, Writer},
    table::{Call, Combat, Person, Stale, StashId},
    ui::Message,
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Request {
    Roll { text: String, secret: bool },
    Luck(Option<Person>),
}

impl Request {
    pub fn texts(&mut self) -> Vec<Text<'_>> {
        match self {
            Self::Roll { text, .. } => vec![Text::new(Role::Roll, text)],
            Self::Luck(_) => Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Control {
    Reveal(StashId),
    ShowToGm(StashId),
    /// Opens a roll that was shown to the GM.
    Peek(StashId),
}

pub async fn handle(app: &App, call: Call, request: Request) -> Result<Outcome, Failure> {
    match request {
        Request::Roll { text, secret } => {
            let line = RollLine::read(&text)?;
            let by = call.actor.name.clone();
            let stash = secret.then_some(call.id.into());
            let (channel, user) = (call.channel, call.actor.id);
            let record = writing!(app, call, |db, dice| roll(db, dice, &call, line, secret))?;
            let mut message = view::roll(&by, &record, stash, false, app.style());
            if let Some(id) = stash {
                let table = reading!(app, |db| db.channel(channel))?.table;
                let has_other_gm = table
                    .in_play()
                    .is_ok_and(|combat| combat.has_gm() && !combat.is_gm(user));
                message = message.also(has_other_gm.then(|| view::show_to_gm_button(id)));
            }
            Ok(message.into())
        }
        Request::Luck(player) => {
            let user = player.as_ref().map(|player| player.id);
            let tally = reading!(app, |db| db.tally(call.channel, user))?;
            Ok(view::luck(player.map(|player| player.name).as_ref(), &tally).into())
        }
    }
}

pub async fn press(app: &App, call: Call, control: Control, _: Press) -> Result<Outcome, Failure> {
    let by = call.actor.name.clone();
    match control {
        Control::Reveal(id) => {
            let record = writing!(app, call, |db, _| reveal(db, &call, id))?;
            Ok(view::roll(&by, &record, None, true, app.style()).into())
        }
        Control::ShowToGm(id) => {
            writing!(app, call, |db, _| show_to_gm(db, &call, id))?;
            Ok(view::shown_to_gm(&by, id).into())
        }
        Control::Peek(id) => {
            let (roller, record) = reading!(app, |db| peek(db, &call, id))?;
            Ok(Message {
                private: true,
                ..view::roll(&roller, &record, None, false, app.style())
            }
            .into())
        }
    }
}

enum RollLine {
    Dice(DiceLine),
    Skill(SkillLine),
}

impl RollLine {
    fn read(text: &str) -> Result<Self, Mistake> {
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
            Self::Skill(line) => skill::roll(db, dice, call, &line).await,
            Self::Dice(line) => {
                let rolled = line.formula.roll(dice).map_err(view::undefined)?;
                Ok(RollRecord {
                    text: line.text,
                    comment: line.comment,
                    rolled,
                    test_dice: false,
                    tested: None,
                    also_tested: Vec::new(),
                    shown_by: None,
                })
            }
        }
    }
}

async fn roll(
    db: &mut Writer<'_>,
    dice: &mut dyn Dice,
    call: &Call,
    line: RollLine,
    secret: bool,
) -> Result<RollRecord, Failure> {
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
    Ok(record)
}

async fn reveal(db: &mut Writer<'_>, call: &Call, id: StashId) -> Result<RollRecord, Failure> {
    let Some(Stashed::SecretRoll(record)) = db.stashed(call, id).await? else {
        return Err(Stale::Used.into());
    };
    db.unstash(id);
    Ok(record)
}

async fn show_to_gm(db: &mut Writer<'_>, call: &Call, id: StashId) -> Result<(), Failure> {
    let Some(Stashed::SecretRoll(record @ RollRecord { shown_by: None, .. })) =
        db.stashed(call, id).await?
    else {
        return Err(Stale::Used.into());
    };
    let shown = RollRecord {
        shown_by: Some(call.actor.clone()),
        ..record
    };
    Ok(db.stash_as(id, call, &Stashed::SecretRoll(shown))?)
}

async fn peek(
    db: &mut Reader<'_>,
    call: &Call,
    id: StashId,
) -> Result<(Name, RollRecord), Failure> {
    let Some(Stashed::SecretRoll(record)) = db.stashed_in(call.channel, id).await? else {
        return Err(Stale::Used.into());
    };
    let roller = record.shown_by.clone().ok_or(Stale::Used)?;
    let user = call.actor.id;
    let table = db.channel(call.channel).await?.table;
    // Anybody can open a fight, so one that began after the roll does not make its GM.
    let is_gm_of = |combat: &Combat| combat.is_gm(user) && combat.id.0 < id.0;
    if roller.id != user && !table.combat.iter().chain(&table.party).any(is_gm_of) {
        return Err(view::not_for_you(&roller.name).into());
    }
    Ok((roller.name, record))
}
