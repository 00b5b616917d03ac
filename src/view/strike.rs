//! The phases of a Dragões attack, with their arithmetic. A hidden fighter's numbers are left out of it.

use super::{
    Card, DiceStyle,
    words::{dotted, escape, when},
};
use crate::{
    resolver::dragoes::{Blow, Clause, Impact, Strike, Test},
    table::{Exchange, Status},
};

const COLOUR: u32 = 0xe8590c;

pub fn card(exchange: &Exchange, blow: &Blow, style: DiceStyle<'_>) -> Card {
    let (attacker_hidden, target_hidden) = (exchange.by.hidden, exchange.target_is_hidden());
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
        lines.push(format!("**Dano** {}**{}**", when(!attacker_hidden, &damage_sum(blow)), blow.damage()));
        match blow.impact.filter(|_| exchange.status == Status::Resolved) {
            Some(_) if target_hidden => lines.extend(["**Defesa** oculta".into(), "**Pontos de Vida** ocultos".into()]),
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
    if manoeuvre { "🐉 Manobra" } else { "🐉 Ataque simples" }
}

/// An attack that is still to be made, with the clauses that change its damage.
pub fn declared(strike: &Strike) -> String {
    let clauses = strike.clauses.iter().filter_map(|clause| match clause {
        Clause::Skill(modifier) => Some(format!("habilidade {modifier:+}")),
        Clause::Damage(modifier) => Some(format!("dano {modifier:+}")),
        Clause::Strength(strength) => Some(format!("força {strength}")),
        Clause::Inflict(_) => None,
    });
    dotted([title(strike.is_manoeuvre()).to_owned()].into_iter().chain(clauses))
}

fn signed(number: i32) -> String {
    format!("{} {}", if number < 0 { '−' } else { '+' }, number.unsigned_abs())
}

fn tested(test: Test, hidden: bool, style: DiceStyle<'_>) -> String {
    let against = match test.modifier {
        _ if hidden => String::new(),
        0 => format!(" contra Habilidade {}", test.skill),
        modifier => format!(" contra Habilidade {} {} = {}", test.skill, signed(modifier), test.needs()),
    };
    format!("{}{against}{}", style.d6(test.die), when(test.die == 6, " (6 nunca passa)"))
}

fn damage_sum(blow: &Blow) -> String {
    let sum = format!("Força {}{}", blow.strength, when(blow.bonus != 0, &format!(" {}", signed(blow.bonus))));
    match blow.bonus {
        bonus if i32::from(blow.strength) + bonus < 1 => format!("{sum}, no mínimo "),
        0 => "Força ".into(),
        _ => format!("{sum} = "),
    }
}

fn absorbed(damage: u32, impact: Impact) -> [String; 2] {
    let Impact { armour, guard_spent, armour_worn, life_lost } = impact;
    let rest = damage - guard_spent;
    let defence = if impact.bounced() {
        format!("Armadura {armour}, o dobro do dano ou mais: nada passa")
    } else {
        let parried = when(guard_spent > 0, &format!("Simples, gasta {guard_spent} PD"));
        let worn = when(armour_worn > 0, &format!(", que perde {armour_worn}"));
        Some(dotted([parried, when(armour > 0 && rest > 0, &format!("Armadura {armour}{worn}"))]))
            .filter(|defence| !defence.is_empty())
            .unwrap_or("nenhuma".into())
    };
    let terms: String =
        [guard_spent, armour.min(rest)].iter().filter(|&&term| term > 0).map(|term| format!(" − {term}")).collect();
    let life = match life_lost {
        0 => "**nenhum perdido**".into(),
        _ if armour >= rest => format!("{damage}{terms}: **perde 1**, o mínimo de um acerto"),
        _ if terms.is_empty() => format!("**perde {life_lost}**"),
        _ => format!("{damage}{terms} = **perde {life_lost}**"),
    };
    [format!("**Defesa** {defence}"), format!("**Pontos de Vida** {life}")]
}
