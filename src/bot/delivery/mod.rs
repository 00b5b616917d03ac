//! Getting an answer to Discord, and keeping older messages true to what is stored.

#[path = "editor.rs"]
mod courier;
#[path = "edit_queue.rs"]
mod desk;
mod responder;

pub use courier::Courier;
pub use responder::{Responder, Token};
