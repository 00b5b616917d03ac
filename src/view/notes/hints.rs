//! Private notes that follow an answer.

use crate::{
    app::{Shared, SheetOrigin},
    table::{Combat, StashId},
    ui::{Button, Message, Style},
    view::buttons::new_sheet_button,
};

/// For one who has just joined with no numbers.
pub fn invitation(combat: &Combat) -> Message {
    let note = Message::note(
        "Você entrou sem números, e já pode jogar. Com um herói pronto ou uma ficha, ataques e defesa viram botões.",
    );
    crate::view::buttons::heroes(note, combat, &[], false)
        .buttons([new_sheet_button(SheetOrigin::Combat)])
}

pub fn restore_button(stash: StashId) -> Button {
    Button::new("Restaurar", Style::Plain, Shared::Restore(stash))
}

pub fn deleted(sentence: String, stash: StashId) -> Message {
    Message::note(format!("🗑️ {sentence}")).buttons([restore_button(stash)])
}
