//! What every interaction passes through: parsing, the rate limit and the catching of panics.

use std::{
    panic::AssertUnwindSafe,
    sync::{Arc, OnceLock},
    time::Instant,
};

use futures_util::FutureExt;
use poise::serenity_prelude::{
    self as serenity, FullEvent, Interaction, InteractionType, ShardManager,
};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::{
    delivery::Token,
    incoming,
    incoming::Incoming,
    metrics::Verdict,
    serve::{Bot, reference},
};
use crate::{
    app::{Failure, Refusal},
    features,
    features::command::Inbox,
    table::InteractionId,
    ui,
    ui::Trouble,
};

pub struct Dispatcher {
    bot: Arc<Bot>,
    user: serenity::UserId,
    options: poise::FrameworkOptions<Inbox, Failure>,
    context: serenity::Context,
    shards: Arc<ShardManager>,
}

/// The least that it takes to answer an interaction.
#[derive(Deserialize)]
struct Envelope {
    id: serenity::InteractionId,
    token: String,
    #[serde(rename = "type")]
    kind: InteractionType,
}

impl Dispatcher {
    pub fn new(
        bot: Arc<Bot>,
        user: serenity::UserId,
        (context, shards): (serenity::Context, Arc<ShardManager>),
    ) -> Arc<Self> {
        let options = poise::FrameworkOptions {
            commands: features::commands(),
            on_error: |error| on_error(error).boxed(),
            // Automatic cooldowns remember every user for ever, even when there are none to apply.
            manual_cooldowns: true,
            initialize_owners: false,
            ..Default::default()
        };
        Arc::new(Self {
            bot,
            user,
            options,
            context,
            shards,
        })
    }

    /// Serves an interaction in a task of its own.
    pub fn admit(self: &Arc<Self>, payload: Box<RawValue>) {
        let dispatcher = self.clone();
        self.bot.services.in_flight.spawn(async move {
            let interaction = match super::payload::read(payload.get()) {
                Ok(interaction) => interaction,
                Err(cause) => return dispatcher.apologise_for(&payload, &cause).boxed().await,
            };
            let Some(incoming) = Incoming::new(&interaction) else {
                let cause = "it is of an unknown kind";
                return dispatcher.apologise_for(&payload, cause).boxed().await;
            };
            drop(payload);
            if AssertUnwindSafe(dispatcher.pass(interaction, &incoming))
                .catch_unwind()
                .await
                .is_err()
            {
                dispatcher
                    .bot
                    .fail(&incoming.token, "a handler panicked")
                    .boxed()
                    .await;
            }
        });
    }

    /// The rarer paths are boxed, so that every task does not pay for their size.
    async fn pass(&self, interaction: Interaction, incoming: &Incoming) {
        let bot = &self.bot;
        if !matches!(interaction, Interaction::Autocomplete(_))
            && let Some(limit) = &bot.rate_limit
            && !limit.allows(incoming.call.actor.id)
        {
            let note = ui::trouble(Trouble::TooFast(limit.per_minute.get()));
            return bot
                .turn_away(&incoming.token, Verdict::Limited, note)
                .boxed()
                .await;
        }

        if let Interaction::Component(_) | Interaction::Modal(_) = interaction {
            let request = incoming::press(&interaction, incoming.token.pressed);
            drop(interaction);
            let request = request.ok_or_else(|| Refusal::GONE.into());
            return bot.serve(incoming, request).await;
        }
        let wants_suggestions = matches!(interaction, Interaction::Autocomplete(_));
        let inbox = Inbox {
            app: bot.services.app.clone(),
            call: incoming.call.clone(),
            request: OnceLock::new(),
        };
        let framework = poise::FrameworkContext {
            serenity_context: &self.context,
            bot_id: self.user,
            options: &self.options,
            user_data: &inbox,
            shard_manager: &self.shards,
        };
        poise::dispatch_event(framework, FullEvent::InteractionCreate { interaction })
            .boxed()
            .await;
        if !wants_suggestions {
            let request = inbox.request.into_inner().unwrap_or_else(|| {
                Err(Failure::bug(
                    "an unknown command, or options unlike its own",
                ))
            });
            bot.serve(incoming, request).await;
        }
    }

    /// The payload holds the token, so it is not logged.
    async fn apologise_for(&self, payload: &RawValue, cause: &str) {
        let envelope = serde_json::from_str(payload.get()).ok();
        let Some(Envelope { id, token, kind }) = envelope else {
            tracing::warn!("Discord sent an interaction that cannot be read or answered");
            return self.bot.services.metrics.count(Verdict::Unreadable);
        };
        let token = Token {
            stamp: InteractionId(id.into()),
            secret: token,
            received: Instant::now(),
            pressed: None,
            open_channel: None,
        };
        let reference = reference(&token);
        tracing::warn!(%reference, ?kind, cause, "Discord sent an interaction that cannot be read; a \
            newer Curinga may read it");
        if kind == InteractionType::Autocomplete {
            return self.bot.services.metrics.count(Verdict::Unreadable);
        }
        self.bot
            .turn_away(
                &token,
                Verdict::Unreadable,
                ui::trouble(Trouble::Fault(&reference)),
            )
            .await;
    }
}

/// Any other error leaves the inbox empty, which is answered as a fault.
async fn on_error(error: poise::FrameworkError<'_, Inbox, Failure>) {
    if let poise::FrameworkError::Command { error, ctx, .. } = error {
        ctx.data().request.get_or_init(|| Err(error));
    }
}
