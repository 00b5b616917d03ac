//! A combat at a glance: the panel, its private pages, and the closing summary.

mod buttons;
#[path = "panel.rs"]
mod live;
mod roster;
mod summary;
#[path = "../../party/view.rs"]
mod team;

pub use buttons::{details_button, end_button, next_button, strikes};
pub use live::{fallen_note, panel, shrunk};
pub use roster::roster;
pub use summary::summary;
pub use team::team;
