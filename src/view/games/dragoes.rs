//! How Dragões reads.

use super::wording::{Explanation, HealthText, Wording, saved_blow, setting};
use crate::{
    resolver::{
        Armour, HouseRules, Losses, Reserve, SimpleAttack, Test,
        dragoes::{Illegal, Number, Stats, Strike},
    },
    sheet::Ability,
    ui::{
        Choice, DiceStyle,
        text::{bold, dotted, when},
    },
};

pub const WORDING: Wording = Wording {
    name: "Dragões",

    basic_attack: Some("Simples"),
    attack_example: "manobra habilidade -1, dano +2",
    modifier_example: "Caído (habilidade -1)",
    command_example: "/ataque simples em Orc",
    defence_example: "/defesa simples",
    versus_example: "Orc",
    list_example: "Orc x2 (habilidade 2, força 3, armadura 1, pv 8)",
    whole_example: "Orc (habilidade 2, força 3, pv 8)",
    in_short: "habilidade, força e pv nos números, simples ou manobra nos ataques",
    plays: "o ataque é simples, manobra ou um ataque salvo; a defesa é simples ou nenhuma",
    clauses: (
        "`habilidade -1`, `dano +2`, `força 6`, `condição Caído`, `ignora armadura`, `sem dano` \
         e `custa 2`",
        "/ataque manobra habilidade -1, dano +2",
    ),
    missing_numbers: |name| format!("Em Dragões, {name} precisa de habilidade, força e pv."),
    join_form: (
        "habilidade 3, força 3, armadura 0, pd 0, pv 10",
        "Brisa (habilidade 4, força 3, pv 10)",
    ),
    harmed: ("perdeu", "perderam"),
    healed: ("recuperou", "recuperaram"),
    amount,
    blows,
    house_rules,
};

fn amount(reserve: Reserve, amount: u32) -> String {
    match reserve {
        Reserve::Life => format!("{amount} PV"),
        Reserve::Guard => format!("{amount} PD"),
        Reserve::Armour => format!("{amount} de Armadura"),
    }
}

fn blows(saved: &[Ability]) -> Vec<Choice> {
    let basic = [
        Choice::new("Simples", "simples"),
        Choice::new("Manobra", "manobra").detail("um d6 contra a Habilidade"),
    ];
    basic
        .into_iter()
        .chain(saved.iter().map(saved_blow))
        .collect()
}

fn house_rules(rules: HouseRules) -> Vec<String> {
    let simple_attack = match rules.simple_attack {
        SimpleAttack::Hits => ("automático", "acerta sem dado"),
        SimpleAttack::Tested => ("teste", "rola contra a Habilidade"),
    };
    let armour = match rules.armour {
        Armour::Lasts => ("fixa", "desconta de todo golpe"),
        Armour::Wears => ("desgasta", "perde o que absorve"),
    };
    vec![
        "-# Só em Dragões".into(),
        setting("ataque\\_simples", simple_attack),
        setting("armadura", armour),
    ]
}

pub fn health(stats: Stats, lost: Losses) -> HealthText {
    let left = |most: u16, lost| u32::from(most).saturating_sub(lost);
    let mut parts = Vec::new();
    if stats.guard > 0 {
        parts.push(format!(
            "PD {}/{}",
            left(stats.guard, lost.guard),
            stats.guard
        ));
    }
    if lost.armour > 0 {
        parts.push(format!(
            "Armadura {}/{}",
            left(stats.armour, lost.armour),
            stats.armour
        ));
    }
    HealthText {
        word: "PV",
        unit: "PV",
        life: format!("{}/{}", left(stats.life, lost.life), stats.life),
        shown: left(stats.life, lost.life),
        others: dotted(parts),
    }
}

pub fn stats(stats: Stats) -> String {
    let Stats {
        skill,
        strength,
        armour,
        guard,
        life,
        dodges,
    } = stats;
    dotted([
        format!("Habilidade {skill} · Força {strength} · Armadura {armour}"),
        format!("PV {life} · PD {guard}"),
        when(dodges, "Esquiva"),
    ])
}

pub fn number_name(number: Number) -> &'static str {
    match number {
        Number::Skill => "Habilidade",
        Number::Strength => "Força",
        Number::Armour => "Armadura",
        Number::Life => "PV",
        Number::Guard => "PD",
        Number::Dodges => "Esquiva",
    }
}

pub fn explain(illegal: &Illegal) -> Explanation {
    match illegal {
        Illegal::TrapWithoutStrength => Explanation::new(
            "Uma armadilha não tem ficha: diga a Força dela.",
            "/ataque simples força 4 na Brisa",
        ),
        Illegal::NoFighter => Explanation::new(
            "Em Dragões, um ataque precisa de atacante e alvo.",
            WORDING.command_example,
        ),
        Illegal::NoNumbers(name) => {
            Explanation::new((WORDING.missing_numbers)(&bold(name)), WORDING.list_example)
        }
        Illegal::NothingToDefend => Explanation::new("Nenhum ataque espera a sua defesa.", ""),
    }
}

pub fn remark(strike: &Strike) -> Option<&'static str> {
    (strike.is_manoeuvre() && !strike.manoeuvre).then_some("vale como manobra")
}

pub fn title(manoeuvre: bool) -> &'static str {
    if manoeuvre {
        "Manobra"
    } else {
        "Ataque simples"
    }
}

pub fn signed(number: i32) -> String {
    format!(
        "{} {}",
        if number < 0 { '−' } else { '+' },
        number.unsigned_abs()
    )
}

pub fn tested(test: Test, style: DiceStyle<'_>) -> String {
    let against = match test.modifier {
        _ if test.veiled.is_some() => String::new(),
        0 => format!(" contra Habilidade {}", test.skill),
        modifier => format!(
            " contra Habilidade {} {} = {}",
            test.skill,
            signed(modifier),
            test.needs()
        ),
    };
    format!(
        "{}{against}{}",
        style.d6(test.die),
        when(test.die == 6, " (6 nunca passa)")
    )
}
