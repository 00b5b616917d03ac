//! Brings messages up to date once an answer is out. The game never depends on it.
//!
//! A pending edit names a message and not its content, which is drawn from what is stored just before each
//! edit. One message has one edit under way at most, and a request that comes meanwhile makes one
//! more. So the last edit always carries the last state, in whatever order Discord takes the rest.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use backon::Retryable;
use poise::serenity_prelude::{LightMethod, Request, Route};
use serde::de::IgnoredAny;

use super::{
    edit_queue::{EditQueue, Key, PendingEdit},
    responder::{Posted, Token},
};
use crate::{
    app::{Delivery, Lifespan, MenuEdit},
    bot::{
        discord::{Code, RestError, json_request, wire, wire::Sent},
        services::Services,
    },
    features,
    posts::{Channel, Post, Shown, Subject},
    table::{ChannelId, InteractionId, Seen, Viewer},
    ui::Edit,
};

const DEADLINE: Duration = Duration::from_secs(5);
/// Before each further try at an edit, unless Discord asks for longer.
const PAUSES: [Duration; 4] = [
    Duration::from_millis(300),
    Duration::from_secs(1),
    Duration::from_secs(4),
    Duration::from_secs(15),
];

pub struct Editor {
    services: Arc<Services>,
    queues: Mutex<HashMap<ChannelId, EditQueue>>,
}

/// An interaction that has yet to be answered. Edits of what it will post wait for it.
pub struct Visit<'a> {
    editor: &'a Arc<Editor>,
    channel: ChannelId,
    token: &'a Token,
    ended: bool,
}

/// How a try at an edit ended, if Discord did not turn it down.
enum Edited {
    Yes,
    NoWay,
}

impl Editor {
    pub fn new(services: Arc<Services>) -> Arc<Self> {
        Arc::new(Self {
            services,
            queues: Mutex::default(),
        })
    }

    /// To be called before the interaction acts.
    pub fn visit<'a>(self: &'a Arc<Self>, channel: ChannelId, token: &'a Token) -> Visit<'a> {
        self.at_queue(channel, |queue| {
            queue.begin_visit(token.stamp, token.pressed.is_some())
        });
        Visit {
            editor: self,
            channel,
            token,
            ended: false,
        }
    }

    pub fn drop_expired_tokens(&self) {
        let mut queues = self.queues();
        queues.retain(|_, queue| {
            queue.drop_expired_keys();
            !queue.is_empty()
        });
        queues.shrink_to_fit();
    }

    pub fn tokens_held(&self) -> usize {
        self.queues().values().map(EditQueue::keys_held).sum()
    }

    /// Updates whichever message is now a channel's panel.
    async fn refresh_panel(self: &Arc<Self>, channel: ChannelId, sees_channel: bool) {
        match self.services.app.channel(channel, None).await {
            Ok(loaded) => self.request(channel, loaded.panel.shown(), sees_channel),
            Err(fault) => tracing::warn!(%fault, "could not find a channel's panel"),
        }
    }

    fn queues(&self) -> MutexGuard<'_, HashMap<ChannelId, EditQueue>> {
        self.queues.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Changes a queue, and starts whatever that lets start.
    fn at_queue<T>(
        self: &Arc<Self>,
        channel: ChannelId,
        change: impl FnOnce(&mut EditQueue) -> T,
    ) -> T {
        let mut queues = self.queues();
        let queue = queues.entry(channel).or_default();
        let result = change(queue);
        let started = queue.start_edits();
        if queue.is_empty() {
            queues.remove(&channel);
        }
        drop(queues);

        for pending in started {
            self.services
                .in_flight
                .spawn(self.clone().run(channel, pending));
        }
        result
    }

    pub fn request(self: &Arc<Self>, channel: ChannelId, shown: Shown, sees_channel: bool) {
        self.at_queue(channel, |queue| {
            queue.request(PendingEdit {
                shown,
                sees_channel,
                channel: None,
            })
        });
    }

    /// Boxed, as it may start others of its kind.
    fn run(
        self: Arc<Self>,
        channel: ChannelId,
        mut pending: PendingEdit,
    ) -> futures_util::future::BoxFuture<'static, ()> {
        Box::pin(async move {
            let mut known = pending.channel.take();
            let edit = || self.try_edit(channel, &pending, known.take());
            let tries = edit
                .retry(PAUSES.into_iter())
                .when(RestError::is_passing)
                .adjust(RestError::pause);
            if !matches!(tries.await, Ok(Edited::Yes)) {
                self.services.metrics.edits_given_up.inc();
            }
            self.at_queue(channel, |queue| queue.end_edit(pending.shown.post));
        })
    }

    async fn try_edit(
        self: &Arc<Self>,
        channel: ChannelId,
        pending: &PendingEdit,
        known: Option<Arc<Seen<Channel>>>,
    ) -> Result<Edited, RestError> {
        let Shown { post, ref subject } = pending.shown;
        let key = self.at_queue(channel, |queue| queue.key(post).cloned());
        let by_channel = pending.sees_channel && post.message.is_some();
        if key.is_none() {
            if !by_channel {
                return Ok(Edited::NoWay);
            }
            // Before reading, so that the wait does not age what is sent.
            self.services.rest.pace_channel_call().await;
        }

        let loaded = match known.filter(|known| known.holds(subject)) {
            Some(known) => known,
            None => self.read(channel, subject).await?,
        };
        let latest = loaded.post_of(subject);
        let is_latest = self.at_queue(channel, |queue| {
            queue.identify(latest).is_same_message(post)
        });
        let edit = features::correction(&loaded, subject, is_latest, self.services.app.style());
        if !is_latest || !loaded.is_live(subject) {
            self.at_queue(channel, |queue| queue.retire(post));
        }

        drop(loaded);
        let sent = self
            .edit(channel, pending, key, &edit)
            .await
            .inspect_err(|error| tracing::debug!(%error, "an older message could not be edited"))?;
        // A message whose id we did not know was pressed meanwhile, and is the latest again.
        if !is_latest && latest.message == Some(sent.id()) {
            self.request(
                channel,
                Shown {
                    post: latest,
                    subject: subject.clone(),
                },
                pending.sees_channel,
            );
        }
        Ok(Edited::Yes)
    }

    async fn read(
        &self,
        channel: ChannelId,
        subject: &Subject,
    ) -> Result<Arc<Seen<Channel>>, RestError> {
        match self.services.app.channel(channel, subject.exchange()).await {
            Ok(loaded) => Ok(Seen::by(Viewer::Anyone, loaded).into()),
            Err(_) => Err(RestError::NeverSent("the table could not be read".into())),
        }
    }

    /// With the token if there is one, and through the channel if that fails.
    async fn edit(
        self: &Arc<Self>,
        channel: ChannelId,
        pending: &PendingEdit,
        key: Option<Key>,
        edit: &Edit,
    ) -> Result<Sent, RestError> {
        let rest = &self.services.rest;
        let mut failure = None;
        if let Some(key) = &key {
            let error = match rest.send(patch(self.route(key), edit), DEADLINE).await {
                Ok(sent) => return Ok(sent),
                Err(error) if error.is(Code::UnknownMessage) => return Err(error),
                Err(error) => error,
            };
            if error.is(Code::UnknownWebhook) || !error.is_passing() {
                self.at_queue(channel, |queue| queue.drop_key(key.stamp));
            }
            failure = Some(error);
        }

        let (Some(id), true) = (pending.shown.post.message, pending.sees_channel) else {
            return Err(failure.unwrap_or(RestError::NeverSent("nothing can edit it".into())));
        };
        if key.is_some() {
            rest.pace_channel_call().await;
        }
        let route = Route::ChannelMessage {
            channel_id: wire::id(channel.0),
            message_id: wire::id(id.0),
        };
        let sent = rest.send(patch(route, edit), DEADLINE).await;
        // A token that may work later is worth more than a channel that never will.
        sent.map_err(|error| failure.filter(RestError::is_passing).unwrap_or(error))
    }

    fn route<'a>(&self, key: &'a Key) -> Route<'a> {
        let application_id = self.services.application;
        let token = &*key.secret;
        match key.posted {
            Posted::Original(_) => Route::WebhookOriginalInteractionResponse {
                application_id,
                token,
            },
            Posted::FollowUp(id) | Posted::Channel(id) => Route::WebhookFollowupMessage {
                application_id,
                token,
                message_id: wire::id(id.0),
            },
        }
    }

    async fn edit_menu(self: &Arc<Self>, channel: ChannelId, edit: MenuEdit) {
        let post = Post {
            stamp: InteractionId(edit.menu.0),
            message: None,
        };
        let Some(key) = self.at_queue(channel, |queue| queue.key(post).cloned()) else {
            return;
        };
        let request = patch(self.route(&key), &Edit::Replace(edit.message.into()));
        let _: Result<IgnoredAny, _> = self.services.rest.send(request, DEADLINE).await;
    }
}

fn patch<'a>(route: Route<'a>, edit: &Edit) -> Request<'a> {
    match edit {
        Edit::Replace(message) => json_request(
            LightMethod::Patch,
            route,
            &wire::edit_body(message),
            Vec::new(),
        ),
        Edit::Retired => json_request(
            LightMethod::Patch,
            route,
            &wire::only_rows(&[]).content(""),
            Vec::new(),
        ),
        Edit::Rows(rows) => json_request(
            LightMethod::Patch,
            route,
            &wire::only_rows(rows),
            Vec::new(),
        ),
    }
}

impl Visit<'_> {
    /// Notes where the answer went, and sees to the messages that it outdates.
    pub async fn end(mut self, posted: Option<Posted>, mut delivery: Delivery) {
        let Self {
            editor,
            channel,
            token,
            ..
        } = self;
        let sees_channel = token.open_channel.is_some();
        let is_noted = self.note_posted(posted, &mut delivery).await;
        self.ended = true;
        let was_alone = editor.at_queue(channel, |queue| {
            let was_alone = queue.is_alone(token.stamp);
            let overlapped = queue.end_visit(token.stamp);
            if let (Some(posted @ (Posted::Original(_) | Posted::FollowUp(_))), Some(lifespan)) =
                (posted, delivery.lifespan)
            {
                queue.keep(key(token, posted, lifespan));
            }
            let mut outdated = delivery.outdated;
            if delivery.in_place && (overlapped || posted.is_none()) {
                outdated.extend(delivery.answer);
            }
            // If the answer was lost, the old buttons are the way back to it.
            if posted.is_some() {
                outdated.extend(delivery.superseded);
            }
            outdated.extend(delivery.outdated_panel.clone());
            let known = delivery.channel.filter(|_| was_alone).map(Arc::from);
            for shown in outdated {
                queue.request(PendingEdit {
                    shown,
                    sees_channel,
                    channel: known.clone(),
                });
            }
            was_alone
        });
        for (other, shown) in delivery.elsewhere {
            editor.request(other, shown, other != channel || sees_channel);
        }
        // The panel links the card, and may have been replaced since the action.
        let lacks_link = is_noted && !was_alone && delivery.outdated_panel.is_some();
        if delivery.resets_panel || lacks_link {
            editor.refresh_panel(channel, sees_channel).await;
        }
        if let Some(edit) = delivery.menu {
            editor.edit_menu(channel, edit).await;
        }
    }

    /// Stores the id of an answer that may be edited days later. Says whether there was one.
    async fn note_posted(&self, posted: Option<Posted>, delivery: &mut Delivery) -> bool {
        let message = posted.and_then(Posted::id).filter(|_| delivery.tracked);
        let (Some(answer), Some(_)) = (&delivery.answer, message) else {
            return false;
        };
        let post = Post {
            message,
            ..answer.post
        };
        let shown = Shown {
            post,
            subject: answer.subject.clone(),
        };
        if let Err(fault) = self
            .editor
            .services
            .app
            .note_posted(self.channel, shown)
            .await
        {
            tracing::warn!(%fault, "could not store a message's id");
        }
        if let Some(known) = &mut delivery.channel {
            known.apply(Channel::note_posted, post);
        }
        true
    }
}

fn key(token: &Token, posted: Posted, lifespan: Lifespan) -> Key {
    Key {
        stamp: token.stamp,
        secret: token.secret.as_str().into(),
        posted,
        lifespan,
        since: token.received,
    }
}

impl Drop for Visit<'_> {
    fn drop(&mut self) {
        if !self.ended {
            self.editor
                .at_queue(self.channel, |queue| queue.end_visit(self.token.stamp));
        }
    }
}
