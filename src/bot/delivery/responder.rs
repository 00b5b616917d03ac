//! Getting one interaction's answer to Discord, once, in spite of Discord's own faults.

use std::time::{Duration, Instant};

use backon::Retryable;
use futures_util::{StreamExt, stream::FuturesUnordered};
use poise::serenity_prelude::{
    self as serenity, CreateInteractionResponse as Response, LightMethod, Request, Route,
};
use serde::{
    Deserialize,
    de::{DeserializeOwned, IgnoredAny},
};
use tokio::time::sleep;

use crate::{
    bot::{
        discord::{Code, RestError, json_request, wire, wire::Sent},
        services::Services,
    },
    posts::MessageId,
    table::{ChannelId, InteractionId},
    ui::{self, Message, Reply, Trouble},
};

/// Discord wants the first answer within this, counted from before the interaction reached us.
const WINDOW: Duration = Duration::from_secs(3);
/// A try that has taken this long gets another beside it.
const SLOW: Duration = Duration::from_secs(1);
/// Both retries fit within the window.
const PAUSES: [Duration; 2] = [Duration::from_millis(250), Duration::from_millis(600)];
const DEADLINE: Duration = Duration::from_secs(5);
const UPLOAD_DEADLINE: Duration = Duration::from_secs(30);

/// What it takes to answer an interaction.
#[derive(Clone)]
pub struct Token {
    pub stamp: InteractionId,
    pub secret: String,
    pub received: Instant,
    /// The message whose control was used.
    pub pressed: Option<MessageId>,
    /// The channel, if the bot may use it by itself, and not only answer there.
    pub open_channel: Option<ChannelId>,
}

/// Where an answer ended up.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Posted {
    /// With its id, if that was asked for or known.
    Original(Option<MessageId>),
    FollowUp(MessageId),
    /// Sent to the channel, as the interaction could not be answered.
    Channel(MessageId),
}

impl Posted {
    pub fn id(self) -> Option<MessageId> {
        match self {
            Self::Original(id) => id,
            Self::FollowUp(id) | Self::Channel(id) => Some(id),
        }
    }
}

/// Why an answer is not known to be out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Undelivered {
    Lost,
    /// Sending it another way could show it twice.
    Uncertain,
    /// Discord will not take the message as it is.
    Malformed,
}

#[derive(Default, Deserialize)]
struct Receipt {
    interaction: ReceiptDetails,
}

#[derive(Default, Deserialize)]
struct ReceiptDetails {
    response_message_id: Option<serenity::MessageId>,
    #[serde(default)]
    response_message_ephemeral: bool,
}

pub struct Responder<'a> {
    services: &'a Services,
    token: &'a Token,
    deferred: bool,
    /// Whether to ask Discord what became of a new message.
    pub wants_receipt: bool,
    /// Discord said that it made a public answer private.
    pub was_made_private: bool,
}

impl<'a> Responder<'a> {
    pub fn new(services: &'a Services, token: &'a Token) -> Self {
        Self {
            services,
            token,
            deferred: false,
            wants_receipt: false,
            was_made_private: false,
        }
    }

    /// A command is deferred privately, as its answer may yet be a refusal.
    pub async fn defer(&mut self) {
        if self.deferred {
            return;
        }
        let response = match self.token.pressed {
            Some(_) => Response::Acknowledge,
            None => Response::Defer(wire::Body::new().ephemeral(true)),
        };
        self.deferred = self.callback(&response, None).await != Err(Undelivered::Lost);
    }

    pub fn has_deferred(&self) -> bool {
        self.deferred
    }

    pub async fn reply(&mut self, reply: &Reply) -> Option<Posted> {
        match reply {
            Reply::Form(_) if self.deferred => {
                self.post(&ui::trouble(Trouble::TooSlowForForm)).await
            }
            Reply::Form(form) => {
                let response = Response::Modal(wire::form(form, self.token.stamp));
                if self.callback(&response, None).await == Err(Undelivered::Malformed) {
                    self.post(&ui::trouble(Trouble::FormRefused)).await;
                }
                None
            }
            Reply::Post(message) => self.post(message).await,
            Reply::Update(message) => match self.update(message).await {
                Err(Undelivered::Malformed) => self.post_plainly(message).await,
                updated => updated.ok(),
            },
        }
    }

    pub async fn follow_up(&self, message: &Message) -> Option<Posted> {
        let sent = match self.webhook(message).await {
            Err(Undelivered::Malformed) => {
                _ = self
                    .webhook(&ui::trouble(Trouble::Malformed(message)))
                    .await;
                return None;
            }
            sent => sent,
        };
        self.or_through_channel(sent, message).await
    }

    async fn update(&mut self, message: &Message) -> Result<Posted, Undelivered> {
        if self.deferred {
            return self.edit_original(message).await;
        }
        let response = Response::UpdateMessage(wire::edit_body(message));
        self.callback(&response, Some(message)).await?;
        Ok(Posted::Original(self.token.pressed))
    }

    async fn post(&mut self, message: &Message) -> Option<Posted> {
        match self.try_posting(message).await {
            Err(Undelivered::Malformed) => self.post_plainly(message).await,
            sent => self.or_through_channel(sent, message).await,
        }
    }

    /// It gives nothing, as such a message cannot stand for a card.
    async fn post_plainly(&mut self, message: &Message) -> Option<Posted> {
        let plain = ui::trouble(Trouble::Malformed(message));
        let sent = self.try_posting(&plain).await;
        self.or_through_channel(sent, &plain).await;
        None
    }

    async fn try_posting(&mut self, message: &Message) -> Result<Posted, Undelivered> {
        if self.deferred {
            return self.post_after_deferring(message).await;
        }
        let response = Response::Message(wire::new_body(message));
        self.callback(&response, Some(message))
            .await
            .map(Posted::Original)
    }

    async fn post_after_deferring(&self, message: &Message) -> Result<Posted, Undelivered> {
        if self.token.pressed.is_some() {
            return self.webhook(message).await;
        }
        if message.private {
            return self.edit_original(message).await;
        }
        // Until the private placeholder is filled, a follow-up would fill it and be private too.
        let filled = self.edit_original(&ui::trouble(Trouble::Done)).await;
        filled.map_err(|_| Undelivered::Lost)?;
        let sent = self.webhook(message).await;
        let delete = Request::new(self.original(), LightMethod::Delete);
        let _: Result<IgnoredAny, _> = self.services.rest.send(delete, DEADLINE).await;
        sent
    }

    /// Gives the message's id, if it is known. Discord takes one callback at most, so tries may
    /// overlap.
    async fn callback(
        &mut self,
        response: &Response,
        message: Option<&Message>,
    ) -> Result<Option<MessageId>, Undelivered> {
        let services = self.services;
        let route = Route::InteractionResponse {
            interaction_id: wire::id(self.token.stamp.0),
            token: &self.token.secret,
        };
        let wants_receipt = self.wants_receipt && matches!(response, Response::Message(_));
        let one_try = |pause: Duration| async move {
            if !pause.is_zero() {
                sleep(pause).await;
            }
            let files = message.map(wire::files).unwrap_or_default();
            let request = json_request(LightMethod::Post, route, response, files);
            let params = wants_receipt.then(|| vec![("with_response", "true".into())]);
            services
                .rest
                .send::<Option<Receipt>>(request.params(params), deadline(message))
                .await
        };

        let mut tries = FuturesUnordered::from_iter([one_try(Duration::ZERO)]);
        let mut pauses = PAUSES.into_iter();
        let mut may_have_landed = false;
        let mut was_taken = false;
        while !tries.is_empty() {
            let slow = SLOW.min(WINDOW.saturating_sub(self.token.received.elapsed()) / 2);
            let may_overlap = tries.len() == 1 && pauses.len() > 0 && !slow.is_zero() && !was_taken;
            let result = tokio::select! {
                Some(result) = tries.next() => result,
                () = sleep(slow), if may_overlap => {
                    pauses.next();
                    tries.push(one_try(Duration::ZERO));
                    continue;
                }
            };
            let error = match result {
                Ok(receipt) => return Ok(self.read_receipt(receipt.unwrap_or_default(), message)),
                Err(error) => error,
            };

            if error.is(Code::AlreadyAnswered) {
                was_taken = true;
                // A try of ours that is still out is the likeliest to have taken it.
                if (may_have_landed || !tries.is_empty()) && wants_receipt {
                    return Ok(self.look_for_original().await.ok());
                } else if may_have_landed || !tries.is_empty() {
                    return Ok(None);
                }
                continue;
            }
            services.metrics.discord_errors.inc();
            if error.is(Code::Malformed) {
                tracing::error!(%error, "Discord refused an answer as malformed");
                return Err(Undelivered::Malformed);
            }
            may_have_landed |= error.may_have_landed();
            match error.pause(pauses.next()) {
                Some(pause) if error.is_passing() && pause < WINDOW => tries.push(one_try(pause)),
                Some(_) | None => tracing::warn!(%error, "Discord did not take an answer"),
            }
        }

        if was_taken {
            services.metrics.answered_elsewhere.inc();
            tracing::warn!(
                "something else answered an interaction first: is a second copy of the bot \
                 running on this token?"
            );
            return Err(Undelivered::Uncertain);
        }
        if may_have_landed {
            return self.look_for_original().await.map(Some);
        }
        Err(Undelivered::Lost)
    }

    fn read_receipt(&mut self, receipt: Receipt, message: Option<&Message>) -> Option<MessageId> {
        let details = receipt.interaction;
        self.was_made_private =
            details.response_message_ephemeral && message.is_some_and(|message| !message.private);
        details.response_message_id.map(|id| MessageId(id.into()))
    }

    async fn look_for_original(&self) -> Result<MessageId, Undelivered> {
        let request = Request::new(self.original(), LightMethod::Get);
        match self.services.rest.send::<Sent>(request, DEADLINE).await {
            Ok(sent) => Ok(sent.id()),
            Err(error) if error.is_passing() => Err(Undelivered::Uncertain),
            Err(_) => Err(Undelivered::Lost),
        }
    }

    fn original(&self) -> Route<'a> {
        Route::WebhookOriginalInteractionResponse {
            application_id: self.services.application,
            token: &self.token.secret,
        }
    }

    async fn edit_original(&self, message: &Message) -> Result<Posted, Undelivered> {
        let request = json_request(
            LightMethod::Patch,
            self.original(),
            &wire::edit_body(message),
            wire::files(message),
        );
        let sent: Sent = self
            .persist(request, message, RestError::is_passing)
            .await?;
        Ok(Posted::Original(Some(sent.id())))
    }

    /// Tried again only when Discord surely did not post it.
    async fn webhook(&self, message: &Message) -> Result<Posted, Undelivered> {
        let route = Route::WebhookFollowupMessages {
            application_id: self.services.application,
            token: &self.token.secret,
        };
        let request = json_request(
            LightMethod::Post,
            route,
            &wire::new_body(message),
            wire::files(message),
        );
        let is_safe = |error: &RestError| error.is_passing() && !error.may_have_landed();
        let sent: Sent = self.persist(request, message, is_safe).await?;
        Ok(Posted::FollowUp(sent.id()))
    }

    /// The last resort for a public answer: its change is stored, and the table should see it.
    async fn or_through_channel(
        &self,
        sent: Result<Posted, Undelivered>,
        message: &Message,
    ) -> Option<Posted> {
        if sent != Err(Undelivered::Lost) || message.private {
            return sent.ok();
        }
        let route = Route::ChannelMessages {
            channel_id: wire::id(self.token.open_channel?.0),
        };
        let request = json_request(
            LightMethod::Post,
            route,
            &wire::new_body(message),
            wire::files(message),
        );
        self.services.rest.pace_channel_call().await;
        let sent: Sent = self
            .services
            .rest
            .send(request, deadline(Some(message)))
            .await
            .ok()?;
        Some(Posted::Channel(sent.id()))
    }

    async fn persist<T: DeserializeOwned>(
        &self,
        request: Request<'_>,
        message: &Message,
        may_retry: fn(&RestError) -> bool,
    ) -> Result<T, Undelivered> {
        let send = || {
            self.services
                .rest
                .send(request.clone(), deadline(Some(message)))
        };
        let count = |_: &RestError, _| _ = self.services.metrics.discord_errors.inc();
        let tries = send.retry(PAUSES.into_iter()).when(may_retry);
        let sent = tries.adjust(RestError::pause).notify(count).await;
        sent.map_err(|error| {
            self.services.metrics.discord_errors.inc();
            tracing::warn!(%error, "Discord did not take an answer");
            if error.is(Code::Malformed) {
                Undelivered::Malformed
            } else if error.may_have_landed() {
                Undelivered::Uncertain
            } else {
                Undelivered::Lost
            }
        })
    }
}

fn deadline(message: Option<&Message>) -> Duration {
    if message.is_some_and(|message| message.file.is_some()) {
        UPLOAD_DEADLINE
    } else {
        DEADLINE
    }
}
