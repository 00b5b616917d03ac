//! Why a file could not be imported.

use super::Column;
use crate::{limits::Limit, name, notation::Mistake, resolver::Game};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Unreadable {
    NotASpreadsheet,
    Damaged,

    NoHeader,
    /// With none `missing`, no column says which game the sheets are of.
    MissingColumns {
        missing: Vec<Column>,
        unknown: Vec<String>,
    },
    /// With the rows that held only a name.
    NoSheets {
        titles: Vec<String>,
    },
    Over(Limit),
    TooManySheets,
    Rows(Vec<Problem>),
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// In a workbook with several.
    pub tab: Option<String>,
    pub line: usize,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Problem {
    pub place: Place,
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
    OtherGame {
        game: Game,
        /// The column that said which game the sheet is of, if one did.
        chosen_by: Option<Column>,
    },
    /// An earlier row of the same sheet says otherwise.
    Contradicts {
        line: usize,
    },
    RepeatedColumn,
    ExtraCells,
    Date,
    NoValue,
    NoNumbers,
    /// A word that is no attack of the sheet's game.
    UnknownDeclaration(Game, String),
}

impl Cause {
    pub(super) fn in_declaration(mistake: Mistake, game: Game) -> Self {
        match mistake {
            Mistake::UnknownStart(word) if game != Game::default() => {
                Self::UnknownDeclaration(game, word)
            }
            other => Self::Mistake(other),
        }
    }
}

/// A file with more problems than its largest legal form has rows is not a list of sheets.
const MOST: usize = Limit::Sheets.most() * Limit::Attacks.most();

#[derive(Default)]
pub(super) struct Problems(pub Vec<Problem>);

impl Problems {
    pub fn add(&mut self, place: &Place, column: Option<Column>, value: &str, cause: Cause) {
        if self.0.len() < MOST {
            let value = name::tidy(&value.chars().take(100).collect::<String>());
            self.0.push(Problem {
                place: place.clone(),
                column,
                value,
                cause,
            });
        }
    }
}
