//! From the bytes of a file, of whichever kind, to tabs of rows of cells.

mod csv;

mod ods;
mod workbook;

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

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
    let text = decode(bytes);
    let text = text.trim_end_matches(['\0', '\u{1a}']);
    if text.contains('\0') {
        return Err(Unreadable::NotASpreadsheet);
    }
    csv::tabs(&text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// A byte-order mark wins over the guess.
fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector
        .guess(Some(b"br"), Utf8Detection::Allow)
        .decode(bytes)
        .0
}
