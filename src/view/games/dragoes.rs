//! How Dragões reads. A hidden fighter's numbers are left out of its arithmetic.

use super::wording::{Explanation, OddsText, Prompt, Wording, saved_blow, setting};
use crate::{
    app::Control,
    resolver::{
        Armour, HouseRules, Losses, Reserve, Response, SimpleAttack,
        dragoes::{Blow, Clause, Illegal, Impact, Stats, Strike, Test},
    },
    sheet::SavedAttack,
    table::{Exchange, ExchangeId, Status},
    view::{
        dice::DiceStyle,
        message::{Button, Card, Choice, Style},
        text::{self, BRAND, bold, dotted, escape, when},
    },
};

const COLOUR: u32 = 0xe8590c;

pub const WORDING: Wording = Wording {
    name: "Dragões",
    attack_example: "manobra habilidade -1, dano +2",
    command_example: "/ataque simples em Orc",
    defence_example: "/defesa simples",
    versus_example: "Orc",
    list_example: "Orc x2 (habilidade 2, força 3, armadura 1, pv 8)",
    in_short: "habilidade, força e pv nos números, simples ou manobra nos ataques",
    plays: "o ataque é simples, manobra ou um ataque salvo; a defesa é simples ou nenhuma",
    clauses: (
        "`habilidade -1`, `dano +2`, `força 6` e `condição Caído`",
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

fn blows(saved: &[SavedAttack]) -> Vec<Choice> {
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

pub fn health(stats: Stats, lost: Losses, bar: bool) -> String {
    let left = |most: u16, lost| u32::from(most).saturating_sub(lost);
    let life = left(stats.life, lost.life);
    let mut parts = vec![format!("PV {life}/{}", stats.life)];
    if bar {
        parts[0] += &format!(" {}", text::bar(life, stats.life.into()));
    }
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
    dotted(parts)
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

pub fn prompt(id: ExchangeId) -> Prompt {
    Prompt {
        question: Some("gastar PD na Defesa Simples ou receber o golpe?"),
        main: vec![
            Button::new(
                "Defesa Simples",
                Style::Primary,
                Control::Respond(id, Response::Parry),
            ),
            Button::new(
                "Receber",
                Style::Plain,
                Control::Respond(id, Response::Take),
            ),
        ],
        ..Prompt::default()
    }
}

pub fn defence_form() -> (String, &'static str) {
    ("Qual é a defesa?".into(), "simples ou nenhuma")
}

pub fn explain(illegal: &Illegal) -> Explanation {
    match illegal {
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

pub fn odds(strike: &Strike) -> OddsText {
    OddsText {
        above: vec![declared(strike)],
        below: Vec::new(),
        unit: "PV",
        chart_title: "PV perdidos",
        colour: BRAND,
        footer: "Cálculo exato, com Defesa Simples se houver PD",
    }
}

pub fn card(exchange: &Exchange, blow: &Blow, style: DiceStyle<'_>) -> Card {
    let attacker_hidden = exchange.by.hidden;
    let target_hidden = exchange.target_is_hidden();
    let mut lines = vec![match blow.test {
        None => "**Ataque** simples, sem dado: **acertou**".into(),
        Some(test) => format!(
            "**Ataque** {}: **{}**",
            tested(test, attacker_hidden, style),
            if test.passed() { "acertou" } else { "errou" }
        ),
    }];
    lines.extend(blow.dodge.map(|test| {
        format!(
            "**Esquiva** {}: **{}**",
            tested(test, target_hidden, style),
            if test.passed() { "esquivou" } else { "falhou" }
        )
    }));
    if blow.lands() {
        lines.push(format!(
            "**Dano** {}**{}**",
            when(!attacker_hidden, &damage_sum(blow)),
            blow.damage()
        ));
        match blow.impact {
            Some(_) if exchange.status != Status::Resolved => {}
            Some(_) if target_hidden => lines.extend([
                "**Defesa** oculta".into(),
                "**Pontos de Vida** ocultos".into(),
            ]),
            Some(impact) => lines.extend(absorbed(blow.damage(), impact)),
            None => {}
        }
        let inflicts = dotted(blow.inflicts.iter().map(escape));
        lines.extend((!inflicts.is_empty()).then(|| format!("**Condição** {inflicts}")));
    }
    if exchange.status == Status::Resolved {
        lines.push(String::new());
    }
    Card::new(title(blow.manoeuvre), COLOUR, lines)
}

fn title(manoeuvre: bool) -> &'static str {
    if manoeuvre {
        "🐉 Manobra"
    } else {
        "🐉 Ataque simples"
    }
}

/// An attack that is still to be made, with the clauses that change its damage.
fn declared(strike: &Strike) -> String {
    let clauses = strike.clauses.iter().filter_map(|clause| match clause {
        Clause::Skill(modifier) => Some(format!("habilidade {modifier:+}")),
        Clause::Damage(modifier) => Some(format!("dano {modifier:+}")),
        Clause::Strength(strength) => Some(format!("força {strength}")),
        Clause::Inflict(_) => None,
    });
    dotted(
        [title(strike.is_manoeuvre()).to_owned()]
            .into_iter()
            .chain(clauses),
    )
}

fn signed(number: i32) -> String {
    format!(
        "{} {}",
        if number < 0 { '−' } else { '+' },
        number.unsigned_abs()
    )
}

fn tested(test: Test, hidden: bool, style: DiceStyle<'_>) -> String {
    let against = match test.modifier {
        _ if hidden => String::new(),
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

fn damage_sum(blow: &Blow) -> String {
    let sum = format!(
        "Força {}{}",
        blow.strength,
        when(blow.bonus != 0, &format!(" {}", signed(blow.bonus)))
    );
    match blow.bonus {
        bonus if i32::from(blow.strength) + bonus < 1 => format!("{sum}, no mínimo "),
        0 => "Força ".into(),
        _ => format!("{sum} = "),
    }
}

fn absorbed(damage: u32, impact: Impact) -> [String; 2] {
    let Impact {
        armour,
        guard_spent,
        armour_worn,
        life_lost,
    } = impact;
    let rest = damage - guard_spent;
    let defence = if impact.bounced() {
        format!("Armadura {armour}, o dobro do dano ou mais: nada passa")
    } else {
        let parried = when(guard_spent > 0, &format!("Simples, gasta {guard_spent} PD"));
        let worn = when(armour_worn > 0, &format!(", que perde {armour_worn}"));
        Some(dotted([
            parried,
            when(armour > 0 && rest > 0, &format!("Armadura {armour}{worn}")),
        ]))
        .filter(|defence| !defence.is_empty())
        .unwrap_or("nenhuma".into())
    };
    let terms: String = [guard_spent, armour.min(rest)]
        .iter()
        .filter(|&&term| term > 0)
        .map(|term| format!(" − {term}"))
        .collect();
    let life = match life_lost {
        0 => "**nenhum perdido**".into(),
        _ if armour >= rest => format!("{damage}{terms}: **perde 1**, o mínimo de um acerto"),
        _ if terms.is_empty() => format!("**perde {life_lost}**"),
        _ => format!("{damage}{terms} = **perde {life_lost}**"),
    };
    [
        format!("**Defesa** {defence}"),
        format!("**Pontos de Vida** {life}"),
    ]
}
