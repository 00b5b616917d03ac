//! What every part of the bot shares. None of it is game state.

use std::{
    sync::{Arc, OnceLock},
    time::SystemTime,
};

use poise::serenity_prelude::ApplicationId;
use tokio_util::task::TaskTracker;

use super::{discord::Rest, metrics::Metrics};
use crate::{app::App, table::Time};

pub struct Services {
    pub app: Arc<App>,
    pub rest: Rest,
    pub application: ApplicationId,

    pub metrics: Metrics,
    /// Interactions and edits that are under way.
    pub in_flight: TaskTracker,
}

pub fn now() -> Time {
    let elapsed = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    Time(elapsed.as_secs().cast_signed() + CLOCK_AHEAD.get().unwrap_or(&0))
}

/// In seconds. It lets a script play a game that takes days.
pub static CLOCK_AHEAD: OnceLock<i64> = OnceLock::new();
