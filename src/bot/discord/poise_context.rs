//! The context that poise needs and that serenity makes only from a shard of its own.

use std::sync::Arc;

use anyhow::{Result, bail};
use poise::serenity_prelude::{
    self as serenity, GatewayIntents, Http, Shard, ShardId, ShardInfo, ShardManager,
    ShardManagerOptions, ShardMessenger, ShardRunner, ShardRunnerOptions,
};
use tokio::{sync::Mutex, time::timeout};

use super::gateway::{CONNECT, check};

/// poise uses only its `Http`. The shard is connected, and dropped before it identifies.
pub async fn poise_context(
    url: &str,
    http: Arc<Http>,
) -> Result<(serenity::Context, Arc<ShardManager>)> {
    let ws_url = Arc::new(Mutex::new(url.to_owned()));
    let intents = GatewayIntents::empty();
    let only_shard = ShardInfo {
        id: ShardId(0),
        total: 1,
    };
    let connecting = Shard::new(ws_url.clone(), http.token(), only_shard, intents, None);
    let Ok(Ok(shard)) = timeout(CONNECT, connecting).await else {
        check(url).await?;
        bail!(
            "cannot reach Discord's gateway: it failed once, and then answered; start the bot again"
        );
    };

    let data = Arc::new(tokio::sync::RwLock::new(serenity::prelude::TypeMap::new()));
    let (manager, _) = ShardManager::new(ShardManagerOptions {
        data: data.clone(),
        event_handlers: Vec::new(),
        raw_event_handlers: Vec::new(),
        framework: Arc::default(),
        shard_index: 0,
        shard_init: 0,
        shard_total: 0,
        ws_url,
        http: http.clone(),
        intents,
        presence: None,
    });
    let runner = ShardRunner::new(ShardRunnerOptions {
        data: data.clone(),
        event_handlers: Vec::new(),
        raw_event_handlers: Vec::new(),
        framework: None,
        manager: manager.clone(),
        shard,
        http: http.clone(),
    });
    let context = serenity::Context {
        data,
        shard: ShardMessenger::new(&runner),
        shard_id: ShardId(0),
        http,
    };
    Ok((context, manager))
}
