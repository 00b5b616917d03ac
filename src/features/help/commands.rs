//! `/ajuda`.

use super::{Request, Topic};
use crate::features::command::{Command, Context, Done, ask, choices};

pub fn all() -> Vec<Command> {
    vec![ajuda()]
}

choices! {
    TopicChoice for Topic {
        Start = "primeiros passos",
        Attacks = "ataques d8",
        Combat = "combate",
        Conditions = "dano e condições",
        Dragoes = "dragões",
        Sheets = "fichas",
        Tools = "chances e rolagens",
        Rulings = "nossas decisões de regra",
        Limits = "limites",
        Techniques = "técnicas e recursos",
        Party = "equipe e encontros",
        Duels = "duelos",
    }
}

/// Ensina a jogar em um minuto
#[poise::command(slash_command)]
async fn ajuda(
    context: Context<'_>,
    #[description = "Vai direto a um assunto"] tema: Option<TopicChoice>,
) -> Done {
    ask(context, Request(tema.map(Into::into).unwrap_or_default()))
}
