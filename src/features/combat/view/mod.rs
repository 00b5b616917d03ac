//! A combat at a glance: the panel, its private pages, its rules and the closing summary.

mod controls;
mod gms;
pub mod joining;
mod panel;
mod roster;
mod rules;
mod summary;

pub use gms::gms;
pub use panel::{panel, shrunk};
pub use roster::roster;
pub use rules::rules;
pub use summary::summary;
