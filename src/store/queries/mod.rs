//! The SQL, a file for each kind of thing. Reads are methods of `Reader`, and writes of `Writer`.
//!
//! Statements that run at every action write some parameters as `+?`: with a bare `?` there, SQLite
//! plans the statement again for each value.

mod encounters;
mod erasures;
mod exchanges;
mod history;
mod personal;
mod retention;
mod scopes;
mod sheets;
mod tables;
mod tallies;

pub use erasures::Erasure;
pub use history::Entry;
pub use personal::Cursor;
pub use scopes::CommandScope;
pub use tables::Change;
