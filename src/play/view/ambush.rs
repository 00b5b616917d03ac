//! What the GM alone is told of those who lie in wait.

use crate::{
    play::Shared,
    table::{Call, Combat, Table},
    ui::{
        Button, Message, Style,
        text::{bold, list},
    },
};

/// A confirmation when the ambush grows, and a reminder when the fight looks over.
pub fn note(before: &Table, after: &Table, call: &Call) -> Option<Message> {
    let combat = after
        .combat
        .as_ref()
        .filter(|combat| combat.is_gm(call.actor.id))?;
    let earlier = before.live().ok();
    let hidden_before = earlier.map_or(0, |earlier| earlier.ambush.len());
    if combat.ambush.len() > hidden_before {
        let text = format!(
            "🔒 De tocaia: {}. Ninguém mais sabe. Entra ao atacar, ou em **Revelar**, na **Visão do mestre**.",
            names(combat)
        );
        return Some(Message::note(text).buttons([gm_view(combat)]));
    }
    if combat.has_forgotten_ambush() {
        return Some(reminder(combat));
    }
    let left_behind = earlier.filter(|_| combat.ended && hidden_before > 0)?;
    Some(Message::note(format!(
        "🔒 Ficou de tocaia: {}. `/desfazer` reabre o combate.",
        names(left_behind)
    )))
}

pub fn reminder(combat: &Combat) -> Message {
    let all = Button::new(
        "Revelar",
        Style::Go,
        Shared::Spring(combat.combat_stamp, None),
    );
    Message::note(format!("🔒 Ainda de tocaia: {}.", names(combat))).buttons([all, gm_view(combat)])
}

pub fn gm_view(combat: &Combat) -> Button {
    let control = Shared::Roster {
        combat: combat.combat_stamp,
        page: 0,
        secret: true,
        turning: false,
    };
    Button::new("Visão do mestre", Style::Plain, control)
}

fn names(combat: &Combat) -> String {
    list(combat.ambush.iter().map(|one| bold(&one.name)), "e", 5)
}
