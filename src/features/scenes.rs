//! Has each message of a table drawn by the feature that it belongs to.

use super::{attack, combat, party};
use crate::{
    play::{Delivery, Focus, Outcome, Scene, view::scene},
    posts::{Channel, Subject},
    table::Seen,
    ui::{Answer, DiceStyle, Edit, Message, Reply},
};

pub fn draw(outcome: Outcome, style: DiceStyle<'_>) -> (Answer, Delivery) {
    let (mut answer, delivery) = match outcome {
        Outcome::Scene(scene) => (
            scene::answer(&scene, focused(&scene, style)),
            scene.delivery,
        ),
        Outcome::Drawn(answer, delivery) => (*answer, *delivery),
    };
    if let Reply::Post(message) | Reply::Update(message) = &mut answer.reply {
        message.link_commands(style.commands);
    }
    for message in &mut answer.follow_ups {
        message.link_commands(style.commands);
    }
    (answer, delivery)
}

fn focused(scene: &Scene, style: DiceStyle<'_>) -> Message {
    let table = &scene.channel.table;
    let combat = table.combat.as_ref();
    let message = match &scene.focus {
        Focus::Card(id) => table
            .exchange(*id)
            .ok()
            .map(|shown| attack::view::message(table, shown, style)),
        Focus::Panel => combat.map(|combat| combat::view::panel(&scene.channel, combat, style)),
        Focus::Summary => combat.map(|combat| combat::view::summary(table, combat)),
        Focus::Party => Some(party::view::party(table, &scene.events)),
        Focus::Fighters(ids) => table
            .in_play()
            .ok()
            .map(|combat| scene::changed_fighters(scene, combat, ids, style)),
        Focus::Gms => Some(combat::view::gms(table, &scene.events)),
        // Its answer is the private note alone.
        Focus::Backstage => Some(Message::default()),
        Focus::Rules => None,
    };
    message.unwrap_or_else(|| combat::view::rules(table, scene.happened))
}

/// What makes a message true to `channel`, whether or not it is the latest to show its subject.
pub fn correction(
    channel: &Seen<Channel>,
    subject: &Subject,
    is_latest: bool,
    style: DiceStyle<'_>,
) -> Edit {
    let table = &channel.table;
    let message = match subject {
        Subject::Panel(news) => match &table.combat {
            Some(combat) if is_latest && combat.ended => combat::view::summary(table, combat),
            Some(combat) if is_latest => combat::view::panel(channel, combat, style),
            Some(_) | None => combat::view::shrunk(news, table.game()),
        },
        Subject::Card(id) => match table.exchange(*id) {
            Ok(shown) if is_latest => attack::view::message(table, shown, style),
            Ok(_) | Err(_) => return Edit::Retired,
        },
        Subject::Buttons(id) => {
            let shown = table.exchange(*id).ok().filter(|_| is_latest);
            let buttons = shown.map(|shown| attack::view::later_buttons(table, shown));
            return Edit::Rows(Message::default().buttons(buttons.unwrap_or_default()).rows);
        }
    };
    Edit::Replace(message.into())
}
