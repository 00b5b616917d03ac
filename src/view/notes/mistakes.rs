//! Why a text could not be read, with an example that can.

use crate::{
    app::Usage,
    limits::Limit,
    name::{BadName, Name},
    notation::{self, Mistake, Quantity},
    view::{
        games::{
            Explanation,
            d8::{COLOURS, NO_COUNT, no_colour},
            wording,
        },
        text::quote,
    },
};

const ATTACK: &str = "/ataque azul 5";
const TRIGGER: &str = "/ataque azul 5, 7: Sangramento";
const LIST: &str = "Goblin x3 (vigor 3, defesa 2)";
const ROLL: &str = "/rolar 2d6+3";

pub fn explain(mistake: &Mistake) -> Explanation {
    let (cause, example) = match mistake {
        Mistake::Over(over) => (limit(*over), ""),
        Mistake::Number(Quantity { subject, least, most, example }) => (format!("{subject} é um inteiro de {least} a {most}."), *example),
        Mistake::Name(BadName::Empty) => ("Faltou o nome.".into(), "Goblin"),
        Mistake::Name(BadName::TooLong(name)) => {
            (format!("O nome {} passa de {} caracteres.", quote(name), Name::MAX), "Goblin")
        }
        Mistake::Name(BadName::NotListable(name)) => (
            format!(
                "O nome {} não pode ter vírgula, ponto e vírgula ou parênteses, nem terminar \
                 como “x3”.",
                quote(name)
            ),
            "Goblin",
        ),
        Mistake::NoColour => (no_colour(), ATTACK),
Mistake::NoCount => (NO_COUNT.into(), ATTACK),
Mistake::UnknownStart(word) => {
            (format!("{} não é uma cor nem um ataque salvo. Use {COLOURS}.", quote(word)), ATTACK)
        }
        Mistake::TwoPools => ("Cada jogada tem uma cor só e uma quantidade de dados.".into(), ATTACK),
        Mistake::WrongDie(die) => {
            (format!("Ataques e defesas usam d8, não {}. Para outros dados há `/rolar`.", quote(die)), ATTACK)
        }
        Mistake::UnknownClause(game, clause) => {
            let (known, example) = wording(*game).clauses;
            (format!("Não entendi {}. Valem {known}.", quote(clause)), example)
        }
        Mistake::NoEffect => ("Faltou o nome da condição ou do efeito.".into(), TRIGGER),
        Mistake::OpenQuote => ("Faltou fechar as aspas.".into(), "/ataque azul 5, 7: \"empurra o alvo\""),
        Mistake::NoTarget => {
            ("O ataque tem um alvo só, e ele vem por último.".into(), "/ataque azul 5, rerrola 1 em Goblin")
        }
        Mistake::TargetNotAllowed => ("Esta jogada não leva alvo.".into(), "azul 3"),
        Mistake::CoverInAttack => ("Cobertura só vale na defesa.".into(), "/defesa 3, cobertura"),
        Mistake::EffectInDefence => {
            ("Na defesa, um efeito só pode ser um aviso entre aspas.".into(), "/defesa 3, 7: \"contra-ataca\"")
        }
        Mistake::AttackNameIsPlay(name) => {
            (format!("{} se confunde com uma jogada. Dê outro nome ao ataque.", quote(name)), "Raio")
        }
        Mistake::Brackets => {
            ("Confira os parênteses: os números vão entre eles, e uma vírgula separa os participantes.".into(), LIST)
        }
        Mistake::UnknownNumber(word) => (
            format!(
                "Não conheço {}. No d8: vigor, defesa e rerrola. Em Dragões: habilidade, força, armadura, pd, pv e esquiva. \
                 Nos dois: iniciativa, oculto e grupo.",
                quote(word)
            ),
            LIST,
        ),
        Mistake::MixedGames => ("Esses números misturam d8 e Dragões. Use os de um sistema só.".into(), LIST),
        Mistake::Formula(rest) if rest.is_empty() => ("A rolagem ficou incompleta.".into(), ROLL),
        Mistake::Formula(rest) => {
            (format!("Não entendi a rolagem a partir de {}. Um comentário vem depois de um espaço.", quote(rest)), ROLL)
        }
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
        _ => for_command(usage, explain(mistake)),
    }
}

/// Turns an example of `/ataque` into one of the command that was used.
pub fn for_command(usage: Option<Usage>, explanation: Explanation) -> Explanation {
    let (Some(usage), Some(play)) = (usage, explanation.example.strip_prefix("/ataque ")) else {
        return explanation;
    };
    let play = play.trim_end_matches(" em Goblin");
    let needs_target =
        notation::attack(play).is_ok_and(|typed| typed.attack.game().needs_numbers());
    let example = match usage {
        Usage::Defence => "/defesa azul 3".into(),
        Usage::Modify => "/modificar lado:ataque de:3 para:8".into(),
        Usage::Chances if needs_target => format!("/chances ataque:{play} defesa:Orc"),
        Usage::Chances => format!("/chances ataque:{play} defesa:3"),
        Usage::SavedAttack => format!("/ficha ataque ficha:Lira nome:Raio jogada:{play}"),
    };
    Explanation {
        example,
        ..explanation
    }
}

pub fn limit(limit: Limit) -> String {
    let what = match limit {
        Limit::PlayLength => "caracteres por jogada",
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
        Limit::Attacks => "ataques por ficha",
        Limit::ImportBytes => {
            return format!("O limite é de {} MiB por arquivo.", limit.most() >> 20);
        }
        Limit::FormulaDice => "dados por rolagem",
        Limit::Nesting => "parênteses um dentro do outro",
    };
    format!("O limite é de {} {what}.", limit.most())
}
