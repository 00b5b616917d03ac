//! The REST routes.

use std::{collections::HashMap, time::Duration};

use axum::{
    Json, Router,
    body::Bytes,
    extract::{DefaultBodyLimit, FromRequest, Multipart, Query, Request, State as Extract},
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use serde_json::{Value, json};

use super::{
    APPLICATION, Rejection, Shared, State, TOKEN, bot_user, items, limits, messages::Upload,
    snowflake, text,
};

pub(super) fn routes(state: Shared) -> Router {
    Router::new()
        .fallback(handle)
        .layer(DefaultBodyLimit::max(10 << 20))
        .with_state(state)
}

async fn handle(
    Extract(shared): Extract<Shared>,
    Query(query): Query<HashMap<String, String>>,
    request: Request,
) -> Response {
    let route = format!(
        "{} {}",
        request.method(),
        request.uri().path().trim_start_matches("/api/v10")
    );
    let authorised = request
        .headers()
        .get(header::AUTHORIZATION)
        .is_some_and(|token| *token == format!("Bot {TOKEN}"));
    let body = read(request).await;
    let (hiccup, lag) = {
        let mut state = shared.lock();
        state.requests += 1;
        let due = state
            .hiccups
            .iter()
            .position(|hiccup| route.contains(hiccup.route));
        let hiccup = due.map(|due| state.hiccups.remove(due));
        (
            hiccup.unwrap_or_default(),
            state.lag.as_mut().map(|lag| lag(&route)),
        )
    };
    wait(lag.unwrap_or_default()).await;
    if !hiccup.lands {
        wait(hiccup.delay).await;
    }

    let answer = {
        let mut state = shared.lock();
        let upload = route
            .strip_prefix("GET /files/")
            .and_then(|id| state.uploads.get(&id.parse().ok()?));
        match (hiccup.error, upload, body) {
            (Some(rejection), ..) if !hiccup.lands => Err(rejection),
            (_, Some(bytes), _) => return bytes.clone().into_response(),
            _ if !authorised => Err((401, 0)),
            (.., None) => {
                Err(state.refuse(vec![format!("{route}: an unreadable or oversized body")]))
            }
            (.., Some((body, files))) => state.route(&route, &query, &body, files),
        }
    };
    if hiccup.lands {
        wait(hiccup.delay).await;
    }
    let answer = hiccup.error.map_or(answer, Err);
    match answer {
        Ok(Value::Null) => StatusCode::NO_CONTENT.into_response(),
        Ok(body) => Json(body).into_response(),
        Err((status, code)) => {
            let status = StatusCode::from_u16(status).unwrap_or(StatusCode::BAD_REQUEST);
            let mut body = json!({ "code": code, "message": status.to_string() });
            if status == StatusCode::TOO_MANY_REQUESTS {
                body["retry_after"] = json!(0.05);
            }
            (status, Json(body)).into_response()
        }
    }
}

/// Even a sleep of no length takes a millisecond.
async fn wait(time: Duration) {
    if !time.is_zero() {
        tokio::time::sleep(time).await;
    }
}

async fn read(request: Request) -> Option<(Value, Vec<Upload>)> {
    if !request
        .headers()
        .get(header::CONTENT_TYPE)
        .is_some_and(|kind| kind.as_bytes().starts_with(b"multipart/"))
    {
        let bytes = Bytes::from_request(request, &()).await.ok()?;
        return Some((
            if bytes.is_empty() {
                Value::Null
            } else {
                serde_json::from_slice(&bytes).ok()?
            },
            Vec::new(),
        ));
    }
    let mut parts = Multipart::from_request(request, &()).await.ok()?;
    let mut body = Value::Null;
    let mut files = Vec::new();
    while let Some(part) = parts.next_field().await.ok()? {
        match part.file_name().map(String::from) {
            Some(name) => files.push(Upload {
                name,
                bytes: part.bytes().await.ok()?.into(),
            }),
            None => body = serde_json::from_slice(&part.bytes().await.ok()?).ok()?,
        }
    }
    Some((body, files))
}

impl State {
    /// Lists the commands of a scope, after replacing them if that is asked.
    fn scope(
        &mut self,
        method: &str,
        guild: Option<u64>,
        body: &Value,
    ) -> Result<Value, Rejection> {
        if guild.is_some_and(|guild| !self.guilds.contains(&guild)) {
            return Err((403, 50001));
        }
        let is_entry_point = |command: &Value| command["type"] == 4;
        if method == "PUT" {
            self.require(items(body).iter().flat_map(limits::command).collect())?;
            let commands = self.scopes.entry(guild).or_default();
            if commands.iter().any(is_entry_point) && !items(body).iter().any(is_entry_point) {
                return Err((400, 50240));
            }
            *commands = items(body).to_vec();
            for (id, command) in
                (1_u64 << 60..).zip(commands.iter_mut().filter(|one| one["id"].is_null()))
            {
                command["id"] = json!(id.to_string());
            }
            self.commands = self.scopes.values().flatten().cloned().collect();
        }
        Ok(json!(self.scopes.entry(guild).or_default()))
    }

    fn route(
        &mut self,
        route: &str,
        query: &HashMap<String, String>,
        body: &Value,
        files: Vec<Upload>,
    ) -> Result<Value, Rejection> {
        let parts: Vec<&str> = route
            .split([' ', '/'])
            .filter(|part| !part.is_empty())
            .collect();
        Ok(match parts[..] {
            ["GET", "gateway", ..] => json!({
                "url": self.gateway_url, "shards": 1,
                "session_start_limit": { "total": 1000, "remaining": 1000, "reset_after": 0,
                "max_concurrency": 1 },
            }),
            ["GET", "users", "@me"] => bot_user(),
            ["GET", "users", "@me", "guilds"] => {
                let number = |name| {
                    query
                        .get(name)
                        .and_then(|number| number.parse::<u64>().ok())
                };
                let page = self
                    .guilds
                    .iter()
                    .filter(|&&id| id > number("after").unwrap_or(0))
                    .take(number("limit").unwrap_or(200) as usize);
                page.map(|id| json!({ "id": id.to_string(), "name": "Mesa", "owner": false, "permissions": "0", "features": [] })).collect()
            }
            ["GET", .., "applications", "@me"] => {
                let mut application = json!({
                    "id": APPLICATION, "name": "Curinga", "description": "", "bot_public": true,
                    "bot_require_code_grant": false, "interactions_endpoint_url": null,
                    "verify_key": "", "integration_types_config": { "0": {}, "1": {} },
                });
                for (field, value) in &self.application {
                    application[field] = value.clone();
                }
                application
            }
            [method, "applications", _, "commands"] => self.scope(method, None, body)?,
            [method, "applications", _, "guilds", guild, "commands"] => {
                self.scope(method, guild.parse().ok(), body)?
            }
            ["GET", "applications", _, "emojis"] => {
                json!({ "items": self.emojis.iter().map(|(name, id)| json!({ "id": id.to_string(), "name": name })).collect::<Value>() })
            }
            ["POST", "applications", _, "emojis"] => {
                let name = text(&body["name"]);
                let id = snowflake();
                self.require(limits::emoji(body, self.emojis.contains_key(name)))?;
                self.emojis.insert(name.into(), id);
                json!({ "id": id.to_string(), "name": name })
            }
            ["POST", "interactions", _, token, "callback"] => {
                let receipt = self.callback(token, body, files)?;
                if query.contains_key("with_response") {
                    receipt
                } else {
                    Value::Null
                }
            }
            ["POST", "webhooks", _, token] => self.follow_up(token, body, files)?,
            [method, "webhooks", _, token, "messages", id] => {
                self.own_message(method, token, id, body, files)?
            }
            [_, "channels", ..] if self.channel_closed => return Err((403, 50001)),
            ["POST", "channels", channel, "messages"] => {
                self.send(channel.parse().unwrap_or(0), body, files)?
            }
            ["PATCH", "channels", _, "messages", id] => {
                self.edit_public(id.parse().unwrap_or(0), body, files)?
            }
            _ => {
                return Err(self.refuse(vec![format!(
                    "no such route: {}",
                    parts[..2.min(parts.len())].join(" ")
                )]));
            }
        })
    }
}
