//! The Discord edge: commands and controls in, answers out, and starting and stopping.

mod commands;
mod delivery;
mod discord;
mod dispatcher;
#[path = "../play/lanes.rs"]
mod fairness;
mod incoming;
mod metrics;
mod running;
mod serve;
mod services;

pub use running::{check_health, doctor, run};

#[cfg(feature = "internals")]
pub use self::{
    discord::{Rest, wire::new_body},
    running::list_guilds,
};
