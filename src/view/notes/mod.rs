//! Private notes for when nothing happened: the user's mistakes, and our own troubles.

mod import;
mod mistakes;
mod refusals;
mod troubles;

pub use refusals::refusal;
pub use troubles::{Trouble, trouble};
