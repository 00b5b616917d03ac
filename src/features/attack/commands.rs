//! `/ataque`, `/defesa` and `/modificar`.

use super::Request;
use crate::{
    features::command::{Command, Context, Done, ask, autocomplete, choices},
    resolver::Side,
    suggest,
    suggest::declarations,
};

pub fn all() -> Vec<Command> {
    vec![ataque(), defesa(), modificar()]
}

autocomplete! {
    attack = |typing| declarations::attack(typing, true), "atacante";
    defence = |typing| declarations::defence(typing.table, typing.call.actor.id, typing.text);
    target = suggest::target;
    own_fighter = suggest::own_fighter;
}

choices! {
    SideChoice for Side { Attack = "ataque", Defence = "defesa" }
}

/// Rola um ataque. Ex.: azul 5
#[poise::command(slash_command)]
async fn ataque(
    context: Context<'_>,
    #[description = "Cor e dados (azul 5), simples, manobra ou um ataque salvo"]
    #[autocomplete = "complete::attack"]
    #[max_length = 300]
    jogada: String,
    #[description = "Quem é atacado: um nome, vários ou um grupo"]
    #[autocomplete = "complete::target"]
    #[max_length = 300]
    alvo: Option<String>,
    #[description = "Quem ataca, se não for o personagem da vez"]
    #[autocomplete = "complete::own_fighter"]
    #[max_length = 100]
    atacante: Option<String>,
) -> Done {
    ask(
        context,
        Request::Attack {
            play: jogada,
            target: alvo,
            attacker: atacante,
        },
    )
}

/// Responde ao ataque que espera por você. Ex.: 3
#[poise::command(slash_command)]
async fn defesa(
    context: Context<'_>,
    #[description = "Quantos dados (3, ou azul 3). Em Dragões: simples ou nenhuma"]
    #[autocomplete = "complete::defence"]
    #[max_length = 300]
    jogada: String,
    #[description = "Quem se defende, se você tem mais de um personagem"]
    #[autocomplete = "complete::own_fighter"]
    #[max_length = 100]
    personagem: Option<String>,
) -> Done {
    ask(
        context,
        Request::Defend {
            play: jogada,
            fighter: personagem,
        },
    )
}

/// Muda um dado da sua última jogada, por habilidade ou carta de tática
#[poise::command(slash_command)]
async fn modificar(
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
    #[autocomplete = "complete::target"]
    #[max_length = 300]
    alvo: Option<String>,
) -> Done {
    ask(
        context,
        Request::Modify {
            side: lado.into(),
            from: de,
            to: para,
            target: alvo,
        },
    )
}
