//! `/aventura`.

use super::Request;
use crate::{
    features::command::{Command, Context, Done, VerdictChoice, ask, autocomplete},
    suggest,
};

pub fn all() -> Vec<Command> {
    vec![aventura()]
}

autocomplete! { theme = suggest::theme; }

/// Três lutas com heróis prontos e sem mestre, para 1 a 6 pessoas
#[poise::command(slash_command)]
async fn aventura(
    context: Context<'_>,
    #[description = "Ex.: floresta, masmorra, folclore"]
    #[autocomplete = "complete::theme"]
    #[max_length = 100]
    tema: Option<String>,
    #[description = "A da aventura toda. Em branco, favorável"] dificuldade: Option<VerdictChoice>,
) -> Done {
    ask(
        context,
        Request {
            theme: tema,
            difficulty: dificuldade.map(Into::into).unwrap_or_default(),
        },
    )
}
