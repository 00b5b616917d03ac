//! `/ajuda`: a page for each topic.

pub mod commands;
mod view;

use serde::{Deserialize, Serialize};

use crate::{
    app::{App, Failure, Outcome, Press, input::Text},
    table::Call,
    ui::Reply,
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Request(pub Topic);

impl Request {
    pub fn texts(&mut self) -> Vec<Text<'_>> {
        Vec::new()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Control {
    /// The menu of topics.
    Help,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    #[default]
    Start,
    Attacks,
    Combat,
    Conditions,
    Dragoes,
    Sheets,
    Tools,
    Rulings,
    Limits,
    Techniques,
    #[serde(rename = "team")]
    Party,
    Duels,
}

pub async fn handle(_: &App, _: Call, Request(topic): Request) -> Result<Outcome, Failure> {
    Ok(view::page(topic).into())
}

pub async fn press(_: &App, _: Call, control: Control, press: Press) -> Result<Outcome, Failure> {
    match control {
        Control::Help => Ok(Reply::Update(view::page(press.input.choice()?)).into()),
    }
}
