//! Sheets, and how an import or export went.

use crate::{
    app::{Control, SheetNews},
    name::Name,
    notation::{self, spreadsheet::Skipped},
    sheet::Sheet,
    table::Stamp,
    view::{
        games::{self, wording},
        lines::fighters,
        message::{Button, Card, File, Message, Style},
        text::{self, BRAND, bold, count, dotted, escape, quote, when},
    },
};

fn sheets(number: usize) -> String {
    count(number, "ficha", "fichas")
}

pub fn sheet(sheet: &Sheet, news: &SheetNews) -> Message {
    let game = sheet.stats.game();
    let card = Card::first_fitting([300, 120, 60].map(|room| {
        let mut lines = vec![fighters::stats(sheet.stats, sheet.advantage), String::new()];
        for attack in &sheet.attacks {
            let remark = notation::read_saved(attack, game)
                .ok()
                .and_then(|attack| games::remark(&attack));
            let text = escape(text::cut(&attack.text, room));
            lines.push(dotted([
                format!("⚔️ {}", bold(&attack.name)),
                text,
                remark.unwrap_or_default().into(),
            ]));
        }
        lines.push(match sheet.attacks.is_empty() {
            true => format!(
                "-# Salve os ataques com `/ficha ataque`. Uma jogada: `{}`",
                wording(game).attack_example
            ),
            false => {
                "-# Use os ataques pelo nome em `/ataque`, ou em **Atacar** no combate.".into()
            }
        });
        Card::new(
            format!("📋 {} · {}", escape(&sheet.name), wording(game).name),
            BRAND,
            lines,
        )
    }));
    let text = match news {
        SheetNews::Shown => None,
        SheetNews::Created => {
            Some("✅ Ficha criada. Num combate, é só tocar em **Entrar**.".into())
        }
        SheetNews::Updated => Some(
            "✅ Ficha atualizada. Quem já está em combate segue com os números antigos.".into(),
        ),
        SheetNews::Learned(attack) => Some(format!("✅ Ataque {} salvo.", bold(attack))),
        SheetNews::Restored => Some("✅ Está de volta.".into()),
    };
    Message {
        text,
        ..Message::private(card)
    }
}

pub fn list(all: &[Sheet]) -> Message {
    if all.is_empty() {
        return Message::note(
            "Você ainda não tem fichas. Crie uma com `/ficha d8` ou `/ficha dragoes`, ou traga \
             uma planilha com `/ficha importar`.",
        );
    }
    let title = format!("📋 {}", sheets(all.len()));
    let line = |sheet: &Sheet| {
        let attacks = when(
            !sheet.attacks.is_empty(),
            &count(sheet.attacks.len(), "ataque", "ataques"),
        );
        dotted([
            bold(&sheet.name),
            wording(sheet.stats.game()).name.into(),
            attacks,
        ])
    };
    let names = all
        .chunks(10)
        .map(|some| dotted(some.iter().map(|sheet| escape(&sheet.name))));
    let footer = "/ficha ver com um nome mostra a ficha inteira; /ficha exportar traz todas.";
    let cards = [all.iter().map(line).collect(), names.collect()].map(|lines| Card {
        footer: footer.into(),
        ..Card::new(&title, BRAND, lines)
    });
    Message::private(Card::first_fitting(cards))
}

pub fn deleted(sheet: &Name, attack: Option<&Name>, stash: Stamp) -> Message {
    let text = match attack {
        Some(attack) => format!(
            "🗑️ Ataque {} apagado da ficha {}.",
            bold(attack),
            bold(sheet)
        ),
        None => format!("🗑️ Ficha {} apagada.", bold(sheet)),
    };
    Message::note(text).buttons([Button::new(
        "Restaurar",
        Style::Primary,
        Control::Restore(stash),
    )])
}

pub fn imported(names: &[Name], updated: usize, skipped: &Skipped) -> Message {
    let mut text = format!(
        "✅ Importei {}: {}.",
        sheets(names.len()),
        text::names(names, "e")
    );
    if updated > 0 {
        text += &format!(
            "\nJá existia com o mesmo nome, e foi atualizada: {updated} de {}.",
            names.len()
        );
    }
    for (what, items) in [
        ("Colunas que deixei de fora", &skipped.columns),
        ("Linhas sem números, que li como títulos", &skipped.titles),
        ("Abas sem linha de títulos, que pulei", &skipped.tabs),
    ] {
        if !items.is_empty() {
            text += &format!(
                "\n{what}: {}.",
                text::list(items.iter().map(|item| quote(item)), "e", 5)
            );
        }
    }
    Message::note(text)
}

pub fn exported(bytes: Vec<u8>, number: usize) -> Message {
    let text = match number {
        0 => "Você ainda não tem fichas, então aqui vai um modelo. Troque os exemplos e envie com `/ficha importar`."
            .into(),
        _ => format!("📋 {} em CSV. Edite numa planilha e envie de volta com `/ficha importar`.", sheets(number)),
    };
    Message {
        file: Some(File {
            name: "fichas.csv",
            bytes,
            alt_text: None,
        }),
        ..Message::note(text)
    }
}
