//! Getting an answer to Discord, and keeping older messages true to what is stored.

mod edit_queue;
mod editor;
mod responder;

pub use editor::Editor;
pub use responder::{Responder, Token};
