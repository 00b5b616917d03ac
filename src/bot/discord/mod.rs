//! Talking to Discord: its REST routes, its gateway, and our messages in its terms.

pub mod gateway;
mod network;
mod poise_context;
mod rest;
pub mod wire;

pub use poise_context::poise_context;
pub use rest::{Code, Rest, RestError, json_request};
