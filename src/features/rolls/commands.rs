//! `/sorte` and `/rolar`.

use poise::serenity_prelude::User;

use super::Request;
use crate::features::{
    command,
    command::{Command, Context, Done, ask},
};

pub fn all() -> Vec<Command> {
    vec![sorte(), rolar()]
}

/// Confere se os dados deste canal estão honestos
#[poise::command(slash_command)]
async fn sorte(
    context: Context<'_>,
    #[description = "Só os dados desta pessoa"] jogador: Option<User>,
) -> Done {
    ask(
        context,
        Request::Luck(
            jogador
                .map(|user| command::person(context, &user))
                .transpose()?,
        ),
    )
}

/// Rola dados comuns. Ex.: 2d6+3
#[poise::command(slash_command)]
async fn rolar(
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
}
