//! `/ficha`.

use poise::serenity_prelude::Attachment;

use super::{Request, suggest};
use crate::{
    features::{
        command,
        command::{Command, Context, Done, ask, autocomplete},
    },
    resolver::{Game, Number},
    sheet::AbilityKind,
};

pub fn all() -> Vec<Command> {
    vec![ficha()]
}

autocomplete! {
    sheet = suggest::sheet;
sheet_or_ready = suggest::sheet_or_ready;
    any_sheet = suggest::any_sheet;
    saved_attack = suggest::saved_attack, "ficha";
    technique = suggest::technique, "ficha";
    any_ability = suggest::any_ability, "ficha";
    ability = suggest::ability, "nome";
}

/// Suas fichas de personagem
#[poise::command(
    slash_command,
    subcommands(
        "d8", "dragoes", "editar", "ataque", "tecnica", "ver", "apagar", "exportar", "importar"
    )
)]
async fn ficha(_context: Context<'_>) -> Done {
    command::group()
}

/// Cria ou atualiza uma ficha de d8
#[poise::command(slash_command)]
#[expect(
    clippy::too_many_arguments,
    reason = "each is an option of the command"
)]
async fn d8(
    context: Context<'_>,
    #[description = "O nome do personagem"]
    #[autocomplete = "complete::any_sheet"]
    #[max_length = 100]
    nome: String,
    #[description = "Quantos ferimentos o derrotam"]
    #[min = 1]
    #[max = 9999]
    vigor: i64,
    #[description = "Dados de defesa contra ataques vermelhos, de 1 a 20"]
    #[min = 1]
    #[max = 20]
    fisica: i64,
    #[description = "Dados de defesa contra ataques amarelos, de 1 a 20"]
    #[min = 1]
    #[max = 20]
    energia: i64,
    #[description = "Dados de defesa contra ataques azuis, de 1 a 20"]
    #[min = 1]
    #[max = 20]
    mistica: i64,
    #[description = "Quantos dados pode rerrolar na defesa"]
    #[min = 0]
    #[max = 9999]
    rerrolagens: Option<i64>,
    #[description = "Tem a vantagem Iniciativa, e age antes dos outros"] iniciativa: Option<bool>,
    #[description = "Ex.: PM 10, item Flechas 12, Poder 2. Para tirar todos: nenhum"]
    #[max_length = 300]
    recursos: Option<String>,
    #[description = "O Vigor com que volta depois de cair. 0 tira"]
    #[min = 0]
    #[max = 9999]
    segundo_folego: Option<i64>,
) -> Done {
    use crate::resolver::d8::{
        Colour,
        Number::{Defence, Rerolls, SecondWind, Vigor},
    };

    let numbers = [
        (Vigor, Some(vigor)),
        (Defence(Colour::Red), Some(fisica)),
        (Defence(Colour::Yellow), Some(energia)),
        (Defence(Colour::Blue), Some(mistica)),
        (Rerolls, rerrolagens),
        (SecondWind, segundo_folego),
    ];
    let numbers = given(Number::D8, numbers);
    let save = Request::Save {
        name: nome,
        game: Game::D8,
        numbers,
        advantage: iniciativa,
        resources: recursos,
    };
    ask(context, save)
}

/// The options that were filled in.
fn given<N>(
    number: fn(N) -> Number,
    options: impl IntoIterator<Item = (N, Option<i64>)>,
) -> Vec<(Number, i64)> {
    options
        .into_iter()
        .filter_map(|(option, value)| Some((number(option), value?)))
        .collect()
}

/// Cria ou atualiza uma ficha de Dragões RPG
#[poise::command(slash_command)]
#[expect(
    clippy::too_many_arguments,
    reason = "each is an option of the command"
)]
async fn dragoes(
    context: Context<'_>,
    #[description = "O nome do personagem"]
    #[autocomplete = "complete::any_sheet"]
    #[max_length = 100]
    nome: String,
    #[description = "Manobras e esquivas passam com um d6 até este número"]
    #[min = 0]
    #[max = 9999]
    habilidade: i64,
    #[description = "O dano dos ataques"]
    #[min = 0]
    #[max = 9999]
    forca: i64,
    #[description = "Quanto desconta de cada golpe"]
    #[min = 0]
    #[max = 9999]
    armadura: i64,
    #[description = "Pontos de Vida"]
    #[min = 1]
    #[max = 9999]
    pv: i64,
    #[description = "Pontos de Defesa, para a Defesa Simples"]
    #[min = 0]
    #[max = 9999]
    pd: Option<i64>,
    #[description = "Tem a técnica Esquiva"] esquiva: Option<bool>,
    #[description = "Tem a vantagem Iniciativa, e age antes dos outros"] iniciativa: Option<bool>,
    #[description = "Ex.: PM 10, item Flechas 12, Poder 2. Para tirar todos: nenhum"]
    #[max_length = 300]
    recursos: Option<String>,
) -> Done {
    use crate::resolver::dragoes::Number::{Armour, Dodges, Guard, Life, Skill, Strength};

    let numbers = [
        (Skill, Some(habilidade)),
        (Strength, Some(forca)),
        (Armour, Some(armadura)),
        (Life, Some(pv)),
        (Guard, pd),
        (Dodges, esquiva.map(i64::from)),
    ];
    let numbers = given(Number::Dragoes, numbers);
    let save = Request::Save {
        name: nome,
        game: Game::Dragoes,
        numbers,
        advantage: iniciativa,
        resources: recursos,
    };
    ask(context, save)
}

/// Salva um ataque na ficha, para usar pelo nome ou nos botões
#[poise::command(slash_command)]
async fn ataque(
    context: Context<'_>,
    #[description = "A ficha que aprende o ataque"]
    #[autocomplete = "complete::sheet"]
    #[max_length = 100]
    ficha: String,
    #[description = "O nome do ataque. Ex.: Raio"]
    #[autocomplete = "complete::any_ability"]
    #[max_length = 100]
    nome: String,
    #[description = "Ex.: amarelo 4, 7: Choque. Em Dragões: manobra dano +2"]
    #[autocomplete = "complete::saved_attack"]
    #[max_length = 300]
    jogada: String,
) -> Done {
    ask(
        context,
        Request::Learn {
            sheet: ficha,
            kind: AbilityKind::Attack,
            name: nome,
            play: jogada,
        },
    )
}

/// Salva uma técnica na ficha: um poder, uma magia, uma vantagem
#[poise::command(slash_command)]
async fn tecnica(
    context: Context<'_>,
    #[description = "A ficha que aprende a técnica"]
    #[autocomplete = "complete::sheet"]
    #[max_length = 100]
    ficha: String,
    #[description = "O nome da técnica. Ex.: Fúria"]
    #[autocomplete = "complete::any_ability"]
    #[max_length = 100]
    nome: String,
    #[description = "Ex.: no ataque: +2 dados, custa 2. Ou uma ação: cura 1d6, custa 3"]
    #[autocomplete = "complete::technique"]
    #[max_length = 300]
    efeito: String,
) -> Done {
    let learn = Request::Learn {
        sheet: ficha,
        kind: AbilityKind::Technique,
        name: nome,
        play: efeito,
    };
    ask(context, learn)
}

/// Escreve ou corrige uma ficha inteira, num formulário só
#[poise::command(slash_command)]
async fn editar(
    context: Context<'_>,
    #[description = "A ficha. Em branco, a sua única, ou uma nova"]
    #[autocomplete = "complete::sheet"]
    #[max_length = 100]
    nome: Option<String>,
) -> Done {
    ask(context, Request::Edit(nome))
}

/// Mostra uma ficha sua, ou a lista de todas
#[poise::command(slash_command)]
async fn ver(
    context: Context<'_>,
    #[description = "Uma ficha sua ou pronta. Em branco, lista as suas"]
    #[autocomplete = "complete::sheet_or_ready"]
    #[max_length = 100]
    nome: Option<String>,
) -> Done {
    ask(context, Request::View(nome))
}

/// Apaga uma ficha, ou só um ataque ou uma técnica dela
#[poise::command(slash_command)]
async fn apagar(
    context: Context<'_>,
    #[description = "A ficha que sai, ou que perde o ataque"]
    #[autocomplete = "complete::sheet"]
    #[max_length = 100]
    nome: String,
    #[description = "Apaga só este ataque ou técnica, e mantém a ficha"]
    #[autocomplete = "complete::ability"]
    #[max_length = 100]
    ataque: Option<String>,
) -> Done {
    ask(
        context,
        Request::Delete {
            sheet: nome,
            attack: ataque,
        },
    )
}

/// Baixa suas fichas em CSV, ou um modelo para preencher
#[poise::command(slash_command)]
async fn exportar(context: Context<'_>) -> Done {
    ask(context, Request::Export)
}

/// Traz fichas de uma planilha
#[poise::command(slash_command)]
async fn importar(
    context: Context<'_>,
    #[description = "Um .xlsx, .ods ou CSV, de até 2 MiB"] arquivo: Attachment,
) -> Done {
    ask(
        context,
        Request::Import {
            url: arquivo.url,
            size: arquivo.size,
        },
    )
}
