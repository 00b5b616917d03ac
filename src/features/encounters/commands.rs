//! `/encontro`.

use super::Request;
use crate::{
    features::{
        command,
        command::{Command, Context, Done, VerdictChoice, ask, autocomplete},
    },
    suggest,
};

pub fn all() -> Vec<Command> {
    vec![encontro()]
}

autocomplete! {
    participants = suggest::participants;
theme = suggest::theme;
    encounter = |typing| suggest::among(typing.text, &typing.encounter_names());
}

/// Seus encontros preparados
#[poise::command(
    slash_command,
    subcommands("sortear", "salvar", "ver", "apagar", "simular")
)]
async fn encontro(_context: Context<'_>) -> Done {
    command::group()
}

/// Acha inimigos na medida destes heróis, jogando a luta
#[poise::command(slash_command)]
async fn sortear(
    context: Context<'_>,
    #[description = "Em branco, favorável"] dificuldade: Option<VerdictChoice>,
    #[description = "Ex.: floresta, masmorra, folclore"]
    #[autocomplete = "complete::theme"]
    #[max_length = 100]
    tema: Option<String>,
) -> Done {
    ask(
        context,
        Request::Draw(dificuldade.map(Into::into).unwrap_or_default(), tema),
    )
}

/// Guarda uma lista de inimigos, para abrir pelo nome
#[poise::command(slash_command)]
async fn salvar(
    context: Context<'_>,
    #[description = "O nome do encontro. Ex.: Emboscada"]
    #[max_length = 100]
    nome: String,
    #[description = "Ex.: Lobo x3 (vigor 3, defesa 1, ataque vermelho 4)"]
    #[autocomplete = "complete::participants"]
    #[max_length = 2000]
    participantes: String,
) -> Done {
    ask(
        context,
        Request::Save {
            name: nome,
            list: participantes,
        },
    )
}

/// Mostra um encontro seu, ou a lista de todos
#[poise::command(slash_command)]
async fn ver(
    context: Context<'_>,
    #[description = "O encontro. Em branco, lista todos"]
    #[autocomplete = "complete::encounter"]
    #[max_length = 100]
    nome: Option<String>,
) -> Done {
    ask(context, Request::View(nome))
}

/// Apaga um encontro
#[poise::command(slash_command)]
async fn apagar(
    context: Context<'_>,
    #[description = "O encontro que sai"]
    #[autocomplete = "complete::encounter"]
    #[max_length = 100]
    nome: String,
) -> Done {
    ask(context, Request::Delete(nome))
}

/// Joga a luta muitas vezes e diz a chance de vitória
#[poise::command(slash_command)]
async fn simular(
    context: Context<'_>,
    #[description = "Um encontro ou uma lista. Em branco, o combate aberto"]
    #[autocomplete = "complete::participants"]
    #[max_length = 2000]
    inimigos: Option<String>,
) -> Done {
    ask(context, Request::Simulate(inimigos))
}
