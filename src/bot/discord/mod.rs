//! Talking to Discord: its REST routes, its gateway, and our messages in its terms.

pub mod gateway;
mod network;
mod rest;
mod shard;
pub mod wire;

pub use rest::{Code, Rest, RestError, json_request};
