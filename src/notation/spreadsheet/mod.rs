//! Sheets in spreadsheets: whatever they save comes in, and a CSV that they open safely goes out.

mod column;
mod drafts;
mod export;
mod files;
mod header;
mod import;
mod problem;
mod sheet_reader;
mod tab;
mod values;

pub use column::Column;
pub use export::export;
pub use import::{Import, Skipped, import};
pub use problem::{Cause, Problem, Unreadable};

/// A cell that starts with one of these is exported behind an apostrophe, so that it cannot run as
/// a formula. The apostrophe is among them so that the import can always take one off.
const GUARDED: [char; 9] = ['=', '+', '-', '@', '＝', '＋', '－', '＠', '\''];

pub use tab::LongCell;

/// What Discord lets people pick for an import.
pub const FILE_TYPES: [&str; 6] = [".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".ods"];
