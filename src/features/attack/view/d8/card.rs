//! The phases of a d8 exchange.

use std::borrow::Cow;

use crate::{
    features::attack::view::{d8::dice_row::Tray, games::Phases},
    resolver::{
        Side,
        d8::{Clash, Colour, LoneDefence, Verdict},
    },
    table::{Exchange, Pairing, Status, Table},
    ui::{
        DiceStyle,
        pictures::rgb,
        text,
        text::{dotted, escape, percent, when, wounds},
    },
    view::{abilities, fighters::Detail, games::d8},
};

/// Luck is remarked on only for a result that is at most this likely, with those beyond it.
const RARE: f64 = 0.1;

pub fn attack_card(
    table: &Table,
    exchange: &Exchange,
    clash: &Clash,
    style: DiceStyle<'_>,
) -> Phases {
    let colour = clash.colour;
    let verdict = verdict(exchange, clash);
    let attack = if exchange.has_several_targets() {
        Cow::Borrowed(&clash.attack)
    } else {
        clash.faced()
    };
    let unmet = if exchange.has_several_targets() {
        &[][..]
    } else {
        &clash.facing.unmet
    };
    let tray = Tray {
        colour,
        roll: &attack,
        unmet,
        style,
    };
    let hurt = if exchange.has_several_targets() {
        None
    } else {
        verdict.as_ref().map(|verdict| verdict.wounds > 0)
    };
    let mut sections = vec![tray.section(tray.hits(), hurt)];
    if let Some(roll) = &clash.defence
        && !exchange.has_several_targets()
    {
        let tray = Tray { roll, ..tray };
        let whose = exchange
            .targets()
            .next()
            .map(|target| format!(" de {}", escape(&target.name)));
        let summary = dotted([
            tray.blocks(),
            format!("Defesa{}", whose.unwrap_or_default()),
            tray.size(),
        ]);
        sections.push(tray.section(summary, None));
    }
    Phases {
        icon: d8::dot(colour),
        kind: format!("{}, {}", d8::kind(colour), tray.size()),
        colour: rgb(colour),
        sections,
        footer: outlook(table, exchange, clash, verdict.as_ref()),
    }
}

fn verdict(exchange: &Exchange, clash: &Clash) -> Option<Verdict> {
    if exchange.status == Status::Resolved {
        clash.verdict()
    } else {
        None
    }
}

/// One of several targets' defences.
pub fn pairing_line(
    exchange: &Exchange,
    pairing: &Pairing,
    clash: &Clash,
    detail: Detail,
    style: DiceStyle<'_>,
) -> String {
    let target = pairing.against.as_ref();

    let Some(roll) = &clash.defence else {
        return "Ainda não rolou a defesa".into();
    };
    let tray = Tray {
        colour: clash.colour,
        roll,
        unmet: &[],

        style,
    };
    let dice = when(detail != Detail::Bare, &format!(" {}", tray.final_dice()));
    let spoiled = when(
        !clash.spoiled.is_empty(),
        &format!(
            "o ataque ficou com {}",
            text::successes(clash.faced().successes())
        ),
    );
    let extras = dotted([
        spoiled,
        tray.notes(),
        target.map(abilities::payment).unwrap_or_default(),
        tray.effects(None),
    ]);
    dotted([
        format!("Defesa{dice}"),
        tray.blocks().replace("**", ""),
        when(detail == Detail::Full, &extras),
        verdict(exchange, clash)
            .map(|verdict| wounds(verdict.wounds))
            .unwrap_or_default(),
    ])
}

pub fn lone_card(exchange: &Exchange, lone: &LoneDefence, style: DiceStyle<'_>) -> Phases {
    let LoneDefence { colour, ref roll } = *lone;
    let kind = if colour == Colour::Yellow {
        "de Energia"
    } else {
        d8::defence_kind(colour)
    };
    let tray = Tray {
        colour,
        roll,
        unmet: &[],
        style,
    };
    Phases {
        icon: d8::dot(colour),
        kind: format!("Defesa {kind}, {}", tray.size()),
        colour: rgb(colour),
        sections: vec![tray.section(tray.blocks(), None)],
        footer: when(
            exchange.status != Status::Cancelled,
            "Jogada avulsa: não havia ataque para responder",
        ),
    }
}

pub fn result(verdict: &Verdict) -> String {
    let pierced = when(
        verdict.pierced > 0,
        &format!(" (perfurar tirou {})", verdict.pierced),
    );
    let extra = when(
        verdict.extra > 0,
        &format!(", mais {} de efeito", verdict.extra),
    );
    let reduced = when(
        verdict.reduced > 0,
        &format!(", menos {} de redução", verdict.reduced),
    );
    let annulled = when(
        verdict.annulled > 0,
        &format!(" (a defesa anulou {})", verdict.annulled),
    );
    let shielded = when(
        verdict.shielded > 0,
        &format!(", e o escudo segurou {}", verdict.shielded),
    );
    format!(
        "**Resultado** {} contra {}{pierced}{annulled}{extra}{reduced}{shielded}",
        verdict.attack, verdict.defence
    )
}

/// The one line of exact odds.
fn outlook(table: &Table, exchange: &Exchange, clash: &Clash, verdict: Option<&Verdict>) -> String {
    let Some(odds) = table.outlook(exchange) else {
        return String::new();
    };
    let Some(&Verdict { wounds, .. }) = verdict else {
        let rerolls = [&clash.attack]
            .into_iter()
            .chain(&clash.defence)
            .any(|roll| !roll.misses_to_reroll().is_empty());
        let has_techniques = [Side::Attack, Side::Defence]
            .into_iter()
            .any(|side| table.has_offers(exchange, &exchange.lead, side));
        return format!(
            "Chance de ferir{}{}: {}",
            when(rerolls, " rerrolando os erros"),
            when(has_techniques, ", sem mais técnicas"),
            percent(odds.at_least(1))
        );
    };
    let chance = odds.chances.get(wounds as usize).copied().unwrap_or(0.0);
    if odds.chances.iter().all(|&other| other <= chance) {
        return String::new();
    }
    // A footer takes no markdown, so names go in as they are.
    let defender = exchange.targets().next().unwrap_or(&exchange.by);
    if odds.at_least(wounds) <= RARE {
        format!(
            "Sorte de {}! Só {} dos ataques assim ferem tanto",
            exchange.by.name,
            percent(odds.at_least(wounds))
        )
    } else if odds.at_most(wounds) <= RARE && exchange.lead.aftermath.fall.is_none() {
        format!(
            "Sorte de {}! Só {} dos ataques assim ferem tão pouco",
            defender.name,
            percent(odds.at_most(wounds))
        )
    } else {
        String::new()
    }
}
