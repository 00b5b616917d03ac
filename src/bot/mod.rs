//! The Discord edge: commands and controls in, answers out, and starting and stopping.

mod delivery;
mod discord;
mod dispatcher;
mod incoming;
mod lateness;
mod metrics;
mod payload;
mod rate_limit;
mod running;
mod serve;
mod services;

pub use running::{check_health, doctor, run};

#[cfg(feature = "internals")]
pub use self::{
    discord::{Rest, wire::new_body},
    running::list_guilds,
};
