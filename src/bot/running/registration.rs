//! Registers the commands in one scope, and takes them out of any other.

use anyhow::{Result, anyhow, ensure};
use poise::serenity_prelude::{
    CommandOptionType, InstallationContext, InteractionContext, LightMethod, Request, Route,
};
use serde_json::{Value, json};

use super::setup::Setup;
use crate::{
    app::{App, reading, saving},
    bot::discord::{Rest, RestError, json_request, wire},
    config::Config,
    features,
    notation::spreadsheet,
    store::CommandScope,
    table::GuildId,
    ui::CommandIds,
};

/// The kind of command that launches an Activity. Discord refuses a list that leaves it out.
const ENTRY_POINT: u8 = 4;
/// With no record of the last scope, a bot in no more servers than this looks in each.
const FEW_GUILDS: usize = 25;

fn wanted_scope(config: &Config) -> CommandScope {
    match config.guild {
        Some(guild) => CommandScope::Guild(GuildId(guild.get().cast_signed())),
        None => CommandScope::Global,
    }
}

struct Scope<'a> {
    rest: &'a Rest,
    route: Route<'static>,
}

impl<'a> Scope<'a> {
    fn new(rest: &'a Rest, setup: &Setup, scope: CommandScope) -> Self {
        let application_id = setup.application.id;
        let route = match scope {
            CommandScope::Global => Route::Commands { application_id },
            CommandScope::Guild(guild) => Route::GuildCommands {
                application_id,
                guild_id: wire::id(guild.0),
            },
        };
        Self { rest, route }
    }

    /// Its entry points, and its other commands.
    async fn list(&self) -> Result<(Vec<Value>, Vec<Value>), RestError> {
        let params = vec![("with_localizations", "true".into())];
        let request = Request::new(self.route, LightMethod::Get).params(Some(params));
        let commands: Vec<Value> = self.rest.send_patiently(request).await?;
        Ok(commands
            .into_iter()
            .partition(|command| command["type"] == ENTRY_POINT))
    }

    /// Replaces all but its entry points.
    async fn replace(&self, commands: Vec<Value>) -> Result<CommandIds, RestError> {
        let (mut kept, old) = self.list().await?;
        if old.is_empty() && commands.is_empty() {
            return Ok(CommandIds::new());
        }
        kept.extend(commands);
        let request = json_request(LightMethod::Put, self.route, &kept, Vec::new());
        let registered: Vec<Value> = self.rest.send_patiently(request).await?;
        let id = |command: &Value| {
            Some((
                command["name"].as_str()?.to_owned(),
                command["id"].as_str()?.parse().ok()?,
            ))
        };
        Ok(registered.iter().filter_map(id).collect())
    }
}

fn our_commands(setup: &Setup, config: &Config) -> Vec<Value> {
    let mut installs = vec![InstallationContext::Guild];
    let mut contexts = vec![InteractionContext::Guild, InteractionContext::BotDm];
    if setup.installs_for_users(config) {
        installs.push(InstallationContext::User);
        contexts.push(InteractionContext::PrivateChannel);
    }

    let mut commands = features::commands();
    if config.guild.is_none() {
        for command in &mut commands {
            command.install_context = Some(installs.clone());
            command.interaction_context = Some(contexts.clone());
        }
    }
    let built = poise::builtins::create_application_commands(&commands);
    let mut commands: Vec<Value> = built.iter().map(|command| json!(command)).collect();
    commands.iter_mut().for_each(declare_file_types);
    commands
}

/// serenity has no word for this field.
fn declare_file_types(node: &mut Value) {
    if node["type"] == u8::from(CommandOptionType::Attachment) {
        node["file_types"] = json!(spreadsheet::FILE_TYPES);
    }
    if let Some(Value::Array(options)) = node.get_mut("options") {
        options.iter_mut().for_each(declare_file_types);
    }
}

/// `guilds` are some or all of the bot's servers.
pub async fn register(
    rest: &Rest,
    app: &App,
    setup: &Setup,
    config: &Config,
    guilds: &[GuildId],
) -> Result<CommandIds> {
    let wanted = wanted_scope(config);
    let mut others = reading!(app, |db| db.command_scopes())?;
    if others.is_empty() && guilds.len() <= FEW_GUILDS {
        others.extend(guilds.iter().copied().map(CommandScope::Guild));
    }
    others.retain(|&scope| scope != wanted && scope != CommandScope::Global);
    if wanted != CommandScope::Global {
        others.push(CommandScope::Global);
    }

    let registered = Scope::new(rest, setup, wanted)
        .replace(our_commands(setup, config))
        .await;
    let ids = registered.map_err(|error| match wanted {
        CommandScope::Global => anyhow!("cannot register the commands: {error}"),
        CommandScope::Guild(_) => anyhow!(
            "cannot register the commands in DISCORD_GUILD_ID; is the bot in that server? {error}"
        ),
    })?;

    let mut holding = vec![wanted];
    for scope in others {
        // A lasting refusal means that the bot has left that server, and its commands with it.
        if let Err(error) = Scope::new(rest, setup, scope).replace(Vec::new()).await
            && error.is_passing()
        {
            tracing::warn!(%error, ?scope, "commands may show twice there until the next start");
            holding.push(scope);
        }
    }
    saving!(app, |db| db.set_command_scopes(&holding))?;
    Ok(ids)
}

/// Says how many commands are registered, if they are ours and in one scope only.
pub async fn check(
    rest: &Rest,
    setup: &Setup,
    config: &Config,
    guilds: &[GuildId],
) -> Result<usize> {
    let names = |commands: &[Value]| {
        let mut names: Vec<String> = commands
            .iter()
            .map(|command| command["name"].to_string())
            .collect();
        names.sort();
        names
    };
    let list = async |scope| {
        let listed = Scope::new(rest, setup, scope).list().await;
        listed
            .map(|(_, commands)| commands)
            .map_err(|error| anyhow!("cannot list the commands: {error}"))
    };

    let wanted = wanted_scope(config);
    let registered = list(wanted).await?;
    ensure!(
        !registered.is_empty(),
        "none is registered yet: run `curinga bot`"
    );
    ensure!(
        names(&registered) == names(&our_commands(setup, config)),
        "they are not this version's: run `curinga bot`, which registers them again"
    );

    let others = guilds
        .iter()
        .take(FEW_GUILDS)
        .copied()
        .map(CommandScope::Guild)
        .chain([CommandScope::Global]);
    for scope in others.filter(|&scope| scope != wanted) {
        ensure!(
            list(scope).await.unwrap_or_default().is_empty(),
            "they are also registered {scope}, and show twice: run `curinga bot` once with that \
             DISCORD_GUILD_ID, and then with this one"
        );
    }
    Ok(registered.len())
}
