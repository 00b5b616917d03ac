//! A CSV file, or one tab of a workbook, as rows of text.

use std::{collections::BTreeMap, ops::Range};

use super::{Unreadable, values::whole};
use crate::limits::Limit;

/// What stands for a date, which no column takes. A spreadsheet makes one of `4/3/2`.
pub const DATE: &str = "(uma data)";
/// What stands for a formula that no program has computed, or that failed.
pub const NO_VALUE: &str = "(uma fórmula)";
const MOST_TABS: usize = 100;

pub fn tick(ticked: bool) -> &'static str {
    if ticked { "sim" } else { "não" }
}

#[derive(Debug, Clone)]
pub struct Row {
    /// Counting from 1, as the spreadsheet shows it.
    pub line: usize,
    /// Trimmed, and with no empty ones at the end.
    pub cells: Vec<String>,
}

pub struct Tab {
    pub name: Option<String>,
    /// That of a CSV file.
    pub separator: Option<char>,
    /// Those that hold anything.
    pub rows: Vec<Row>,
    pub long_cells: Vec<LongCell>,
}

/// A cell of a CSV file that spans several lines. A stray quote makes one out of whole rows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct LongCell {
    pub line: usize,
    pub lines: usize,
}

/// Collects a file's cells, and refuses it as soon as they are too many.
#[derive(Default)]
pub struct TabsBuilder {
    tabs: Vec<(String, BTreeMap<usize, Vec<String>>)>,
    rows: usize,
    /// Roughly what the cells take in memory.
    bytes: usize,
}

impl TabsBuilder {
    pub fn start_tab(&mut self, name: &str) -> Result<(), Unreadable> {
        if self.tabs.len() >= MOST_TABS {
            return Err(Unreadable::Over(Limit::UnpackedBytes));
        }
        self.tabs
            .push((name.chars().take(50).collect(), BTreeMap::new()));
        Ok(())
    }

    /// `row` and `column` count from 0.
    pub fn put(&mut self, row: usize, column: usize, text: &str) -> Result<(), Unreadable> {
        self.bytes += text.len();
        Limit::UnpackedBytes
            .check(self.bytes)
            .map_err(Unreadable::Over)?;
        let text = text.trim();
        if text.is_empty() {
            return Ok(());
        }
        Limit::ImportRows
            .check(row.saturating_add(1))
            .map_err(Unreadable::Over)?;
        Limit::ImportColumns
            .check(column.saturating_add(1))
            .map_err(Unreadable::Over)?;

        let (_, rows) = self.tabs.last_mut().ok_or(Unreadable::Damaged)?;
        let cells = rows.entry(row).or_default();
        self.rows += usize::from(cells.is_empty());
        Limit::ImportRows
            .check(self.rows)
            .map_err(Unreadable::Over)?;
        if cells.len() <= column {
            self.bytes += (column + 1 - cells.len()) * 3 * size_of::<String>();
            cells.resize(column + 1, String::new());
        }
        cells[column] = text.into();
        Ok(())
    }

    pub fn finish(self) -> Vec<Tab> {
        let has_several = self
            .tabs
            .iter()
            .filter(|(_, rows)| !rows.is_empty())
            .count()
            > 1;
        let tab = |(name, rows): (String, BTreeMap<usize, Vec<String>>)| Tab {
            name: has_several.then_some(name),
            separator: None,
            long_cells: Vec::new(),
            rows: rows
                .into_iter()
                .map(|(row, cells)| Row {
                    line: row + 1,
                    cells,
                })
                .collect(),
        };
        self.tabs
            .into_iter()
            .map(tab)
            .filter(|tab| !tab.rows.is_empty())
            .collect()
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    /// A merged cell's value holds for each row that it spans. Across columns only a number does, as any other is a title.
    pub fn merge(&mut self, rows: Range<usize>, columns: Range<usize>) -> Result<(), Unreadable> {
        let first_row = self.tabs.last().and_then(|(_, all)| all.get(&rows.start));
        let Some(text) = first_row.and_then(|cells| cells.get(columns.start)) else {
            return Ok(());
        };
        let text = text.clone();
        if text.is_empty() {
            return Ok(());
        }
        let width = if whole(&text).is_some() {
            columns.len()
        } else {
            1
        };
        for row in rows {
            for column in columns.clone().take(width) {
                self.put(row, column, &text)?;
            }
        }
        Ok(())
    }
}
