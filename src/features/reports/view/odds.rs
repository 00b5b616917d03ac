//! What each game adds to the card of `/chances`.

use crate::{
    resolver::{
        Guarded, Matchup, d8,
        d8::{Allowance, Clause, Pool},
        dragoes,
        dragoes::Strike,
    },
    ui::{
        pictures::rgb,
        text,
        text::{BRAND, dotted, escape, percent},
    },
    view::games::{d8::bears_on, dragoes::title},
};

/// What a game adds to the card of `/chances`.
pub struct OddsText {
    pub above: Vec<String>,
    pub below: Vec<String>,
    pub unit: &'static str,
    pub chart_title: &'static str,
    pub colour: u32,
    pub footer: &'static str,
}

pub fn odds(matchup: &Matchup) -> OddsText {
    match matchup {
        Matchup::D8(matchup) => of_d8(matchup),
        Matchup::Dragoes(strike) => of_dragoes(strike),
    }
}

fn of_d8(matchup: &d8::Matchup) -> OddsText {
    let mut below = vec![format!(
        "Chance de Curinga: {}",
        percent(matchup.forecast.wild)
    )];
    let left_out = dotted(matchup.forecast.left_out.iter().map(escape));
    if !left_out.is_empty() {
        below.push(format!("-# Fora da conta: {left_out}"));
    }
    OddsText {
        above: vec![
            format!("⚔️ {}", pool(&matchup.attack)),
            format!("🛡️ {}", pool(&matchup.defence)),
        ],
        below,
        unit: "ferimentos",
        chart_title: "Ferimentos",
        colour: matchup.colour.map_or(BRAND, rgb),
        footer: "Cálculo exato, com as rerrolagens declaradas gastas nos erros",
    }
}

fn pool(pool: &Pool) -> String {
    let rerolls = match pool.allowance {
        Allowance::Open => Clause::OpenRerolls.to_string(),
        Allowance::UpTo(0) | Allowance::Secret => String::new(),
        Allowance::UpTo(dice) => Clause::Rerolls(dice).to_string(),
    };
    let clauses = pool.clauses.iter().map(escape);
    dotted(
        [text::dice(pool.size.get()), rerolls]
            .into_iter()
            .chain(clauses)
            .chain(bears_on(pool)),
    )
}

fn of_dragoes(strike: &Strike) -> OddsText {
    let triggers = strike
        .clauses
        .iter()
        .chain(&strike.passives)
        .filter_map(Guarded::trigger);
    let left_out = dotted(
        triggers
            .filter(|one| one.effect.harms_the_target())
            .map(escape),
    );
    OddsText {
        above: vec![declared(strike)],
        below: Vec::from_iter(
            (!left_out.is_empty()).then(|| format!("-# Fora da conta: {left_out}")),
        ),
        unit: "PV",
        chart_title: "PV perdidos",
        colour: BRAND,
        footer: "Cálculo exato, com Defesa Simples se houver PD",
    }
}

/// An attack that is still to be made, with the clauses that change its damage.
fn declared(strike: &Strike) -> String {
    let clauses = strike
        .clauses
        .iter()
        .chain(&strike.passives)
        .filter_map(|clause| match clause {
            dragoes::Clause::Skill(modifier) => Some(format!("habilidade {modifier:+}")),
            dragoes::Clause::Damage(modifier) => Some(format!("dano {modifier:+}")),
            dragoes::Clause::Strength(strength) => Some(format!("força {strength}")),
            dragoes::Clause::IgnoreArmour => Some("ignora armadura".into()),
            dragoes::Clause::Harmless => Some("sem dano".into()),
            dragoes::Clause::RolledStrength(text, _) => Some(format!("força `{text}`")),
            dragoes::Clause::Evasion(modifier) => Some(format!("esquiva {modifier:+}")),
            dragoes::Clause::Pierce(armour) => Some(format!("ignora {armour} de armadura")),
            dragoes::Clause::Type(name) => Some(format!("tipo {}", escape(name))),
            dragoes::Clause::Inflict(_)
            | dragoes::Clause::Trigger(_)
            | dragoes::Clause::Armour(_)
            | dragoes::Clause::Dodge
            | dragoes::Clause::If(..)
            | dragoes::Clause::Reduce(_) => None,
        });
    dotted(
        [format!("🐉 {}", title(strike.is_manoeuvre()))]
            .into_iter()
            .chain(clauses),
    )
}
