//! The commands that run a combat or a duel.

use poise::serenity_prelude::User;

use super::{Request, choices::EnemiesChoice, suggest};
use crate::{
    features::{
        combat::choices::{
            ArmourChoice, ConditionsChoice, DefenceChoice, GameChoice, ModeChoice, OrderChoice,
            RerollsChoice, ReserveChoice, SimpleAttackChoice,
        },
        command,
        command::{Command, Context, Done, ask, autocomplete},
    },
    resolver::Reserve,
    table::{Direction, SettingsPatch},
};

pub fn all() -> Vec<Command> {
    vec![
        iniciativa(),
        proximo(),
        combate(),
        dano(),
        cura(),
        condicao(),
        desfazer(),
        duelo(),
    ]
}

autocomplete! {
    participants = crate::suggest::participants;

    target = crate::suggest::target;
    fighters = crate::suggest::fighters;
    adjustment = suggest::adjustment;
    new_condition = suggest::new_condition;
    held_condition = suggest::held_condition, "alvo";
}

/// Abre um combate, começa a luta ou traz o painel de volta
#[poise::command(slash_command)]
async fn iniciativa(
    context: Context<'_>,
    #[description = "Os personagens do mestre. Ex.: Goblin x3 (vigor 3, defesa 2), Chefe"]
    #[autocomplete = "complete::participants"]
    #[max_length = 2000]
    participantes: Option<String>,
) -> Done {
    ask(context, Request::Initiative(participantes))
}

/// Encerra o turno e passa a vez
#[poise::command(slash_command)]
async fn proximo(
    context: Context<'_>,
    #[description = "Deixar este turno para o fim da rodada"] adiar: Option<bool>,
) -> Done {
    ask(
        context,
        if adiar == Some(true) {
            Request::Delay
        } else {
            Request::Next
        },
    )
}

/// Quem está no combate, e as regras da mesa
#[poise::command(
    slash_command,
    subcommands(
        "entrar",
        "adicionar",
        "ajustar",
        "sair",
        "passar",
        "vez",
        "regras",
        "mestre",
        "encerrar"
    )
)]
async fn combate(_context: Context<'_>) -> Done {
    command::group()
}

/// Entra no combate com um personagem seu
#[poise::command(slash_command)]
async fn entrar(
    context: Context<'_>,
    #[description = "Uma ficha sua, ou nome e números. Ex.: Brisa (vigor 6, defesa 3/2/4)"]
    #[autocomplete = "complete::participants"]
    #[max_length = 2000]
    participante: Option<String>,
) -> Done {
    ask(context, Request::Join(participante))
}

/// Mestre: põe mais personagens no combate
#[poise::command(slash_command)]
async fn adicionar(
    context: Context<'_>,
    #[description = "Fichas, ou nomes e números. Ex.: Goblin x3 (vigor 3, defesa 2)"]
    #[autocomplete = "complete::participants"]
    #[max_length = 2000]
    participantes: String,
    #[description = "Quem joga com eles, se não for o mestre"] jogador: Option<User>,
) -> Done {
    let player = jogador
        .map(|user| command::player(context, &user))
        .transpose()?;
    ask(
        context,
        Request::Add {
            list: participantes,
            player,
        },
    )
}

/// Muda os números de um personagem, mantendo o dano
#[poise::command(slash_command)]
async fn ajustar(
    context: Context<'_>,
    #[description = "O nome e o que muda. Ex.: Goblin 2 (vigor 5), ou Chefe (visível)"]
    #[autocomplete = "complete::adjustment"]
    #[max_length = 2000]
    participante: String,
) -> Done {
    ask(context, Request::Adjust(participante))
}

/// Tira personagens do combate
#[poise::command(slash_command, rename = "remover")]
async fn sair(
    context: Context<'_>,
    #[description = "Quem sai: um nome, vários ou um grupo"]
    #[autocomplete = "complete::fighters"]
    #[max_length = 2000]
    nome: String,
) -> Done {
    ask(context, Request::Remove(nome))
}

/// Entrega um personagem a outro jogador
#[poise::command(slash_command)]
async fn passar(
    context: Context<'_>,
    #[description = "Quem muda de mãos: um nome, vários ou um grupo"]
    #[autocomplete = "complete::fighters"]
    #[max_length = 2000]
    nome: String,
    #[description = "Quem passa a jogar com ele"] jogador: User,
) -> Done {
    let to = command::player(context, &jogador)?;
    ask(context, Request::Pass { fighter: nome, to })
}

/// Mestre: dá a vez a um personagem, sem sangramento nem contagem de condições
#[poise::command(slash_command)]
async fn vez(
    context: Context<'_>,
    #[description = "Quem age agora"]
    #[autocomplete = "complete::target"]
    #[max_length = 100]
    nome: String,
) -> Done {
    ask(context, Request::MoveTurn(nome))
}

/// Mostra ou muda as regras da mesa neste canal
#[poise::command(slash_command)]
#[expect(
    clippy::too_many_arguments,
    reason = "each is an option of the command"
)]
async fn regras(
    context: Context<'_>,
    #[description = "O jogo desta mesa"] sistema: Option<GameChoice>,
    #[description = "Um dado de iniciativa por personagem ou por grupo, ou lados que se revezam"]
    modo: Option<ModeChoice>,
    #[description = "Rolar a iniciativa a cada rodada ou uma vez só"] iniciativa: Option<
        OrderChoice,
    >,
    #[description = "d8: rerrolar na confiança, ou só o que a jogada declara"] rerrolagem: Option<
        RerollsChoice,
    >,
    #[description = "Quem se defende sozinho, sem tocar em nada"] defesa: Option<DefenceChoice>,
    #[description = "d8: as condições têm efeito, ou são só lembretes"] condicoes: Option<
        ConditionsChoice,
    >,
    #[description = "Dragões: o ataque simples acerta sozinho, ou pede teste"]
    ataque_simples: Option<SimpleAttackChoice>,
    #[description = "Dragões: a armadura é fixa, ou se desgasta"] armadura: Option<ArmourChoice>,
    #[description = "Os inimigos são jogados pelo mestre, ou jogam sozinhos"] inimigos: Option<
        EnemiesChoice,
    >,
) -> Done {
    let patch = SettingsPatch {
        game: sistema.map(Into::into),
        mode: modo.map(Into::into),
        order: iniciativa.map(Into::into),
        rerolls: rerrolagem.map(Into::into),
        defence: defesa.map(Into::into),
        conditions: condicoes.map(Into::into),
        simple_attack: ataque_simples.map(Into::into),
        armour: armadura.map(Into::into),
        enemies: inimigos.map(Into::into),
    };
    ask(context, Request::Rules(patch))
}

/// Passa o lugar de mestre, ou chama alguém para mestrar junto
#[poise::command(slash_command)]
async fn mestre(
    context: Context<'_>,
    #[description = "Quem passa a mestrar"] jogador: User,
    #[description = "Mestrar junto, sem tomar o lugar de ninguém"] junto: Option<bool>,
) -> Done {
    let person = command::player(context, &jogador)?;
    if junto == Some(true) {
        ask(context, Request::AddGm(person))
    } else {
        ask(context, Request::SeatGm(person))
    }
}

/// Mestre: termina o combate e mostra o resumo
#[poise::command(slash_command)]
async fn encerrar(context: Context<'_>) -> Done {
    ask(context, Request::End)
}

/// Causa ferimentos, ou tira PV, sem rolar nada
#[poise::command(slash_command)]
async fn dano(
    context: Context<'_>,
    #[description = "Um personagem, vários com vírgula, ou um grupo"]
    #[autocomplete = "complete::fighters"]
    #[max_length = 2000]
    alvo: String,
    #[description = "Quantos ferimentos ou pontos"]
    #[min = 1]
    #[max = 9999]
    quantidade: i64,
    #[description = "Dragões: de onde tirar, se não for da vida"] reserva: Option<ReserveChoice>,
) -> Done {
    let reserve = reserva.map_or(Reserve::Life, Into::into);
    let request = Request::HarmOrHeal(Direction::Harm, alvo, reserve, quantidade);
    ask(context, request)
}

/// Cura ferimentos, ou devolve PV, PD ou armadura
#[poise::command(slash_command)]
async fn cura(
    context: Context<'_>,
    #[description = "Um personagem, vários com vírgula, ou um grupo"]
    #[autocomplete = "complete::fighters"]
    #[max_length = 2000]
    alvo: String,
    #[description = "Quantos ferimentos ou pontos"]
    #[min = 1]
    #[max = 9999]
    quantidade: i64,
    #[description = "Dragões: o que devolver, se não for vida"] reserva: Option<ReserveChoice>,
) -> Done {
    let reserve = reserva.map_or(Reserve::Life, Into::into);
    let request = Request::HarmOrHeal(Direction::Heal, alvo, reserve, quantidade);
    ask(context, request)
}

/// Aplica e remove condições
#[poise::command(slash_command, subcommands("aplicar", "remover"))]
async fn condicao(_context: Context<'_>) -> Done {
    command::group()
}

/// Aplica uma condição, como Sangramento, ou qualquer marcador
#[poise::command(slash_command)]
async fn aplicar(
    context: Context<'_>,
    #[description = "Um personagem, vários com vírgula, ou um grupo"]
    #[autocomplete = "complete::fighters"]
    #[max_length = 2000]
    alvo: String,
    #[description = "Qualquer nome, com modificadores se quiser. Ex.: Cego (ataque -2)"]
    #[autocomplete = "complete::new_condition"]
    #[max_length = 300]
    nome: String,
    #[description = "Quantos turnos do alvo ela dura. Em branco, até ser removida"]
    #[min = 1]
    #[max = 9999]
    rodadas: Option<i64>,
) -> Done {
    ask(
        context,
        Request::Mark {
            targets: alvo,
            condition: nome,
            turns: rodadas,
        },
    )
}

/// Remove uma condição
#[poise::command(slash_command)]
async fn remover(
    context: Context<'_>,
    #[description = "Um personagem, vários com vírgula, ou um grupo"]
    #[autocomplete = "complete::fighters"]
    #[max_length = 2000]
    alvo: String,
    #[description = "A condição que sai, ou todas"]
    #[autocomplete = "complete::held_condition"]
    #[max_length = 100]
    nome: String,
) -> Done {
    ask(
        context,
        Request::Unmark {
            targets: alvo,
            condition: nome,
        },
    )
}

/// Mestre: desfaz a última mudança do combate
#[poise::command(slash_command)]
async fn desfazer(context: Context<'_>) -> Done {
    ask(context, Request::Undo)
}

/// Abre um duelo sem mestre, ou entra no que está aberto
#[poise::command(slash_command)]
async fn duelo(
    context: Context<'_>,
    #[description = "Os seus personagens. Ex.: Touro (vigor 6, defesa 3, ataque vermelho 5)"]
    #[autocomplete = "complete::participants"]
    #[max_length = 2000]
    participantes: Option<String>,
) -> Done {
    ask(context, Request::Duel(participantes))
}
