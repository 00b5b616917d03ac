//! Starting and stopping. All that can fail comes before the gateway, so that a connected bot is a
//! working one.

use std::{pin::pin, sync::Arc, time::Duration};

use anyhow::{Context, Result};
use tokio::net::TcpListener;
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use super::{
    chores, monitor, registration,
    setup::{self, Setup},
};
use crate::{
    app::App,
    bot::{
        discord,
        discord::{Rest, gateway::Gateway},
        dispatcher::Dispatcher,
        metrics::Metrics,
        serve::Bot,
        services::{CLOCK_AHEAD, Services},
    },
    config::Config,
    resolver::Dice,
};

const DRAIN: Duration = Duration::from_secs(5);

struct Started {
    bot: Arc<Bot>,
    dispatcher: Arc<Dispatcher>,
    gateway: Arc<Gateway>,
    listener: Option<TcpListener>,
}

/// Runs the bot until `stop` completes, or until it can no longer work.
pub async fn run(
    config: Config,
    dice: Box<dyn Dice>,
    stop: impl Future<Output = ()>,
) -> Result<()> {
    let mut stop = pin!(stop);
    let Started {
        bot,
        dispatcher,
        gateway,
        listener,
    } = tokio::select! {
        started = start(&config, dice) => started?,
        () = &mut stop => return Ok(()),
    };

    let closing = CancellationToken::new();
    let beside = async {
        let result = tokio::select! {
            () = stop => Ok(()),
            () = closing.cancelled() => Ok(()),
            () = chores::run(&bot) => Ok(()),
            failed = monitor::serve(listener, bot.clone(), gateway.clone()) => failed,
        };
        closing.cancel();
        result
    };
    // In a task, so that an interaction starts on the thread that read it.
    let listening = tokio::spawn({
        let gateway = gateway.clone();
        let closing = closing.clone();
        async move {
            let _stops_the_rest = closing.drop_guard_ref();
            gateway
                .run(|payload| dispatcher.admit(payload), &closing)
                .await
        }
    });
    let result = beside.await.and(listening.await?);

    let in_flight = &bot.services.in_flight;
    in_flight.close();
    if tokio::time::timeout(DRAIN, in_flight.wait()).await.is_err() {
        tracing::warn!(
            tasks = in_flight.len(),
            "stopping before every answer and edit was delivered"
        );
    }
    bot.services.app.store.close().await;
    result
}

async fn start(config: &Config, dice: Box<dyn Dice>) -> Result<Started> {
    let token = config.token.as_deref().context(setup::NO_TOKEN)?;

    CLOCK_AHEAD.get_or_init(|| 60 * i64::from(config.clock_ahead));
    let app = App::open(&config.database, dice).await?;
    let listener = monitor::listen(config.http).await?;

    let rest = Rest::new(token, config.api_url.as_deref())?;
    let setup = Setup::fetch(&rest, config).await?;
    rest.http.set_application_id(setup.application.id);
    println!("Add Curinga to a server: {}", setup.server_link());
    if setup.installs_for_users(config) {
        println!("Add it to your account: {}", setup.user_link());
    }
    let checks = [setup.check_endpoint(), setup.check_server_install()];
    for problem in checks.into_iter().filter_map(Result::err) {
        tracing::warn!("{problem}");
    }
    let guilds = setup::first_guilds(&rest).await;
    if let Err(problem) = setup.check_guilds(&guilds, config) {
        tracing::warn!("{problem}");
    }
    let commands =
        registration::register(&rest, &app, &setup, config, &guilds.unwrap_or_default()).await?;
    setup.check_connections_left()?;

    let context = discord::poise_context(rest.http.clone()).await?;
    let gateway = Gateway::new(&setup.gateway, rest.http.token());
    app.commands.get_or_init(|| commands);
    let services = Services {
        app: app.into(),
        rest,
        application: setup.application.id,

        metrics: Metrics::default(),
        in_flight: TaskTracker::new(),
    };
    let bot = Arc::new(Bot::new(services.into(), config.rate_limit));
    let dispatcher = Dispatcher::new(bot.clone(), setup.user.id, context);
    Ok(Started {
        bot,
        dispatcher,
        gateway: gateway.into(),
        listener,
    })
}
