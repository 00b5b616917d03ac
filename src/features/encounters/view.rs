//! Saved encounters, and how a fight is likely to go.

use super::{
    draw::Asked,
    simulate::{FEWEST_FIGHTS, Forecast},
};
use crate::{
    app::{Shared, drawing::Drawn},
    catalogue,
    features::encounters::{Control, EncounterButton},
    name::Name,
    resolver::Odds,
    sheet::Encounter,
    table::{MOST_ROUNDS, SimulationResults, StashId, Verdict},
    ui::{
        Button, Card, Choice, Message, Style, pictures, text,
        text::{BRAND, bold, count, cut, decimal, dotted, escape, names},
    },
    view::{fighters, notes},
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
    match Verdict::of(chance) {
        Verdict::Easy => "Luta fácil",
        Verdict::Favourable => "Luta favorável",
        Verdict::Even => "Luta equilibrada",
        Verdict::Hard => "Luta difícil",
        Verdict::Deadly => "Luta mortal",
    }
}

pub fn how_many(Asked(verdict, theme, _): Asked) -> Message {
    let button = |count: u8| {
        Button::new(
            count.to_string(),
            Style::Go,
            Control::Draw(Asked(verdict, theme, Some(count))),
        )
    };
    Message::note("Ainda não há heróis aqui. Quantos vão lutar? Conto com heróis prontos.")
        .buttons((1..=3).map(button))
        .buttons((4..=6).map(button))
}

pub fn drawn(drawn: &Drawn, asked: Asked, id: StashId) -> Message {
    let mut lines = Vec::new();
    let mut fighters = drawn.enemies.fighters.iter();
    for participant in &drawn.list {
        let fighter = fighters.nth(usize::from(participant.copies) - 1);
        let copies = text::when(participant.copies > 1, &format!(" x{}", participant.copies));
        let about =
            catalogue::find(drawn.enemies.game, &participant.name).map(|entry| entry.description);
        lines.push(format!(
            "👹 {}{copies} · {}",
            bold(&participant.name),
            about.unwrap_or_default()
        ));
        let numbers = fighter.and_then(|one| Some(fighters::stats(one.stats?, one.advantage)));
        let changes = participant.abilities.all().map(|one| escape(&one.text));
        lines.push(text::small(dotted(numbers.into_iter().chain(changes))));
    }
    lines.push(String::new());
    lines.push(format!(
        "**Chance de vitória: {}** · {}",
        share(drawn.wins, drawn.fights),
        verdict(drawn.chance())
    ));
    if Verdict::of(drawn.chance()) != asked.0 {
        lines.push("-# Não cheguei à dificuldade pedida. Esta foi a mais próxima.".into());
    }
    let card = Card {
        footer: format!("Simulei {}", count(drawn.fights, "luta", "lutas")),
        ..Card::new(format!("🎲 {}", drawn.theme.capitalised()), BRAND, lines)
    };
    Message {
        text: Some(String::new()),
        ..Message::private(card)
    }
    .buttons([
        Button::new("Abrir", Style::Go, Control::OpenDrawn(id)),
        Button::new("Outro", Style::Primary, Control::Draw(asked)),
        Button::new("Salvar", Style::Plain, Control::SaveDrawn(id)),
    ])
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
        ready,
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
    let median = sensible.typical_rounds();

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
    if !ready.is_empty() {
        lines.push(format!("-# Com ficha pronta: {}.", names(ready, "e")));
    }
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
