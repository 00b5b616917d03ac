//! A card's lines as the descriptions of its embeds, within what Discord takes and its clients
//! show.

use crate::ui::text::{cut, length};

const DESCRIPTION: usize = 4096;
const EMBEDS: usize = 10;
/// Clients cut a description at its 200th markdown node. Our count is rough, so it stops short.
const NODES: usize = 180;

/// Bold and other spans, headings, links, mentions, timestamps and emojis.
fn nodes(line: &str) -> usize {
    let mut marks = 0;
    let mut atoms = usize::from(line.starts_with(['#', '-', '>']));
    let mut chars = line.chars().peekable();
    while let Some(c) = chars.next() {
        match c {
            '\\' => _ = chars.next(),
            '*' | '_' | '~' | '`' => {
                chars.next_if_eq(&c);
                marks += 1;
            }
            '<'
            | '['
            | '©'
            | '®'
            | '\u{203c}'..='\u{24ff}'
            | '\u{25b2}'..='\u{3299}'
            | '\u{1f000}'.. => atoms += 1,
            _ => {}
        }
    }
    usize::div_ceil(marks, 2) + atoms
}

/// Only a line full of somebody's emojis is ever shortened for its nodes.
fn fit_line(line: &str) -> String {
    let mut line = cut(line, DESCRIPTION / 2);
    while nodes(&line) > NODES {
        line = cut(&line, length(&line) * 9 / 10);
    }
    line
}

fn pack(lines: &[String]) -> Vec<String> {
    let mut parts = Vec::new();
    let mut part = String::new();
    let mut used_length = 0;
    let mut used_nodes = 0;
    for line in lines {
        let line_nodes = nodes(line);
        if used_length + length(line) >= DESCRIPTION || used_nodes + line_nodes > NODES {
            parts.push(std::mem::take(&mut part));
            used_length = 0;
            used_nodes = 0;
        }
        used_length += length(line) + 1;
        used_nodes += line_nodes;
        part += line;
        part.push('\n');
    }
    parts.push(part);
    parts.iter().map(|part| part.trim().to_owned()).collect()
}

fn total_length(lines: &[String]) -> usize {
    lines.iter().map(|line| length(line) + 1).sum()
}

pub fn fits(lines: &[String], room: usize) -> bool {
    // Every embed takes a line at least, which spares most cards the packing.
    total_length(lines) <= room && (lines.len() < EMBEDS || pack(lines).len() <= EMBEDS)
}

/// Should they not fit, lines go from the middle, as the first ones say whose turn it is and the
/// last ones give the result.
pub fn descriptions(lines: &[String], room: usize) -> Vec<String> {
    let mut lines: Vec<String> = lines.iter().map(|line| fit_line(line)).collect();
    let parts = pack(&lines);
    if total_length(&lines) <= room && parts.len() <= EMBEDS {
        return parts;
    }
    loop {
        lines.remove(lines.len() / 2);
        let mut shortened = lines.clone();
        shortened.insert(lines.len().div_ceil(2), "…".into());
        if lines.is_empty() || fits(&shortened, room) {
            return pack(&shortened);
        }
    }
}
