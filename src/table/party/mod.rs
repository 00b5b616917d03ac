//! The heroes that last between a channel's fights.

mod between_fights;
mod ledger;
mod members;
mod travel;

pub(super) use ledger::Ledger;
pub use ledger::LedgerLine;
