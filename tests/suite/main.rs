//! Every test, in one binary, so that the crate is linked once.

mod combat;
mod discord;
mod limits;
mod manual;
mod rules;
mod scenarios;
mod storage;
mod structure;
mod support;
mod texts;
mod transcripts;
