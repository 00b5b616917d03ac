//! The phases of a d8 exchange.

use super::words;
use crate::{
    resolver::{
        Affliction,
        d8::{
            Allowance, Change, Clash, Clause, Colour, Face, Grade, LoneDefence, Matchup, Pool,
            Roll, Verdict,
        },
    },
    table::{Exchange, Status, Table},
    view::{
        dice::DiceStyle,
        games::wording::OddsText,
        message::Card,
        pictures::rgb,
        text::{self, BRAND, decimal, dotted, escape, percent, successes, when, wounds},
    },
};

/// Nothing limits how often dice are modified, so only the latest are spelt out.
const MODIFICATIONS: usize = 5;

struct Tray<'a> {
    colour: Colour,
    roll: &'a Roll,
    style: DiceStyle<'a>,
}

pub fn attack_card(
    table: &Table,
    exchange: &Exchange,
    clash: &Clash,
    style: DiceStyle<'_>,
) -> Card {
    let colour = clash.colour;
    let tray = Tray {
        colour,
        roll: &clash.attack,
        style,
    };
    let wild = when(clash.attack.faces().contains(&Face::WILD), "🃏 Curinga");
    let mut lines = tray.phases();
    lines.push(dotted([
        format!("⚔️ **{}**", successes(clash.attack.successes())),
        wild,
    ]));
    lines.extend(tray.effects());
    if let Some(roll) = &clash.defence {
        let tray = Tray { roll, ..tray };
        let whose = exchange
            .against
            .as_ref()
            .map(|target| format!(" de {}", escape(&target.name)))
            .unwrap_or_default();
        lines.extend([
            String::new(),
            format!(
                "__**Defesa{whose}**__ · {}",
                text::dice(roll.pool.size.get())
            ),
        ]);
        lines.extend(tray.defence());
    }

    let verdict = if exchange.status == Status::Resolved {
        clash.verdict()
    } else {
        None
    };
    lines.extend(verdict.iter().flat_map(result));
    let kind = if colour == Colour::Yellow {
        "de Energia"
    } else {
        words::kind(colour)
    };
    let title = format!(
        "{} Ataque {kind} · {}",
        words::dot(colour),
        text::dice(clash.attack.pool.size.get())
    );
    Card {
        footer: outlook(table, exchange, clash, verdict.as_ref()),
        ..Card::new(title, rgb(colour), lines)
    }
}

pub fn lone_card(exchange: &Exchange, lone: &LoneDefence, style: DiceStyle<'_>) -> Card {
    let LoneDefence { colour, ref roll } = *lone;
    let kind = if colour == Colour::Yellow {
        "de Energia"
    } else {
        words::defence_kind(colour)
    };
    let title = format!(
        "{} Defesa {kind} · {}",
        words::dot(colour),
        text::dice(roll.pool.size.get())
    );
    let footer = when(
        exchange.status != Status::Cancelled,
        "Jogada avulsa: não havia ataque para responder",
    );
    Card {
        footer,
        ..Card::new(
            title,
            rgb(colour),
            Tray {
                colour,
                roll,
                style,
            }
            .defence(),
        )
    }
}

/// The conditions that changed a pool.
fn afflictions(pool: &Pool) -> impl Iterator<Item = String> {
    pool.afflictions.iter().map(|&affliction| {
        let effect = match affliction {
            Affliction::Shock | Affliction::Burning => "um dado a menos",
            Affliction::Curse => "nenhum dado extra",
            Affliction::Cover => "um erro vira sucesso",
            Affliction::Bleeding => "sangra no fim do turno",
        };
        format!("{}: {effect}", affliction.name())
    })
}

impl Tray<'_> {
    /// Only on the first roll is a critical more than a success.
    fn die(&self, face: Face, first: bool) -> String {
        let grade = self.roll.pool.grade(face);
        self.style.d8(
            self.colour,
            face,
            if grade == Grade::Critical && !first {
                Grade::Success
            } else {
                grade
            },
        )
    }

    fn dice(&self, faces: impl IntoIterator<Item = Face>, first: bool) -> String {
        let mut faces: Vec<Face> = faces.into_iter().collect();
        faces.sort();
        faces
            .into_iter()
            .map(|face| self.die(face, first))
            .collect::<Vec<_>>()
            .join(" ")
    }

    fn phases(&self) -> Vec<String> {
        let Self { roll, .. } = self;
        let pending = |clause: &&Clause| !(matches!(clause, Clause::Trigger(_)) && roll.is_kept());
        let notes = dotted(
            roll.pool
                .clauses
                .iter()
                .filter(pending)
                .map(escape)
                .chain(afflictions(&roll.pool)),
        );
        let mut lines: Vec<String> = (!notes.is_empty())
            .then(|| format!("-# {notes}"))
            .into_iter()
            .collect();
        lines.push(format!(
            "**Primeira jogada** {}",
            self.dice(roll.first().iter().copied(), true)
        ));
        if !roll.added().is_empty() {
            lines.push(format!(
                "**Críticos** + {}",
                self.dice(roll.added().iter().copied(), false)
            ));
        }
        let failures: Vec<Face> = roll
            .faces()
            .into_iter()
            .filter(|&face| face == Face::FAILURE)
            .collect();
        if !failures.is_empty() {
            let locked = if failures.len() == 1 {
                "travada"
            } else {
                "travadas"
            };
            lines.push(format!(
                "**Falhas** {} {locked}",
                self.dice(failures, false)
            ));
        }
        let rerolls: Vec<&Change> = roll.rerolls().collect();
        if !rerolls.is_empty() {
            let [from, to] =
                [|change: &Change| change.from, |change: &Change| change.to].map(|face| {
                    rerolls
                        .iter()
                        .map(|&change| self.die(face(change), false))
                        .collect::<Vec<_>>()
                        .join(" ")
                });
            lines.push(format!("**Rerrolagem** {from} → {to}"));
        }
        let modified: Vec<_> = roll
            .changes()
            .iter()
            .filter_map(|change| Some((change, change.by.as_ref()?)))
            .collect();
        for (change, by) in &modified[modified.len().saturating_sub(MODIFICATIONS)..] {
            lines.push(format!(
                "{} → {} modificado por {}",
                self.die(change.from, false),
                self.die(change.to, false),
                escape(by)
            ));
        }
        if !roll.changes().is_empty() {
            lines.push(format!("**Ficou** {}", self.dice(roll.faces(), false)));
        }
        lines
    }

    fn effects(&self) -> Option<String> {
        let fired = dotted(self.roll.fired().map(escape));
        (self.roll.is_kept() && !fired.is_empty()).then(|| format!("**Efeitos** {fired}"))
    }

    fn defence(&self) -> Vec<String> {
        let roll = self.roll;
        let mut lines = self.phases();
        let covered = (roll.is_kept() && roll.is_covered())
            .then(|| format!("com cobertura, **{}**", successes(roll.successes() + 1)));
        lines.push(dotted(
            [format!("🛡️ **{}**", successes(roll.successes()))]
                .into_iter()
                .chain(covered),
        ));
        lines.extend(self.effects());
        lines
    }
}

fn result(verdict: &Verdict) -> [String; 3] {
    let pierced = when(
        verdict.pierced > 0,
        &format!(" (perfurar tirou {})", verdict.pierced),
    );
    let extra = when(
        verdict.extra > 0,
        &format!(", mais {} de efeito", verdict.extra),
    );
    let sum = format!(
        "__**Resultado**__ · {} contra {}{pierced}{extra}",
        verdict.attack, verdict.defence
    );
    [
        String::new(),
        sum,
        format!(
            "### {} {}",
            if verdict.wounds == 0 {
                "🛡️"
            } else {
                "💥"
            },
            wounds(verdict.wounds)
        ),
    ]
}

/// The one line of exact odds.
fn outlook(table: &Table, exchange: &Exchange, clash: &Clash, verdict: Option<&Verdict>) -> String {
    let Some(odds) = table.outlook(exchange) else {
        return String::new();
    };
    let Some(verdict) = verdict else {
        let rerolls = [&clash.attack]
            .into_iter()
            .chain(&clash.defence)
            .any(|roll| !roll.misses_to_reroll().is_empty());
        return format!(
            "Chance de ferir{}: {}",
            when(rerolls, " rerrolando os erros"),
            percent(odds.at_least(1))
        );
    };
    // A footer takes no markdown, so names go in as they are.
    let defender = exchange
        .against
        .as_ref()
        .map_or(&exchange.by.name, |target| &target.name);
    match f64::from(verdict.wounds) - odds.mean() {
        0.5.. => format!(
            "Sorte de {}: {} dos ataques assim ferem tanto",
            exchange.by.name,
            percent(odds.at_least(verdict.wounds))
        ),
        ..=-0.5 => {
            format!(
                "Sorte de {defender}: {} dos ataques assim ferem tão pouco",
                percent(odds.at_most(verdict.wounds))
            )
        }
        _ => format!("Dentro do esperado: a média é {}", decimal(odds.mean(), 1)),
    }
}

pub fn odds(matchup: &Matchup) -> OddsText {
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
        Allowance::UpTo(dice @ 1..) => Clause::Rerolls(dice).to_string(),
        _ => String::new(),
    };
    dotted(
        [text::dice(pool.size.get()), rerolls]
            .into_iter()
            .chain(pool.clauses.iter().map(escape))
            .chain(afflictions(pool)),
    )
}
