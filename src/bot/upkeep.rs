//! Editing older messages once an answer is out. All of it may fail, and the game never depends on
//! it.

use std::{
    collections::VecDeque,
    sync::{Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use poise::serenity_prelude::Http;
use serde_json::json;

use super::{
    Bot,
    incoming::Incoming,
    responder::{Posted, channel_id, message_id},
    wire,
};
use crate::{
    posts::{MessageId, Post},
    table::{ChannelId, Stamp},
    view::{self, Edit, Upkeep},
};

const TOKEN_LIFE: Duration = Duration::from_secs(14 * 60);
const TOKENS: usize = 4096;
const LANES: usize = 32;
/// serenity waits out rate limits without end, and edits of old messages have tight ones.
const PATIENCE: Duration = Duration::from_secs(20);

#[derive(Clone)]
struct Token {
    stamp: Stamp,
    token: String,
    posted: Posted,
    at: Instant,
}

#[derive(Default)]
pub struct Editor {
    /// An interaction's token edits its messages for 15 minutes, even where the bot has no access
    /// to the channel. It is a credential, so it stays out of the database.
    tokens: Mutex<VecDeque<Token>>,
    /// A channel's edits go one at a time, so that an older state never lands over a newer one.
    lanes: [tokio::sync::Mutex<()>; LANES],
}

impl Editor {
    fn tokens(&self) -> MutexGuard<'_, VecDeque<Token>> {
        let mut tokens = self.tokens.lock().unwrap_or_else(PoisonError::into_inner);
        while tokens.len() >= TOKENS
            || tokens
                .front()
                .is_some_and(|oldest| oldest.at.elapsed() > TOKEN_LIFE)
        {
            tokens.pop_front();
        }
        tokens
    }

    fn token(&self, stamp: Stamp) -> Option<Token> {
        self.tokens()
            .iter()
            .rfind(|token| token.stamp == stamp)
            .cloned()
    }

    async fn edit(&self, http: &Http, channel: Option<ChannelId>, post: Post, edit: &Edit) {
        let body = match edit {
            Edit::Replace(message) => json!(wire::edit_body(message)),
            Edit::RemoveControls => json!(wire::without_controls()),
        };
        let edited = match (self.token(post.stamp), channel.zip(post.message)) {
            (
                Some(Token {
                    token,
                    posted: Posted::Original,
                    ..
                }),
                _,
            ) => {
                http.edit_original_interaction_response(&token, &body, Vec::new())
                    .await
            }
            (
                Some(Token {
                    token,
                    posted: Posted::FollowUp(id),
                    ..
                }),
                _,
            ) => {
                http.edit_followup_message(&token, message_id(id), &body, Vec::new())
                    .await
            }
            (_, Some((channel, id))) => {
                http.edit_message(channel_id(channel), message_id(id), &body, Vec::new())
                    .await
            }
            _ => return,
        };
        if let Err(error) = edited {
            tracing::debug!(%error, "an older message could not be edited");
        }
    }
}

impl Bot {
    pub(super) async fn keep_up(
        &self,
        http: &Http,
        incoming: &Incoming,
        posted: Option<Posted>,
        upkeep: Upkeep,
    ) {
        if let Some(posted) = posted {
            self.editor.tokens().push_back(Token {
                stamp: incoming.call.stamp,
                token: incoming.token.clone(),
                posted,
                at: Instant::now(),
            });
        }
        let work = async {
            if let Some(posted) = posted.filter(|_| upkeep.tracked) {
                self.track(http, incoming, posted).await;
            }
            if let Some(menu) = upkeep
                .delete
                .and_then(|stamp| self.editor.token(stamp))
                .filter(|menu| menu.posted == Posted::Original)
            {
                let _ = http.delete_original_interaction_response(&menu.token).await;
            }
            let here = incoming.call.channel;
            // If the answer was lost, the old buttons are the way back to it.
            if posted.is_some() && !upkeep.edits.is_empty() {
                let _lane = self.lane(here).await;
                for (post, edit) in &upkeep.edits {
                    self.editor
                        .edit(http, incoming.sees_channel.then_some(here), *post, edit)
                        .await;
                }
            }
            for &channel in &upkeep.refresh {
                self.refresh(http, channel, channel != here || incoming.sees_channel)
                    .await;
            }
        };
        if tokio::time::timeout(PATIENCE, work).await.is_err() {
            tracing::debug!("gave up on editing older messages");
        }
    }

    async fn lane(&self, channel: ChannelId) -> tokio::sync::MutexGuard<'_, ()> {
        self.editor.lanes[(channel.0 ^ (channel.0 >> 22)).unsigned_abs() as usize % LANES]
            .lock()
            .await
    }

    async fn track(&self, http: &Http, incoming: &Incoming, posted: Posted) {
        let id = match posted {
            Posted::FollowUp(id) | Posted::Channel(id) => id,
            Posted::Original => match http
                .get_original_interaction_response(&incoming.token)
                .await
            {
                Ok(message) => MessageId(message.id.into()),
                Err(error) => return tracing::debug!(%error, "could not learn a message's id"),
            },
        };
        let post = Post {
            stamp: incoming.call.stamp,
            message: Some(id),
        };
        if let Err(failure) = self
            .app
            .note_posted(incoming.call.channel, post, super::now())
            .await
        {
            tracing::warn!(%failure, "could not store a message's id");
        }
    }

    /// Reads the table afresh, as later actions may have overtaken the one that asked for this.
    async fn refresh(&self, http: &Http, channel: ChannelId, sees_channel: bool) {
        let _lane = self.lane(channel).await;
        let Ok(loaded) = self.app.channel(channel).await else {
            return;
        };
        if let Some(panel) = view::current_panel(&loaded, self.dice_style()) {
            self.editor
                .edit(
                    http,
                    sees_channel.then_some(channel),
                    loaded.panel.post,
                    &Edit::Replace(panel.into()),
                )
                .await;
        }
    }
}
