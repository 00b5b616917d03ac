//! Private notes that follow an answer.

use crate::{
    notation::Doubt,
    play::{Shared, SheetOrigin, view::buttons::new_sheet_button},
    table::StashId,
    ui::{Button, Message, Style, text::bold},
};

const SHOWN: usize = 5;

pub fn doubts(doubts: &[Doubt]) -> Option<Message> {
    if doubts.is_empty() {
        return None;
    }
    let mut lines: Vec<String> = doubts.iter().take(SHOWN).map(line).collect();
    lines.push(
        "-# Se foi engano, `/combate remover` tira do combate, e o mestre tem `/desfazer`.".into(),
    );
    Some(Message::note(lines.join("\n")))
}

fn line(doubt: &Doubt) -> String {
    match doubt {
        Doubt::NearSheet { name, sheet } => format!(
            "💡 {} entrou sem ficha. Quis dizer {}?",
            bold(name),
            bold(sheet)
        ),
        Doubt::HoldsNumberWord(name) => format!(
            "💡 {} entrou como um nome. Números vão entre parênteses: `Goblin (vigor 3, defesa 2)`.",
            bold(name)
        ),
        Doubt::StartsWithCount(name) => format!(
            "💡 {} entrou como um personagem só. Para vários: `3 Goblins` ou `Goblin x3`.",
            bold(name)
        ),
    }
}

/// For one who has just joined with no numbers.
pub fn invitation() -> Message {
    Message::note(
        "Você entrou sem números, e já pode jogar. Com uma ficha, ataques e defesa viram botões.",
    )
    .buttons([new_sheet_button(SheetOrigin::Combat)])
}

pub fn restore_button(stash: StashId) -> Button {
    Button::new("Restaurar", Style::Plain, Shared::Restore(stash))
}

pub fn deleted(sentence: String, stash: StashId) -> Message {
    Message::note(format!("🗑️ {sentence}")).buttons([restore_button(stash)])
}
