//! Getting one interaction's answer to Discord, in spite of Discord's own faults.

use std::time::Duration;

use poise::serenity_prelude::{
    self as serenity, CreateInteractionResponse as Response, Http, HttpError, StatusCode,
};

use super::{Bot, incoming::Incoming, wire};
use crate::{
    posts::MessageId,
    view::{self, Message, Reply, Trouble},
};

const ALREADY_ANSWERED: isize = 40060;
/// Both retries fit within the three seconds.
const PAUSES: [Duration; 2] = [Duration::from_millis(250), Duration::from_millis(600)];

/// Where an answer ended up.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Posted {
    Original,
    FollowUp(MessageId),
    /// Sent to the channel, as the interaction could not be answered.
    Channel(MessageId),
}

pub struct Responder<'a> {
    http: &'a Http,
    bot: &'a Bot,
    incoming: &'a Incoming,
    deferred: bool,
}

fn code(error: &serenity::Error) -> Option<(StatusCode, isize)> {
    let serenity::Error::Http(HttpError::UnsuccessfulRequest(response)) = error else {
        return None;
    };
    Some((response.status_code, response.error.code))
}

pub fn message_id(id: MessageId) -> serenity::MessageId {
    serenity::MessageId::new(id.0.cast_unsigned().max(1))
}

pub fn channel_id(id: crate::table::ChannelId) -> serenity::ChannelId {
    serenity::ChannelId::new(id.0.cast_unsigned().max(1))
}

impl<'a> Responder<'a> {
    pub fn new(http: &'a Http, bot: &'a Bot, incoming: &'a Incoming) -> Self {
        Self {
            http,
            bot,
            incoming,
            deferred: false,
        }
    }

    /// A command is deferred privately, as its answer may yet be a refusal.
    pub async fn defer(&mut self) {
        let body = if self.incoming.pressed.is_some() {
            Response::Acknowledge
        } else {
            Response::Defer(wire::Body::new().ephemeral(true))
        };
        self.deferred = self.callback(&body, None).await.is_some();
    }

    pub async fn reply(&self, reply: &Reply) -> Option<Posted> {
        let (message, update) = match reply {
            Reply::Form(_) if self.deferred => {
                return self
                    .after_deferring(&view::trouble(Trouble::TooSlowForForm), false)
                    .await;
            }
            Reply::Form(form) => {
                return self
                    .callback(&Response::Modal(wire::form(form)), None)
                    .await
                    .and(None);
            }
            Reply::Post(message) => (message, false),
            Reply::Update(message) => (message, true),
        };
        let posted = if self.deferred {
            self.after_deferring(message, update).await
        } else {
            let body = if update {
                Response::UpdateMessage(wire::edit_body(message))
            } else {
                Response::Message(wire::new_body(message))
            };
            self.callback(&body, Some(message))
                .await
                .map(|()| Posted::Original)
        };
        let in_place_of = if update { self.incoming.pressed } else { None };
        match posted {
            None => self.through_channel(message, in_place_of).await,
            posted => posted,
        }
    }

    pub async fn follow_up(&self, message: &Message) -> Option<Posted> {
        match self.webhook(message).await {
            None => self.through_channel(message, None).await,
            posted => posted,
        }
    }

    async fn after_deferring(&self, message: &Message, update: bool) -> Option<Posted> {
        let is_command = self.incoming.pressed.is_none();
        if update || (is_command && message.private) {
            return self.edit_original(message).await;
        }
        // Until the private placeholder is filled, a follow-up would fill it and be private too.
        if is_command {
            self.edit_original(&view::trouble(Trouble::Done)).await?;
        }
        let posted = self.webhook(message).await;
        if is_command {
            let _ = self
                .http
                .delete_original_interaction_response(&self.incoming.token)
                .await;
        }
        posted
    }

    async fn callback(&self, body: &Response, message: Option<&Message>) -> Option<()> {
        let id = serenity::InteractionId::new(self.incoming.call.stamp.0.cast_unsigned().max(1));
        self.persist(|| async {
            let files = message.map(wire::files).unwrap_or_default();
            match self
                .http
                .create_interaction_response(id, &self.incoming.token, body, files)
                .await
            {
                // An earlier try got through after all.
                Err(error) if code(&error).is_some_and(|(_, code)| code == ALREADY_ANSWERED) => {
                    Ok(())
                }
                result => result,
            }
        })
        .await
    }

    async fn edit_original(&self, message: &Message) -> Option<Posted> {
        let body = wire::edit_body(message);
        let edit = || {
            self.http.edit_original_interaction_response(
                &self.incoming.token,
                &body,
                wire::files(message),
            )
        };
        self.persist(edit).await.map(|_| Posted::Original)
    }

    async fn webhook(&self, message: &Message) -> Option<Posted> {
        let body = wire::new_body(message);
        let sent = self
            .persist(|| {
                self.http
                    .create_followup_message(&self.incoming.token, &body, wire::files(message))
            })
            .await?;
        Some(Posted::FollowUp(MessageId(sent.id.into())))
    }

    /// The last resort for a public answer: its change is stored, and the table should see it.
    async fn through_channel(
        &self,
        message: &Message,
        in_place_of: Option<MessageId>,
    ) -> Option<Posted> {
        if message.private || !self.incoming.sees_channel {
            return None;
        }
        let channel = channel_id(self.incoming.call.channel);
        let body = wire::edit_body(message);
        let sent = match in_place_of {
            Some(id) => {
                self.http
                    .edit_message(channel, message_id(id), &body, wire::files(message))
                    .await
            }
            None => {
                self.http
                    .send_message(channel, wire::files(message), &body)
                    .await
            }
        };
        Some(Posted::Channel(MessageId(sent.ok()?.id.into())))
    }

    /// Tries again after a rate limit, a server error or a broken connection.
    async fn persist<T, F: Future<Output = serenity::Result<T>>>(
        &self,
        request: impl Fn() -> F,
    ) -> Option<T> {
        let mut pauses = PAUSES.into_iter();
        loop {
            let error = match request().await {
                Ok(value) => return Some(value),
                Err(error) => error,
            };
            self.bot.metrics.discord_failed();
            let passing = match code(&error) {
                Some((status, _)) => {
                    status == StatusCode::TOO_MANY_REQUESTS || status.is_server_error()
                }
                None => matches!(error, serenity::Error::Http(_)),
            };
            let Some(pause) = pauses.next().filter(|_| passing) else {
                // Only `Display`: the `Debug` form holds the URL, and so the interaction's token.
                tracing::warn!(%error, "Discord did not take an answer");
                return None;
            };
            tokio::time::sleep(pause).await;
        }
    }
}
