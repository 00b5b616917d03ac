//! `/equipe`, `/encontro` and `/duelo`.

use super::{Context, Done, ask, play, suggest};
use crate::app::{EncounterCommand, Request, TableCommand};

/// Mostra a equipe deste canal, como as lutas a deixaram
#[poise::command(slash_command)]
pub async fn equipe(context: Context<'_>) -> Done {
    play(context, TableCommand::Party).await
}

/// Abre um duelo sem mestre, ou entra no que está aberto
#[poise::command(slash_command)]
pub async fn duelo(
    context: Context<'_>,
    #[description = "Os seus personagens. Ex.: Touro (vigor 6, defesa 3, ataque vermelho 5)"]
    #[autocomplete = "suggest::participants"]
    #[max_length = 2000]
    participantes: Option<String>,
) -> Done {
    play(context, TableCommand::Duel(participantes)).await
}

/// Seus encontros preparados
#[poise::command(slash_command, subcommands("salvar", "ver", "apagar", "simular"))]
pub async fn encontro(context: Context<'_>) -> Done {
    super::group(context).await
}

/// Guarda uma lista de inimigos, para abrir pelo nome
#[poise::command(slash_command)]
async fn salvar(
    context: Context<'_>,
    #[description = "O nome do encontro. Ex.: Emboscada"]
    #[max_length = 100]
    nome: String,
    #[description = "Ex.: Lobo x3 (vigor 3, defesa 1, ataque vermelho 4)"]
    #[autocomplete = "suggest::participants"]
    #[max_length = 2000]
    participantes: String,
) -> Done {
    ask(
        context,
        Request::Encounter(EncounterCommand::Save {
            name: nome,
            list: participantes,
        }),
    )
    .await
}

/// Mostra um encontro seu, ou a lista de todos
#[poise::command(slash_command)]
async fn ver(
    context: Context<'_>,
    #[description = "O encontro. Em branco, lista todos"]
    #[autocomplete = "suggest::encounter"]
    #[max_length = 100]
    nome: Option<String>,
) -> Done {
    ask(context, Request::ViewEncounters(nome)).await
}

/// Apaga um encontro
#[poise::command(slash_command)]
async fn apagar(
    context: Context<'_>,
    #[description = "O encontro que sai"]
    #[autocomplete = "suggest::encounter"]
    #[max_length = 100]
    nome: String,
) -> Done {
    ask(context, Request::Encounter(EncounterCommand::Delete(nome))).await
}

/// Joga a luta 10.000 vezes e diz a chance de vitória
#[poise::command(slash_command)]
async fn simular(
    context: Context<'_>,
    #[description = "Um encontro ou uma lista. Em branco, o combate aberto"]
    #[autocomplete = "suggest::participants"]
    #[max_length = 2000]
    inimigos: Option<String>,
) -> Done {
    ask(context, Request::Simulate(inimigos)).await
}
