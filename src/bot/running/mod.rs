//! The bot as a program: starting, checking its set-up, background work, and being watched.

mod chores;
mod doctor;
mod emojis;
mod lifetime;
mod monitor;
mod registration;
mod setup;

pub use doctor::doctor;
pub use lifetime::run;
pub use monitor::check_health;
#[cfg(feature = "internals")]
pub use setup::list_guilds;
