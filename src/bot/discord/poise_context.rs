//! The context that poise needs and that serenity makes only from a shard of its own.

use std::{net::Ipv4Addr, sync::Arc};

use anyhow::Result;
use poise::serenity_prelude::{
    self as serenity, GatewayIntents, Http, Shard, ShardId, ShardInfo, ShardManager,
    ShardManagerOptions, ShardMessenger, ShardRunner, ShardRunnerOptions,
};
use tokio::{net::TcpListener, sync::Mutex};

/// poise uses only its `Http`. The shard connects to a loopback socket of ours, and is dropped.
pub async fn poise_context(http: Arc<Http>) -> Result<(serenity::Context, Arc<ShardManager>)> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
    let ws_url = Arc::new(Mutex::new(format!("ws://{}", listener.local_addr()?)));
    let intents = GatewayIntents::empty();
    let only_shard = ShardInfo {
        id: ShardId(0),
        total: 1,
    };
    let connecting = Shard::new(ws_url.clone(), http.token(), only_shard, intents, None);
    let accepting =
        async { anyhow::Ok(tokio_tungstenite::accept_async(listener.accept().await?.0).await?) };
    let (shard, _other_end) = tokio::try_join!(async { Ok(connecting.await?) }, accepting)?;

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
