//! Finding a tab's header, across the top or down the side, and the records that go with it.

use super::{
    Column,
    column::Heading,
    tab::{Row, Tab},
    values::whole,
};
use crate::{limits::Limit, name::key};

/// How many rows of titles may stand above the header.
pub const TITLE_ROWS: usize = 100;
/// How far from the left a header that runs down the side may be.
const MARGIN_COLUMNS: usize = 4;

/// A cell's text, and the line that it is on.
pub type Entry = (usize, String);

/// A character's row or, under a header that runs down the side, its column.
pub type Record = Vec<Entry>;

pub struct Grid {
    pub header: Record,
    pub records: Vec<Record>,
}

/// How many known headings there are, if one is the name's. A name alone is a poor header, which
/// any other beats.
fn known<'a>(cells: impl Iterator<Item = &'a String>) -> Option<usize> {
    let columns: Vec<Column> = cells
        .filter_map(|cell| Heading::read(cell))
        .map(|heading| heading.column)
        .collect();
    let others = columns
        .iter()
        .filter(|&&column| column != Column::Name)
        .count();
    (others < columns.len()).then_some(others)
}

/// The row of the header, and how many other headings it has.
fn across(rows: &[Row]) -> Option<(usize, usize)> {
    let headers = rows.iter().take(TITLE_ROWS).enumerate();
    let headers: Vec<_> = headers
        .filter_map(|(at, row)| Some((at, known(row.cells.iter())?)))
        .collect();
    let widest_poor = headers
        .iter()
        .rev()
        .max_by_key(|&&(at, _)| rows[at].cells.len());
    // A title or a note may hold a heading or two.
    let first_with = |least| headers.iter().find(|&&(_, others)| others >= least);
    let &(at, others) = first_with(3).or(first_with(1)).or(widest_poor)?;
    // A header of two rows has its finer headings in the second.
    let finer = headers
        .iter()
        .find(|&&(next, more)| next == at + 1 && more >= others.max(1));
    Some(*finer.unwrap_or(&(at, others)))
}

fn down(rows: &[Row]) -> Option<(usize, usize)> {
    let top = &rows[..rows.len().min(TITLE_ROWS)];
    let headers = (0..MARGIN_COLUMNS)
        .filter_map(|at| Some((at, known(top.iter().filter_map(|row| row.cells.get(at)))?)));
    headers
        .max_by_key(|&(_, others)| others)
        .filter(|&(_, others)| others >= 2)
}

/// How well these first rows read, for choosing a separator.
pub fn score(rows: &[Row]) -> Option<(usize, usize)> {
    let across = across(rows).map(|(at, others)| (others, rows[at].cells.len()));
    across.max(down(rows).map(|(_, others)| (others, 0)))
}

pub fn has_more_than_names(grid: &Grid) -> bool {
    known(grid.header.iter().map(|(_, text)| text)).is_some_and(|others| others > 0)
}

pub fn grid(tab: Tab) -> Option<Grid> {
    let (mut records, at) = match (across(&tab.rows), down(&tab.rows)) {
        (across, Some((at, others)))
            if across.is_none_or(|(_, across)| across < others && across < 3) =>
        {
            (columns(&tab.rows, at), at)
        }
        (Some((at, _)), _) => (tab.rows.into_iter().map(record).collect(), at),
        (None, _) => return None,
    };
    let header = records.drain(..=at).next_back()?;

    // A long table may repeat its header.
    let headings: Vec<String> = header.iter().map(|(_, text)| text.clone()).collect();
    records.retain(|record| {
        record.iter().map(|(_, text)| text).ne(&headings)
            && record.iter().any(|(_, text)| !text.is_empty())
    });
    if records
        .split_last()
        .is_some_and(|(last, above)| is_total(last, above))
    {
        records.pop();
    }
    Some(Grid { header, records })
}

fn record(row: Row) -> Record {
    row.cells.into_iter().map(|text| (row.line, text)).collect()
}

/// Rows with no heading in column `header` are titles or notes.
fn columns(rows: &[Row], header: usize) -> Vec<Record> {
    let has_values = |row: &&Row| row.cells.len() > header + 1;
    let is_known = |row: &&Row| {
        row.cells
            .get(header)
            .is_some_and(|cell| Heading::read(cell).is_some())
    };
    let rows: Vec<&Row> = rows
        .iter()
        .filter(|row| has_values(row) || is_known(row))
        .take(Limit::ImportColumns.most())
        .collect();
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let column = |at| {
        rows.iter()
            .map(|row| (row.line, row.cells.get(at).cloned().unwrap_or_default()))
            .collect()
    };
    (0..width).map(column).collect()
}

/// A record of sums. They are checked, so that a character named Total is not taken for one.
fn is_total(record: &Record, above: &[Record]) -> bool {
    let number = |(_, text): &Entry| whole(&key(text)).map(u64::from);
    let sum = |at: usize| {
        above
            .iter()
            .filter_map(|record| number(record.get(at)?))
            .sum()
    };
    let mut filled = record
        .iter()
        .enumerate()
        .filter(|(_, (_, text))| !text.is_empty());
    let label = filled
        .next()
        .map(|(_, (_, text))| key(text))
        .unwrap_or_default();
    matches!(
        label.trim_end_matches(':'),
        "total" | "totais" | "totalgeral" | "soma"
    ) && above.len() > 1
        && filled.all(|(at, entry)| number(entry) == Some(sum(at)))
}
