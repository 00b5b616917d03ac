//! The pictures that we draw: dice and charts, with one embedded font.

mod canvas;
mod chart;
mod icon;

pub use chart::chart_file;
pub use icon::{Icon, rgb};
