//! Replies as coloured text for a terminal.

use serde_json::Value;

use super::{
    client::Reply,
    discord::{Message, items, limits, text},
    labels::label,
};

const BOLD: &str = "1";
const DIM: &str = "2";

/// Markdown's marks, longest first, and the styles that they switch.
const MARKS: [(&str, &str); 5] = [
    ("**", BOLD),
    ("__", "4"),
    ("~~", "9"),
    ("*", "3"),
    ("`", "36"),
];

#[derive(Clone, Copy)]
pub struct Painter {
    pub colours: bool,
    /// That of the terminal. Piped lines are not wrapped.
    pub width: Option<usize>,
    /// Whether buttons and options get the numbers of [`super::choices::Choices`].
    pub numbers: bool,
}

impl Painter {
    pub fn styled(self, style: &str, text: &str) -> String {
        if self.colours && !style.is_empty() && !text.is_empty() {
            format!("\x1b[{style}m{text}\x1b[0m")
        } else {
            text.into()
        }
    }

    /// A card's edge goes on down the lines.
    pub fn wrapped(self, line: &str) -> String {
        let Some(width) = self.width else {
            return line.into();
        };
        let edge = line
            .split_inclusive(' ')
            .next()
            .filter(|first| first.contains('▌'));
        let options = textwrap::Options::new(width)
            .break_words(false)
            .word_splitter(textwrap::WordSplitter::NoHyphenation)
            .subsequent_indent(edge.unwrap_or_default());
        textwrap::fill(line, options)
    }

    pub fn reply(self, reply: &Reply) -> String {
        let mut number = 0;
        let mut lines: Vec<String> = reply
            .messages
            .iter()
            .flat_map(|message| self.message(message, &mut number))
            .collect();
        lines.extend(
            reply
                .suggestions
                .iter()
                .map(|suggestion| format!("  {suggestion}")),
        );
        for field in reply.form.iter().flat_map(limits::controls) {
            let example = field["value"]
                .as_str()
                .unwrap_or(text(&field["placeholder"]));
            let label = self.styled(BOLD, text(&field["label"]));
            if example.contains('\n') {
                lines.push(label);
                lines.extend(
                    example
                        .lines()
                        .map(|line| self.styled(DIM, &format!("│ {line}"))),
                );
                lines.push(self.styled(DIM, "Escreva \\n para abrir uma linha; Enter envia."));
            } else {
                lines.push(format!(
                    "{label} {}",
                    self.styled(DIM, &format!("({example})"))
                ));
            }
        }
        lines.iter().map(|line| self.wrapped(line) + "\n").collect()
    }

    fn message(self, message: &Message, number: &mut usize) -> Vec<String> {
        let mut lines = Vec::from_iter(
            message
                .only_for
                .as_ref()
                .map(|user| self.styled(DIM, &format!("(só {user} vê)"))),
        );
        lines.extend(
            text(&message.body["content"])
                .lines()
                .map(|line| self.markdown(line, "")),
        );
        for embed in items(&message.body["embeds"]) {
            let [_, red, green, blue] = (embed["color"].as_u64().unwrap_or(0) as u32).to_be_bytes();
            let colour = format!("38;2;{red};{green};{blue}");
            let title = embed["title"].as_str().map(|title| format!("# {title}"));
            let body = title
                .iter()
                .map(String::as_str)
                .chain(text(&embed["description"]).lines())
                .map(|line| self.markdown(line, &colour));
            let footer = embed["footer"]["text"]
                .as_str()
                .map(|footer| self.styled(DIM, footer));
            let author = embed["author"]["name"].as_str().map(String::from);
            lines.extend(
                author
                    .into_iter()
                    .chain(body)
                    .chain(footer)
                    .map(|line| format!("{} {line}", self.styled(&colour, "▌"))),
            );
        }
        lines.extend(message.files.iter().map(|file| format!("📎 {}", file.name)));
        let row = |row: &Value| {
            items(&row["components"])
                .iter()
                .map(|control| self.control(control, number))
                .collect::<Vec<_>>()
                .join(" ")
        };
        lines.extend(items(&message.body["components"]).iter().map(row));
        lines
    }

    fn control(self, control: &Value, number: &mut usize) -> String {
        // Spaces that do not break keep a button on one line.
        let mut numbered = |label: &str| {
            *number += 1;
            if self.numbers {
                format!("{number} {label}").replace(' ', "\u{a0}")
            } else {
                label.to_owned()
            }
        };
        let name = if control["options"].is_array() {
            label(control).into()
        } else {
            numbered(label(control))
        };
        let style = match control["style"].as_u64() {
            Some(1) => "1;94",
            Some(3) => "1;32",
            Some(4) => "1;31",
            _ => BOLD,
        };
        let options: String = items(&control["options"])
            .iter()
            .map(|option| format!(" {} |", numbered(text(&option["label"]))))
            .collect();
        self.styled(style, &format!("[{name}]")) + &self.styled(DIM, options.trim_end_matches(" |"))
    }

    fn markdown(self, line: &str, colour: &str) -> String {
        let (mut styles, mut rest) = match line.split_once(' ') {
            Some(("-#", rest)) => (vec![DIM], rest),
            Some(("#" | "##" | "###", rest)) => (vec![BOLD], rest),
            _ => (Vec::new(), line),
        };
        let mut painted = String::new();
        let mut run = String::new();
        let mut in_code = false;
        while let Some(c) = rest.chars().next() {
            let mark = MARKS
                .iter()
                .find(|(mark, _)| rest.starts_with(mark) && (!in_code || *mark == "`"));
            let tag = match rest.strip_prefix('<') {
                Some(rest) if !in_code => rest.split_once('>'),
                Some(_) | None => None,
            };
            let link = rest
                .strip_prefix("](")
                .and_then(|rest| rest.split_once(')'));
            if mark.is_some() || tag.is_some() {
                painted += &self.styled(&styles.join(";"), &std::mem::take(&mut run));
            }
            if let Some(&(mark, style)) = mark {
                match styles.iter().rposition(|&open| open == style) {
                    Some(open) => _ = styles.remove(open),
                    None => styles.push(style),
                }
                in_code ^= mark == "`";
                rest = &rest[mark.len()..];
            } else if let Some((tag, after)) = tag {
                painted += &self.tag(tag, colour);
                rest = after;
            } else if let Some((_, after)) = link {
                run += "]";
                rest = after;
            } else {
                let escapes = c == '\\' && !in_code;
                let escaped = if escapes { rest.chars().nth(1) } else { None };
                run.push(escaped.unwrap_or(c));
                rest = &rest[c.len_utf8() + escaped.map_or(0, char::len_utf8)..];
            }
        }
        painted + &self.styled(&styles.join(";"), &run)
    }

    /// An emoji, a mention or a time. A die's emoji is named by a letter, its face and its grade's
    /// initial.
    fn tag(self, tag: &str, colour: &str) -> String {
        match tag.as_bytes() {
            [b':', b'w', face, ..] => self.styled(BOLD, &format!("⟨{}⟩", char::from(*face))),
            [b':', _, face, grade, b':', ..] => {
                let (style, sign) = match grade {
                    b'c' => (format!("1;7;{colour}"), "★"),
                    b's' => (format!("1;7;{colour}"), "✓"),
                    b'f' => ("2;9".into(), ""),
                    _ => (colour.into(), ""),
                };
                self.styled(&style, &format!("{}{sign}", char::from(*face)))
            }
            [b'/', ..] => self.styled("1;94", tag.split(':').next().unwrap_or(tag)),
            [b'@', ..] => self.styled("1;94", "🔔"),
            [b't', b':', ..] => "•".into(),
            _ => format!("<{tag}>"),
        }
    }
}
