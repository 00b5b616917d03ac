//! `/privacidade`.

use super::Request;
use crate::features::command::{Command, Context, Done, ask};

pub fn all() -> Vec<Command> {
    vec![privacidade()]
}

/// Mostra, baixa ou apaga o que o bot guarda sobre você
#[poise::command(slash_command)]
async fn privacidade(context: Context<'_>) -> Done {
    ask(context, Request)
}
