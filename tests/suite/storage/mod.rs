//! What is stored: its formats, how long it stays, and erasing it.

mod database;
mod format;
mod privacy;
mod retention;
mod stored_texts;
