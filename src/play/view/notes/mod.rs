//! Private notes for when nothing happened: the user's mistakes, and our own troubles.

mod abilities;
mod doubts;
#[path = "../../../features/sheets/view/import.rs"]
mod import;
mod mistakes;
mod refusals;
#[path = "../../../ui/troubles.rs"]
mod troubles;

pub use doubts::doubts;
pub use mistakes::in_sheet;
pub use refusals::refusal;
pub use troubles::{Trouble, trouble};
