//! What Discord's documentation says that it refuses. Each function lists the faults that it finds.

use std::{collections::HashSet, ops::RangeInclusive};

use serde_json::Value;

use super::{items, text};

#[derive(Default)]
struct Faults(Vec<String>);

impl Faults {
    fn size(&mut self, what: &str, size: usize, allowed: RangeInclusive<usize>) -> usize {
        self.unless(allowed.contains(&size), || {
            format!("{what}: {size} is outside {allowed:?}")
        });
        size
    }

    fn length(&mut self, what: &str, value: &Value, allowed: RangeInclusive<usize>) -> usize {
        self.size(what, text(value).encode_utf16().count(), allowed)
    }

    fn distinct<'a>(&mut self, key: &str, values: impl IntoIterator<Item = &'a Value>) {
        let mut seen = HashSet::new();
        self.unless(
            values
                .into_iter()
                .all(|value| seen.insert(text(&value[key]))),
            || format!("a repeated {key}"),
        );
    }

    fn unless(&mut self, fine: bool, fault: impl FnOnce() -> String) {
        self.0.extend((!fine).then(fault));
    }
}

pub fn controls(body: &Value) -> impl Iterator<Item = &Value> {
    items(&body["components"])
        .iter()
        .flat_map(|row| items(&row["components"]))
}

/// Clients cut a description at its 200th span, heading, tag or emoji.
fn markdown_nodes(text: &str) -> usize {
    let mut text = text.replace("\\\\", "");
    for escaped in ["\\*", "\\_", "\\~", "\\`", "\\<"] {
        text = text.replace(escaped, "");
    }
    let singles = text
        .replace("**", "*")
        .replace("__", "_")
        .replace("~~", "~");
    let spans = singles.matches(['*', '_', '~', '`']).count() / 2;
    let headings = text
        .lines()
        .filter(|line| line.starts_with('#') || line.starts_with("-#"))
        .count();
    let atoms = text
        .matches(|c| matches!(c, '<' | '\u{2600}'..='\u{27bf}' | '\u{1f000}'..))
        .count();
    spans + headings + atoms
}

pub fn message(body: &Value) -> Vec<String> {
    let mut faults = Faults::default();
    let content = faults.length("content", &body["content"], 0..=2000);
    let mut total = 0;
    for embed in items(&body["embeds"]) {
        total += faults.length("author", &embed["author"]["name"], 0..=256);
        total += faults.length("title", &embed["title"], 0..=256);
        total += faults.length("description", &embed["description"], 0..=4096);
        faults.size(
            "markdown nodes",
            markdown_nodes(text(&embed["description"])),
            0..=199,
        );
        total += faults.length("footer", &embed["footer"]["text"], 0..=2048);
    }
    faults.size("embeds", items(&body["embeds"]).len(), 0..=10);
    faults.size("text in embeds", total, 0..=6000);
    faults.unless(content + total > 0, || "an empty message".into());
    faults.size("rows", items(&body["components"]).len(), 0..=5);
    for row in items(&body["components"]) {
        let row = items(&row["components"]);
        faults.size(
            "a row",
            row.len(),
            if row.iter().all(|control| control["type"] == 2) {
                1..=5
            } else {
                1..=1
            },
        );
    }
    faults.distinct("custom_id", controls(body));
    for control in controls(body) {
        faults.length("custom_id", &control["custom_id"], 1..=100);
        if control["type"] == 2 {
            faults.length("a button's label", &control["label"], 1..=80);
            continue;
        }
        let options = items(&control["options"]);
        faults.length("placeholder", &control["placeholder"], 0..=150);
        faults.size("options", options.len(), 1..=25);
        faults.distinct("value", options);
        for option in options {
            faults.length("an option's label", &option["label"], 1..=100);
            faults.length("an option's value", &option["value"], 1..=100);
            faults.length("an option's description", &option["description"], 0..=100);
        }
    }
    faults.0
}

/// The users whom a body notifies, or nothing if it leaves that to its text.
pub fn pings(body: &Value) -> Option<Vec<String>> {
    let allowed = &body["allowed_mentions"];
    let users = items(&allowed["users"])
        .iter()
        .map(text)
        .filter(|id| text(&body["content"]).contains(&format!("<@{id}>")));
    allowed["parse"]
        .as_array()
        .filter(|kinds| kinds.is_empty())
        .map(|_| users.map(String::from).collect())
}

pub fn callback(interaction: u64, kind: u64, data: &Value, has_message: bool) -> Vec<String> {
    let mut faults = Faults::default();
    let paired = matches!(
        (interaction, kind),
        (2 | 3 | 5, 4 | 5) | (2 | 3, 9) | (4, 8)
    ) || (matches!(kind, 6 | 7) && has_message);
    faults.unless(paired, || {
        format!("callback {kind} cannot answer interaction {interaction}")
    });
    faults.size("suggestions", items(&data["choices"]).len(), 0..=25);
    for choice in items(&data["choices"]) {
        faults.length("a suggestion", &choice["name"], 1..=100);
        faults.length("a suggestion's value", &choice["value"], 1..=100);
    }
    if kind == 9 {
        faults.length("a form's title", &data["title"], 1..=45);
        faults.length("a form's custom_id", &data["custom_id"], 1..=100);
        faults.size("fields", controls(data).count(), 1..=5);
        for field in controls(data) {
            faults.length("a field's label", &field["label"], 1..=45);
            faults.length("a field's placeholder", &field["placeholder"], 0..=100);
        }
    }
    faults.0
}

pub fn command(command: &Value) -> Vec<String> {
    fn walk(node: &Value, faults: &mut Faults) -> usize {
        let name = text(&node["name"]);
        let options = items(&node["options"]);
        let choices = items(&node["choices"]);
        let legal = name
            .chars()
            .all(|c| c.is_lowercase() || c.is_numeric() || "-_'".contains(c));
        faults.unless(legal, || format!("a bad name: {name}"));
        faults.unless(
            options.is_sorted_by_key(|option| option["required"] != true),
            || format!("{name}: optional before required"),
        );
        faults.unless(choices.is_empty() || node["autocomplete"] != true, || {
            format!("{name}: both choices and autocomplete")
        });
        faults.size(name, options.len().max(choices.len()), 0..=25);
        faults.distinct("name", options);
        let own = faults.length(name, &node["name"], 1..=32)
            + faults.length(name, &node["description"], 1..=100);
        let choices: usize = choices
            .iter()
            .map(|choice| faults.length(name, &choice["name"], 1..=100))
            .sum();
        own + choices
            + options
                .iter()
                .map(|option| walk(option, faults))
                .sum::<usize>()
    }

    let mut faults = Faults::default();
    let size = walk(command, &mut faults);
    faults.size("a command's text", size, 0..=8000);
    faults.0
}

pub fn emoji(body: &Value, taken: bool) -> Vec<String> {
    let mut faults = Faults::default();
    faults.unless(!taken, || format!("emoji {} exists already", body["name"]));
    faults.length("an emoji's name", &body["name"], 2..=32);
    faults.length("an emoji's image", &body["image"], 1..=256 * 1024 * 4 / 3);
    faults.0
}
