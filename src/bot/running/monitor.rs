//! `/healthz` and `/metrics`, for whoever hosts the bot.

use std::{
    net::{Ipv4Addr, Ipv6Addr, SocketAddr},
    sync::{Arc, atomic::Ordering},
    time::Duration,
};

use anyhow::{Context, Result, anyhow, ensure};
use axum::{
    Router,
    extract::State,
    http::{StatusCode, header},
    response::IntoResponse,
    routing::get,
};
use prometheus_client::{
    encoding::text,
    metrics::{counter::ConstCounter, gauge::ConstGauge},
    registry::Registry,
};
use tokio::net::TcpListener;

use crate::{
    app::saving,
    bot::{discord::gateway::Gateway, serve::Bot, services::now},
};

pub async fn listen(address: Option<SocketAddr>) -> Result<Option<TcpListener>> {
    let Some(address) = address else {
        return Ok(None);
    };
    let listener = TcpListener::bind(address)
        .await
        .map_err(|error| anyhow!("cannot listen on CURINGA_HTTP ({address}): {error}"))?;
    println!("Metrics: http://{}/metrics", listener.local_addr()?);
    Ok(Some(listener))
}

type Watched = State<(Arc<Bot>, Arc<Gateway>)>;

pub async fn serve(
    listener: Option<TcpListener>,
    bot: Arc<Bot>,
    gateway: Arc<Gateway>,
) -> Result<()> {
    let Some(listener) = listener else {
        return std::future::pending().await;
    };
    let routes = Router::new()
        .route("/healthz", get(health))
        .route("/metrics", get(metrics));
    axum::serve(listener, routes.with_state((bot, gateway)))
        .await
        .context("the health server stopped")
}

async fn health(State((bot, gateway)): Watched) -> (StatusCode, String) {
    let write = async { saving!(bot.services.app, |db| db.heartbeat(now()).await) };
    let writes = tokio::time::timeout(Duration::from_secs(3), write)
        .await
        .is_ok_and(|written| written.is_ok());
    let connected = gateway.is_connected();
    let word = |ok| if ok { "ok" } else { "down" };
    let status = if connected && writes {
        StatusCode::OK
    } else {
        StatusCode::SERVICE_UNAVAILABLE
    };
    (
        status,
        format!("gateway {}, writer {}\n", word(connected), word(writes)),
    )
}

async fn metrics(State((bot, gateway)): Watched) -> impl IntoResponse {
    let connected = gateway.is_connected();
    let services = &bot.services;
    let writer = services.app.store.stats();
    let mut registry = Registry::with_prefix("curinga");
    services.metrics.register(&mut registry);
    for (name, help, count) in [
        (
            "writer_actions",
            "Actions run by the writer",
            &writer.actions,
        ),
        (
            "writer_batches",
            "Transactions begun by the writer",
            &writer.batches,
        ),
        (
            "writer_failed_batches",
            "Transactions that were rolled back",
            &writer.failed_batches,
        ),
    ] {
        registry.register(name, help, ConstCounter::new(count.load(Ordering::Relaxed)));
    }
    for (name, help, level) in [
        (
            "in_flight",
            "Interactions and edits under way",
            services.in_flight.len(),
        ),
        (
            "tokens_held",
            "Interaction tokens kept for later edits",
            bot.editor.tokens_held(),
        ),
        (
            "gateway_up",
            "Whether every shard is connected",
            connected.into(),
        ),
        (
            "emojis_ready",
            "Whether cards show dice as emojis",
            services.app.emojis.are_all_there().into(),
        ),
    ] {
        registry.register(name, help, ConstGauge::new(level as i64));
    }

    let mut body = String::new();
    let status = text::encode(&mut body, &registry)
        .map_or(StatusCode::INTERNAL_SERVER_ERROR, |()| StatusCode::OK);
    (
        status,
        [(
            header::CONTENT_TYPE,
            "application/openmetrics-text; version=1.0.0; charset=utf-8",
        )],
        body,
    )
}

/// Asks a running bot how it is, for containers that have no `curl`.
pub async fn check_health(address: Option<SocketAddr>) -> Result<String> {
    let mut address =
        address.context("CURINGA_HTTP is not set, so the bot has no health address")?;
    if address.ip().is_unspecified() {
        address.set_ip(if address.is_ipv4() {
            Ipv4Addr::LOCALHOST.into()
        } else {
            Ipv6Addr::LOCALHOST.into()
        });
    }
    let client = reqwest::Client::builder()
        .no_proxy()
        .timeout(Duration::from_secs(5))
        .build()?;
    let response = client
        .get(format!("http://{address}/healthz"))
        .send()
        .await
        .map_err(|_| anyhow!("no bot answers at {address}"))?;
    let healthy = response.status().is_success();
    let report = response.text().await?.trim().to_owned();
    ensure!(healthy, "{report}");
    Ok(report)
}
