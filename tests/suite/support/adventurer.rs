//! A hero who lets the bot play. The benchmark shares it.

use curinga::internals::{
    app::Shared,
    table::{Respite, Table, Turn},
};

/// Nothing, once the adventure has ended.
pub fn next_tap(table: &Table, respite: Respite) -> Option<Shared> {
    let combat = table.live().ok()?;
    let turn = combat.turn_stamp;
    Some(if combat.adventure.as_ref()?.has_choice {
        Shared::Respite(turn, respite)
    } else if combat.turn == Turn::Lobby {
        Shared::Begin(turn)
    } else if combat.can_go_onward() {
        Shared::Onward(turn)
    } else if table.fighter_to_cover().is_some() {
        Shared::Cover(turn)
    } else {
        Shared::GoOn(turn)
    })
}
