//! Reading what people type or upload.

mod corpus;
mod lines;
mod loose;
mod notation;
mod spreadsheet;
mod workbooks;
