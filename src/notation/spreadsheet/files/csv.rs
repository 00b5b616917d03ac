//! Text with separators: finds which one, and refuses a quote that would swallow rows.

use crate::{
    limits::Limit,
    notation::spreadsheet::{
        Unreadable,
        header::{self, TITLE_ROWS},
        tab::{Row, Tab},
    },
};

pub fn tab(text: &str) -> Result<Tab, Unreadable> {
    let with = |separator| {
        let (text, open_quote) = tighten(text, separator);
        let top: Vec<Row> = rows(&text, separator).take(TITLE_ROWS).collect();
        (header::score(&top), separator, text, open_quote)
    };
    let candidates = [',', ';', '\t', '|'].into_iter().map(with);
    let Some((_, separator, text, open_quote)) =
        candidates.max_by_key(|&(score, .., open_quote)| (score, open_quote.is_some()))
    else {
        return Err(Unreadable::NoHeader);
    };
    if let Some(line) = open_quote {
        return Err(Unreadable::OpenQuote { line });
    }

    let rows: Vec<Row> = rows(&text, separator)
        .take(Limit::ImportRows.most() + 1)
        .collect();
    Limit::ImportRows
        .check(rows.len())
        .map_err(Unreadable::Over)?;
    for row in &rows {
        Limit::ImportColumns
            .check(row.cells.len())
            .map_err(Unreadable::Over)?;
        if row.cells.iter().any(|cell| holds_rows(cell, separator)) {
            return Err(Unreadable::OpenQuote { line: row.line });
        }
    }
    Ok(Tab {
        name: None,
        separator: Some(separator),
        rows,
    })
}

/// Whether a later line of a cell looks like a character's row, as when one stray quote is closed
/// by another.
fn holds_rows(cell: &str, separator: char) -> bool {
    let is_row = |line: &str| {
        let numbers = line
            .split(separator)
            .filter(|field| field.trim().parse::<u16>().is_ok())
            .count();
        numbers >= 2 || line.matches(separator).count() >= 5 && !line.contains(", ")
    };
    cell.lines().skip(1).any(is_row)
}

/// Drops the spaces between a separator and an opening quote, which `csv` would take for text. Also
/// gives the line of a quote that is never closed.
fn tighten(text: &str, separator: char) -> (String, Option<usize>) {
    let mut tight = String::with_capacity(text.len());
    let mut line = 1;
    let mut at_cell_start = true;
    let mut opened_on = None;
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        if at_cell_start && c == ' ' {
            continue;
        }
        tight.push(c);
        if c == '"' && at_cell_start {
            opened_on = Some(line);
        } else if c == '"' && opened_on.is_some() {
            match chars.next_if_eq(&'"') {
                Some(doubled) => tight.push(doubled),
                None => opened_on = None,
            }
        }
        line += usize::from(c == '\n');
        at_cell_start = opened_on.is_none() && (c == separator || c == '\n');
    }
    (tight, opened_on)
}

/// The rows that hold anything.
fn rows(text: &str, separator: char) -> impl Iterator<Item = Row> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(separator as u8)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let rows = reader
        .into_records()
        .map_while(Result::ok)
        .filter_map(|record| {
            // A record's position is that of the empty lines before it.
            let position = record.position()?;
            let skipped = text
                .bytes()
                .skip(position.byte() as usize)
                .take_while(|&byte| byte == b'\n')
                .count();
            Some(Row {
                line: position.line() as usize + skipped,
                cells: cells(&record),
            })
        });
    rows.filter(|row| row.cells.iter().any(|cell| !cell.is_empty()))
}

/// Without the empty cells at its end. One that is too wide keeps only enough to show that.
fn cells(record: &csv::StringRecord) -> Vec<String> {
    let empty_tail = record
        .iter()
        .rev()
        .take_while(|cell| cell.trim().is_empty())
        .count();
    let width = (record.len() - empty_tail).min(Limit::ImportColumns.most() + 1);
    record
        .iter()
        .take(width)
        .map(|cell| cell.trim().to_owned())
        .collect()
}
