//! Sheets as cards.

mod bestiary;
mod form;
mod import;

pub use bestiary::{bestiary, ready};
pub use form::{flawed, foreign_numbers, form, mistakes, models, too_long};
pub use import::{download_failed, exported, imported, no_room, restored, unreadable};

use crate::{
    app::SheetOrigin,
    features::sheets::{Control, SheetNews},
    name::Name,
    notation,
    notation::Mistake,
    resolver::Game,
    sheet::{AbilityKind, Sheet},
    table::{Access, StashId},
    ui::{
        Button, Card, Choice, Message, Style, text,
        text::{BRAND, bold, count, dotted, escape, when},
    },
    view::{buttons::new_sheet_button, fighters, games, games::wording, notes, scene},
};

fn sheets(number: usize) -> String {
    count(number, "ficha", "fichas")
}

pub fn sheet(sheet: &Sheet, news: &SheetNews, restore: Option<StashId>) -> Message {
    let game = sheet.stats.game();
    let kit = notation::kit(sheet.abilities(), game);
    let card = Card::first_fitting([300, 120, 60, 20].map(|room| {
        let resources = dotted(sheet.resources.iter().map(escape));
        let mut lines = vec![
            dotted([
                fighters::stats(sheet.stats, sheet.advantage),
                dotted(notation::traits_text(sheet.traits)),
                resources,
            ]),
            String::new(),
        ];
        for (kind, ability) in sheet.each_ability() {
            let (icon, remark) = match kind {
                AbilityKind::Attack => (
                    "⚔️",
                    kit.attack(&ability.name)
                        .and_then(|saved| games::remark(&saved.attack)),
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
        lines.extend(flaws(sheet));
        let markers = notation::mere_markers(sheet);
        lines.extend(scene::markers_note(&markers));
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
    let restore = restore.map(notes::restore_button);
    Message {
        text,
        ..Message::private(card)
    }
    .buttons([edit].into_iter().chain(restore))
}

/// The card of a hero that the user plays, and did not write.
pub fn hero(hero: &Sheet, access: Access) -> Message {
    let card = sheet(hero, &SheetNews::Shown, None).card;
    if access < Access::Copy {
        return Message {
            card,
            ..Message::note("Assim este personagem joga agora.")
        };
    }
    let copy = Button::new("Copiar", Style::Primary, Control::Copy(hero.name.tag()));
    Message {
        card,
        ..Message::note(
            "Você joga com este personagem. **Copiar** faz dele uma ficha sua, para editar.",
        )
    }
    .buttons([copy])
}

pub fn list(all: &[Sheet], game: Game) -> Message {
    if all.is_empty() {
        return Message::note(
            "Você ainda não tem fichas. Comece por um modelo, ou traga uma planilha com `/ficha \
             importar`.",
        )
        .buttons([
            new_sheet_button(SheetOrigin::Anywhere),
            bestiary::button(game),
        ]);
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
    let cards = [all.iter().map(line).collect(), names.collect()]
        .map(|lines: Vec<String>| Card::new(&title, BRAND, lines));
    // Four menus hold these many, and the card names them all, for `/ficha ver`.
    let choices = all
        .iter()
        .take(100)
        .map(|sheet| Choice::new(sheet.name.as_str(), &sheet.name));
    let export = Button::new("Exportar", Style::Plain, Control::Export);
    Message::private(Card::first_fitting(cards))
        .buttons([
            new_sheet_button(SheetOrigin::Anywhere),
            export,
            bestiary::button(game),
        ])
        .menus("Ver uma ficha", Control::ShowSheet, choices)
}

pub fn deleted(sheet: &Name, stash: StashId) -> Message {
    notes::deleted(format!("Ficha {} apagada.", bold(sheet)), stash)
}

pub fn deleted_ability(sheet: &Sheet, kind: AbilityKind, name: &Name, stash: StashId) -> Message {
    let what = match kind {
        AbilityKind::Attack => format!("Ataque {} apagado", bold(name)),
        AbilityKind::Technique => format!("Técnica {} apagada", bold(name)),
    };
    let mut lines = vec![format!("{what} da ficha {}.", bold(&sheet.name))];
    lines.extend(flaws(sheet));
    notes::deleted(lines.join("\n"), stash)
}

pub fn of_other_game(sheet: &Sheet) -> Message {
    let game = wording(sheet.stats.game());
    let cause = format!(
        "A ficha {} é de {}, e essa jogada não.",
        bold(&sheet.name),
        game.name
    );
    notes::with_example(cause, game.attack_example)
}

/// A line for each ability that cannot work as the sheet now is.
fn flaws(sheet: &Sheet) -> Vec<String> {
    notation::flaws(sheet).iter().take(5).map(flaw).collect()
}

fn flaw((name, mistake): &(Name, Mistake)) -> String {
    format!(
        "⚠️ {} não vai funcionar. {}",
        bold(name),
        notes::mistakes::explain(mistake).cause
    )
}
