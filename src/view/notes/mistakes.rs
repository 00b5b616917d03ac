//! Why a text could not be read, with an example that can.

use crate::{
    app::Usage,
    limits::Limit,
    name,
    name::{BadName, Name},
    notation,
    notation::{Mistake, Quantity, Setting},
    resolver::{Game, Side},
    ui::text::quote,
    view::games::{
        Explanation,
        d8::{COLOURS, NO_COUNT, no_colour},
        wording,
    },
};

const ATTACK: &str = "/ataque azul 5";
const TRIGGER: &str = "/ataque azul 5, 7: Sangramento";
const LIST: &str = "Goblin x3 (vigor 3, defesa 2)";
const TECHNIQUE: &str = "no ataque: +2 dados, custa 2";

const GUARD: &str = "/ataque azul 5, se o alvo tiver Sangramento: +2 dados";

const ROLL: &str = "/rolar 2d6+3";

pub fn explain(mistake: &Mistake) -> Explanation {
    let (cause, example) = match mistake {
        Mistake::Over(over) => (limit(*over), ""),
        Mistake::Number(Quantity {
            subject,
            least,
            most,
            example,
        }) => (
            format!("{subject} é um inteiro de {least} a {most}."),
            *example,
        ),
        Mistake::Name(BadName::Empty) => ("Faltou o nome.".into(), "Goblin"),
        Mistake::Name(BadName::TooLong(name)) => (
            format!("O nome {} passa de {} caracteres.", quote(name), Name::MAX),
            "Goblin",
        ),
        Mistake::Name(BadName::NotListable(name)) => (
            format!(
                "O nome {} não pode ter vírgula, ponto e vírgula ou parênteses, nem terminar como \
                 “x3”.",
                quote(name)
            ),
            "Goblin",
        ),
        Mistake::NoColour => (no_colour(), ATTACK),
        Mistake::NoCount => (NO_COUNT.into(), ATTACK),
        Mistake::UnknownStart(word) => (
            format!(
                "{} não é uma cor nem um ataque salvo. {}",
                quote(word),
                did_you_mean(word).unwrap_or(format!("Use {COLOURS}."))
            ),
            ATTACK,
        ),
        Mistake::TwoPools => (
            "Cada jogada tem uma cor só e uma quantidade de dados.".into(),
            ATTACK,
        ),
        Mistake::WrongDie(die) => (
            format!(
                "Ataques e defesas usam d8, não {}. Para outros dados há `/rolar`.",
                quote(die)
            ),
            ATTACK,
        ),
        Mistake::UnknownClause(game, clause) => {
            let (known, example) = wording(*game).clauses;
            (
                format!(
                    "Não entendi {}. {}",
                    quote(clause),
                    did_you_mean(clause).unwrap_or(format!("Valem {known}."))
                ),
                example,
            )
        }
        Mistake::NoEffect => ("Faltou o nome da condição ou do efeito.".into(), TRIGGER),
        Mistake::OpenQuote => (
            "Faltou fechar as aspas.".into(),
            "/ataque azul 5, 7: \"empurra o alvo\"",
        ),
        Mistake::NoTarget => (
            "Faltou dizer quem é o alvo.".into(),
            "/ataque azul 5 no Goblin",
        ),
        Mistake::SecondTarget => (
            "O alvo aparece duas vezes. Diga uma vez só.".into(),
            "/ataque azul 5, rerrola 1 em Goblin",
        ),
        Mistake::TwoLives => (
            "A vida aparece duas vezes, com números diferentes.".into(),
            LIST,
        ),
        Mistake::AfterMention(rest) => (
            format!("Falta uma vírgula antes de {}.", quote(rest)),
            "@Ana @Davi, Goblin x2",
        ),
        Mistake::TargetNotAllowed => ("Esta jogada não leva alvo.".into(), "azul 3"),
        Mistake::CoverInAttack => (
            "Cobertura só vale na defesa.".into(),
            "/defesa 3, cobertura",
        ),
        Mistake::EffectInDefence => ("`se ferir`, `perfurar`, `+1 ferimento` e `ataca de novo` só valem no ataque.".into(), "/defesa 3, 7: dano 1"),
        Mistake::AttackNameIsDeclaration(name) => (
            format!(
                "{} se confunde com uma jogada. Dê outro nome ao ataque.",
                quote(name)
            ),
            "Raio",
        ),
        Mistake::WoundsAfterWounds => (
            "`se ferir` vem depois da conta dos ferimentos, e não pode mudá-los.".into(),
            "/ataque azul 5, se ferir: Choque",
        ),
        Mistake::OnlyIn(Side::Attack, clause) => {
            (format!("{} só vale no ataque.", quote(clause)), "")
        }
        Mistake::OnlyIn(Side::Defence, clause) => {
            (format!("{} só vale na defesa.", quote(clause)), "")
        }
        Mistake::UnknownModifier(text) => (
            format!(
                "Não entendi o modificador {}. Valem `ataque +1` e `defesa -1` no d8, \
                 `habilidade`, `força` e `armadura` com sinal em Dragões, e, nos dois, `reduz 1`, \
                 `imune a Choque`, `perde a vez`, `dano 1 por turno` e `cura 1 por turno`.",
                quote(text)
            ),
            "",
        ),
        Mistake::OpenModifiers => (
            "Faltou fechar o parêntese dos modificadores.".into(),
            "Cego (ataque -2)",
        ),
        Mistake::ModifierOfOtherGame(game) => (
            format!(
                "Esse modificador é do outro sistema, e não vale em {}.",
                wording(*game).name
            ),
            wording(*game).modifier_example,
        ),
        Mistake::UnknownEffect(text) => (
            format!(
                "Não entendi {}. Uma ação é `cura 2`, `dano 1d6`, `condição Caído`, `remove \
                 Choque`, `ganha 1 poder`, `+3 tochas` ou `-2 pm`.",
                quote(text)
            ),
            "/usar cura 2",
        ),
        Mistake::OurWordInName(name) => (
            format!("Não entendi {} como efeito. Se é só o nome de um marcador, ponha `condição` e aspas.", quote(name)),
            "/ataque azul 5, 7: condição \"Tudo ou Nada\"",
        ),
        Mistake::DiceAsCount(dice) => (format!("Quantos vêm é um número, e não {}. Role antes, com `/rolar`.", quote(dice)), "invoca 2 Lobos"),
        Mistake::SignAfterItem(name) => (format!("{} é o nome do item? Então vai entre aspas.", quote(name)), "/usar +1 \"Espada +1\""),
        Mistake::UnnamedResource => (
            "Cada recurso é um nome e uma quantidade.".into(),
            "PM 10, item Flechas 12",
        ),
        Mistake::EmptyTechnique => ("Faltou dizer o que a técnica faz.".into(), TECHNIQUE),
        Mistake::PoolInTechnique => (
            "Uma técnica soma dados com sinal, e não tem cor.".into(),
            TECHNIQUE,
        ),
        Mistake::TargetInTechnique => (
            "Uma técnica não guarda o alvo: ele é dito na hora.".into(),
            "cura 2, custa 1",
        ),
        Mistake::PassiveHasPrice => (
            "Uma passiva vale sempre, sem custo nem limite de usos.".into(),
            "passiva: cura 1 por turno",
        ),
        Mistake::AgainstInAttack => (
            "`contra` só vale na defesa, e com uma cor, só no d8.".into(),
            "na defesa: +1 dado contra azul",
        ),
        Mistake::NoType => ("Depois de `contra` vem uma cor ou um tipo.".into(), "na defesa: reduz 1 contra fogo"),
Mistake::TwoGuards => ("Cada parte leva um `se tiver` só.".into(), GUARD),
Mistake::NothingGuarded => ("Depois de `se tiver` vem uma cláusula ou um efeito. O custo e `recebe o ataque` valem sempre.".into(), GUARD),
Mistake::TwoHeadings => ("Uma técnica que dispara sozinha não vale num ataque, numa defesa nem como aura.".into(), "ao cair: dano 1 em cada inimigo"),
Mistake::WrongWhom(effect, whom) => (format!("{} não combina com {}.", quote(effect), quote(whom)), "/ataque azul 5, 7: dano 1 em outro"),
Mistake::NoAttacker => ("Aqui não há atacante: só na defesa, `ao ser ferido` e `ao cair`.".into(), "ao ser ferido: dano 1 no atacante"),
Mistake::NoDamageToEqual => ("`igual ao dano` precisa de um dano antes.".into(), "dano 1d6 e cura igual ao dano em si"),
Mistake::DicePerTarget => ("`por alvo` vai com um número, e não com dados.".into(), "cura 1 por alvo"),
Mistake::NothingToResist(effect) => (format!("{} faz parte da jogada, e não tem teste.", quote(effect)), "teste ou dano 1d6"),
Mistake::OnlyInGame(game, words) => (format!("{} só vale em {}.", quote(words), wording(*game).name), ""),
Mistake::NobodyToGuard => ("`recebe o ataque` só vale na defesa de um aliado, e não numa passiva.".into(), "na defesa de um aliado: recebe o ataque, custa 1"),
Mistake::LateHelp => ("O ataque do aliado já rolou: só valem rerrolagens, dano e efeitos.".into(), "no ataque de um aliado: +1 ferimento, custa 1"),
Mistake::UnpaidX => ("X é o quanto se paga: falta `custa X`.".into(), "no ataque: +X dados, custa X"),
Mistake::NestedSummon => ("Para invocar quem também invoca, use uma ficha.".into(), "invoca Lobo"),
Mistake::NoPlainSum => ("A Força em dados é uma soma simples, de até 300 lados ao todo.".into(), "/ataque manobra força 1d6+2"),
Mistake::MissingAbility(name) => (
            format!(
                "A ficha não tem ataque nem técnica com o nome {}.",
                quote(name.as_str())
            ),
            "",
        ),
        Mistake::MissingResource(name) => (
            format!("A ficha não tem o recurso {}.", quote(name.as_str())),
            "Lira: vigor 6, defesa 3, recurso Fé 5",
        ),
        Mistake::NeverAffordable(supply) => (
            format!(
                "O custo nunca poderia ser pago: {} só vai até {}.",
                quote(supply.name.as_str()),
                supply.most()
            ),
            "",
        ),
        Mistake::AfterTrigger(clause) => (
            format!(
                "{} não espera o gatilho: vale sempre. Se é isso, separe com vírgula.",
                quote(clause)
            ),
            "/ataque azul 5, 7: Choque, +2 dados",
        ),
        Mistake::NoSheetHead => (
            "A ficha começa com o nome e os números.".into(),
            "Lira: vigor 6, defesa 4/3/2",
        ),
        Mistake::IncompleteSheet(game) => (
            format!(
                "Faltam números. Em {}: {}.",
                wording(*game).name,
                wording(*game).join_form.0
            ),
            "",
        ),
        Mistake::NotOnSheet => (
            "Esta linha leva só números e recursos. Ataques vão nas linhas de baixo; `grupo` e `ferimentos`, no combate."
                .into(),
            "",
        ),
        Mistake::NoAbilityName => (
            "Cada ataque ou técnica começa com um nome e dois-pontos.".into(),
            "Raio: amarelo 5, 7: Choque",
        ),
        Mistake::RepeatedName(name) => (
            format!("O nome {} aparece duas vezes.", quote(name.as_str())),
            "",
        ),
        Mistake::AttackOfOtherGame(game) => (
            format!("A ficha é de {}, e essa jogada não.", wording(*game).name),
            wording(*game).attack_example,
        ),
        Mistake::Brackets => (
            "Confira os parênteses: os números vão entre eles, e uma vírgula separa os \
             participantes."
                .into(),
            LIST,
        ),
        Mistake::UnknownNumber(word) => (
            format!(
                "Não conheço {}. No d8: vigor, defesa e rerrola. Em Dragões: habilidade, força, \
                 armadura, pd, pv e esquiva. Nos dois: iniciativa, oculto, aliado, grupo, \
                 ferimentos, poder, pm, recurso, item, ataque e passiva.",
                quote(word)
            ),
            LIST,
        ),
        Mistake::MixedGames => (
            "Esses números misturam d8 e Dragões. Use os de um sistema só.".into(),
            LIST,
        ),
        Mistake::Formula(rest) if rest.is_empty() => ("A rolagem ficou incompleta.".into(), ROLL),
        Mistake::Formula(rest) => (
            format!("Não entendi a rolagem a partir de {}.", quote(rest)),
            ROLL,
        ),
        Mistake::GluedComment(rest) => (
            format!(
                "Se {} é um comentário, ele vem depois de um espaço.",
                quote(rest)
            ),
            "/rolar 2d6+3 espada",
        ),
        Mistake::MoreDice(rest) => (
            format!(
                "Não sei o que fazer com {}. Para somar dados, use +.",
                quote(rest)
            ),
            "/rolar 2d6 + 1d4",
        ),
        Mistake::HowManySides(count) => {
            return Explanation::new("Dados de quantos lados?", format!("/rolar {count}d6"));
        }
        Mistake::CountOfNumber => (
            "`>>` e `<<` só contam dados. Para comparar o total, use `>=` ou `<=`.".into(),
            "/rolar d20+5 >= 15",
        ),
        Mistake::EndlessExplosion => ("Esse dado explodiria para sempre.".into(), "/rolar d6!"),
    };
    Explanation::new(cause, example)
}

/// As [`explain`], in the terms of the command that was used.
pub fn explain_in(usage: Option<Usage>, mistake: &Mistake) -> Explanation {
    match (usage, mistake) {
        (Some(Usage::Defence), Mistake::UnknownStart(word)) => Explanation::new(
            format!(
                "Não entendi {}. Diga quantos dados; a cor, se quiser, é {COLOURS}.",
                quote(word)
            ),
            "/defesa azul 3",
        ),
        (Some(Usage::Defence), Mistake::UnknownClause(_, clause)) => Explanation::new(
            format!(
                "Não entendi {}. Valem `rerrola 2`, `sucesso 5+`, `2 = sucesso` e `cobertura`.",
                quote(clause)
            ),
            "/defesa azul 3, rerrola 1",
        ),
        (Some(Usage::Technique), Mistake::UnknownEffect(_)) => {
            Explanation::new(explain(mistake).cause + WHERE_USED, TECHNIQUE)
        }
        _ => for_command(usage, explain(mistake)),
    }
}

const WHERE_USED: &str =
    " Se não é uma ação, diga onde ela vale: `no ataque:`, `na defesa:` ou `passiva:`.";

/// For a line of a sheet's text.
pub fn in_sheet(mistake: &Mistake) -> String {
    let Explanation { mut cause, example } = explain(mistake);
    if let Mistake::UnknownEffect(text) = mistake {
        cause = match did_you_mean(text) {
            Some(suggestion) => format!("Não entendi {}. {suggestion}", quote(text)),
            None => cause + WHERE_USED,
        };
    }
    let example = example
        .trim_start_matches("/ataque ")
        .trim_end_matches(" em Goblin");
    if let Some(numbers) = numbers_of(example) {
        return format!("{cause} Exemplo: `Lira: {numbers}`");
    }
    if example.is_empty() || example.starts_with('/') {
        cause
    } else {
        format!("{cause} Exemplo: `{example}`")
    }
}

/// What stands between the parentheses, if the example is a participant.
fn numbers_of(example: &str) -> Option<&str> {
    let (_, numbers) = example.strip_suffix(')')?.split_once('(')?;
    notation::read_sheet(&format!("Lira: {numbers}"), Game::default())
        .is_ok()
        .then_some(numbers)
}

fn did_you_mean(words: &str) -> Option<String> {
    let words = words.split(|c: char| !c.is_alphabetic());
    let mut slips = words.take(2).filter_map(|word| {
        notation::nearest_keyword(word).filter(|near| name::key(near) != name::key(word))
    });
    Some(format!("Quis dizer **{}**?", slips.next()?))
}

pub fn unknown_declaration(game: Game, word: &str) -> Explanation {
    let game = wording(game);
    let advice = format!("Em {}, {}.", game.name, game.plays);
    let cause = format!(
        "Não conheço {}. {}",
        quote(word),
        did_you_mean(word).unwrap_or(advice)
    );
    Explanation::new(cause, game.command_example)
}

/// Turns an example of `/ataque` into one of the command that was used.
pub fn for_command(usage: Option<Usage>, explanation: Explanation) -> Explanation {
    let (Some(usage), Some(play)) = (usage, explanation.example.strip_prefix("/ataque ")) else {
        return explanation;
    };
    let play = play
        .trim_end_matches(" em Goblin")
        .trim_end_matches(" no Goblin")
        .trim_end_matches(" em Orc");
    let played = notation::attack(play, Setting::default()).map(|typed| typed.attack.game());
    let game = wording(played.unwrap_or_default());
    let example = match usage {
        Usage::Defence => game.defence_example.into(),
        Usage::Modify => "/modificar lado:ataque de:3 para:8".into(),
        Usage::Chances => format!("/chances ataque:{play} defesa:{}", game.versus_example),
        Usage::Technique => TECHNIQUE.into(),
        Usage::SavedAttack => format!("/ficha ataque ficha:Lira nome:Raio jogada:{play}"),
    };
    Explanation {
        example,
        ..explanation
    }
}

pub fn limit(limit: Limit) -> String {
    let what = match limit {
        Limit::LineLength => "caracteres por jogada",
        Limit::Clauses => "cláusulas por jogada",
        Limit::ListLength => "caracteres por lista; mande em duas partes",
        Limit::NameLength => return format!("O limite é de {} caracteres por nome.", Name::MAX),
        Limit::OpenAttacks => "ataques em aberto por combate",
        Limit::ImportRows => "linhas por arquivo",
        Limit::ImportColumns => "colunas por arquivo",
        Limit::Fighters => "personagens por combate; `/combate remover` abre espaço",
        Limit::OwnFighters => "personagens por jogador",
        Limit::Conditions => "condições por personagem; `/condicao remover` abre espaço",
        Limit::Sheets => "fichas por pessoa; `/ficha apagar` abre espaço",
        Limit::Techniques => "técnicas por ficha",
        Limit::Items => "tipos de item por personagem",
        Limit::CoGms => "mestres além do primeiro",
        Limit::Resources => "recursos por personagem",
        Limit::Modifiers => "modificadores por condição ou passiva",
        Limit::Targets => "alvos por ataque",
        Limit::InlineAbilities => {
            "ataques, e outras tantas passivas, entre os parênteses; para mais, use uma ficha"
        }
        Limit::Adventurers => "heróis por aventura",
        Limit::DuelFighters => "personagens por lado num duelo",
        Limit::Encounters => "encontros por pessoa; `/encontro apagar` abre espaço",
        Limit::SheetLength => "caracteres por ficha em texto",
        Limit::Attacks => "ataques por ficha",
        Limit::ImportBytes => {
            return format!("O limite é de {} MiB por arquivo.", limit.most() >> 20);
        }
        Limit::UnpackedBytes => {
            return format!(
                "O limite é de {} MiB por planilha, depois de descompactada.",
                limit.most() >> 20
            );
        }
        Limit::FormulaDice => "dados por rolagem",
        Limit::Nesting => "parênteses um dentro do outro",
    };
    format!("O limite é de {} {what}.", limit.most())
}
