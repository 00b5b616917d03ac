//! `curinga doctor`: a line for each thing that must be right. It changes nothing.

use anyhow::{Context, Result, anyhow, ensure};

use super::{
    emojis, registration,
    setup::{self, GUILD_PAGE, Setup},
};
use crate::{
    bot::discord::{Rest, gateway},
    config::Config,
    store,
};

const CHECKS: [&str; 10] = [
    "settings",
    "database",
    "token",
    "gateway",
    "endpoint URL",
    "bot install",
    "user install",
    "commands",
    "dice emojis",
    "servers",
];

/// Prints the lines in the order of [`CHECKS`].
#[derive(Default)]
struct Report {
    printed: usize,
    failed: usize,
}

impl Report {
    fn line(&mut self, mark: &str, text: &str) {
        if let Some(check) = CHECKS.get(self.printed) {
            println!("{mark:<4}  {check:<12}  {text}");
        }
        self.printed += 1;
    }

    fn check(&mut self, result: Result<String>) {
        match result {
            Ok(seen) => self.line("ok", &seen),
            Err(problem) => {
                self.failed += 1;
                self.line("FAIL", &format!("{problem:#}"));
            }
        }
    }
}

pub async fn doctor(config: Result<Config>) -> Result<()> {
    let mut report = Report::default();
    if let Err(blocker) = examine(config, &mut report).await {
        report.check(Err(blocker));
    }
    while report.printed < CHECKS.len() {
        report.line("skip", "not checked until the failure above is mended");
    }
    ensure!(
        report.failed == 0,
        "{} of {} checks failed",
        report.failed,
        CHECKS.len()
    );
    Ok(())
}

/// An error is the failure of a check that the later ones depend on.
async fn examine(config: Result<Config>, report: &mut Report) -> Result<()> {
    let config = config?;
    report.check(Ok(settings(&config)));
    report.check(store::examine(&config.database).await);

    let token = config.token.as_deref().context(setup::NO_TOKEN)?;
    let rest = Rest::new(token, config.api_url.as_deref())?;
    let setup = Setup::fetch(&rest, &config).await?;
    report.check(Ok(format!(
        "it is {}'s, of application {}",
        setup.user.name, setup.application.id
    )));

    let greeted = gateway::check(&setup.gateway.url)
        .await
        .and(setup.check_connections_left());
    let left = setup.gateway.session_start_limit.remaining;
    report.check(greeted.map(|()| format!("it answers; {left} connections are left today")));
    report.check(
        setup
            .check_endpoint()
            .map(|()| "no Interactions Endpoint URL is set".into()),
    );
    report.check(
        setup
            .check_server_install()
            .map(|()| "servers can add the bot".into()),
    );
    report.check(Ok(user_install(&setup, &config)));

    let guilds = setup::first_guilds(&rest).await;
    let some_guilds = guilds.as_deref().unwrap_or_default();
    let commands = registration::check(&rest, &setup, &config, some_guilds).await;
    report.check(commands.map(|count| format!("{count} are registered")));
    report.check(dice_emojis(&rest, &setup).await);

    let more = if some_guilds.len() == GUILD_PAGE {
        " or more"
    } else {
        ""
    };
    report.check(
        setup
            .check_guilds(&guilds, &config)
            .map(|()| format!("the bot is in {}{more}", some_guilds.len())),
    );
    Ok(())
}

fn settings(config: &Config) -> String {
    let mut notes = vec!["they are valid"];
    if config.clock_ahead > 0 {
        notes.push("CURINGA_CLOCK_AHEAD is set, so stored games age early");
    }
    if !config.dice.is_empty() {
        notes.push("CURINGA_DICE is set, so the first dice are not random");
    }
    if config.api_url.is_some() {
        notes.push("DISCORD_API_URL stands in for Discord");
    }
    notes.join("; ")
}

fn user_install(setup: &Setup, config: &Config) -> String {
    if setup.installs_for_users(config) {
        format!("on: {}", setup.user_link())
    } else if config.guild.is_some() {
        "off, as DISCORD_GUILD_ID keeps the commands in one server".into()
    } else {
        "off; to let people carry the bot anywhere, turn on User Install on the Installation page"
            .into()
    }
}

async fn dice_emojis(rest: &Rest, setup: &Setup) -> Result<String> {
    let missing = emojis::count_missing(rest, setup.application.id).await;
    let missing = missing.map_err(|error| anyhow!("cannot list them: {error}"))?;
    ensure!(
        missing == 0,
        "{missing} are missing, so cards show digits: run `curinga bot`, which uploads them"
    );
    Ok("all are uploaded".into())
}
