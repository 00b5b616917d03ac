//! A script's lines, each with all that the bot then sent to Discord, markdown included.

use std::{collections::HashMap, fmt::Write};

use curinga::internals::local::{Message, Reply, user_id};
use serde_json::Value;

use super::Table;

pub async fn transcript(table: &mut Table, script: &str) -> String {
    let mut text = String::new();
    let mut known: HashMap<u64, u64> = HashMap::new();
    for line in script.lines() {
        if line.starts_with("dice ") || line.starts_with('#') {
            continue;
        }
        let played = table.session.line(line).await.map(|reply| reply.cloned());
        let reply = played.unwrap_or_else(|error| panic!("{text}\n{line}: {error}"));

        let start: String = line.chars().take(160).collect();
        writeln!(text, "\n>>> {start}").unwrap();
        let mut messages: Vec<Message> = table
            .client()
            .discord
            .state()
            .messages
            .values()
            .cloned()
            .collect();
        messages.sort_by_key(|message| message.id);
        for message in &messages {
            match known.remove(&message.id) {
                None => write_message(&mut text, "new", message),
                Some(touched) if touched != message.touched => {
                    write_message(&mut text, "edited", message)
                }
                Some(_) => {}
            }
        }
        for deleted in known.keys() {
            writeln!(text, "--- deleted {deleted}").unwrap();
        }
        known = messages
            .iter()
            .map(|message| (message.id, message.touched))
            .collect();
        if let Some(reply) = reply {
            write_extras(&mut text, &reply);
        }
    }
    assert_eq!(table.session.faults(), [""; 0]);

    for person in ["Ana", "A_na*", "Bia", "Davi", "Mestre"] {
        text = text.replace(&user_id(person), &format!("({person})"));
    }
    with_stable_numbers(&text)
}

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn write_part(text: &mut String, label: &str, value: &Value) {
    if let Some(part) = value.as_str().filter(|part| !part.is_empty()) {
        writeln!(text, "{label}{part}").unwrap();
    }
}

fn write_message(text: &mut String, change: &str, message: &Message) {
    let audience = message.only_for.as_deref().unwrap_or("everyone");
    writeln!(text, "--- {change} {}, for {audience}", message.id).unwrap();
    write_part(text, "", &message.body["content"]);
    for embed in items(&message.body["embeds"]) {
        writeln!(text, "embed {:06x}", embed["color"].as_u64().unwrap()).unwrap();
        write_part(text, "author: ", &embed["author"]["name"]);
        write_part(text, "title: ", &embed["title"]);
        write_part(text, "", &embed["description"]);
        write_part(text, "image: ", &embed["image"]["url"]);
        write_part(text, "footer: ", &embed["footer"]["text"]);
    }
    write_controls(text, &message.body);
    for file in &message.files {
        writeln!(text, "file: {}", file.name).unwrap();
        if file.name.ends_with(".md") || file.name.ends_with(".csv") {
            writeln!(
                text,
                "{}",
                String::from_utf8_lossy(&file.bytes).replace('\r', "␍")
            )
            .unwrap();
        }
    }
}

fn write_controls(text: &mut String, body: &Value) {
    for (row, controls) in (1..).zip(items(&body["components"])) {
        for control in items(&controls["components"]) {
            let id = control["custom_id"].as_str().unwrap();
            write!(text, "row {row}:").unwrap();
            for key in ["label", "placeholder", "value", "style"] {
                if !control[key].is_null() {
                    write!(text, " {key} {}", control[key]).unwrap();
                }
            }
            writeln!(text, " → {id}").unwrap();
            for option in items(&control["options"]) {
                let detail = option["description"].as_str().unwrap_or_default();
                writeln!(
                    text,
                    "    {} ({detail}) → {}",
                    option["label"], option["value"]
                )
                .unwrap();
            }
        }
    }
}

fn write_extras(text: &mut String, reply: &Reply) {
    if !reply.pings.is_empty() {
        writeln!(text, "pings: {}", reply.pings.join(" ")).unwrap();
    }
    if !reply.suggestions.is_empty() {
        writeln!(text, "suggests: {}", reply.suggestions.join(" | ")).unwrap();
    }
    if let Some(form) = &reply.form {
        writeln!(
            text,
            "--- form {} → {}",
            form["title"],
            form["custom_id"].as_str().unwrap()
        )
        .unwrap();
        write_controls(text, form);
    }
}

/// Ids become `#1`, `#2`… in the order in which they appear. Times and emojis' ids go.
fn with_stable_numbers(text: &str) -> String {
    let mut stable = String::new();
    let mut ids: Vec<&[u8]> = Vec::new();
    for run in text
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit())
    {
        let is_id = run[0].is_ascii_digit() && run.len() >= 18;
        let in_emoji = stable
            .rsplit('<')
            .next()
            .is_some_and(|tag| tag.len() == 5 && tag.starts_with(':'));
        if stable.ends_with("<t:") || (is_id && in_emoji) {
            continue;
        }
        if is_id {
            if !ids.contains(&run) {
                ids.push(run);
            }
            write!(
                stable,
                "#{}",
                ids.iter().position(|id| *id == run).unwrap() + 1
            )
            .unwrap();
        } else {
            stable += str::from_utf8(run).unwrap();
        }
    }
    stable
}
