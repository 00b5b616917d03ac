//! The dice, as the application's emojis: uploaded once, and found by name at later starts.

use std::collections::HashMap;

use anyhow::{Context, Result};
use base64::{Engine, engine::general_purpose::STANDARD};
use poise::serenity_prelude::Http;
use serde_json::json;

use crate::view::{Emojis, pictures::Icon};

pub async fn provide(http: &Http) -> Result<Emojis> {
    let existing = http.get_application_emojis().await?;
    let existing: HashMap<String, u64> = existing
        .into_iter()
        .map(|emoji| (emoji.name, emoji.id.get()))
        .collect();
    let mut faces = Emojis::new();
    for icon in Icon::all().collect::<Vec<_>>() {
        let name = icon.name();
        let id = match existing.get(&name) {
            Some(&id) => id,
            None => {
                let image = format!(
                    "data:image/png;base64,{}",
                    STANDARD.encode(icon.png().context("a die could not be drawn")?)
                );
                http.create_application_emoji(&json!({ "name": name, "image": image }))
                    .await?
                    .id
                    .get()
            }
        };
        faces.insert(icon, id);
    }
    Ok(faces)
}
