//! Private notes: why something was refused, and hints after an answer.

mod abilities;
mod hints;
pub mod mistakes;
mod refusals;

pub use hints::{deleted, invitation, restore_button};
pub use refusals::{name_in_use, plain, refusal, with_example};
