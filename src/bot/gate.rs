//! What every interaction passes through: tracking, the rate limit and the catching of panics.

use std::{num::NonZero, panic::AssertUnwindSafe, sync::Arc};

use futures_util::FutureExt;
use governor::{DefaultKeyedRateLimiter, Quota};
use poise::serenity_prelude::{self as serenity, FullEvent, Interaction, ShardManager};

use super::{Bot, commands, incoming::Incoming, monitor::Verdict, responder::Responder};
use crate::{
    app::{Failure, Refusal},
    table::UserId,
    view::{self, Reply, Trouble},
};

pub struct Limiter {
    per_minute: NonZero<u32>,
    users: DefaultKeyedRateLimiter<UserId>,
}

impl Limiter {
    pub fn new(per_minute: NonZero<u32>) -> Self {
        Self {
            per_minute,
            users: DefaultKeyedRateLimiter::keyed(Quota::per_minute(per_minute)),
        }
    }

    pub fn forget_idle(&self) {
        self.users.retain_recent();
        self.users.shrink_to_fit();
    }
}

pub struct Gate {
    bot: Arc<Bot>,
    user: serenity::UserId,
    options: poise::FrameworkOptions<Arc<Bot>, Failure>,
    shards: Option<Arc<ShardManager>>,
}

impl Gate {
    pub fn new(bot: Arc<Bot>, user: serenity::UserId) -> Self {
        let options = poise::FrameworkOptions {
            commands: commands::all(),
            on_error: |error| on_error(error).boxed(),
            // Automatic cooldowns remember every user for ever, even when there are none to apply.
            manual_cooldowns: true,
            initialize_owners: false,
            ..Default::default()
        };
        Self {
            bot,
            user,
            options,
            shards: None,
        }
    }

    async fn pass(
        &self,
        context: &serenity::Context,
        interaction: Interaction,
        incoming: &Incoming,
    ) {
        let bot = &self.bot;
        if !matches!(interaction, Interaction::Autocomplete(_))
            && let Some(limiter) = &bot.limiter
            && limiter.users.check_key(&incoming.call.actor.id).is_err()
        {
            bot.metrics.count(Verdict::Limited);
            Responder::new(&context.http, bot, incoming)
                .reply(&Reply::Post(view::trouble(Trouble::TooFast(
                    limiter.per_minute.get(),
                ))))
                .await;
        } else if let Interaction::Component(_) | Interaction::Modal(_) = interaction {
            let request =
                super::incoming::press(&interaction, incoming.pressed).ok_or(Refusal::GONE);
            bot.serve(&context.http, incoming, async { Ok(request?) })
                .await;
        } else if let Some(shard_manager) = &self.shards {
            let framework = poise::FrameworkContext {
                serenity_context: context,
                bot_id: self.user,
                options: &self.options,
                user_data: bot,
                shard_manager,
            };
            poise::dispatch_event(framework, FullEvent::InteractionCreate { interaction }).await;
        }
    }
}

#[serenity::async_trait]
impl serenity::Framework for Gate {
    async fn init(&mut self, client: &serenity::Client) {
        self.shards = Some(client.shard_manager.clone());
    }

    async fn dispatch(&self, context: serenity::Context, event: FullEvent) {
        let _in_flight = self.bot.in_flight.token();
        match event {
            FullEvent::Ready { .. } => tracing::info!(shard = context.shard_id.0, "connected"),
            FullEvent::InteractionCreate { interaction } => {
                let Some(incoming) = Incoming::new(&interaction) else {
                    return;
                };
                if AssertUnwindSafe(self.pass(&context, interaction, &incoming))
                    .catch_unwind()
                    .await
                    .is_err()
                {
                    self.bot
                        .fail(&context.http, &incoming, "a handler panicked")
                        .await;
                }
            }
            _ => {}
        }
    }
}

/// Our commands answer for themselves, so this only sees what poise could not hand to one.
async fn on_error(error: poise::FrameworkError<'_, Arc<Bot>, Failure>) {
    let (framework, interaction, cause) = match (&error, error.ctx()) {
        (
            poise::FrameworkError::UnknownInteraction {
                framework,
                interaction,
                ..
            },
            _,
        ) => (*framework, *interaction, "unknown command"),
        (
            poise::FrameworkError::CommandPanic { .. },
            Some(poise::Context::Application(context)),
        ) => (context.framework, context.interaction, "a command panicked"),
        (_, Some(poise::Context::Application(context))) => (
            context.framework,
            context.interaction,
            "options unlike the command's",
        ),
        _ => return,
    };
    framework
        .user_data
        .fail(
            &framework.serenity_context.http,
            &Incoming::command(interaction),
            cause,
        )
        .await;
}
