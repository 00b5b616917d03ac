//! A combat at a glance: the panel, its private pages, and the closing summary.

mod buttons;
#[path = "panel.rs"]
mod live;
#[path = "../../party/view.rs"]
mod party;
mod roster;
mod summary;

pub use buttons::{details_button, end_button, next_button, strikes};
pub use live::{fallen_note, panel, shrunk};
pub use party::party;
pub use roster::roster;
pub use summary::summary;
