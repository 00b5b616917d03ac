//! The cards of `/chances` and `/historico`.

mod chances;
mod history;
mod odds;
mod recap;

pub use chances::chances;
pub use history::{history, no_history};
pub use recap::recap;
