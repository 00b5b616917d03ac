//! The party between fights: `/equipe`, resting, and bringing it into a combat.

pub mod commands;
pub mod view;

use serde::{Deserialize, Serialize};

use crate::{
    app::{
        App, Failure, Focus, LoadedTable, Outcome, Press, Refusal, at_table, input::Text, parties,
        writing,
    },
    posts::MessageId,
    resolver::Dice,
    store::Writer,
    table::{Call, ChannelId, CombatStamp, MenuId, Seen, Viewer},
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
    NewCombat,
    /// Brings the party that is in that channel.
    Fetch(ChannelId, MenuId),
}

pub async fn handle(app: &App, call: Call, _: Request) -> Result<Outcome, Failure> {
    at_table!(app, call, |loaded| {
        let mut loaded = loaded;
        loaded.look_for_party().await?;
        loaded.show(Focus::Party).await
    })
}

pub async fn press(app: &App, call: Call, control: Control, _: Press) -> Result<Outcome, Failure> {
    match control {
        Control::Fetch(from, menu) => {
            Ok(writing!(app, call, |db, dice| fetch(db, dice, &call, from, None))?.spending(menu))
        }
        Control::NewCombat => at_table!(app, call, |loaded| {
            loaded
                .act_showing(Focus::Panel, |referee| referee.open_with_party())
                .await
        }),
    }
}

pub async fn rest(loaded: LoadedTable<'_, '_>) -> Result<Outcome, Failure> {
    let focus = Focus::roster(loaded.table());
    loaded.act_showing(focus, |referee| referee.rest()).await
}

pub async fn take_seat(loaded: LoadedTable<'_, '_>) -> Result<Outcome, Failure> {
    loaded
        .act_showing(Focus::Party, |referee| referee.take_empty_seat())
        .await
}

/// The channel's own party or, if it has none, one that the caller has elsewhere.
pub async fn bring(
    app: &App,
    call: Call,
    stamp: CombatStamp,
    pressed: Option<MessageId>,
) -> Result<Outcome, Failure> {
    writing!(app, call, |db, dice| async {
        let loaded = LoadedTable::load(db, dice, &call)
            .await?
            .in_place_of(pressed);
        loaded.table().check_stamp(stamp)?;
        if loaded.table().party().is_ok() {
            return loaded
                .act_showing(Focus::Panel, |referee| referee.bring_party())
                .await;
        }
        let tables = parties::elsewhere(db, &call).await?;
        match &tables[..] {
            [] => Err(view::none_elsewhere().into()),
            [only] => fetch(db, dice, &call, only.channel, pressed).await,
            _ => {
                let seen: Vec<_> = tables
                    .into_iter()
                    .map(|one| Seen::by(Viewer::Anyone, one))
                    .collect();
                Ok(Outcome::menu(view::which(call.id.into(), &seen), false))
            }
        }
    })
}

/// Both channels change in one transaction.
async fn fetch(
    db: &mut Writer<'_>,
    dice: &mut dyn Dice,
    call: &Call,
    from: ChannelId,
    pressed: Option<MessageId>,
) -> Result<Outcome, Failure> {
    if !db.other_channels(call).await?.contains(&from) {
        return Err(Refusal::GONE.into());
    }
    let there = Call {
        channel: from,
        ..call.clone()
    };
    let mut moving = None;
    let source = LoadedTable::load(db, dice, &there).await?;
    let voided = source.channel.live_messages();
    source
        .act_showing(Focus::Party, |referee| {
            referee
                .send_party_to(call.channel)
                .map(|party| moving = Some(party))
        })
        .await?;
    let (party, settings) = moving.ok_or(Refusal::GONE)?;
    let here = LoadedTable::load(db, dice, call)
        .await?
        .in_place_of(pressed);
    let focus = Focus::roster(here.table());
    Ok(here
        .act_showing(focus, |referee| referee.receive_party(party, settings))
        .await?
        .outdating(voided))
}
