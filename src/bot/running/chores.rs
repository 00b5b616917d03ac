//! What the bot does in the background for as long as it runs.

use std::time::Duration;

use tokio::time::sleep;

use super::{emojis, setup::list_guilds};
use crate::{
    app::saving,
    bot::{
        serve::Bot,
        services::{Services, now},
    },
    features::privacy,
};

const MINUTE: Duration = Duration::from_secs(60);
const HOUR: Duration = Duration::from_secs(60 * 60);

/// Never returns.
pub async fn run(bot: &Bot) {
    let services = &bot.services;
    tokio::join!(
        upload_dice(services),
        sweep(services),
        watch_guilds(services),
        forget_idle(bot),
        finish_erasures(bot)
    );
}

async fn forget_idle(bot: &Bot) {
    loop {
        sleep(MINUTE / 2).await;
        bot.forget_idle();
    }
}

async fn upload_dice(services: &Services) {
    let Services {
        rest,
        application,
        app,
        ..
    } = services;
    while let Err(error) = emojis::provide(rest, *application, &app.emojis).await {
        tracing::warn!(%error, "could not upload all the dice emojis; the others show as digits until the next try");
        sleep(10 * MINUTE).await;
    }
}

/// Those that a stop or a fault cut short.
async fn finish_erasures(bot: &Bot) {
    loop {
        match privacy::finish_erasures(&bot.services.app, now()).await {
            Ok(changed) => {
                for (channel, shown) in changed {
                    bot.editor.request(channel, shown, true);
                }
            }
            Err(failure) => tracing::warn!(%failure, "could not finish erasing a user's data"),
        }
        sleep(10 * MINUTE).await;
    }
}

async fn sweep(services: &Services) {
    loop {
        if let Err(fault) = services.app.sweep(now()).await {
            tracing::warn!(%fault, "could not delete expired data");
        }
        sleep(HOUR).await;
    }
}

/// With no intents, Discord does not say when the bot is removed from a server.
async fn watch_guilds(services: &Services) {
    sleep(5 * MINUTE).await;
    loop {
        let noted = async {
            let guilds = list_guilds(&services.rest).await?;
            anyhow::Ok(saving!(services.app, |db| db.note_guilds(&guilds, now()))?)
        };
        if let Err(error) = noted.await {
            tracing::warn!(%error, "could not check which servers the bot is in");
        }
        sleep(24 * HOUR).await;
    }
}
