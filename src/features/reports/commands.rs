//! `/historico` and `/chances`.

use super::Request;
use crate::{
    features::command::{Command, Context, Done, ask, autocomplete},
    suggest::declarations,
};

pub fn all() -> Vec<Command> {
    vec![historico(), chances()]
}

autocomplete! {
    hypothesis = |typing| declarations::attack(typing, false);
    versus = crate::features::reports::suggest_versus;
}

/// Mostra as últimas ações, os ataques em aberto e o registro do último combate
#[poise::command(slash_command)]
async fn historico(context: Context<'_>) -> Done {
    ask(context, Request::History)
}

/// Calcula as chances exatas de um ataque, com gráfico
#[poise::command(slash_command)]
async fn chances(
    context: Context<'_>,
    #[description = "A jogada de ataque. Ex.: azul 5, rerrola 1"]
    #[autocomplete = "complete::hypothesis"]
    #[max_length = 300]
    ataque: String,
    #[description = "Os dados de defesa (3), ou um personagem do combate"]
    #[autocomplete = "complete::versus"]
    #[max_length = 300]
    defesa: String,
) -> Done {
    ask(
        context,
        Request::Chances {
            attack: ataque,
            defence: defesa,
        },
    )
}
