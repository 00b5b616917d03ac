//! From the bytes of a file, of whichever kind, to tabs of rows of cells.

mod csv;
mod encoding;
mod ods;
mod workbook;

use super::{Unreadable, tab::Tab};

/// How `.xls` and `.pdf` files start.
const OTHER_DOCUMENTS: [&[u8]; 2] = [b"\xd0\xcf\x11\xe0", b"%PDF"];

pub fn tabs(bytes: &[u8]) -> Result<Vec<Tab>, Unreadable> {
    if bytes.starts_with(b"PK\x03") {
        return workbook::tabs(bytes);
    }
    if OTHER_DOCUMENTS.iter().any(|start| bytes.starts_with(start)) {
        return Err(Unreadable::NotASpreadsheet);
    }
    let text = encoding::decode(bytes).ok_or(Unreadable::NotASpreadsheet)?;
    Ok(vec![csv::tab(&text)?])
}
