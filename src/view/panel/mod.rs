//! A combat at a glance: the panel, its private pages, and the closing summary.

mod live;
mod roster;
mod summary;

pub use live::{details_button, end_button, fallen_note, next_button, panel, shrunk};
pub use roster::roster;
pub use summary::summary;
