//! Bytes to rows of cells: finds the encoding, the separator and the header.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::{Column, Unreadable, values::whole};
use crate::{limits::Limit, name::key};

pub struct Row {
    /// Counting the file's lines, from 1.
    pub line: usize,
    pub cells: Vec<String>,
}

pub struct Grid {
    pub separator: char,
    pub header: Row,
    pub rows: Vec<Row>,
}

/// How many rows of titles may stand above the header.
const TITLE_ROWS: usize = 100;

/// How `.xlsx` and `.ods`, `.xls` and `.pdf` files start.
const DOCUMENTS: [&[u8]; 3] = [b"PK\x03", b"\xd0\xcf\x11\xe0", b"%PDF"];

pub fn read(bytes: &[u8]) -> Result<Grid, Unreadable> {
    let text = decode(bytes)
        .ok_or(Unreadable::NotText)?
        .replace("\r\n", "\n")
        .replace('\r', "\n");
    let headers = [',', ';', '\t', '|'].into_iter().filter_map(|separator| {
        let text = tighten(&text, separator);
        let (at, known) = rows(&text, separator)
            .take(TITLE_ROWS)
            .enumerate()
            .find_map(|(at, row)| Some((at, headings(&row)?)))?;
        Some((known, separator, at, text))
    });
    let (_, separator, at, text) = headers
        .max_by_key(|&(known, ..)| known)
        .ok_or(Unreadable::NoHeader)?;
    let mut rows = rows(&text, separator).skip(at);
    let header = rows.next().ok_or(Unreadable::NoHeader)?;
    // A long table may repeat its header.
    let rows = rows.filter(|row| row.cells != header.cells);
    let mut rows: Vec<Row> = rows.take(Limit::ImportRows.most() + 1).collect();
    Limit::ImportRows
        .check(rows.len())
        .map_err(Unreadable::Over)?;
    for row in rows.iter().chain([&header]) {
        Limit::ImportColumns
            .check(row.cells.len())
            .map_err(Unreadable::Over)?;
    }
    if rows
        .split_last()
        .is_some_and(|(last, above)| is_total(last, above))
    {
        rows.pop();
    }
    Ok(Grid {
        separator,
        header,
        rows,
    })
}

/// A row of sums. They are checked, so that a character named Total is not taken for one.
fn is_total(row: &Row, above: &[Row]) -> bool {
    let number = |cell: &String| whole(&key(cell)).map(u64::from);
    let sum = |at: usize| {
        above
            .iter()
            .filter_map(|row| number(row.cells.get(at)?))
            .sum()
    };
    let mut filled = row
        .cells
        .iter()
        .enumerate()
        .filter(|(_, cell)| !cell.is_empty());
    let label = filled.next().map(|(_, cell)| key(cell)).unwrap_or_default();
    matches!(label.trim_end_matches(':'), "total" | "totais" | "totalgeral" | "soma")
        && above.len() > 1
        // Bounded, as each sum reads every row.
        && filled.clone().count() <= 100
        && filled.all(|(at, cell)| number(cell) == Some(sum(at)))
}

/// How many known headings a row has, if it is the header.
fn headings(row: &Row) -> Option<usize> {
    let columns: Vec<Column> = row
        .cells
        .iter()
        .filter_map(|cell| Column::from_heading(cell))
        .collect();
    (columns.contains(&Column::Name) && columns.iter().any(|&column| column != Column::Name))
        .then_some(columns.len())
}

fn decode(bytes: &[u8]) -> Option<String> {
    let zeros = |offset| {
        bytes
            .iter()
            .skip(offset)
            .step_by(2)
            .filter(|&&byte| byte == 0)
            .count()
    };
    let unmarked = match (zeros(0) > bytes.len() / 4, zeros(1) > bytes.len() / 4) {
        (false, true) => Some(UTF_16LE),
        (true, false) => Some(UTF_16BE),
        _ => None,
    };
    let text = match Encoding::for_bom(bytes)
        .map(|(encoding, _)| encoding)
        .or(unmarked)
    {
        Some(encoding) if encoding != encoding_rs::UTF_8 => encoding.decode(bytes).0.into_owned(),
        // Line by line, as a file edited in two programs may hold both encodings.
        _ => (bytes
            .strip_prefix("\u{feff}".as_bytes())
            .unwrap_or(bytes)
            .split_inclusive(|&byte| byte == b'\n'))
        .map(|line| {
            str::from_utf8(line).map_or_else(
                |_| WINDOWS_1252.decode_without_bom_handling(line).0,
                Into::into,
            )
        })
        .collect(),
    };
    let binary = DOCUMENTS.iter().any(|start| bytes.starts_with(start))
        || text.trim_end_matches('\0').contains('\0');
    (!binary).then_some(text)
}

/// Drops the spaces between a separator and an opening quote, which `csv` would take for text.
fn tighten(text: &str, separator: char) -> String {
    let mut tight = String::with_capacity(text.len());
    let mut quoted_cell = false;
    let mut in_quotes = false;
    let mut cell_start = true;
    for c in text.chars() {
        if cell_start && c == ' ' {
            continue;
        }
        if cell_start {
            quoted_cell = c == '"';
        }
        in_quotes ^= quoted_cell && c == '"';
        cell_start = !in_quotes && (c == separator || c == '\n');
        tight.push(c);
    }
    tight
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
