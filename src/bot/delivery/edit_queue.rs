//! One channel's bookkeeping: which messages are out of date, and which tokens can edit them.
//!
//! Nothing here waits or sends. Each change is followed by [`EditQueue::start_edits`].

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use super::responder::Posted;
use crate::{
    app::Lifespan,
    posts::{Channel, MessageId, Post, Shown, Subject},
    table::{InteractionId, Seen},
};

/// Discord honours a token for 15 minutes.
const TOKEN_LIFE: Duration = Duration::from_secs(14 * 60);
/// How many tokens a channel keeps for messages that are edited only if somebody goes back to them.
const RECENT_KEYS: usize = 12;

/// An interaction's token edits its answer even where the bot has no access to the channel. It is
/// a credential, so it stays out of the database.
#[derive(Clone)]
pub struct Key {
    pub stamp: InteractionId,
    pub secret: Box<str>,
    pub posted: Posted,
    pub lifespan: Lifespan,
    pub since: Instant,
}

impl Key {
    fn post(&self) -> Post {
        Post {
            stamp: self.stamp,
            message: self.posted.id(),
        }
    }
}

/// A message to be made true to what is stored.
#[derive(Clone)]
pub struct PendingEdit {
    pub shown: Shown,
    /// Whether the channel's own route may be tried.
    pub sees_channel: bool,
    /// What is stored, while nothing else has happened in the channel.
    pub channel: Option<Arc<Seen<Channel>>>,
}

/// An interaction that has yet to be answered.
struct Visit {
    stamp: InteractionId,
    is_press: bool,
    /// An edit or another press was under way at some time during it.
    overlapped: bool,
    /// No other interaction came, and nothing was outdated, during it.
    is_alone: bool,
}

#[derive(Default)]
pub struct EditQueue {
    visits: Vec<Visit>,
    /// Oldest first.
    keys: Vec<Key>,
    waiting: Vec<PendingEdit>,
    editing: Vec<Post>,
}

impl EditQueue {
    pub fn begin_visit(&mut self, stamp: InteractionId, is_press: bool) {
        let overlapped = !self.editing.is_empty() || self.visits.iter().any(|visit| visit.is_press);
        if is_press {
            self.note_overlap();
        }
        self.note_news();
        self.visits.push(Visit {
            stamp,
            is_press,
            overlapped,
            is_alone: self.visits.is_empty(),
        });
    }

    /// Whether what this interaction left is surely still what is stored.
    pub fn is_alone(&self, stamp: InteractionId) -> bool {
        self.visits
            .iter()
            .any(|visit| visit.stamp == stamp && visit.is_alone)
    }

    /// The channel may be changing, so what was known of it must be read again.
    fn note_news(&mut self) {
        for visit in &mut self.visits {
            visit.is_alone = false;
        }
    }

    /// Says whether another write to one of the channel's messages may have crossed this one's.
    pub fn end_visit(&mut self, stamp: InteractionId) -> bool {
        let place = self.visits.iter().position(|visit| visit.stamp == stamp);
        place.is_some_and(|place| self.visits.swap_remove(place).overlapped)
    }

    fn note_overlap(&mut self) {
        for visit in &mut self.visits {
            visit.overlapped = true;
        }
    }

    /// The post with its message's id, if we have learnt that.
    pub fn identify(&self, post: Post) -> Post {
        let learnt = || {
            self.keys
                .iter()
                .find(|key| key.stamp == post.stamp)?
                .posted
                .id()
        };
        Post {
            message: post.message.or_else(learnt),
            ..post
        }
    }

    pub fn key(&self, post: Post) -> Option<&Key> {
        self.keys
            .iter()
            .rfind(|key| key.post().is_same_message(post) && key.since.elapsed() < TOKEN_LIFE)
    }

    pub fn keep(&mut self, new: Key) {
        if let Some(id) = new.posted.id() {
            self.supersede_keys(id);
        }
        self.keys.push(new);
        self.drop_surplus_keys();
    }

    fn drop_surplus_keys(&mut self) {
        let is_recent = |key: &Key| key.lifespan == Lifespan::Recent;
        while self.keys.iter().filter(|key| is_recent(key)).count() > RECENT_KEYS
            && let Some(oldest) = self.keys.iter().position(is_recent)
        {
            self.keys.remove(oldest);
        }
    }

    /// Older keys of a message stay a while, as a post that is on its way here may name their
    /// stamp.
    fn supersede_keys(&mut self, id: MessageId) {
        for key in self
            .keys
            .iter_mut()
            .filter(|key| key.posted.id() == Some(id))
        {
            key.lifespan = Lifespan::Recent;
        }
    }

    /// The message shows nothing live any more.
    pub fn retire(&mut self, post: Post) {
        for key in self
            .keys
            .iter_mut()
            .filter(|key| key.post().is_same_message(post))
        {
            key.lifespan = Lifespan::Recent;
        }
        self.drop_surplus_keys();
    }

    pub fn drop_key(&mut self, stamp: InteractionId) {
        self.keys.retain(|key| key.stamp != stamp);
    }

    /// Any number of requests for one message make one pending.
    pub fn request(&mut self, mut pending: PendingEdit) {
        self.note_news();
        pending.shown.post = self.identify(pending.shown.post);
        let is_same = |other: &PendingEdit| other.shown.post.is_same_message(pending.shown.post);
        // An edit of the whole message brings its buttons along.
        if matches!(pending.shown.subject, Subject::Buttons(_)) && self.waiting.iter().any(is_same)
        {
            return;
        }
        self.waiting.retain(|other| !is_same(other));
        self.waiting.push(pending);
    }

    /// The edits whose message exists by now, and is not being edited already.
    pub fn start_edits(&mut self) -> Vec<PendingEdit> {
        let mut started = Vec::new();
        for mut pending in std::mem::take(&mut self.waiting) {
            let post = self.identify(pending.shown.post);
            let unanswered = self.visits.iter().any(|visit| visit.stamp == post.stamp);
            pending.shown.post = post;
            if unanswered || self.editing.iter().any(|other| other.is_same_message(post)) {
                pending.channel = None;
                self.waiting.push(pending);
            } else {
                self.editing.push(post);
                self.note_overlap();
                started.push(pending);
            }
        }
        started
    }

    pub fn end_edit(&mut self, post: Post) {
        self.editing.retain(|&other| other != post);
    }

    pub fn drop_expired_keys(&mut self) {
        self.keys.retain(|key| key.since.elapsed() < TOKEN_LIFE);
        self.keys.shrink_to_fit();
    }

    pub fn keys_held(&self) -> usize {
        self.keys.len()
    }

    pub fn is_empty(&self) -> bool {
        self.visits.is_empty()
            && self.keys.is_empty()
            && self.waiting.is_empty()
            && self.editing.is_empty()
    }
}
