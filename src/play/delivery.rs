//! Which messages an action outdates, from its channel before and after.

use super::{Focus, shown_exchange};
use crate::{
    limits::Limit,
    posts::{Channel, MessageId, Panel, Post, Shown, Subject},
    store::Change,
    table::{ChannelId, Event, Exchange, ExchangeId, InteractionId, MenuId, Status},
    ui::Message,
};

/// A combat of the first release may hold more, whose buttons then only say that they are void.
const VOIDED_CARDS: usize = Limit::OpenAttacks.most();

/// Older cards of one turn keep a button that only says that the turn has passed.
const CARDS_WITH_NEXT: usize = 5;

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
    /// Other cards that changed.
    pub outdated: Vec<Shown>,
    pub outdated_panel: Option<Shown>,
    /// Channels whose panels are outdated by something that happened outside them.
    pub changed_channels: Vec<ChannelId>,
    pub menu: Option<MenuEdit>,
}

/// What becomes of the private menu that led to an answer.
#[derive(Clone, Debug)]
pub struct MenuEdit {
    pub menu: MenuId,
    /// With none, the menu is deleted.
    pub message: Option<Message>,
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
pub struct Answering {
    pub stamp: InteractionId,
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
    pub fn plan(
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
            Focus::Panel | Focus::Summary => {
                delivery.move_panel(after, before.table.live().is_ok(), events, answering);
            }
            Focus::Fighters(_) | Focus::Rules | Focus::Party => {}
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

        delivery.find_outdated_cards(before, after, focus);
        delivery.follow_next_buttons(before, after, focus);

        // The panel lists the open attacks, with a link to each one's card.
        let stays_listed =
            |one: &Exchange| one.is_open() && delivery.in_place && delivery.superseded.is_none();
        let list_changed = shown_exchange(&after.table, focus)
            .is_some_and(|one| one.combat.is_some() && !stays_listed(one));
        let shows_panel = matches!(focus, Focus::Panel);
        if (list_changed || Change { before, after }.combat_changed())
            && !shows_panel
            && after.table.live().is_ok()
        {
            delivery.outdated_panel = Some(after.panel.clone().shown());
        }
        delivery
    }

    fn find_outdated_cards(&mut self, before: &Channel, after: &Channel, focus: &Focus) {
        for exchange in after
            .table
            .exchanges_changed_since(&before.table)
            .take(VOIDED_CARDS)
        {
            let was_resolved = before
                .table
                .exchange(exchange.id)
                .is_ok_and(|old| old.status == Status::Resolved);
            if was_resolved
                && exchange.status == Status::Resolved
                && *focus != Focus::Card(exchange.id)
            {
                self.outdated.push(Shown {
                    post: after.card(exchange.id),
                    subject: Subject::Buttons(exchange.id),
                });
            } else if exchange.status == Status::Void || *focus != Focus::Card(exchange.id) {
                self.outdated.push(after.shown_card(exchange.id));
            }
        }
    }

    /// Once the turn has moved, the cards that show its [Próximo] lose it.
    fn follow_next_buttons(&mut self, before: &Channel, after: &mut Channel, focus: &Focus) {
        let turn = |channel: &Channel| channel.table.live().ok().map(|combat| combat.turn_stamp);
        if turn(before) != turn(after) {
            for (id, post) in std::mem::take(&mut after.panel.cards_with_next) {
                if after.table.exchange(id).is_err() {
                    self.outdated.push(Shown {
                        post,
                        subject: Subject::Buttons(id),
                    });
                }
            }
        }
        if let Some(exchange) = shown_exchange(&after.table, focus)
            && after
                .table
                .live()
                .is_ok_and(|combat| exchange.ends_turn_of(combat))
        {
            let card = (exchange.id, after.card(exchange.id));
            let cards = &mut after.panel.cards_with_next;
            cards.retain(|(id, _)| *id != card.0);
            cards.push(card);
            cards.drain(..cards.len().saturating_sub(CARDS_WITH_NEXT));
        }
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
                cards_with_next: std::mem::take(&mut channel.panel.cards_with_next),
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
