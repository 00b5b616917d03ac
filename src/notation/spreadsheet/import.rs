//! A file to sheets, or to every problem in it.

use super::{
    Cause, Column, Unreadable, column::Heading, drafts::Drafts, files, header, problem::Problems,
    sheet_reader::SheetReader,
};
use crate::{limits::Limit, notation::spreadsheet::LongCell, sheet::Sheet};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Import {
    pub sheets: Vec<Sheet>,
    pub skipped: Skipped,
}

/// What the file holds and the sheets do not.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Skipped {
    pub columns: Vec<String>,
    pub titles: Vec<String>,
    /// Those with no header.
    pub tabs: Vec<String>,
    pub long_cells: Vec<LongCell>,
}

/// A sheet among the `known` ones changes only as far as the file says.
pub fn import(bytes: &[u8], known: &[Sheet]) -> Result<Import, Unreadable> {
    Limit::ImportBytes
        .check(bytes.len())
        .map_err(Unreadable::Over)?;
    let mut read = Drafts::default();
    let mut skipped_tabs = Vec::new();
    let mut long_cells = Vec::new();
    for tab in files::tabs(bytes)? {
        let name = tab.name.clone();
        let separator = tab.separator;
        long_cells.extend(&tab.long_cells);
        match header::grid(tab) {
            // A list of mere names is no tab of sheets, unless it is all that there is.
            Some(grid) if name.is_none() || header::has_more_than_names(&grid) => {
                read.read(&grid, name.as_deref(), separator)?
            }
            Some(_) | None => skipped_tabs.extend(name),
        }
    }
    if read.headings.is_empty() {
        return Err(Unreadable::NoHeader);
    }
    if read.headings.len() == 1 {
        read.ignored
            .retain(|heading| Heading::read(heading).is_none());
        return Err(Unreadable::MissingColumns {
            missing: Vec::new(),
            unknown: read.ignored,
        });
    }

    read.set_titles_aside();
    Limit::Sheets
        .check(read.drafts.len())
        .map_err(|_| Unreadable::TooManySheets)?;
    let mut reader = SheetReader {
        problems: std::mem::take(&mut read.problems),
        ..SheetReader::default()
    };
    let sheets: Vec<Sheet> = read
        .drafts
        .iter()
        .filter_map(|draft| {
            reader.sheet(draft, known.iter().find(|old| old.name.same(&draft.name)))
        })
        .collect();
    for (column, heading) in std::mem::take(&mut read.headings) {
        let is_unused =
            matches!(column, Column::Life | Column::Combined(_)) && !reader.used.contains(&column);
        if is_unused || reader.left_out.contains(&column) {
            read.ignore(&heading);
        }
    }

    let SheetReader {
        problems: Problems(mut problems),
        missing,
        ..
    } = reader;
    problems.sort_by(|a, b| (&a.place, a.column).cmp(&(&b.place, b.column)));
    // A cell with no value is not also blank.
    problems.dedup_by(|later, first| {
        later == first
            || (first.cause == Cause::NoValue
                && (&later.place, later.column) == (&first.place, first.column))
    });
    read.ignored
        .sort_by_key(|heading| !Heading::is_nearly_ours(heading));
    if let Some(missing) = missing {
        read.ignored
            .retain(|heading| Heading::read(heading).is_none());
        Err(Unreadable::MissingColumns {
            missing: missing.into_iter().collect(),
            unknown: read.ignored,
        })
    } else if !problems.is_empty() {
        Err(Unreadable::Rows(problems))
    } else if sheets.is_empty() {
        Err(Unreadable::NoSheets {
            titles: read.titles,
        })
    } else {
        Ok(Import {
            sheets,
            skipped: Skipped {
                columns: read.ignored,
                titles: read.titles,
                tabs: skipped_tabs,
                long_cells,
            },
        })
    }
}
