//! Has each message of a table drawn by the feature that it belongs to.

use super::{attack, combat, party};
use crate::{
    app::{Delivery, Focus, Outcome, Scene},
    posts::{Channel, Subject},
    table::Seen,
    ui::{Answer, DiceStyle, Edit, Message, Reply},
    view::{scene, targets},
};

pub fn draw(outcome: Outcome, style: DiceStyle<'_>) -> (Answer, Delivery) {
    let (mut answer, delivery) = match outcome {
        Outcome::Scene(scene) => {
            let answer = scene::answer(&scene, focused(&scene, style));
            let channel = Some(scene.channel.into());
            (
                answer,
                Delivery {
                    channel,
                    ..scene.delivery
                },
            )
        }
        Outcome::Drawn(answer, delivery) => (*answer, *delivery),
        Outcome::Ask(ask, delivery) => (
            Reply::new(targets::question(&ask), delivery.in_place).into(),
            *delivery,
        ),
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
    let table = scene.channel.part(|channel| &channel.table);
    let message = match &scene.focus {
        Focus::Card(id) => attack::view::message(table, *id, style),
        Focus::Panel => combat::view::panel(&scene.channel, style),
        Focus::Summary => combat::view::summary(table),
        Focus::Party => Some(party::view::party(table, &scene.events)),
        Focus::Fighters(ids) => table
            .find(|table| table.in_play().ok())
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
    let table = channel.part(|channel| &channel.table);
    let message = match subject {
        Subject::Panel(news) => {
            let latest = if !is_latest {
                None
            } else if table.live().is_ok() {
                combat::view::panel(channel, style)
            } else {
                combat::view::summary(table)
            };
            latest.unwrap_or_else(|| combat::view::shrunk(news, table.game()))
        }
        Subject::Card(id) => match is_latest
            .then(|| attack::view::message(table, *id, style))
            .flatten()
        {
            Some(card) => card,
            None => return Edit::Retired,
        },
        Subject::Buttons(id) => {
            let buttons = is_latest.then(|| attack::view::buttons_of_result(table, *id));
            return Edit::Rows(Message::default().buttons(buttons.unwrap_or_default()).rows);
        }
    };
    Edit::Replace(message.into())
}
