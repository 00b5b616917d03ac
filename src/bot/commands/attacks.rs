//! `/ataque`, `/defesa` and `/modificar`.

use super::{Context, Done, choices::SideChoice, play, suggest};
use crate::app::TableCommand;

/// Rola um ataque. Ex.: azul 5
#[poise::command(slash_command)]
pub async fn ataque(
    context: Context<'_>,
    #[description = "Cor e dados (azul 5), simples, manobra ou um ataque salvo"]
    #[autocomplete = "suggest::attack"]
    jogada: String,
    #[description = "Quem é atacado"]
    #[autocomplete = "suggest::target"]
    alvo: Option<String>,
    #[description = "Quem ataca, se não for o personagem da vez"]
    #[autocomplete = "suggest::own_fighter"]
    atacante: Option<String>,
) -> Done {
    play(
        context,
        TableCommand::Attack {
            play: jogada,
            target: alvo,
            attacker: atacante,
        },
    )
    .await
}

/// Responde ao ataque que espera por você. Ex.: 3
#[poise::command(slash_command)]
pub async fn defesa(
    context: Context<'_>,
    #[description = "Quantos dados (3, ou azul 3). Em Dragões: simples ou nenhuma"]
    #[autocomplete = "suggest::defence"]
    jogada: String,
    #[description = "Quem se defende, se você tem mais de um personagem"]
    #[autocomplete = "suggest::own_fighter"]
    personagem: Option<String>,
) -> Done {
    play(
        context,
        TableCommand::Defend {
            play: jogada,
            fighter: personagem,
        },
    )
    .await
}

/// Muda um dado da sua última jogada, por habilidade ou carta de tática
#[poise::command(slash_command)]
pub async fn modificar(
    context: Context<'_>,
    #[description = "De que lado é o dado"] lado: SideChoice,
    #[description = "A face que o dado mostra agora, de 1 a 8"] de: i64,
    #[description = "A nova face, de 1 a 8. Em branco, rola o dado de novo"] para: Option<i64>,
) -> Done {
    play(
        context,
        TableCommand::Modify {
            side: lado.into(),
            from: de,
            to: para,
        },
    )
    .await
}
