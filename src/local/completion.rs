//! What Tab offers: commands and their options, the bot's own suggestions, and the buttons in view.

use super::{
    discord::{items, text},
    labels::{label, plain},
    lines::{self, Session},
    typing,
};

/// Where the replacement starts in `line`, and the candidates for it.
pub async fn complete(session: &Session, line: &str) -> (usize, Vec<String>) {
    let (who, action) = lines::speaker(line);
    let who = who.unwrap_or(&session.speaker);
    let client = &session.client;
    let begun = |typed: &str, candidates: Vec<String>| {
        let fitting = candidates
            .into_iter()
            .filter(|candidate| plain(candidate).starts_with(&plain(typed)));
        (line.len() - typed.len(), fitting.collect::<Vec<_>>())
    };
    if !action.starts_with('/') {
        let newest = client
            .visible(who)
            .into_iter()
            .find(|message| message.controls().next().is_some());
        let controls = newest
            .iter()
            .flat_map(|message| message.controls())
            .flat_map(|control| {
                let name = format!("[{}]", label(control));
                let options = items(&control["options"])
                    .iter()
                    .map(|option| format!("{name} {}", text(&option["label"])));
                if control["options"].is_array() {
                    options.collect()
                } else {
                    vec![name]
                }
            });
        return begun(action, controls.collect());
    }
    let commands = client.discord.state().commands.clone();
    let word = action.rsplit([' ', '/']).next().unwrap_or_default();
    let Some((node, path, rest)) = typing::locate(&commands, action)
        .ok()
        .filter(|(_, path, _)| action.split(' ').count() > path.len())
    else {
        let parent = commands
            .iter()
            .find(|command| action.starts_with(&format!("/{} ", text(&command["name"]))));
        let nodes = parent.map_or(&commands[..], |parent| items(&parent["options"]));
        return begun(
            word,
            nodes
                .iter()
                .map(|node| format!("{} ", text(&node["name"])))
                .collect(),
        );
    };
    let options = items(&node["options"]);
    let names = begun(
        word,
        options
            .iter()
            .map(|option| format!("{}:", text(&option["name"])))
            .collect(),
    );
    let (loose, named) = typing::split(options, rest);
    let first = typing::positional(options, &named)
        .first()
        .map(|&option| (option, loose));
    let Some((option, typed)) = named.last().copied().or(first) else {
        return names;
    };
    let start = line.trim_end().len() - typed.len()
        + if typed.is_empty() {
            line.len() - line.trim_end().len()
        } else {
            0
        };
    let mut values = begun(
        typed,
        items(&option["choices"])
            .iter()
            .map(|choice| text(&choice["name"]).to_owned())
            .collect(),
    )
    .1;
    if option["autocomplete"] == true {
        let others: String = named
            .iter()
            .rev()
            .skip(1)
            .map(|(option, value)| format!("{}:{value} ", text(&option["name"])))
            .collect();
        let question = format!(
            "/{} {others}{}:{typed}?",
            path.join(" "),
            text(&option["name"])
        );
        let asked = async { client.answer(client.type_line(who, &question)?).await };
        values = asked
            .await
            .map(|reply| reply.suggestions)
            .unwrap_or_default();
        values.retain(|value| value != typed);
    }
    if values.is_empty() {
        names
    } else {
        (start, values)
    }
}
