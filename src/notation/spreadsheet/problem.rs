//! Why a file could not be imported.

use super::Column;
use crate::{limits::Limit, notation::Mistake};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Unreadable {
    NotText,
    NoHeader,
    NoSheets,
    Over(Limit),
    Rows(Vec<Problem>),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Problem {
    pub line: usize,
    pub column: Option<Column>,
    pub value: String,
    pub cause: Cause,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Cause {
    Mistake(Mistake),
    Missing,
    NotYesOrNo,
    UnknownGame,
    /// It belongs to the game that the sheet is not of.
    OtherGame,
    /// An earlier row of the same sheet says otherwise.
    Contradicts {
        line: usize,
    },
    RepeatedColumn,
    ExtraCells,
}
