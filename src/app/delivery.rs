//! Which messages an action outdates, from its channel before and after.

use super::{Focus, shown_exchange};
use crate::{
    limits::Limit,
    posts::{Channel, MessageId, Panel, Post, Shown, Subject},
    store::Change,
    table::{ChannelId, Event, Exchange, ExchangeId, Stamp, Status},
};

/// A combat of the first release may hold more, whose buttons then only say that they are void.
const VOIDED_CARDS: usize = Limit::OpenAttacks.most();

#[derive(Debug, Clone, Default)]
pub struct Delivery {
    /// The answer takes the place of the message that was pressed.
    pub in_place: bool,
    /// What the answer is, if it is a panel or a card.
    pub answer: Option<Shown>,
    /// The answer's id is worth storing, to link it and to edit it days later.
    pub tracked: bool,
    /// Nothing, if the answer will never be touched again.
    pub lifespan: Option<Lifespan>,
    /// The panel or card whose place the answer takes.
    pub superseded: Option<Shown>,
    /// Cards that were voided.
    pub outdated: Vec<Shown>,
    pub outdated_panel: Option<Shown>,
    /// Channels whose panels are outdated by something that happened outside them.
    pub changed_channels: Vec<ChannelId>,
    /// The private menu that led here, and has no more use.
    pub spent_menu: Option<Stamp>,
}

/// For how long a message is likely to be edited.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lifespan {
    /// As long as its combat keeps it open.
    Live,
    /// Only while it is among the channel's latest.
    Recent,
}

/// Where an action's answer is to go.
#[derive(Debug, Clone, Copy)]
pub(super) struct Answering {
    pub stamp: Stamp,
    /// The pressed message, if the answer should take its place.
    pub in_place_of: Option<MessageId>,
}

impl Answering {
    fn replaces(self, post: Post) -> bool {
        let Some(pressed) = self.in_place_of else {
            return false;
        };
        match post.message {
            Some(message) => message == pressed,
            // Ids rise with time, so a message older than an interaction is not its answer.
            None => pressed.0 > post.stamp.0,
        }
    }
}

impl Delivery {
    /// Makes the answer the latest card or panel in `after`, and finds what that and the action
    /// outdate.
    pub(super) fn plan(
        before: &Channel,
        after: &mut Channel,
        focus: &Focus,
        events: &[Event],
        answering: Answering,
    ) -> Self {
        let mut delivery = Self {
            in_place: answering.in_place_of.is_some(),
            ..Self::default()
        };
        match focus {
            Focus::Card(id) => delivery.move_card(after, *id, answering),
            Focus::Panel | Focus::SecretPanel | Focus::Summary => {
                delivery.move_panel(after, before.table.live().is_ok(), events, answering);
            }
            Focus::Fighters(_) | Focus::Rules => {}
        }

        if let Some(answer) = &delivery.answer {
            let is_live = after.is_live(&answer.subject);
            delivery.tracked = is_live && !delivery.in_place;
            delivery.lifespan = Some(if is_live {
                Lifespan::Live
            } else {
                Lifespan::Recent
            });
        }

        let changed = after.table.exchanges_changed_since(&before.table);
        let voided = changed
            .filter(|one| one.status == Status::Void)
            .take(VOIDED_CARDS);
        delivery.outdated = voided.map(|one| after.shown_card(one.id)).collect();

        // The panel lists the open attacks, with a link to each one's card.
        let stays_listed =
            |one: &Exchange| one.is_open() && delivery.in_place && delivery.superseded.is_none();
        let list_changed = shown_exchange(&after.table, focus)
            .is_some_and(|one| one.combat.is_some() && !stays_listed(one));
        let shows_panel = matches!(focus, Focus::Panel | Focus::SecretPanel);
        if (list_changed || Change { before, after }.combat_changed())
            && !shows_panel
            && after.table.live().is_ok()
        {
            delivery.outdated_panel = Some(after.panel.clone().shown());
        }
        delivery
    }

    fn move_card(&mut self, channel: &mut Channel, id: ExchangeId, answering: Answering) {
        let post = Post {
            stamp: answering.stamp,
            message: answering.in_place_of,
        };
        if let Some(old) = channel.cards.insert(id, post)
            && !answering.replaces(old)
        {
            self.superseded = Some(Shown {
                post: old,
                subject: Subject::Card(id),
            });
        }
        self.answer = Some(channel.shown_card(id));
    }

    fn move_panel(
        &mut self,
        channel: &mut Channel,
        was_live: bool,
        events: &[Event],
        answering: Answering,
    ) {
        let stamp = answering.stamp;
        self.in_place = answering.replaces(channel.panel.post);
        if self.in_place {
            channel.panel.post = Post {
                stamp,
                message: answering.in_place_of,
            };
        } else {
            let new = Panel {
                post: Post {
                    stamp,
                    message: None,
                },
                news: events.to_vec(),
            };
            let old = std::mem::replace(&mut channel.panel, new);
            // A summary stays as it is.
            if was_live {
                self.superseded = Some(old.shown());
            }
        }
        self.answer = Some(channel.panel.clone().shown());
    }
}
