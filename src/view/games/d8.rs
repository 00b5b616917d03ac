//! The d8 game's words, numbers and refusals.

use crate::{
    notation::colour_word,
    resolver::{
        Conditions, HouseRules, Losses, Modifier, Rerolls, Side,
        d8::{Clause, Colour, Face, Illegal, Number, Pool, Stats, Unmodifiable},
    },
    sheet::Ability,
    ui::{
        Choice, text,
        text::{bold, dotted, escape, when},
    },
    view::games::{Explanation, HealthText, Wording, setting, wording::saved_blow},
};

pub const COLOURS: &str = "**vermelho** (Físico), **amarelo** (Energia) ou **azul** (Místico)";
pub const NO_COUNT: &str = "Faltou dizer quantos dados, de 1 a 20.";

pub const WORDING: Wording = Wording {
    name: "d8",

    basic_attack: None,
    attack_example: "azul 5, 7: Sangramento",
    modifier_example: "Cego (ataque -2)",
    command_example: "/ataque azul 5",
    defence_example: "/defesa azul 3",
    versus_example: "3",
    list_example: "Goblin x3 (vigor 3, defesa 2)",
    whole_example: "Lobo (vigor 3, defesa 1, ataque vermelho 4)",
    in_short: "vigor e defesa nos números, cor e dados nos ataques",
    plays: "o ataque é uma cor com os dados, ou um ataque salvo; a defesa são os dados",
    clauses: (
        "`+2 dados`, `rerrola 2`, `sucesso 4+`, `custa 2` e efeitos como `7: Choque`",
        "/ataque azul 5, rerrola 2, 7: Sangramento em Goblin",
    ),
    missing_numbers: |name| format!("Faltam defesas para {name}: dê uma para tudo, ou as três."),
    join_form: ("vigor 6, defesa 3", "Brisa (vigor 6, defesa 3/2/4)"),
    harmed: ("sofreu", "sofreram"),
    healed: ("curou", "curaram"),
    amount: |_, amount| text::wounds(amount),
    blows,
    house_rules,
};

/// The kind of attack that a colour stands for.
pub fn kind(colour: Colour) -> &'static str {
    match colour {
        Colour::Red => "Físico",
        Colour::Yellow => "Energia",
        Colour::Blue => "Místico",
    }
}

pub fn defence_kind(colour: Colour) -> &'static str {
    match colour {
        Colour::Red => "Física",
        Colour::Yellow => "Energia",
        Colour::Blue => "Mística",
    }
}

pub fn dot(colour: Colour) -> &'static str {
    match colour {
        Colour::Red => "🔴",
        Colour::Yellow => "🟡",
        Colour::Blue => "🔵",
    }
}

pub fn health(vigor: Option<u16>, lost: Losses) -> HealthText {
    let most = vigor.map(|vigor| format!("/{vigor}")).unwrap_or_default();
    HealthText {
        word: "Ferimentos",
        unit: "ferim.",
        life: format!("{}{most}", lost.life),
        shown: lost.life,
        others: String::new(),
    }
}

pub fn stats(stats: Stats) -> String {
    let mut parts = Vec::new();
    if let Some(vigor) = stats.vigor {
        let second = stats.second_wind.map(|second| format!("+{second}"));
        parts.push(format!("Vigor {vigor}{}", second.unwrap_or_default()));
    }
    for (colour, dice) in Colour::ALL
        .into_iter()
        .zip(stats.defences.into_iter().flatten())
    {
        parts.push(format!("{} {}", defence_kind(colour), dice.get()));
    }
    parts.push(when(
        stats.rerolls > 0,
        &format!("rerrola {}", stats.rerolls),
    ));
    dotted(parts)
}

pub fn number_name(number: Number) -> &'static str {
    match number {
        Number::Vigor => "Vigor",
        Number::Defence(colour) => defence_kind(colour),
        Number::Rerolls => "rerrola",
        Number::SecondWind => "segundo fôlego",
    }
}

/// The saved attacks or, with none, the usual pools.
fn blows(saved: &[Ability]) -> Vec<Choice> {
    if !saved.is_empty() {
        return saved.iter().map(saved_blow).collect();
    }
    let mut pools = Vec::new();
    for colour in Colour::ALL {
        for dice in 2..=9 {
            let pool = format!("{} {dice}", colour_word(colour));
            pools.push(Choice::new(&format!("{} {pool}", dot(colour)), pool));
        }
    }
    pools
}

fn house_rules(rules: HouseRules) -> Vec<String> {
    let rerolls = match rules.rerolls {
        Rerolls::Open => ("livre", "jogadas digitadas rerrolam na confiança"),
        Rerolls::Declared => ("declarada", "só rerrola quem escreve `rerrola 2`"),
    };
    let conditions = match rules.conditions {
        Conditions::Effects => ("efeitos", "Sangramento, Choque e as outras valem"),
        Conditions::Markers => ("marcadores", "servem só de lembrete"),
    };
    vec![
        "-# Só no d8".into(),
        setting("rerrolagem", rerolls),
        setting("condicoes", conditions),
    ]
}

pub fn no_colour() -> String {
    format!("Faltou a cor: {COLOURS}.")
}

pub fn explain(illegal: &Illegal) -> Explanation {
    match illegal {
        Illegal::NoColour => Explanation::new(no_colour(), WORDING.command_example),
        Illegal::NoCount => Explanation::new(NO_COUNT, WORDING.command_example),
        Illegal::WrongColour(colour) => {
            let word = colour_word(*colour);
            Explanation::new(
                format!(
                    "O ataque é **{word}** ({}), e a defesa tem a mesma cor.",
                    kind(*colour)
                ),
                format!("/defesa {word} 3"),
            )
        }
        Illegal::NoDefences(name) => {
            Explanation::new((WORDING.missing_numbers)(&bold(name)), WORDING.list_example)
        }
        Illegal::NothingToDefend => Explanation::new(
            "Nenhum ataque espera a sua defesa. \
             Para uma jogada avulsa, diga a cor: vermelho, amarelo ou azul.",
            "/defesa azul 3",
        ),
        Illegal::NotRolled(Side::Attack) => {
            Explanation::new("A sua última jogada foi uma defesa avulsa, sem ataque.", "")
        }
        Illegal::NotRolled(Side::Defence) => Explanation::new("A defesa ainda não foi rolada.", ""),
        Illegal::Unmodifiable(why) => {
            Explanation::new(unmodifiable(why), "/modificar lado:ataque de:3 para:8")
        }
    }
}

fn unmodifiable(why: &Unmodifiable) -> String {
    match why {
        Unmodifiable::Failure => "Um 1 é uma Falha: nada o modifica nem rerrola.".into(),
        Unmodifiable::Unchanged(face) => {
            format!("O dado já mostra {face}. Sem a opção `para`, ele é rolado de novo.")
        }
        Unmodifiable::Absent { wanted, shown } => {
            let shown = text::list(shown.iter().map(Face::to_string), "e", 40);
            format!("Nenhum dado desse lado mostra {wanted}. Eles mostram {shown}.")
        }
    }
}

/// The conditions and techniques that changed a pool.
pub fn bears_on(pool: &Pool) -> impl Iterator<Item = String> {
    let built_in = pool
        .built_ins
        .iter()
        .map(|&built_in| match built_in.modifier() {
            Modifier::AttackDice(_) | Modifier::DefenceDice(..) => {
                format!("{}: um dado a menos", built_in.name())
            }
            other => format!("{}: {other}", built_in.name()),
        });
    // The auras of several fighters of one kind are told once.
    let named = pool
        .sources
        .chunk_by(|one, other| one.name == other.name)
        .map(|alike| {
            let dice = alike.iter().map(|source| source.dice).sum();
            escape(&alike[0].name) + &when(dice != 0, &format!(": {}", Clause::Dice(dice)))
        });
    built_in.chain(named)
}
