//! The local table: a Discord on the loopback interface, the real bot behind it, and a client for
//! both. Like Discord's own client, it knows only what the bot registers and sends.

mod checks;
mod choices;
mod client;
mod completion;
mod conversation;
mod discord;
mod labels;
mod lines;
mod paint;
mod people;
mod process;
mod seats;
mod terminal;
mod typing;

pub use terminal::run;
#[cfg(feature = "internals")]
pub use {
    client::{Client, Control, Reply, Sent},
    completion::complete,
    discord::{Discord, Hiccup, Message, TOKEN, items, limits, snowflake, text},
    lines::{Session, dice},
    people::user_id,
    process::Launch,
    typing::{locate, positional, split},
};
