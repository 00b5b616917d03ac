//! Odds, ordinary dice, help and privacy.

use poise::serenity_prelude::User;

use super::{Context, Done, ask, choices::TopicChoice, person, suggest};
use crate::app::Request;

/// Calcula as chances exatas de um ataque, com gráfico
#[poise::command(slash_command)]
pub async fn chances(
    context: Context<'_>,
    #[description = "A jogada de ataque. Ex.: azul 5, rerrola 1"]
    #[autocomplete = "suggest::hypothesis"]
    #[max_length = 300]
    ataque: String,
    #[description = "Os dados de defesa (3), ou um personagem do combate"]
    #[autocomplete = "suggest::versus"]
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
    .await
}

/// Confere se os dados deste canal estão honestos
#[poise::command(slash_command)]
pub async fn sorte(
    context: Context<'_>,
    #[description = "Só os dados desta pessoa"] jogador: Option<User>,
) -> Done {
    ask(
        context,
        Request::Luck(jogador.map(|user| person(context, &user))),
    )
    .await
}

/// Rola dados comuns. Ex.: 2d6+3
#[poise::command(slash_command)]
pub async fn rolar(
    context: Context<'_>,
    #[description = "Ex.: 2d6+3, 4d6d1, 2d20kh1, 3#d20. Depois de um espaço, um comentário"]
    #[max_length = 300]
    expressao: String,
    #[description = "Só você vê, até tocar em Revelar"] secreto: Option<bool>,
) -> Done {
    ask(
        context,
        Request::Roll {
            text: expressao,
            secret: secreto.unwrap_or(false),
        },
    )
    .await
}

/// Ensina a jogar em um minuto
#[poise::command(slash_command)]
pub async fn ajuda(
    context: Context<'_>,
    #[description = "Vai direto a um assunto"] tema: Option<TopicChoice>,
) -> Done {
    ask(
        context,
        Request::Help(tema.map(Into::into).unwrap_or_default()),
    )
    .await
}

/// Mostra, baixa ou apaga o que o bot guarda sobre você
#[poise::command(slash_command)]
pub async fn privacidade(context: Context<'_>) -> Done {
    ask(context, Request::Privacy).await
}
