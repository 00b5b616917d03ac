//! Reading an interaction, even if a part that we have no use for is in a shape that serenity does not know.

use poise::serenity_prelude::Interaction;
use serde_json::Value;

/// All that we read of a user, and all that serenity insists on.
const OF_A_USER: [&str; 4] = ["id", "username", "global_name", "bot"];
const OF_A_MEMBER: [&str; 8] = [
    "user",
    "nick",
    "permissions",
    "roles",
    "joined_at",
    "deaf",
    "mute",
    "flags",
];
const OF_A_MESSAGE: [&str; 10] = [
    "id",
    "channel_id",
    "author",
    "content",
    "timestamp",
    "tts",
    "mention_everyone",
    "pinned",
    "type",
    "flags",
];
const LISTS_OF_A_MESSAGE: [&str; 4] = ["mentions", "mention_roles", "attachments", "embeds"];
const UNUSED: [&str; 3] = ["channel", "guild", "entitlements"];

/// The error says where it failed, and quotes nothing: the payload holds a token and users' words.
pub fn read(payload: &str) -> Result<Interaction, String> {
    if let Ok(interaction) = serde_json::from_str(payload) {
        return Ok(interaction);
    }
    let mut value: Value = serde_json::from_str(payload).map_err(|_| "it is no JSON")?;
    prune(&mut value);
    serde_json::from_value(value).map_err(|error| cause(&error))
}

fn keep(value: &mut Value, fields: &[&str]) {
    if let Some(object) = value.as_object_mut() {
        object.retain(|field, _| fields.contains(&field.as_str()));
    }
}

fn prune(interaction: &mut Value) {
    for (pointer, fields) in [
        ("/user", &OF_A_USER[..]),
        ("/member", &OF_A_MEMBER),
        ("/member/user", &OF_A_USER),
        ("/message", &OF_A_MESSAGE),
        ("/message/author", &OF_A_USER),
    ] {
        if let Some(part) = interaction.pointer_mut(pointer) {
            keep(part, fields);
        }
    }
    for (pointer, fields) in [
        ("/data/resolved/users", &OF_A_USER[..]),
        ("/data/resolved/members", &OF_A_MEMBER),
    ] {
        if let Some(Value::Object(by_id)) = interaction.pointer_mut(pointer) {
            by_id.values_mut().for_each(|part| keep(part, fields));
        }
    }
    if let Some(Value::Object(message)) = interaction.get_mut("message") {
        message.extend(LISTS_OF_A_MESSAGE.map(|list| (list.into(), Value::Array(Vec::new()))));
    }
    if let Some(fields) = interaction.as_object_mut() {
        fields.retain(|field, _| !UNUSED.contains(&field.as_str()));
        fields.insert("entitlements".into(), Value::Array(Vec::new()));
    }
}

/// serde puts any value that it quotes between double quotes, and a field's name between backticks.
fn cause(error: &serde_json::Error) -> String {
    let text = error.to_string();
    text.split('"').next().unwrap_or_default().to_owned()
}
