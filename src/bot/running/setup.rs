//! How the application is set up at Discord, and what may be wrong with that. Each problem says
//! what to do.

use std::collections::HashMap;

use anyhow::{Result, anyhow, bail, ensure};
use poise::serenity_prelude::{
    self as serenity, ApplicationId, BotGateway, CurrentUser, LightMethod, Permissions, Request,
    Route, StatusCode,
};
use serde::{Deserialize, de::IgnoredAny};

use crate::{
    bot::discord::{Rest, RestError},
    config::Config,
    table::GuildId,
};

pub const NO_TOKEN: &str =
    "DISCORD_TOKEN is not set: put the bot's token in .env, or try `curinga local`";

/// Enough to tidy old panels. Commands work with none of them.
const PERMISSIONS: Permissions = Permissions::VIEW_CHANNEL
    .union(Permissions::SEND_MESSAGES)
    .union(Permissions::SEND_MESSAGES_IN_THREADS)
    .union(Permissions::EMBED_LINKS)
    .union(Permissions::ATTACH_FILES);

/// Discord resets the token of a bot that uses up its daily connections, as a crash loop would.
const SPARE_CONNECTIONS: u64 = 10;
pub const GUILD_PAGE: usize = 200;
const SERVER_INSTALL: &str = "0";
const USER_INSTALL: &str = "1";

#[derive(Deserialize)]
pub struct Application {
    pub id: ApplicationId,
    interactions_endpoint_url: Option<String>,
    #[serde(default)]
    bot_require_code_grant: bool,
    #[serde(default)]
    integration_types_config: HashMap<String, IgnoredAny>,
}

pub struct Setup {
    pub user: CurrentUser,
    pub application: Application,
    pub gateway: BotGateway,
}

impl Setup {
    pub async fn fetch(rest: &Rest, config: &Config) -> Result<Self> {
        let fetched = async {
            let user = rest.get(Route::UserMe).await?;
            let application = rest.get(Route::Oauth2ApplicationCurrent).await?;
            let gateway = rest.get(Route::GatewayBot).await?;
            Ok(Self {
                user,
                application,
                gateway,
            })
        };
        fetched.await.map_err(|error: RestError| {
            if error.status() == Some(StatusCode::UNAUTHORIZED) {
                anyhow!(
                    "Discord rejected DISCORD_TOKEN: copy it again from the Bot page of the \
                     Developer Portal"
                )
            } else if config.api_url.is_some() {
                anyhow!("cannot reach Discord at DISCORD_API_URL: {error}")
            } else {
                anyhow!("cannot reach Discord: {error}")
            }
        })
    }

    pub fn shards(&self) -> u32 {
        self.gateway.shards.max(1)
    }

    /// Commands that are registered in one server cannot go with a user.
    pub fn installs_for_users(&self, config: &Config) -> bool {
        config.guild.is_none()
            && self
                .application
                .integration_types_config
                .contains_key(USER_INSTALL)
    }

    fn link(&self) -> String {
        format!(
            "https://discord.com/oauth2/authorize?client_id={}",
            self.application.id
        )
    }

    pub fn server_link(&self) -> String {
        format!(
            "{}&scope=bot+applications.commands&permissions={}",
            self.link(),
            PERMISSIONS.bits()
        )
    }

    pub fn user_link(&self) -> String {
        format!(
            "{}&scope=applications.commands&integration_type=1",
            self.link()
        )
    }

    pub fn check_endpoint(&self) -> Result<()> {
        ensure!(
            self.application
                .interactions_endpoint_url
                .as_ref()
                .is_none_or(String::is_empty),
            "an Interactions Endpoint URL is set, so Discord sends every command there and none \
             to this bot: clear it on the General Information page of the Developer Portal"
        );
        Ok(())
    }

    pub fn check_server_install(&self) -> Result<()> {
        let kinds = &self.application.integration_types_config;
        let mut problems = Vec::new();
        if self.application.bot_require_code_grant {
            problems.push("the application requires an OAuth2 code grant, so its link adds the bot to no server: turn that off on the Bot page");
        }
        if !kinds.is_empty() && !kinds.contains_key(SERVER_INSTALL) {
            problems
                .push("server installs are off: turn on Guild Install on the Installation page");
        }
        ensure!(problems.is_empty(), "{}", problems.join("; "));
        Ok(())
    }

    pub fn check_connections_left(&self) -> Result<()> {
        let limit = &self.gateway.session_start_limit;
        ensure!(
            limit.remaining >= u64::from(self.shards()) + SPARE_CONNECTIONS,
            "the bot has connected too often today; start it again in {} minutes",
            limit.reset_after.div_ceil(60_000)
        );
        Ok(())
    }

    /// `listed` is what [`first_guilds`] gave.
    pub fn check_guilds(
        &self,
        listed: &Result<Vec<GuildId>, RestError>,
        config: &Config,
    ) -> Result<()> {
        let guilds = match listed {
            Ok(guilds) => guilds,
            Err(error) => bail!("cannot list the bot's servers: {error}"),
        };
        let link = self.server_link();
        ensure!(
            !guilds.is_empty(),
            "the bot is in no server yet: open {link}"
        );
        if let Some(wanted) = config.guild
            && guilds.len() < GUILD_PAGE
        {
            ensure!(
                guilds.contains(&GuildId(wanted.get().cast_signed())),
                "the bot is not in the server of DISCORD_GUILD_ID: correct the id, or open {link}"
            );
        }
        Ok(())
    }
}

/// The bot's servers, up to a page of them.
pub async fn first_guilds(rest: &Rest) -> Result<Vec<GuildId>, RestError> {
    guilds_after(rest, GuildId(0)).await
}

async fn guilds_after(rest: &Rest, last: GuildId) -> Result<Vec<GuildId>, RestError> {
    #[derive(Deserialize)]
    struct Guild {
        id: serenity::GuildId,
    }

    let params = vec![
        ("limit", GUILD_PAGE.to_string()),
        ("after", last.0.to_string()),
    ];
    let request = Request::new(Route::UserMeGuilds, LightMethod::Get).params(Some(params));
    let page: Vec<Guild> = rest.send_patiently(request).await?;
    Ok(page.iter().map(|guild| GuildId(guild.id.into())).collect())
}

/// Every server that the bot is in, or an error: a partial list would pass for removals.
pub async fn list_guilds(rest: &Rest) -> Result<Vec<GuildId>, RestError> {
    let mut guilds = Vec::new();
    loop {
        let page = guilds_after(rest, guilds.iter().max().copied().unwrap_or_default()).await?;
        guilds.extend(&page);
        if page.len() < GUILD_PAGE {
            return Ok(guilds);
        }
    }
}
