//! Getting an answer to Discord, and keeping older messages true to what is stored.

mod courier;
mod desk;
mod responder;

pub use courier::Courier;
pub use responder::{Responder, Token};
