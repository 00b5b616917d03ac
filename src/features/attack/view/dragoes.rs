//! The phases of a blow. A hidden fighter's numbers are left out of its arithmetic.

use super::games::Phases;
use crate::{
    features::attack::{Control, view::games::Prompt},
    resolver::{
        DiceMove, Response, Side,
        dragoes::{Blow, Impact, Test},
    },
    table::{Exchange, ExchangeId, Pairing, Status},
    ui::{
        Button, DiceStyle, Style, text,
        text::{dotted, escape, when},
    },
    view::{
        abilities, events,
        games::dragoes::{signed, tested, title},
    },
};

pub fn card(exchange: &Exchange, blow: &Blow, style: DiceStyle<'_>) -> Phases {
    let is_alone = !exchange.has_several_targets();
    let mut attack = vec![match blow.test {
        None => "⚔️ **Ataque** simples, sem dado: **acertou**".into(),
        Some(test) => format!(
            "⚔️ **Ataque** {}: **{}**",
            tested(test, style),
            if test.passed() { "acertou" } else { "errou" }
        ),
    }];
    let mut stopping = Vec::from_iter(dodge(blow, style).filter(|_| is_alone));
    if blow.lands() || (!is_alone && blow.test.is_none_or(Test::passed)) {
        let sum = when(exchange.by.is_in_the_open(), &damage_sum(blow));
        attack.push(when(
            !blow.harmless,
            &format!("**Dano** {sum}**{}**", blow.damage()),
        ));
        attack.extend(consequences(exchange, blow));
        if is_alone {
            stopping.extend(defence(exchange, &exchange.lead, blow));
        }
    }
    let notes = dotted([
        when(blow.ignores_armour, "ignora armadura"),
        when(
            blow.pierces > 0,
            &format!("ignora {} de armadura", blow.pierces),
        ),
        dotted(
            blow.types
                .iter()
                .map(|name| format!("tipo {}", escape(name))),
        ),
        blow.thrown.as_ref().map(events::rolled).unwrap_or_default(),
        dotted(blow.sources.iter().map(escape)),
    ]);
    attack.push(text::small(notes));
    if let Some(first) = stopping.first_mut() {
        first.insert_str(0, "🛡️ ");
    }
    Phases {
        icon: "🐉",
        kind: title(blow.manoeuvre).into(),
        colour: COLOUR,
        sections: vec![attack, stopping],
        footer: String::new(),
    }
}

fn consequences(exchange: &Exchange, blow: &Blow) -> [String; 2] {
    let is_told = !exchange.has_several_targets() && !exchange.lead.target_is_hidden();
    let hurt = blow
        .impact
        .filter(|_| is_told)
        .map(|impact| impact.life_lost > 0);
    let inflicts = dotted(blow.inflicts.iter().map(escape));
    let effects = abilities::fired(
        blow.triggers.iter().map(|trigger| {
            (
                trigger,
                u32::from(exchange.has_several_targets() || blow.facing.lets_fire(trigger)),
            )
        }),
        hurt,
    );
    [
        when(!inflicts.is_empty(), &format!("**Condição** {inflicts}")),
        when(!effects.is_empty(), &format!("**Efeitos** {effects}")),
    ]
}

/// One of several targets.
pub fn pairing_line(
    exchange: &Exchange,
    pairing: &Pairing,
    blow: &Blow,
    style: DiceStyle<'_>,
) -> String {
    let state = match exchange.status {
        Status::Open if blow.takes_defence() => "Ainda não respondeu",
        Status::Open if blow.lands() => "Já respondeu",
        Status::Open | Status::Resolved | Status::Cancelled | Status::Void => "",
    };
    dotted(
        [state.to_owned()]
            .into_iter()
            .chain(dodge(blow, style))
            .chain(defence(exchange, pairing, blow)),
    )
}

fn dodge(blow: &Blow, style: DiceStyle<'_>) -> Option<String> {
    let test = blow.dodge?;
    Some(format!(
        "**Esquiva** {}: **{}**",
        tested(test, style),
        if test.passed() { "esquivou" } else { "falhou" }
    ))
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

fn defence(exchange: &Exchange, pairing: &Pairing, blow: &Blow) -> Vec<String> {
    let target = pairing.against.as_ref();
    if blow.facing.is_immune {
        return vec!["**Defesa** é imune".into()];
    }
    let sources = dotted(blow.bracing.sources.iter().map(escape));
    let (Some(impact), Status::Resolved) = (blow.impact, exchange.status) else {
        return Vec::from_iter((!sources.is_empty()).then(|| format!("**Defesa** {sources}")));
    };
    if pairing.target_is_hidden() {
        return vec!["**Defesa** e **Pontos de Vida** ocultos".into()];
    }
    let effects = abilities::fired(blow.fired(Side::Defence), None);
    let payment = when(
        exchange.has_several_targets(),
        &target.map(abilities::payment).unwrap_or_default(),
    );
    let lost = match impact.life_lost {
        0 => "Não perde **Pontos de Vida**".into(),
        1 if impact.reduced == 0 && impact.armour >= blow.damage() - impact.guard_spent => {
            "Perde **1 Ponto de Vida**, o mínimo de um acerto".into()
        }
        life => format!(
            "Perde **{}**",
            text::count(life, "Ponto de Vida", "Pontos de Vida")
        ),
    };
    vec![
        dotted([
            format!("**Defesa** {}", absorbed(blow.damage(), impact)),
            sources,
            payment,
            effects,
        ]),
        lost,
    ]
}

fn absorbed(damage: u32, impact: Impact) -> String {
    let Impact {
        armour,
        guard_spent,
        armour_worn,
        reduced,
        shielded,
        ..
    } = impact;
    if impact.bounced() {
        return format!("a Armadura {armour} segura tudo: é o dobro do dano, ou mais");
    }
    let held = armour.min(damage - guard_spent);
    let mut parts = vec![
        when(guard_spent > 0, &format!("gasta {guard_spent} PD")),
        when(
            held > 0,
            &format!(
                "a Armadura segura {held}{}",
                when(armour_worn > 0, " e se desgasta")
            ),
        ),
        when(reduced > 0, &format!("a redução tira {reduced}")),
        when(shielded > 0, &format!("o escudo segura {shielded}")),
    ];
    parts.retain(|part| !part.is_empty());
    if parts.is_empty() {
        "nenhuma".into()
    } else {
        text::list(parts, "e", 4)
    }
}

const COLOUR: u32 = 0xe8590c;

pub fn prompt(id: ExchangeId, blow: &Blow) -> Prompt {
    if blow.is_held {
        return Prompt {
            main: vec![Button::new(
                "Manter",
                Style::Go,
                Control::Dice(id, Side::Attack, DiceMove::Keep),
            )],
            ..Prompt::default()
        };
    }
    Prompt {
        question: Some("gastar PD ou receber o golpe?"),
        main: vec![
            Button::new(
                "Defesa Simples",
                Style::Go,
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
