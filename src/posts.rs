//! The messages that show a table. Any of them may be gone, and the game depends on none.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    resolver::is_default,
    table::{ChannelId, Event, Exchange, ExchangeId, InteractionId, Table, Veiled},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct MessageId(pub i64);

/// A message that we posted.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Post {
    /// The interaction that last wrote it.
    pub stamp: InteractionId,
    #[serde(default, skip_serializing_if = "is_default")]
    pub message: Option<MessageId>,
}

/// A combat's panel, and the events that it reports.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Panel {
    pub post: Post,
    pub news: Vec<Event>,
    /// The latest results whose buttons come and go: [Próximo], and the follow-ups.
    #[serde(
        rename = "cards_with_next",
        default,
        skip_serializing_if = "is_default"
    )]
    pub results: Vec<(ExchangeId, Post)>,
}

/// A message, and what it shows.
#[derive(Debug, Clone)]
pub struct Shown {
    pub post: Post,
    pub subject: Subject,
}

#[derive(Debug, Clone)]
pub enum Subject {
    /// With its news, which is all that it keeps once there is a newer panel.
    Panel(Vec<Event>),
    Card(ExchangeId),
    /// Only the buttons of a card, whose text tells of an earlier moment and must stay.
    Buttons(ExchangeId),
}

impl Post {
    pub fn is_same_message(self, other: Self) -> bool {
        self.stamp == other.stamp || (self.message.is_some() && self.message == other.message)
    }
}

impl Panel {
    pub fn shown(self) -> Shown {
        Shown {
            post: self.post,
            subject: Subject::Panel(self.news),
        }
    }
}

impl Subject {
    pub fn exchange(&self) -> Option<ExchangeId> {
        match self {
            Self::Panel(_) => None,
            Self::Card(id) | Self::Buttons(id) => Some(*id),
        }
    }
}

/// A table, with its latest panel and the latest card of each of its exchanges.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Channel {
    pub table: Table,
    pub panel: Panel,
    pub cards: BTreeMap<ExchangeId, Post>,
}

/// An exchange, and its latest card.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct PostedExchange {
    pub exchange: Exchange,
    pub card: Post,
}

impl Channel {
    /// Takes in exchanges that were loaded for one action.
    pub fn include(&mut self, loaded: impl IntoIterator<Item = PostedExchange>) {
        for PostedExchange { exchange, card } in loaded {
            if self.table.exchange(exchange.id).is_err() {
                self.cards.insert(exchange.id, card);
                self.table.exchanges.push(exchange);
            }
        }
    }

    pub fn card(&self, id: ExchangeId) -> Post {
        self.cards.get(&id).copied().unwrap_or_default()
    }

    pub fn shown_card(&self, id: ExchangeId) -> Shown {
        Shown {
            post: self.card(id),
            subject: Subject::Card(id),
        }
    }

    /// The latest message that shows this.
    pub fn post_of(&self, subject: &Subject) -> Post {
        match subject {
            Subject::Panel(_) => self.panel.post,
            Subject::Card(id) | Subject::Buttons(id) => self.card(*id),
        }
    }

    /// Whether it was loaded with all that this is drawn from.
    pub fn holds(&self, subject: &Subject) -> bool {
        subject
            .exchange()
            .is_none_or(|id| self.table.exchange(id).is_ok())
    }

    /// Whether a combat that is under way will change it.
    pub fn is_live(&self, subject: &Subject) -> bool {
        match subject {
            Subject::Panel(_) => self.table.live().is_ok(),
            Subject::Buttons(_) => false,
            Subject::Card(id) => self
                .table
                .exchange(*id)
                .is_ok_and(Exchange::waits_in_combat),
        }
    }

    /// Notes which message answered an interaction.
    pub fn note_posted(&mut self, post: Post) {
        for known in self.cards.values_mut().chain([&mut self.panel.post]) {
            if known.stamp == post.stamp {
                *known = post;
            }
        }
    }

    /// The panel and the open cards of the combat that is under way.
    pub fn live_messages(&self) -> Vec<(ChannelId, Shown)> {
        let panel = self.table.live().ok().map(|_| self.panel.clone().shown());
        let cards = self
            .table
            .waiting()
            .into_iter()
            .map(|one| self.shown_card(one.id));
        panel
            .into_iter()
            .chain(cards)
            .map(|shown| (self.table.channel, shown))
            .collect()
    }
}

impl Veiled for Channel {
    fn veiled(self) -> Self {
        // The panel's news lost their secrets before they were stored.
        Self {
            table: self.table.veiled(),
            panel: self.panel,
            cards: self.cards,
        }
    }
}
