//! The cards as players have them: each as its answer and its later edits left it.

use std::collections::BTreeMap;

use curinga::internals::{
    features,
    posts::Subject,
    table::{ExchangeId, Seen, Viewer},
    ui::{DiceStyle, Edit, Row},
};

use crate::support::Room;

/// What is read on a message. Its buttons' ids change with each undo.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Look {
    lines: Vec<String>,
    labels: Vec<String>,
}

pub type Cards = BTreeMap<ExchangeId, Look>;

impl Look {
    pub fn apply(&mut self, edit: Edit) {
        let rows = match edit {
            Edit::Replace(message) => {
                self.lines = message
                    .card
                    .map(|card| [vec![card.author, card.title, card.footer], card.lines].concat())
                    .unwrap_or_default();
                message.rows
            }
            Edit::Rows(rows) => rows,
            Edit::Retired => return,
        };
        let labels = |row| match row {
            Row::Buttons(buttons) => buttons.into_iter().map(|one| one.label).collect(),
            Row::Menu(menu) => vec![menu.placeholder],
        };
        self.labels = rows.into_iter().flat_map(labels).collect();
    }

    /// As it would be drawn now. A panel's news are of its own action, and so are left out.
    pub async fn of(room: &Room, subject: Subject) -> Self {
        let mut channel = room
            .app
            .channel(room.call.channel, subject.exchange())
            .await
            .unwrap();
        channel.panel.news.clear();
        // An undo pauses those who play themselves, which is meant to show.
        channel
            .table
            .combat
            .iter_mut()
            .for_each(|combat| combat.autoplay.is_paused = false);
        let mut look = Self::default();
        look.apply(features::correction(
            &Seen::by(Viewer::Anyone, channel),
            &subject,
            true,
            DiceStyle::default(),
        ));
        look
    }
}
