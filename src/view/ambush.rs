//! What the GM alone is told of those who lie in wait.

use crate::{
    app::{Ambush, Backstage, Shared},
    table::CombatStamp,
    ui::{
        Button, Message, Style,
        text::{bold, list},
    },
};

/// A confirmation when the ambush grows, and a reminder when the fight looks over.
pub fn note(backstage: &Backstage) -> Message {
    match backstage {
        Backstage::Laid(ambush) => {
            let text = format!(
                "🔒 De tocaia: {}. Ninguém mais sabe. Entra ao atacar, ou em **Revelar**, na **Visão do mestre**.",
                names(ambush)
            );
            Message::note(text).buttons([gm_view(ambush.combat)])
        }
        Backstage::Forgotten(ambush) => reminder(ambush),
        Backstage::LeftBehind(ambush) => Message::note(format!(
            "🔒 Ficou de tocaia: {}. `/desfazer` reabre o combate.",
            names(ambush)
        )),
    }
}

pub fn reminder(ambush: &Ambush) -> Message {
    let all = Button::new("Revelar", Style::Go, Shared::Spring(ambush.combat, None));
    Message::note(format!("🔒 Ainda de tocaia: {}.", names(ambush)))
        .buttons([all, gm_view(ambush.combat)])
}

pub fn gm_view(combat: CombatStamp) -> Button {
    let control = Shared::Roster {
        combat,
        page: 0,
        secret: true,
        turning: false,
    };
    Button::new("Visão do mestre", Style::Plain, control)
}

fn names(ambush: &Ambush) -> String {
    list(ambush.names.iter().map(bold), "e", 5)
}
