//! Making and correcting a sheet in one form.

use crate::{
    app::SheetOrigin,
    catalogue,
    features::sheets::Control,
    name::Name,
    notation::{BadLine, Mistake},
    resolver::Game,
    table::{MenuId, StashId},
    ui::{
        Button, Card, Choice, CustomId, Form, Message, Style,
        text::{GREY, bold, count, list, quote},
    },
    view::{games::wording, notes},
};

/// A menu for each game, the table's first.
pub fn models(menu: MenuId, origin: SheetOrigin, first: Game) -> Message {
    let mut message = Message::note(
        "Escolha um modelo. Ele abre como texto: troque o nome, os números e o que mais quiser.",
    );
    let mut games = Game::ALL;
    games.sort_by_key(|&game| game != first);
    for game in games {
        let models = catalogue::models(game).into_iter().enumerate();
        let choices = models.map(|(place, entry)| {
            Choice::new(entry.name.as_str(), (game, place)).detail(entry.description)
        });
        message = if game == first {
            message.menus(
                &format!("Modelo de {}", wording(game).name),
                |_| Control::Model(menu, origin),
                choices,
            )
        } else {
            message.menus(
                &format!("Do outro jogo: {}", wording(game).name),
                |_| Control::OtherModel(menu, origin),
                choices,
            )
        };
    }
    message.buttons([Button::new(
        "Em branco",
        Style::Plain,
        Control::SaveSheet(origin),
    )])
}

pub fn form(origin: SheetOrigin, text: String) -> Form {
    Form {
        id: CustomId::of(Control::SaveSheet(origin)),
        title: "Ficha",
        label: "Números, e um ataque ou técnica por linha".into(),
        example: "Lira: vigor 6, defesa 4/3/2\nRaio: amarelo 5, 7: Choque\nFúria: no ataque, +2 \
            dados, custa 2",
        value: (!text.is_empty()).then_some(text),
        long: true,
    }
}

pub fn mistakes(bad: &[BadLine], draft: StashId, origin: SheetOrigin) -> Message {
    // If they do not all fit, the later ones are only named.
    let cards = [bad.len(), 5].map(|explained| {
        let line = |(place, BadLine { line, mistake }): (usize, &BadLine)| {
            let cause = crate::ui::text::when(
                place < explained,
                &format!(": {}", notes::mistakes::in_sheet(mistake)),
            );
            format!("- **Linha {line}**{cause}")
        };
        Card::new("", GREY, bad.iter().enumerate().map(line).collect())
    });
    let note = Message::note(format!(
        "⚠️ Nada foi salvo: falta corrigir {}.",
        count(bad.len(), "linha", "linhas")
    ));
    Message {
        card: Some(Card::first_fitting(cards)),
        ..note
    }
    .buttons([Button::new(
        "Corrigir",
        Style::Go,
        Control::Correct(draft, origin),
    )])
}

fn unsaved(why: String, saving: &str, draft: StashId, origin: SheetOrigin) -> Message {
    Message::note(format!("Nada foi salvo ainda.\n{why}")).buttons([
        Button::new("Corrigir", Style::Go, Control::Correct(draft, origin)),
        Button::new(saving, Style::Plain, Control::SaveDraft(draft, origin)),
    ])
}

pub fn flawed(flaws: &[(Name, Mistake)], draft: StashId, origin: SheetOrigin) -> Message {
    let lines: Vec<String> = flaws.iter().take(5).map(super::flaw).collect();
    unsaved(lines.join("\n"), "Salvar assim", draft, origin)
}

pub fn foreign_numbers(foreign: &[String], draft: StashId, origin: SheetOrigin) -> Message {
    let named = list(foreign.iter().map(|one| quote(one)), "e", 6);
    unsaved(
        format!("⚠️ Essa ficha parece de outro jogo: aqui não uso {named}."),
        "Salvar sem isso",
        draft,
        origin,
    )
}

pub fn too_long(sheet: &Name) -> Message {
    notes::plain(format!(
        "A ficha {} não cabe num formulário. Edite-a na planilha: `/ficha exportar`, e depois \
         `/ficha importar`.",
        bold(sheet)
    ))
}
