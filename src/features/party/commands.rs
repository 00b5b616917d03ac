//! `/equipe`.

use super::Request;
use crate::features::command::{Command, Context, Done, ask};

pub fn all() -> Vec<Command> {
    vec![equipe()]
}

/// Mostra a equipe deste canal, como as lutas a deixaram
#[poise::command(slash_command)]
async fn equipe(context: Context<'_>) -> Done {
    ask(context, Request)
}
