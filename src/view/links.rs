//! Makes a command that a message names into a mention, which can be tapped.

use std::collections::HashMap;

use crate::view::{Card, Message};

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
        let mention = after
            .split_once('`')
            .filter(|_| !before.ends_with('\\'))
            .and_then(|(path, after)| {
                let words: Vec<&str> = path.split(' ').collect();
                let is_bare = words.len() == 1 + usize::from(GROUPS.contains(&words[0]))
                    && words
                        .iter()
                        .all(|word| word.chars().all(|c| c.is_ascii_alphanumeric()));
                let id = ids.get(words[0]).filter(|_| is_bare)?;
                Some((format!("</{path}:{id}>"), after))
            });
        let (text, after) = mention.unwrap_or(("`/".into(), after));
        linked += &text;
        rest = after;
    }
    linked + rest
}

impl Message {
    /// A card that has no room for mentions keeps the plain names.
    pub(super) fn link_commands(&mut self, ids: Option<&CommandIds>) {
        let Some(ids) = ids else { return };
        if let Some(text) = &mut self.text {
            let longer = linked(text, ids);
            if super::text::length(&longer) <= 2000 {
                *text = longer;
            }
        }
        if let Some(card) = self
            .card
            .take_if(|card| card.lines.iter().any(|line| line.contains("`/")))
        {
            let lines = card.lines.iter().map(|line| linked(line, ids)).collect();
            self.card = Some(Card::first_fitting([
                Card {
                    lines,
                    ..card.clone()
                },
                card,
            ]));
        }
    }
}
