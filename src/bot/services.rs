//! What every part of the bot shares. None of it is game state.

use std::{sync::OnceLock, time::SystemTime};

use poise::serenity_prelude::ApplicationId;
use tokio_util::task::TaskTracker;

use super::{discord::Rest, metrics::Metrics};
use crate::{
    app::App,
    table::Time,
    view::{CommandIds, DiceStyle, Emojis},
};

pub struct Services {
    pub app: App,
    pub rest: Rest,
    pub application: ApplicationId,
    pub emojis: OnceLock<Emojis>,
    pub commands: CommandIds,
    pub test_dice: bool,
    pub metrics: Metrics,
    /// Interactions and edits that are under way.
    pub in_flight: TaskTracker,
}

impl Services {
    pub fn dice_style(&self) -> DiceStyle<'_> {
        DiceStyle {
            faces: self.emojis.get(),
            test_dice: self.test_dice,
            commands: Some(&self.commands),
        }
    }
}

pub fn now() -> Time {
    let elapsed = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    Time(elapsed.as_secs().cast_signed())
}
