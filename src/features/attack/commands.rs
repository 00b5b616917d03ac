//! `/ataque`, `/defesa`, `/modificar` and `/usar`.

use super::{Context, Done, choices::SideChoice, play, suggest};
use crate::app::TableCommand;

/// Rola um ataque. Ex.: azul 5
#[poise::command(slash_command)]
pub async fn ataque(
    context: Context<'_>,
    #[description = "Cor e dados (azul 5), simples, manobra ou um ataque salvo"]
    #[autocomplete = "suggest::attack"]
    #[max_length = 300]
    jogada: String,
    #[description = "Quem é atacado: um nome, vários ou um grupo"]
    #[autocomplete = "suggest::target"]
    #[max_length = 300]
    alvo: Option<String>,
    #[description = "Quem ataca, se não for o personagem da vez"]
    #[autocomplete = "suggest::own_fighter"]
    #[max_length = 100]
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
    #[max_length = 300]
    jogada: String,
    #[description = "Quem se defende, se você tem mais de um personagem"]
    #[autocomplete = "suggest::own_fighter"]
    #[max_length = 100]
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
    #[description = "A face que o dado mostra agora, de 1 a 8"]
    #[min = 1]
    #[max = 8]
    de: i64,
    #[description = "A nova face, de 1 a 8. Em branco, rola o dado de novo"]
    #[min = 1]
    #[max = 8]
    para: Option<i64>,
    #[description = "De quem é a defesa, num ataque a vários"]
    #[autocomplete = "suggest::target"]
    #[max_length = 300]
    alvo: Option<String>,
) -> Done {
    play(
        context,
        TableCommand::Modify {
            side: lado.into(),
            from: de,
            to: para,
            target: alvo,
        },
    )
    .await
}

/// Usa uma técnica, cura, causa dano ou gasta um recurso. Ex.: cura 2 na Lira
#[poise::command(slash_command)]
pub async fn usar(
    context: Context<'_>,
    #[description = "Uma técnica sua, ou cura 1d6, dano 2, remove Choque, -2 pm. Depois, em quem"]
    #[autocomplete = "suggest::action"]
    #[max_length = 300]
    efeito: String,
    #[description = "Quem usa, se não for o personagem da vez"]
    #[autocomplete = "suggest::own_fighter"]
    #[max_length = 100]
    personagem: Option<String>,
) -> Done {
    play(
        context,
        TableCommand::Use {
            text: efeito,
            fighter: personagem,
        },
    )
    .await
}
