//! Text with separators.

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

fn read(text: &str, separator: char, most_rows: usize) -> Result<Vec<Tab>, Unreadable> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator as u8)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut builder = TabsBuilder::default();
    builder.start_tab("")?;
    let mut long_cells = Vec::new();
    let mut record = csv::StringRecord::new();
    while builder.rows() < most_rows && reader.read_record(&mut record).unwrap_or(false) {
        let first_line = line_of(&record, text);
        let mut line = first_line;
        for (column, cell) in record.iter().enumerate() {
            builder.put(first_line - 1, column, unquoted(cell))?;
            let lines = cell.trim_end().lines().count();
            if lines > 1 {
                long_cells.push(LongCell { line, lines });
            }
            line += cell.matches('\n').count();
        }
    }

    let mut tabs = builder.finish();
    if let Some(tab) = tabs.first_mut() {
        tab.separator = Some(separator);
        tab.long_cells = long_cells;
    }
    Ok(tabs)
}

/// The position that `csv` gives is that of the empty lines before a record.
fn line_of(record: &csv::StringRecord, text: &str) -> usize {
    let Some(position) = record.position() else {
        return 1;
    };
    let rest = text.get(position.byte() as usize..).unwrap_or_default();
    position.line() as usize + rest.len() - rest.trim_start_matches('\n').len()
}

/// People who type a file put a space after the comma, and `csv` then keeps the quotes.
fn unquoted(cell: &str) -> &str {
    cell.strip_prefix(" \"")
        .and_then(|rest| rest.strip_suffix('"'))
        .unwrap_or(cell)
}
