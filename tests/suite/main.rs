//! Every test, in one binary, so that the crate is linked once.

mod combat;
mod command_line;
mod controls;
mod convergence;
mod d8;
mod database;
mod delivery;
mod dragoes;
mod faults;
mod format;
mod gateway;
mod limits;
mod manual;
mod notation;
mod odds;
mod operations;
mod privacy;
mod retention;
mod scenarios;
mod set_up;
mod spreadsheet;
mod structure;
mod support;
mod transcripts;
