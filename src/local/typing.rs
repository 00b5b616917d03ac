//! A typed line as the interaction that Discord's client would make of it, from the registered
//! commands.

use std::{collections::BTreeMap, path::Path, sync::Arc};

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};

use super::{
    discord::{Discord, items, snowflake, text},
    labels::plain,
    people::{user, user_id},
};

/// The command or subcommand that a line names, the words that name it, and the rest of the line.
pub fn locate<'a>(
    commands: &'a [Value],
    line: &'a str,
) -> Result<(&'a Value, Vec<&'a str>, &'a str)> {
    let mut nodes = commands;
    let mut path = Vec::new();
    let mut rest = line.trim_start_matches('/');
    loop {
        let (word, after) = rest
            .trim_start()
            .split_once(' ')
            .unwrap_or((rest.trim_start(), ""));
        let Some(node) = nodes.iter().find(|node| text(&node["name"]) == plain(word)) else {
            let names: Vec<&str> = nodes.iter().map(|node| text(&node["name"])).collect();
            bail!(
                "não conheço /{}. Há: {}",
                [&path[..], &[word]].concat().join(" ").trim_end(),
                names.join(", ")
            );
        };
        path.push(text(&node["name"]));
        nodes = items(&node["options"]);
        rest = after;
        if !nodes.iter().any(|option| option["type"] == 1) {
            return Ok((node, path, rest));
        }
    }
}

/// Parts the loose text from the options given as `name:value`, in their order.
pub fn split<'a>(options: &'a [Value], rest: &'a str) -> (&'a str, Vec<(&'a Value, &'a str)>) {
    let word_starts = [0]
        .into_iter()
        .chain(rest.match_indices(' ').map(|(at, _)| at + 1));
    let marks: Vec<(usize, &Value)> = word_starts
        .filter_map(|at| {
            Some((
                at,
                options.iter().find(|option| {
                    rest[at..].starts_with(&format!("{}:", text(&option["name"])))
                })?,
            ))
        })
        .collect();
    let start = |index: usize| marks.get(index).map_or(rest.len(), |&(at, _)| at);
    let value = |(index, &(at, option)): (usize, &(usize, &'a Value))| {
        (
            option,
            rest[at + text(&option["name"]).len() + 1..start(index + 1)].trim(),
        )
    };
    (
        rest[..start(0)].trim(),
        marks.iter().enumerate().map(value).collect(),
    )
}

/// The options that loose text goes to: the required ones that were not named, or the command's
/// only one.
pub fn positional<'a>(options: &'a [Value], named: &[(&Value, &str)]) -> Vec<&'a Value> {
    let free = options
        .iter()
        .filter(|option| named.iter().all(|(given, _)| given != option));
    free.filter(|option| option["required"] == true || options.len() == 1)
        .collect()
}

/// The interaction's data, and whether the line asks for suggestions.
pub fn interpret(discord: &Discord, folder: &Path, line: &str) -> Result<(Value, bool)> {
    let commands = Arc::clone(&discord.state().commands);
    let (node, path, rest) = locate(&commands, line)?;
    let options = items(&node["options"]);
    let (mut loose, mut given) = split(options, rest);
    let is_question =
        |&(option, value): &(&Value, &str)| option["autocomplete"] == true && value.ends_with('?');
    let question = given.iter().position(is_question);
    let waiting = positional(options, &given);
    for (index, &option) in waiting.iter().enumerate() {
        let is_last = index + 1 == waiting.len();
        let (value, after) = if is_last {
            (loose, "")
        } else {
            loose.split_once(' ').unwrap_or((loose, ""))
        };
        loose = after.trim_start();
        if !value.is_empty() {
            given.push((option, value));
        } else if option["required"] == true && question.is_none() {
            bail!(
                "falta a opção {}: {}",
                text(&option["name"]),
                text(&option["description"])
            );
        }
    }
    let names: Vec<String> = options
        .iter()
        .map(|option| format!("{}:", text(&option["name"])))
        .collect();
    ensure!(
        loose.is_empty(),
        "sobrou “{loose}”. As opções vão pelo nome: {}",
        names.join(" ")
    );

    let mut resolved = BTreeMap::<&str, BTreeMap<String, Value>>::new();
    let mut values = Vec::new();
    for (index, (option, typed)) in given.into_iter().enumerate() {
        let name = text(&option["name"]);
        let focused = question == Some(index);
        let choices: Vec<&str> = items(&option["choices"])
            .iter()
            .map(|choice| text(&choice["name"]))
            .collect();
        let value = match option["type"].as_u64() {
            _ if focused => json!(typed[..typed.len() - 1]),
            _ if !choices.is_empty() => option["choices"][closest(typed, &choices)
                .with_context(|| format!("{name} aceita: {}", choices.join(", ")))?]["value"]
                .clone(),
            Some(4) => json!(
                typed
                    .parse::<i64>()
                    .ok()
                    .filter(|number| number.unsigned_abs() < 1 << 53)
                    .with_context(|| format!("{name} é um número"))?
            ),
            Some(5) => json!(
                closest(typed, &["sim", "true", "não", "false"])
                    .with_context(|| format!("{name} aceita sim ou não"))?
                    < 2
            ),
            Some(6) => {
                let who = typed.trim_start_matches('@');
                resolved
                    .entry("users")
                    .or_default()
                    .insert(user_id(who), user(who));
                json!(user_id(who))
            }
            Some(11) => {
                let file = attach(discord, &folder.join(typed))?;
                resolved
                    .entry("attachments")
                    .or_default()
                    .insert(text(&file["id"]).into(), file.clone());
                file["id"].clone()
            }
            _ => {
                let (text, mentioned) = with_mentions(typed);
                for who in mentioned {
                    resolved
                        .entry("users")
                        .or_default()
                        .insert(user_id(who), user(who));
                }
                json!(text)
            }
        };
        let mut entry = json!({ "name": name, "type": option["type"], "value": value });
        if focused {
            entry["focused"] = json!(true);
        }
        values.push(entry);
    }
    let options = path[1..].iter().rev().fold(
        json!(values),
        |inner, name| json!([{ "name": name, "type": 1, "options": inner }]),
    );
    Ok((
        json!({ "id": "1", "type": 1, "name": path[0], "options": options, "resolved": resolved }),
        question.is_some(),
    ))
}

/// Makes a real mention of each `<@Name>`, and says whose they are.
fn with_mentions(typed: &str) -> (String, Vec<&str>) {
    let names = typed
        .split("<@")
        .skip(1)
        .filter_map(|rest| Some(rest.split_once('>')?.0));
    let names: Vec<&str> = names
        .filter(|name| name.starts_with(char::is_alphabetic))
        .collect();
    let mut text = typed.to_owned();
    for name in &names {
        text = text.replace(&format!("<@{name}>"), &format!("<@{}>", user_id(name)));
    }
    (text, names)
}

fn attach(discord: &Discord, path: &Path) -> Result<Value> {
    let bytes =
        std::fs::read(path).with_context(|| format!("não consegui ler {}", path.display()))?;
    let id = snowflake();
    let size = bytes.len();
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let url = format!("{}/files/{id}", discord.url);
    discord.state().uploads.insert(id, bytes);
    Ok(
        json!({ "id": id.to_string(), "filename": name, "size": size, "url": url, "proxy_url": url }),
    )
}

/// The label that equals `typed`, or else starts with it, or else holds it.
pub fn closest(typed: &str, labels: &[&str]) -> Option<usize> {
    let typed = plain(typed);
    let labels = labels.iter().map(|label| plain(label)).collect::<Vec<_>>();
    let tests: [fn(&str, &str) -> bool; 3] = [
        |label, typed| label == typed,
        |label, typed| label.starts_with(typed),
        |label, typed| label.contains(typed),
    ];
    tests
        .into_iter()
        .find_map(|test| labels.iter().position(|label| test(label, &typed)))
}
