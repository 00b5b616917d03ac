//! A combat from its opening to its end: initiative, rounds and whose turn it is.

mod lifecycle;
mod passing;
mod rounds;
