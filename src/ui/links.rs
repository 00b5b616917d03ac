//! Makes a command that a message names into a mention, which can be tapped.

use std::collections::HashMap;

use crate::ui::{Message, text::length};

/// Discord's id for each top-level command, by its name.
pub type CommandIds = HashMap<String, u64>;

/// The commands that have subcommands, and so take a second word.
const GROUPS: [&str; 4] = ["combate", "condicao", "encontro", "ficha"];

/// A command with nothing after it is written `` `/name` ``. An example with its options stays as
/// it is, to be copied. Users' backticks are escaped, so their text is never taken for one.
fn linked(text: &str, ids: &CommandIds) -> String {
    let mut linked = String::new();
    let mut rest = text;
    while let Some((before, after)) = rest.split_once("`/") {
        linked += before;
        let is_escaped = before.ends_with('\\');
        let mention = match after.split_once('`') {
            Some((path, after)) if !is_escaped => mention(path, ids).map(|text| (text, after)),
            Some(_) | None => None,
        };
        let (text, after) = mention.unwrap_or(("`/".into(), after));
        linked += &text;
        rest = after;
    }
    linked + rest
}

fn mention(path: &str, ids: &CommandIds) -> Option<String> {
    let words: Vec<&str> = path.split(' ').collect();
    let length = if GROUPS.contains(&words[0]) { 2 } else { 1 };
    let is_word = |word: &&str| word.chars().all(|c| c.is_ascii_alphanumeric());
    if words.len() != length || !words.iter().all(is_word) {
        return None;
    }
    Some(format!("</{path}:{}>", ids.get(words[0])?))
}

impl Message {
    /// Only in its text, as phones cannot tap a mention inside a card.
    pub fn link_commands(&mut self, ids: Option<&CommandIds>) {
        if let (Some(text), Some(ids)) = (&mut self.text, ids)
            && let longer = linked(text, ids)
            && length(&longer) <= 2000
        {
            *text = longer;
        }
    }
}
