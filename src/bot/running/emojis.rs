//! The dice, as the application's emojis: uploaded once, and found by name at later starts.

use std::collections::HashMap;

use anyhow::{Context, Result};
use poise::serenity_prelude::{ApplicationId, CreateAttachment, EmojiId, LightMethod, Route};
use serde::Deserialize;
use serde_json::json;

use crate::{
    bot::discord::{Rest, RestError, json_request},
    ui::{Emojis, pictures::Icon},
};

#[derive(Deserialize)]
struct Emoji {
    id: EmojiId,
    name: String,
}

#[derive(Deserialize)]
struct Listing {
    items: Vec<Emoji>,
}

async fn uploaded(
    rest: &Rest,
    application_id: ApplicationId,
) -> Result<HashMap<String, EmojiId>, RestError> {
    let listing: Listing = rest.get(Route::Emojis { application_id }).await?;
    Ok(listing
        .items
        .into_iter()
        .map(|emoji| (emoji.name, emoji.id))
        .collect())
}

pub async fn count_missing(rest: &Rest, application_id: ApplicationId) -> Result<usize, RestError> {
    let uploaded = uploaded(rest, application_id).await?;
    Ok(Icon::all()
        .filter(|icon| !uploaded.contains_key(&icon.name()))
        .count())
}

/// Each is used from when it is there. It stops at the first that Discord refuses.
pub async fn provide(rest: &Rest, application_id: ApplicationId, emojis: &Emojis) -> Result<()> {
    let uploaded = uploaded(rest, application_id).await?;
    let mut missing = Vec::new();
    for icon in Icon::all() {
        match uploaded.get(&icon.name()) {
            Some(id) => emojis.set(icon, id.get()),
            None => missing.push(icon),
        }
    }
    for icon in missing {
        emojis.set(icon, upload(rest, application_id, icon).await?.get());
    }
    Ok(())
}

async fn upload(rest: &Rest, application_id: ApplicationId, icon: Icon) -> Result<EmojiId> {
    let picture =
        CreateAttachment::bytes(icon.png().context("a die could not be drawn")?, "die.png");
    let body = json!({ "name": icon.name(), "image": picture.to_base64() });
    let request = json_request(
        LightMethod::Post,
        Route::Emojis { application_id },
        &body,
        Vec::new(),
    );
    Ok(rest.send_patiently::<Emoji>(request).await?.id)
}
