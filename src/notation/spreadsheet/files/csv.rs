//! Text with separators.

use csv_core::{ReadFieldResult, ReaderBuilder};

use crate::notation::spreadsheet::{
    Unreadable,
    header::{self, TITLE_ROWS},
    tab::{LongCell, Tab, TabsBuilder},
};

/// It is read with the separator under which its header reads best.
pub fn tabs(text: &str) -> Result<Vec<Tab>, Unreadable> {
    let mut scores = Vec::new();
    for separator in [',', ';', '\t', '|'] {
        let top = read(text, separator, TITLE_ROWS)?;
        scores.push((
            top.first().and_then(|tab| header::score(&tab.rows)),
            separator,
        ));
    }
    let best = scores.into_iter().max_by_key(|&(score, _)| score);
    read(
        text,
        best.map_or(',', |(_, separator)| separator),
        usize::MAX,
    )
}

/// Cell by cell, as one row of nothing but separators would take many times its size.
fn read(text: &str, separator: char, most_rows: usize) -> Result<Vec<Tab>, Unreadable> {
    let mut reader = ReaderBuilder::new().delimiter(separator as u8).build();
    let mut builder = TabsBuilder::default();
    builder.start_tab("")?;
    let mut long_cells = Vec::new();
    let mut rest = text.as_bytes();
    let mut cell = vec![0; text.len() + 1];
    let mut filled = 0;
    let (mut row, mut column) = (0, 0);
    let mut line = 1;

    while builder.rows() < most_rows || column > 0 {
        if filled == 0 {
            line = reader.line() as usize;
            if column == 0 {
                // The reader is about to skip these empty lines.
                line += rest.iter().take_while(|&&byte| byte == b'\n').count();
                row = line - 1;
            }
        }
        let (result, read, written) = reader.read_field(rest, &mut cell[filled..]);
        rest = &rest[read..];
        filled += written;
        let ends_row = match result {
            ReadFieldResult::InputEmpty => continue,
            ReadFieldResult::Field { record_end } => record_end,
            ReadFieldResult::End | ReadFieldResult::OutputFull => break,
        };

        let content = String::from_utf8_lossy(&cell[..filled]);
        builder.put(row, column, unquoted(&content))?;
        let lines = content.trim_end().lines().count();
        if lines > 1 {
            long_cells.push(LongCell { line, lines });
        }
        column = if ends_row { 0 } else { column + 1 };
        filled = 0;
    }
    let mut tabs = builder.finish();
    if let Some(tab) = tabs.first_mut() {
        tab.separator = Some(separator);
        tab.long_cells = long_cells;
    }
    Ok(tabs)
}

/// People who type a file put a space after the comma, and `csv` then keeps the quotes.
fn unquoted(cell: &str) -> &str {
    cell.strip_prefix(" \"")
        .and_then(|rest| rest.strip_suffix('"'))
        .unwrap_or(cell)
}
