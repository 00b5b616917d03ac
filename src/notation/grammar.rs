//! What each game tells `notation` about itself.

use super::{Mistake, Quantity, target::AtClause, tokens::Tokens};
use crate::resolver::{Attack, Defence, Number, Numbers};

pub struct Grammar {
    /// What a spreadsheet calls the game: our spelling, then others.
    pub names: &'static [&'static str],
    pub(super) numbers: &'static [NumberSpec],
    /// Reads the numbers that follow a word which no [`NumberSpec`] lists, and says whether it knew
    /// the word.
    pub(super) other_numbers: fn(&str, &mut Tokens<'_>, &mut Numbers) -> Result<bool, Mistake>,
    pub(super) other_number_words: &'static [&'static str],
    /// What `vida` and `hp` stand for.
    pub life: Number,
    /// What may follow a life after a `+`.
    pub(super) second_life: Option<Number>,
    /// The word that starts an attack which has nothing else of its game to start with.
    pub opening: Option<&'static str>,
    /// The numbers that one cell may give together, and the headings of such a column.
    pub(super) combined: &'static [Number],
    pub(super) combined_headings: &'static [&'static str],
    /// The attack of a text that has none of its opening words.
    pub(super) plain_attack: fn() -> Attack,
    pub(super) at_clause: AtClause,
    /// Whether the words that open one of its attacks are here, and not a mere clause.
    pub(super) at_opening: fn(&Tokens<'_>) -> bool,
    /// What a misspelt word is compared with, as each is written.
    pub(super) keywords: &'static [&'static str],
    /// Reads the words that open one of its attacks, if the text starts with them.
    pub(super) start_attack: fn(&mut Tokens<'_>) -> Option<Attack>,
    /// Nothing, if the text is no defence of this game.
    pub(super) defence: fn(&mut Tokens<'_>) -> Result<Option<Defence>, Mistake>,
    pub(super) example: ExampleSheet,

    pub attack_hints: fn() -> Hints,
    pub defence_hints: fn() -> Hints,
}

/// One of a fighter's numbers. Lists of participants, sheets and spreadsheets all go by this.
pub struct NumberSpec {
    pub number: Number,
    /// With none, it is a yes or a no.
    pub quantity: Option<Quantity>,
    /// What a list of participants calls it.
    pub words: &'static [&'static str],
    /// What a spreadsheet calls it: our heading, then others.
    pub headings: &'static [&'static str],
    /// Read only where none of `headings` is.
    pub other_headings: &'static [&'static str],
    pub need: Need,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Need {
    /// A sheet must have it, and a text that gives it cannot be a mere name.
    Defining,
    /// A sheet must have it.
    Required,
    Optional,
    /// Optional, and `sem` before its word sets it to 0.
    Deniable,
}

impl Need {
    pub fn is_required(self) -> bool {
        matches!(self, Self::Defining | Self::Required)
    }
}

/// The game's character in the spreadsheet's template.
pub struct ExampleSheet {
    pub name: &'static str,
    pub numbers: &'static [(Number, u16)],
    /// Names and texts.
    pub attacks: &'static [(&'static str, &'static str)],
}

/// The pieces that autocomplete builds a declaration from.
pub struct Hints {
    /// Those that follow a space.
    pub plain: Vec<String>,
    /// Those that follow a comma.
    pub clauses: &'static [&'static str],
}
