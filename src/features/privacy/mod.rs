//! `/privacidade`: what is kept about a user, downloading it and erasing it.

pub mod commands;
mod download;
mod erasure;
mod view;

use serde::{Deserialize, Serialize};

use crate::{
    app::{App, Failure, Outcome, Press, Refusal, input::Text, reading, writing},
    posts::Shown,
    table::{Call, ChannelId, Time, UserId},
    ui::Reply,
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Request;

impl Request {
    pub fn texts(&mut self) -> Vec<Text<'_>> {
        Vec::new()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Control {
    Download(UserId),
    Erase(UserId),
    Confirm(UserId),
}

pub async fn handle(_: &App, call: Call, _: Request) -> Result<Outcome, Failure> {
    Ok(view::policy(call.actor.id).into())
}

pub async fn press(app: &App, call: Call, control: Control, _: Press) -> Result<Outcome, Failure> {
    let (Control::Download(user) | Control::Erase(user) | Control::Confirm(user)) = control;
    if user != call.actor.id {
        return Err(Refusal::GONE.into());
    }
    match control {
        Control::Download(_) => {
            let _place = app.heavy.enter(user).await;
            Ok(view::data(download::gather(&app.store, user).await?).into())
        }
        Control::Erase(_) => Ok(Reply::Update(view::warning(user)).into()),
        Control::Confirm(_) => {
            let now = call.now;
            let begun = writing!(app, call, |db, _| erasure::begin(db, &call))?;
            let changed = erasure::finish(app, begun, now).await?;
            Ok(Outcome::from(Reply::Update(view::erased())).outdating(changed))
        }
    }
}

/// Goes on with the erasures that were cut short, and gives the messages that they outdate.
pub async fn finish_erasures(app: &App, now: Time) -> Result<Vec<(ChannelId, Shown)>, Failure> {
    let mut changed = Vec::new();
    for unfinished in reading!(app, |db| db.erasures())? {
        changed.extend(erasure::finish(app, unfinished, now).await?);
    }
    Ok(changed)
}
