//! The users of the local table, known by their names alone.

use serde_json::{Value, json};

use super::labels::plain;

/// The same name is the same user in every run.
pub fn user_id(name: &str) -> String {
    let hash = name.bytes().fold(7_u64, |hash, byte| {
        (hash * 131 + u64::from(byte)) % 99_999_999_999_973
    });
    (10_u64.pow(17) + hash).to_string()
}

/// Only the one named Curinga is a bot.
pub fn user(name: &str) -> Value {
    json!({ "id": user_id(name), "username": plain(name), "global_name": name, "avatar": null, "bot": name == "Curinga" })
}
