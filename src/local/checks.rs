//! What a script can say about a reply.

use super::{
    client::Reply,
    discord::{Message, items, text},
    labels::{label, plain},
    people::user_id,
};

impl Message {
    /// All that it says, with any Markdown file.
    pub fn text(&self) -> String {
        let embeds = items(&self.body["embeds"]).iter().flat_map(|embed| {
            [
                &embed["author"]["name"],
                &embed["title"],
                &embed["description"],
                &embed["footer"]["text"],
            ]
        });
        let parts = [&self.body["content"]]
            .into_iter()
            .chain(embeds)
            .map(|part| text(part).to_owned());
        let files = self
            .files
            .iter()
            .filter(|file| file.name.ends_with(".md"))
            .map(|file| String::from_utf8_lossy(&file.bytes).into_owned());
        parts
            .chain(files)
            .filter(|part| !part.is_empty())
            .collect::<Vec<_>>()
            .join("\n")
    }
}

impl Reply {
    pub fn text(&self) -> String {
        self.messages
            .iter()
            .map(Message::text)
            .chain(self.suggestions.iter().cloned())
            .collect::<Vec<_>>()
            .join("\n")
    }

    pub fn holds(&self, check: &str) -> bool {
        let private = !self.messages.is_empty()
            && self
                .messages
                .iter()
                .all(|message| message.only_for.is_some());
        match check.split_once(' ').unwrap_or((check, "")) {
            ("private", "") => private,
            ("public", "") => !self.messages.is_empty() && !private,
            ("button", wanted) => self
                .messages
                .iter()
                .flat_map(Message::controls)
                .any(|control| plain(label(control)).starts_with(&plain(wanted))),
            ("file", ending) => self
                .messages
                .iter()
                .flat_map(|message| &message.files)
                .any(|file| file.name.ends_with(ending)),
            ("pings", names) => {
                let wanted: Vec<String> = names
                    .split(' ')
                    .filter(|&name| name != "nobody")
                    .map(user_id)
                    .collect();
                wanted.iter().all(|id| self.pings.contains(id))
                    && self.pings.iter().all(|id| wanted.contains(id))
            }
            ("order", names) => {
                let text = plain(&self.text());
                let is_numbered = |line: &&str| {
                    line.split_once(". ")
                        .is_some_and(|(place, _)| place.parse::<u8>().is_ok())
                };
                let numbered: Vec<&str> = text.lines().filter(is_numbered).collect();
                let places: Vec<_> = names
                    .split(',')
                    .map(|name| numbered.iter().position(|line| has(line, &[plain(name)])))
                    .collect();
                places.iter().all(Option::is_some) && places.is_sorted()
            }
            _ => {
                let parts: Vec<String> = check.split('…').map(plain).collect();
                plain(&self.text()).lines().any(|line| has(line, &parts))
            }
        }
    }
}

/// Whether the parts stand in the line in order, with no number among them cut from a longer one.
fn has(line: &str, parts: &[String]) -> bool {
    let Some((part, rest)) = parts.split_first() else {
        return true;
    };
    let digit = |c: char| c.is_ascii_digit();
    line.match_indices(part.as_str()).any(|(at, _)| {
        let after = &line[at + part.len()..];
        let cut = (part.starts_with(digit) && line[..at].ends_with(digit))
            || (part.ends_with(digit) && after.starts_with(digit));
        !cut && has(after, rest)
    })
}
