//! Saved encounters, and how a fight is likely to go.

use super::simulate::{FEWEST_FIGHTS, Forecast};
use crate::{
    app::Shared,
    features::encounters::{Control, EncounterButton},
    name::Name,
    resolver::Odds,
    sheet::Encounter,
    table::{MOST_ROUNDS, SimulationResults, StashId},
    ui::{
        Button, Card, Choice, Message, Style, pictures, text,
        text::{BRAND, bold, count, cut, decimal, dotted, escape, names},
    },
    view::notes,
};

pub fn encounter(Encounter { name, list, .. }: &Encounter) -> Message {
    let mut lines: Vec<String> = list
        .chars()
        .collect::<Vec<_>>()
        .chunks(1000)
        .map(|part| escape(crate::name::tidy(&String::from_iter(part))))
        .collect();
    lines.push("-# O nome dele também vale em qualquer lista, como a de `/iniciativa`.".into());
    let control = |button| Control::Encounter(name.tag(), button);
    let buttons = [
        Button::new("Abrir", Style::Go, control(EncounterButton::Open)),
        Button::new(
            "Simular",
            Style::Primary,
            control(EncounterButton::Simulate),
        ),
    ];
    Message::private(Card::new(format!("📖 {}", escape(name)), BRAND, lines)).buttons(buttons)
}

pub fn saved(saved: &Encounter, restore: Option<StashId>) -> Message {
    let restore =
        restore.map(|id| Button::new("Restaurar o anterior", Style::Plain, Shared::Restore(id)));
    Message {
        text: Some("✅ Encontro salvo.".into()),
        ..encounter(saved)
    }
    .also(restore)
}

pub fn deleted(name: &Name, stash: StashId) -> Message {
    notes::deleted(format!("Encontro {} apagado.", bold(name)), stash)
}

pub fn is_open(name: &Name) -> Message {
    notes::plain(format!(
        "{} já está neste combate. Para repetir, escreva o nome em `/combate adicionar`.",
        bold(name)
    ))
}

pub fn has_mention() -> Message {
    notes::plain("Um encontro não guarda pessoas. Tire as menções: cada jogador entra na hora.")
}

pub fn list(all: &[Encounter]) -> Message {
    if all.is_empty() {
        return Message::note(
            "Você ainda não tem encontros. Guarde uma lista de inimigos com `/encontro salvar`.",
        );
    }
    let cards = [60, 0].map(|room| {
        let line = |one: &Encounter| {
            dotted([
                bold(&one.name),
                text::when(room > 0, &escape(cut(&crate::name::tidy(&one.list), room))),
            ])
        };
        let lines = all.iter().map(line).collect();
        Card::new(
            format!("📖 {}", count(all.len(), "encontro", "encontros")),
            BRAND,
            lines,
        )
    });
    let choices = all
        .iter()
        .map(|one| Choice::new(one.name.as_str(), &one.name));
    Message::private(Card::first_fitting(cards)).menus(
        "Ver um encontro",
        Control::ShowEncounter,
        choices,
    )
}

/// Only all or none of the fights rounds to 100% or 0%.
fn share(part: u32, whole: u32) -> String {
    let percent = (100.0 * f64::from(part) / f64::from(whole)).round() as u32;
    match percent {
        0 if part > 0 => "menos de 1%".into(),
        100 if part < whole => "mais de 99%".into(),
        _ => format!("{percent}%"),
    }
}

fn verdict(chance: f64) -> &'static str {
    match chance {
        0.95.. => "Luta fácil",
        0.75.. => "Luta favorável",
        0.45.. => "Luta equilibrada",
        0.2.. => "Luta difícil",
        _ => "Luta mortal",
    }
}

/// A draw is neither won nor lost.
fn chance_of(results: &SimulationResults) -> f64 {
    f64::from(results.wins) / f64::from((results.fights - results.draws).max(1))
}

/// Half of the 95% Wilson interval, in percentage points.
fn margin(chance: f64, fights: f64) -> f64 {
    let z = 1.96_f64;
    100.0 * z * (chance * (1.0 - chance) / fights + z * z / (4.0 * fights * fights)).sqrt()
        / (1.0 + z * z / fights)
}

pub fn results(forecast: &Forecast) -> Message {
    let Forecast {
        side,
        sensible,
        at_random,
        left_out,
    } = forecast;
    let SimulationResults {
        fights,
        wins,
        draws,
        rounds,
        falls,
    } = sensible;
    if *fights < FEWEST_FIGHTS {
        return notes::plain(format!(
            "Só deu tempo de simular {}, e isso não basta para um veredito. Tente de novo, ou com menos personagens.",
            count(*fights, "luta", "lutas")
        ));
    }
    let total = f64::from(*fights);
    let is_stalemate = 2 * draws > *fights;
    let verdict = if is_stalemate {
        "Luta sem fim: ninguém derruba ninguém.".into()
    } else {
        format!("{} para {}.", verdict(chance_of(sensible)), bold(side))
    };
    let chance = f64::from(*wins) / total;
    let lengths = Odds {
        chances: rounds
            .iter()
            .map(|&number| f64::from(number) / total)
            .collect(),
    };
    let median = (0..=MOST_ROUNDS)
        .find(|&round| lengths.at_most(round) >= 0.5)
        .unwrap_or(MOST_ROUNDS);

    let mut lines = vec![
        format!(
            "**Chance de vitória: {}** (±{})",
            share(*wins, *fights),
            decimal(margin(chance, total).max(0.1), 1)
        ),
        verdict,
        text::when(
            at_random.fights >= FEWEST_FIGHTS,
            &format!("Ao acaso: {}", share(at_random.wins, at_random.fights)),
        ),
        format!("Duração típica, em rodadas: **{median}**"),
    ];
    if *draws > 0 {
        lines.push(format!(
            "Empates, após {MOST_ROUNDS} rodadas: {}",
            share(*draws, *fights)
        ));
    }
    lines.extend([String::new(), "**Chance de cair**".into()]);
    lines.extend(
        falls
            .iter()
            .map(|(name, falls)| format!("{} · {}", escape(name), share(*falls, *fights))),
    );
    lines.push(
        "-# Os dois lados jogam bem: focam um alvo, curam e usam as técnicas, uma coisa por turno. \
         Ao acaso, cada um só ataca um inimigo qualquer."
            .into(),
    );
    if !left_out.is_empty() {
        lines.push(format!(
            "-# Técnicas fora da conta: {}.",
            names(left_out, "e")
        ));
    }

    let file = pictures::chart_file("rodadas.png", "Rodadas", &lengths, BRAND);
    let played = match *fights {
        few @ ..1000 => count(few, "luta", "lutas"),
        many => format!("{}.{:03} lutas", many / 1000, many % 1000),
    };
    let footer = format!("Simulei {played}");
    Message {
        file,
        ..Message::private(Card {
            footer,
            ..Card::new("⚖️ Simulação", BRAND, lines)
        })
    }
}
