//! `/rolar` and `/sorte`.

use crate::{
    app::Refusal,
    features::rolls::Control,
    name::Name,
    notation,
    resolver::{
        Tally, fairness,
        formula::{MAX_DICE, Repeat, Shape, Throw, Undefined},
        rolls_needed,
    },
    store::{RollRecord, Tested},
    table::StashId,
    ui::{
        Button, Card, DiceStyle, Message, Style, text,
        text::{BRAND, bold, decimal, dotted, escape, percent, when},
    },
    view::{games::dragoes, notes},
};

pub fn roll(
    by: &Name,
    record: &RollRecord,
    secret: Option<StashId>,
    revealed: bool,
    style: DiceStyle<'_>,
) -> Message {
    let style = DiceStyle {
        test_dice: record.test_dice,
        ..style
    };
    let verb = if revealed { "revela" } else { "rola" };
    let card = Card::first_fitting(style.or_digits().into_iter().map(|style| {
        if let Some(tested) = &record.tested {
            return Card {
                footer: dotted([when(secret.is_some(), "Rolagem secreta"), style.test_note()]),
                ..skill_test(tested, record, style)
            };
        }
        // A formula holds no backticks, so a code span keeps it as typed.
        let mut lines = vec![dotted([
            format!("{} {verb} `{}`", bold(by), record.text),
            escape(&record.comment),
        ])];
        match &record.rolled.repeats[..] {
            [only] => {
                lines.extend(only.throws.iter().flat_map(|one| throw(one, style)));
                lines.push(format!("### {}", total(only)));
            }
            repeats => lines.extend(repeats.iter().map(|repeat| {
                dotted(
                    [format!("**{}**", total(repeat))]
                        .into_iter()
                        .chain(repeat.throws.iter().flat_map(|one| throw(one, style))),
                )
            })),
        }
        lines.extend(
            record
                .rolled
                .cut_short
                .then(|| format!("-# As explosões pararam no limite de {MAX_DICE} dados.")),
        );
        if notation::holds_dice(&record.comment) {
            lines.push("-# Os dados do comentário não foram rolados.".into());
        }
        Card {
            footer: dotted([when(secret.is_some(), "Rolagem secreta"), style.test_note()]),
            ..Card::new("", BRAND, lines)
        }
    }));
    let reveal = secret.map(|id| Button::new("Revelar", Style::Primary, Control::Reveal(id)));
    Message {
        private: secret.is_some(),
        ..Message::public(card)
    }
    .buttons(reveal)
}

fn skill_test(first: &Tested, record: &RollRecord, style: DiceStyle<'_>) -> Card {
    let heading = dotted(["**Teste de Habilidade**".into(), escape(&record.comment)]);
    let all = [first].into_iter().chain(&record.also_tested);
    let results: Vec<(String, String)> = all
        .zip(&record.rolled.repeats)
        .map(|(tested, roll)| {
            let name = escape(&tested.name);
            let result = if roll.reached == Some(true) {
                format!("✅ {name} passou")
            } else {
                format!("❌ {name} falhou")
            };
            let die = match tested.test {
                Some(test) if record.also_tested.len() < 10 => dragoes::tested(test, style),
                Some(_) | None => style.d6(roll.total as u16),
            };
            (result, die)
        })
        .collect();
    if let [(result, die)] = &results[..] {
        return Card::new(result, BRAND, vec![heading, die.clone()]);
    }
    let passed = record
        .rolled
        .repeats
        .iter()
        .filter(|roll| roll.reached == Some(true))
        .count();
    let title = format!("🎲 Passaram {passed} de {}", results.len());
    let lines = results
        .into_iter()
        .map(|(result, die)| dotted([result, die]));
    Card::new(title, BRAND, [heading].into_iter().chain(lines).collect())
}

pub fn show_to_gm_button(id: StashId) -> Button {
    Button::new("Mostrar ao mestre", Style::Plain, Control::ShowToGm(id))
}

pub fn shown_to_gm(by: &Name, id: StashId) -> Message {
    let line = format!("🔒 {} rolou em segredo, e mostra só ao mestre.", bold(by));
    Message::public(Card::new("", BRAND, vec![line])).buttons([Button::new(
        "Ver a rolagem",
        Style::Primary,
        Control::Peek(id),
    )])
}

pub fn not_for_you(by: &Name) -> Message {
    notes::plain(format!("Essa rolagem é só de {} e do mestre.", bold(by)))
}

/// A line for every 50 dice.
fn throw(throw: &Throw, style: DiceStyle<'_>) -> Vec<String> {
    let die = |(index, &face): (usize, &i32)| match (throw.shape, u16::try_from(face)) {
        _ if throw.dropped.contains(&index) => format!("~~{face}~~"),
        (_, Ok(face)) if throw.marked_from.is_some_and(|from| face >= from) => {
            format!("**{face}** 💥")
        }
        (Shape::Sides(6), Ok(face)) => style.d6(face),
        (Shape::Fate, _) if face != 0 => format!("`{face:+}`"),
        _ => format!("`{face}`"),
    };
    throw
        .faces
        .iter()
        .enumerate()
        .map(die)
        .collect::<Vec<_>>()
        .chunks(50)
        .map(|dice| dice.join(" "))
        .collect()
}

fn total(repeat: &Repeat) -> String {
    let total = decimal(repeat.total, 2);
    let total = total.trim_end_matches('0').trim_end_matches(',');
    let reached = repeat.reached.map_or("", |reached| {
        if reached {
            " ✅ passou"
        } else {
            " ❌ não passou"
        }
    });
    format!(
        "Total: {}{reached}",
        if total == "-0" { "0" } else { total }
    )
}

pub fn luck(player: Option<&Name>, tally: &Tally) -> Message {
    let title = player.map_or("🍀 A sorte neste canal".into(), |player| {
        format!("🍀 A sorte de {} neste canal", escape(player))
    });
    let lines = [faces(&tally.d8), faces(&tally.d6)].join(&String::new());
    let footer = "Teste qui-quadrado. Rolagens secretas e dados de teste não contam.".into();
    Message::public(Card {
        footer,
        ..Card::new(title, BRAND, lines)
    })
}

fn faces(counts: &[u32]) -> Vec<String> {
    let sides = counts.len();
    let rolls: u64 = counts.iter().copied().map(u64::from).sum();
    let mut lines = vec![format!(
        "**d{sides}** · {}",
        text::count(rolls, "dado rolado", "dados rolados")
    )];
    if let Some(&most) = counts.iter().max().filter(|&&most| most > 0) {
        lines.extend((1..).zip(counts).map(|(face, &count)| {
            let filled = (u64::from(count) * 10).div_ceil(most.into()) as usize;
            format!(
                "`{face}` {}{} {count}",
                "▰".repeat(filled),
                "▱".repeat(10 - filled)
            )
        }));
        lines.push(format!(
            "-# Esperado: {} de cada face.",
            decimal(rolls as f64 / sides as f64, 1)
        ));
    }
    lines.push(match fairness(counts) {
        None => format!(
            "Poucos dados para concluir algo: preciso de pelo menos {}.",
            rolls_needed(sides)
        ),
        Some(chance) => {
            let verdict = match chance {
                0.05.. => "**Tudo normal.**",
                0.001.. => "**Incomum, mas acontece.**",
                _ => "**Muito estranho.**",
            };
            format!(
                "{verdict} Um dado honesto desvia isso ou mais em {} das vezes.",
                percent(chance)
            )
        }
    });
    lines
}

pub fn undefined(why: Undefined) -> Message {
    let cause = match why {
        Undefined::DivisionByZero => "Essa conta divide por zero.",
        Undefined::Overflow => "Essa conta passa do limite de ±10¹⁵.",
    };
    notes::with_example(cause, "/rolar 2d6+3")
}

pub fn who_is_tested(fighters: &[Name]) -> Refusal {
    if !fighters.is_empty() {
        return Refusal::WhoIsTested(fighters.to_vec());
    }
    let cause = "Um teste de Habilidade pede um personagem de Dragões, no combate ou numa ficha sua. \
        Crie uma com `/ficha dragoes`.";
    notes::plain(cause).into()
}
