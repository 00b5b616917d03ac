//! Why a text could not be read, with an example that can.

use super::words::quote;
use crate::{
    app::Usage,
    name::{BadName, Name},
    notation::{Limit, Mistake, Quantity},
};

const ATTACK: &str = "/ataque azul 5";
const TRIGGER: &str = "/ataque azul 5, 7: Sangramento";
const STRIKE: &str = "/ataque manobra habilidade -1, dano +2";
const LIST: &str = "Goblin x3 (vigor 3, defesa 2)";
const DRAGOES_LIST: &str = "Orc (habilidade 2, força 3, armadura 1, pd 2, pv 8)";
const ROLL: &str = "/rolar 2d6+3";
const COLOURS: &str = "**vermelho** (Físico), **amarelo** (Energia) ou **azul** (Místico)";

/// The cause, and an example.
pub fn explain(mistake: &Mistake) -> (String, &'static str) {
    let (cause, example) = match mistake {
        Mistake::Over(over) => return (limit(*over), ""),
        Mistake::Number(quantity) => return number(*quantity),
        Mistake::Name(BadName::Empty) => ("Faltou o nome.".into(), "Goblin"),
        Mistake::Name(BadName::TooLong(name)) => {
            (format!("O nome {} passa de {} caracteres.", quote(name), Name::MAX), "Goblin")
        }
        Mistake::Name(BadName::NotListable(name)) => (
            format!(
                "O nome {} não pode ter vírgula, ponto e vírgula ou parênteses, nem terminar como “x3”.",
                quote(name)
            ),
            "Goblin",
        ),
        Mistake::NoColour => (format!("Faltou a cor: {COLOURS}."), ATTACK),
        Mistake::NoCount => ("Faltou dizer quantos dados, de 1 a 20.".into(), ATTACK),
        Mistake::UnknownColour(word) => {
            (format!("{} não é uma cor nem um ataque salvo. Use {COLOURS}.", quote(word)), ATTACK)
        }
        Mistake::TwoPools => ("Cada jogada tem uma cor só e uma quantidade de dados.".into(), ATTACK),
        Mistake::WrongDie(die) => {
            (format!("Ataques e defesas usam d8, não {}. Para outros dados há `/rolar`.", quote(die)), ATTACK)
        }
        Mistake::UnknownClause(clause) => (
            format!(
                "Não entendi {}. Valem `rerrola 2`, `sucesso 4+`, `2 = sucesso` e efeitos como `7: Choque`.",
                quote(clause)
            ),
            "/ataque azul 5, rerrola 2, 7: Sangramento em Goblin",
        ),
        Mistake::UnknownStrikeClause(clause) => (
            format!("Não entendi {}. Valem `habilidade -1`, `dano +2`, `força 6` e `condição Caído`.", quote(clause)),
            STRIKE,
        ),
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
    (cause, example)
}

/// As [`explain`], with an example of the command that was used.
pub fn explain_in(usage: Option<Usage>, mistake: &Mistake) -> (String, String) {
    let (cause, example) = explain(mistake);
    let Some((usage, play)) = usage.zip(example.strip_prefix("/ataque ")) else { return (cause, example.into()) };
    let play = play.trim_end_matches(" em Goblin");
    match (usage, mistake) {
        (Usage::Defence, Mistake::UnknownColour(word)) => (
            format!("Não entendi {}. Diga quantos dados; a cor, se quiser, é {COLOURS}.", quote(word)),
            "/defesa azul 3".into(),
        ),
        (Usage::Defence, Mistake::UnknownClause(clause)) => (
            format!("Não entendi {}. Valem `rerrola 2`, `sucesso 5+`, `2 = sucesso` e `cobertura`.", quote(clause)),
            "/defesa azul 3, rerrola 1".into(),
        ),
        (Usage::Defence, _) => (cause, "/defesa azul 3".into()),
        (Usage::Modify, _) => (cause, "/modificar lado:ataque de:3 para:8".into()),
        (Usage::Chances, _) if example == STRIKE => (cause, format!("/chances ataque:{play} defesa:Orc")),
        (Usage::Chances, _) => (cause, format!("/chances ataque:{play} defesa:3")),
        (Usage::SavedAttack, _) => (cause, format!("/ficha ataque ficha:Lira nome:Raio jogada:{play}")),
    }
}

pub fn limit(limit: Limit) -> String {
    let what = match limit {
        Limit::PlayLength => "caracteres por jogada",
        Limit::Clauses => "cláusulas por jogada",
        Limit::ListLength => "caracteres por lista; mande em duas partes",
        Limit::Fighters => "personagens por combate; `/combate remover` abre espaço",
        Limit::OwnFighters => "personagens por jogador",
        Limit::Conditions => "condições por personagem; `/condicao remover` abre espaço",
        Limit::Sheets => "fichas por pessoa; `/ficha apagar` abre espaço",
        Limit::Attacks => "ataques por ficha",
        Limit::ImportBytes => return format!("O limite é de {} MiB por arquivo.", limit.most() >> 20),
        Limit::FormulaDice => "dados por rolagem",
        Limit::Nesting => "parênteses um dentro do outro",
    };
    format!("O limite é de {} {what}.", limit.most())
}

fn number(quantity: Quantity) -> (String, &'static str) {
    let (what, example) = match quantity {
        Quantity::Dice => ("A quantidade de dados", ATTACK),
        Quantity::Face => ("A face de um d8", TRIGGER),
        Quantity::Threshold => ("O mínimo para sucesso", "/ataque azul 5, sucesso 4+"),
        Quantity::Rerolls => ("O número de rerrolagens", "rerrola 2"),
        Quantity::ExtraWounds => ("O número de ferimentos extras", "/ataque azul 5, 7: +1 ferimento"),
        Quantity::Turns => ("A duração, em rodadas,", "Choque 2 rodadas"),
        Quantity::Modifier => ("Um modificador leva + ou - na frente, e", STRIKE),
        Quantity::Copies => ("O número de cópias", LIST),
        Quantity::Vigor => ("O Vigor", LIST),
        Quantity::Defence => ("Cada defesa", "Chefe (vigor 12, defesa 4/3/2)"),
        Quantity::Skill => ("A Habilidade", DRAGOES_LIST),
        Quantity::Strength => ("A Força", DRAGOES_LIST),
        Quantity::Armour => ("A Armadura", DRAGOES_LIST),
        Quantity::Guard => ("O total de PD", DRAGOES_LIST),
        Quantity::Life => ("O total de PV", DRAGOES_LIST),
        Quantity::Amount => ("A quantidade", "/dano Goblin 2"),
        Quantity::FormulaDice => ("A quantidade de dados", ROLL),
        Quantity::Sides => ("O número de lados", ROLL),
        Quantity::Repeats => ("O número de repetições", "/rolar 3#d20+2"),
        Quantity::Constant => ("Cada número", ROLL),
    };
    let (least, most) = quantity.range();
    (format!("{what} é um inteiro de {least} a {most}."), example)
}
