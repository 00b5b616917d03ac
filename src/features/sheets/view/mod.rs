//! Sheets, and how an import or export went.

use super::sheet_form::new_sheet_button;
use crate::{
    app::{Control, Deleted, SheetNews, SheetOrigin, ShownSheet},
    name::Name,
    notation::{self, KnownNames, spreadsheet::Skipped},
    sheet::{AbilityKind, Sheet},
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

pub fn sheet(shown: &ShownSheet) -> Message {
    let ShownSheet {
        sheet,
        news,
        restore,
        ..
    } = shown;
    let game = sheet.stats.game();
    let names = KnownNames::of([&sheet.abilities()]);
    let setting = notation::Setting {
        known: names.known(),
        ..notation::Setting::stored(game)
    };
    let card = Card::first_fitting([300, 120, 60, 20].map(|room| {
        let resources = dotted(sheet.resources.iter().map(escape));
        let mut lines = vec![
            dotted([fighters::stats(sheet.stats, sheet.advantage), resources]),
            String::new(),
        ];
        for (kind, ability) in sheet.each_ability() {
            let (icon, remark) = match kind {
                AbilityKind::Attack => (
                    "⚔️",
                    notation::attack(&ability.text, setting)
                        .ok()
                        .and_then(|typed| games::remark(&typed.attack)),
                ),
                AbilityKind::Technique => ("✨", None),
            };
            let text = escape(text::cut(&ability.text, room));
            lines.push(dotted([
                format!("{icon} {}", bold(&ability.name)),
                text,
                remark.unwrap_or_default().into(),
            ]));
        }
        lines.push(if sheet.attacks.is_empty() {
            format!(
                "-# Em **Editar**, cada linha a mais é um ataque: `Golpe: {}`",
                wording(game).attack_example
            )
        } else {
            "-# No combate, os ataques viram botões. Em `/ataque`, valem pelo nome.".into()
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
        SheetNews::Entered => {
            Some("✅ Ficha salva. Seu personagem neste combate já joga com ela.".into())
        }
        SheetNews::Updated => Some(
            "✅ Ficha atualizada. Num combate aberto, os números novos só valem no próximo.".into(),
        ),
        SheetNews::Learned(AbilityKind::Attack, name) => {
            Some(format!("✅ Ataque {} salvo.", bold(name)))
        }
        SheetNews::Learned(AbilityKind::Technique, name) => {
            Some(format!("✅ Técnica {} salva.", bold(name)))
        }
        SheetNews::Restored => Some("✅ Está de volta.".into()),
    };
    let edit = Button::new(
        "Editar",
        Style::Primary,
        Control::EditSheet(sheet.name.tag()),
    );
    let restore = restore.map(|id| Button::new("Restaurar", Style::Plain, Control::Restore(id)));
    Message {
        text,
        ..Message::private(card)
    }
    .buttons([edit].into_iter().chain(restore))
}

pub fn list(all: &[Sheet]) -> Message {
    if all.is_empty() {
        return Message::note(
            "Você ainda não tem fichas. Comece por um modelo, ou traga uma planilha com `/ficha \
             importar`.",
        )
        .buttons([new_sheet_button(SheetOrigin::Anywhere)]);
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
            when(
                !sheet.techniques.is_empty(),
                &count(sheet.techniques.len(), "técnica", "técnicas"),
            ),
        ])
    };
    let names = all
        .chunks(10)
        .map(|some| dotted(some.iter().map(|sheet| escape(&sheet.name))));
    let cards = [all.iter().map(line).collect(), names.collect()].map(|mut lines: Vec<String>| {
        lines.push(
            "-# `/ficha ver` com um nome mostra a ficha inteira; `/ficha exportar` traz todas."
                .into(),
        );
        Card::new(&title, BRAND, lines)
    });
    Message::private(Card::first_fitting(cards)).buttons([new_sheet_button(SheetOrigin::Anywhere)])
}

pub fn deleted(what: &Deleted, stash: Stamp) -> Message {
    let text = match what {
        Deleted::Sheet(sheet) => format!("🗑️ Ficha {} apagada.", bold(sheet)),
        Deleted::Ability {
            sheet,
            kind: AbilityKind::Attack,
            name,
        } => format!("🗑️ Ataque {} apagado da ficha {}.", bold(name), bold(sheet)),
        Deleted::Ability {
            sheet,
            kind: AbilityKind::Technique,
            name,
        } => format!(
            "🗑️ Técnica {} apagada da ficha {}.",
            bold(name),
            bold(sheet)
        ),
        Deleted::Encounter(name) => format!("🗑️ Encontro {} apagado.", bold(name)),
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
        0 => "Você ainda não tem fichas, então aqui vai um modelo. Troque os exemplos e envie com \
            `/ficha importar`."
            .into(),
        _ => format!(
            "📋 {} em CSV. Edite numa planilha e envie de volta com `/ficha importar`.",
            sheets(number)
        ),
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
