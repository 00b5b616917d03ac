//! Comparing what is typed with what is shown.

use serde_json::Value;
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use super::discord::text;

/// Text with no case, accents, markdown or repeated spaces, so that checks hold whatever the
/// styling.
pub fn plain(text: &str) -> String {
    let text = without_emoji_tags(text);
    let kept = text
        .nfkd()
        .filter(|&c| !is_combining_mark(c) && !"*`~\\".contains(c))
        .flat_map(char::to_lowercase);
    let kept = kept.collect::<String>().replace("__", "");
    kept.lines()
        .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect::<Vec<_>>()
        .join("\n")
}

pub fn label(control: &Value) -> &str {
    control["label"]
        .as_str()
        .unwrap_or(text(&control["placeholder"]))
}

/// An emoji stands for its name.
fn without_emoji_tags(text: &str) -> String {
    let mut parts = text.split("<:");
    let mut bare = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (tag, rest) = part.split_once('>').unwrap_or((part, ""));
        bare += &format!(" {} {rest}", tag.split(':').next().unwrap_or(tag));
    }
    bare
}
