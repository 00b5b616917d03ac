//! The party between fights: `/equipe`, resting, and bringing it into a combat.

pub mod commands;
pub mod view;

use serde::{Deserialize, Serialize};

use crate::{
    app::{App, Failure, Focus, LoadedTable, Outcome, Press, at_table, input::Text},
    table::{Call, CombatStamp},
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
}

pub async fn handle(app: &App, call: Call, _: Request) -> Result<Outcome, Failure> {
    at_table!(app, call, |loaded| loaded.show(Focus::Party).await)
}

pub async fn press(app: &App, call: Call, control: Control, _: Press) -> Result<Outcome, Failure> {
    match control {
        Control::NewCombat => at_table!(app, call, |loaded| {
            loaded
                .act_showing(Focus::Panel, |referee| referee.open_with_party())
                .await
        }),
    }
}

pub async fn rest(loaded: LoadedTable<'_, '_>) -> Result<Outcome, Failure> {
    loaded
        .act_showing(Focus::Party, |referee| referee.rest())
        .await
}

pub async fn take_seat(loaded: LoadedTable<'_, '_>) -> Result<Outcome, Failure> {
    loaded
        .act_showing(Focus::Party, |referee| referee.take_empty_seat())
        .await
}

pub async fn bring(loaded: LoadedTable<'_, '_>, combat: CombatStamp) -> Result<Outcome, Failure> {
    loaded.table().same_combat(combat)?;
    loaded
        .act_showing(Focus::Panel, |referee| referee.bring_party())
        .await
}
