//! Everything that must work before the gateway is opened, so that a connected bot is a working
//! one.

use anyhow::{Result, anyhow, ensure};
use poise::serenity_prelude::{
    self as serenity, GuildId, Http, HttpBuilder, InstallationContext, InteractionContext,
    Permissions, StatusCode, UserId,
};

use super::commands::Command;
use crate::config::Config;

/// Enough to tidy old panels. Commands work with none of them.
const PERMISSIONS: Permissions = Permissions::VIEW_CHANNEL
    .union(Permissions::SEND_MESSAGES)
    .union(Permissions::SEND_MESSAGES_IN_THREADS)
    .union(Permissions::EMBED_LINKS)
    .union(Permissions::ATTACH_FILES);

/// Discord resets the token of a bot that uses up its daily connections, as a crash loop would.
const SPARE_CONNECTIONS: u64 = 10;

pub struct Session {
    pub user: UserId,
    pub gateway: String,
    pub shards: u32,
}

/// The only place where an `Http` is built.
pub fn http(token: &str, api_url: Option<&str>, client: reqwest::Client) -> Http {
    let builder = HttpBuilder::new(token).client(client);
    match api_url {
        // With its limiter on, serenity ignores the proxy and goes to Discord itself.
        Some(url) => builder.proxy(url).ratelimiter_disabled(true).build(),
        None => builder.build(),
    }
}

/// Checks the token, registers the commands and prints the invite links.
pub async fn prepare(http: &Http, config: &Config, mut commands: Vec<Command>) -> Result<Session> {
    let unreachable = |error: serenity::Error| match &error {
        serenity::Error::Http(http) if http.status_code() == Some(StatusCode::UNAUTHORIZED) => {
            anyhow!(
                "Discord rejected DISCORD_TOKEN: copy it again from the Bot page of the \
                 Developer Portal"
            )
        }
        _ if config.api_url.is_some() => {
            anyhow!("cannot reach Discord at DISCORD_API_URL: {error}")
        }
        _ => anyhow!("cannot reach Discord: {error}"),
    };
    let user = http.get_current_user().await.map_err(unreachable)?.id;
    let application = http
        .get_current_application_info()
        .await
        .map_err(unreachable)?;
    let gateway = http.get_bot_gateway().await.map_err(unreachable)?;
    http.set_application_id(application.id);

    let link = format!(
        "https://discord.com/oauth2/authorize?client_id={}",
        application.id
    );
    println!(
        "Add Curinga to a server: {link}&scope=bot+applications.commands&permissions={}",
        PERMISSIONS.bits()
    );
    let mut installs = vec![InstallationContext::Guild];
    let mut contexts = vec![InteractionContext::Guild, InteractionContext::BotDm];
    if config.guild.is_none()
        && application
            .integration_types_config
            .contains_key(&InstallationContext::User)
    {
        println!("Add it to your account: {link}&scope=applications.commands&integration_type=1");
        installs.push(InstallationContext::User);
        contexts.push(InteractionContext::PrivateChannel);
    }
    for command in commands.iter_mut().filter(|_| config.guild.is_none()) {
        command.install_context = Some(installs.clone());
        command.interaction_context = Some(contexts.clone());
    }
    let commands = poise::builtins::create_application_commands(&commands);
    match config.guild {
        Some(guild) => (http.create_guild_commands(GuildId::from(guild), &commands).await).map_err(|error| {
            anyhow!("cannot register the commands in DISCORD_GUILD_ID; is the bot in that server? {error}")
        })?,
        None => http
            .create_global_commands(&commands)
            .await
            .map_err(|error| anyhow!("cannot register the commands: {error}"))?,
    };

    let limit = gateway.session_start_limit;
    let minutes = limit.reset_after.div_ceil(60_000);
    let enough = limit.remaining >= u64::from(gateway.shards) + SPARE_CONNECTIONS;
    ensure!(
        enough,
        "the bot has connected too often today; start it again in {minutes} minutes"
    );
    Ok(Session {
        user,
        gateway: gateway.url,
        shards: gateway.shards.max(1),
    })
}
