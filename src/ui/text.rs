//! The small words of every message, and users' text made harmless.

use std::fmt::Display;

use crate::name::{self, Name};

/// The colour of cards that have none of their own.
pub const BRAND: u32 = 0x8b5cf6;
pub const GREY: u32 = 0x80848e;

/// In UTF-16 units, which is no fewer than whatever Discord counts.
pub fn length(text: &str) -> usize {
    text.encode_utf16().count()
}

pub fn cut(text: &str, most: usize) -> String {
    if text.len() <= most || length(text) <= most {
        return text.to_owned();
    }
    let mut used = 1;
    let fits = |c: &char| {
        used += c.len_utf16();
        used <= most
    };
    text.chars().take_while(fits).chain(['…']).collect()
}

/// Users' text with nothing left that Discord would take for markdown, a mention, an emoji or a
/// link.
pub fn escape(text: impl Display) -> String {
    let text = text.to_string();
    let mut escaped = String::with_capacity(text.len());
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        let special = match c {
            '\\' | '*' | '_' | '~' | '`' | '|' | '<' | '>' | '[' | ']' | '#' | '@' => true,
            '-' => escaped.is_empty(),
            ':' => chars.peek() != Some(&' '),
            '.' => !escaped.is_empty() && escaped.bytes().all(|byte| byte.is_ascii_digit()),
            _ => false,
        };
        escaped.extend(special.then_some('\\'));
        escaped.push(c);
        // Discord makes a link of an invitation such as `discord.gg/abc`, and no backslash stops it.
        if c == '.' && text.contains('/') && chars.peek().is_some_and(|next| next.is_alphabetic()) {
            escaped.push('\u{200b}');
        }
    }
    escaped
}

pub fn bold(name: &Name) -> String {
    format!("**{}**", escape(name))
}

/// A little of what somebody typed.
pub fn quote(typed: &str) -> String {
    format!("“{}”", escape(cut(&name::tidy(typed), 50)))
}

pub fn count(number: impl TryInto<u64>, one: &str, many: &str) -> String {
    let number = number.try_into().unwrap_or(0);
    format!("{number} {}", if number == 1 { one } else { many })
}

pub fn dice(number: impl TryInto<u64>) -> String {
    count(number, "dado", "dados")
}

pub fn successes(number: u32) -> String {
    count(number, "sucesso", "sucessos")
}

pub fn wounds(number: u32) -> String {
    if number == 0 {
        "nenhum ferimento".into()
    } else {
        count(number, "ferimento", "ferimentos")
    }
}

/// `a, b e c`, with no more than `most` spelt out.
pub fn list(items: impl IntoIterator<Item = String>, joint: &str, most: usize) -> String {
    let mut items: Vec<String> = items.into_iter().collect();
    if items.len() > most + 1 {
        let others = items.drain(most..).count();
        items.push(format!("mais {others}"));
    }
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {joint} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

pub fn names<'a>(names: impl IntoIterator<Item = &'a Name>, joint: &str) -> String {
    list(names.into_iter().map(bold), joint, 10)
}

/// The parts that are not empty, in one line.
pub fn dotted(parts: impl IntoIterator<Item = String>) -> String {
    parts
        .into_iter()
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join(" · ")
}

pub fn when(shown: bool, text: &str) -> String {
    if shown {
        text.to_owned()
    } else {
        String::new()
    }
}

pub fn decimal(number: f64, places: usize) -> String {
    format!("{number:.places$}").replace('.', ",")
}

/// Only what is certain or impossible rounds to 100% or 0%.
pub fn percent(chance: f64) -> String {
    match chance {
        _ if chance > 0.0 && chance < 0.0005 => "<0,1%".into(),
        0.9995..0.999_999_999_999 => ">99,9%".into(),
        _ => format!("{}%", decimal(chance * 100.0, 1)),
    }
}

/// Five blocks that draw `shown` out of `most`, and are full or empty only when that is.
pub fn bar(shown: u32, most: u32) -> String {
    let nearest = (shown * 5 + most / 2) / most;
    let fewest = shown.min(1);
    let at_most = if shown < most { 4 } else { 5 };
    let filled = nearest.clamp(fewest, at_most) as usize;
    format!("{}{}", "▰".repeat(filled), "▱".repeat(5 - filled))
}

/// The lines of each section that has any, with a blank one between sections.
pub fn paragraphs(mut sections: Vec<Vec<String>>) -> Vec<String> {
    for lines in &mut sections {
        lines.retain(|line| !line.is_empty());
    }
    sections.retain(|lines| !lines.is_empty());
    sections.join(&String::new())
}

pub fn small(line: String) -> String {
    if line.is_empty() {
        line
    } else {
        format!("-# {line}")
    }
}
