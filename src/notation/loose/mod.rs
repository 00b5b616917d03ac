//! The loose reader, for what is being typed now. It turns people's words into plain lines, which
//! the strict grammar then reads. Nothing that is stored ever passes through it.

mod action;
mod by_hand;
mod clauses;
mod declaration;
mod goods;
mod leftovers;
mod list;
mod names;
mod numbers;
mod roll;
mod sheet;
mod suspicion;
mod technique;
mod vocabulary;
mod words;

pub use action::{action, condition};
pub use by_hand::{by_hand, has_sign, lowers_a_life, names_a_fighter};
pub use clauses::clause_after_trigger;
pub use declaration::{attack, defence};
pub use list::list;
pub use roll::roll;
pub use sheet::sheet;
pub use suspicion::is_suspect;
pub use technique::technique;

use crate::{name::Name, resolver::Game};

/// More buttons than these would be no help.
const MOST_OFFERS: usize = 10;

/// What a typed line comes to.
#[derive(Clone, Debug, PartialEq)]
pub enum Guess {
    Sure(Line),
    /// The likeliest line comes first.
    Unsure(Doubt, Vec<Line>),
    /// The strict grammar has the last word on it.
    AsTyped,
}

/// A plain line.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub command: Command,
    pub text: String,
    /// Who does it, if the words said.
    pub actor: Option<String>,
}

/// The command that a line belongs under.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// The one that it was typed in.
    Same,
    Attack,
    Defend,
    Use,
    Roll,
    SecretRoll,
    Initiative,
    Join,
    Next,
    End,
    Undo,
    Remove,
    Adjust,
    Help,
}

/// Why a line is asked about.
#[derive(Clone, Debug, PartialEq)]
pub enum Doubt {
    Typo {
        typed: String,
        meant: String,
    },
    /// What the strict grammar says of it.
    Mistake(crate::notation::Mistake),
    NoColour,
    NoCount,
    NoAttack,
    NoDie,
    /// Nothing says whether goods are gained, given or spent.
    NoVerb,
    /// Words that look meaningful, and have no place in the line.
    Stray(String),
    /// A clause after a trigger, which cannot wait for it.
    AfterTrigger(String),
    /// It could be a name, or something else.
    Name(String),
    OtherCommand,
    /// Numbers that were likely meant as initiative.
    Initiatives,
    /// The words name several fighters, and may not mean them all as targets.
    Whom,
    /// Only the GM adds to this combat.
    NotTheGm,
    /// A comparison of a sum that was likely meant for each die.
    Comparison,
}

/// Everything at the table that a line could name.
#[derive(Clone, Debug, Default)]
pub struct Cast {
    pub game: Game,
    /// With no fighters, a target is a mere label.
    pub fighters: Vec<Figure>,
    /// Groups, and the people who were mentioned, as `@Name`.
    pub others: Vec<Name>,
    /// Those of the characters that the user plays.
    pub abilities: AbilityNames,
    /// The user's sheets and encounters, and the user.
    pub known: Vec<Name>,
    /// Those who play at this table.
    pub people: Vec<Name>,
    pub user: Name,
}

#[derive(Clone, Debug)]
pub struct Figure {
    pub name: Name,
    pub is_own: bool,
    /// Only if the user may act for it.
    pub attacks: Vec<Name>,
}

#[derive(Clone, Debug, Default)]
pub struct AbilityNames {
    pub attacks: Vec<Name>,
    /// The techniques that go with a roll.
    pub boosts: Vec<Name>,
    pub actions: Vec<Name>,
    /// Those of them that cost X.
    pub variable: Vec<Name>,
    /// Each with the actions that cost it.
    pub resources: Vec<(Name, Vec<Name>)>,
    /// Techniques that only roll, each with its plain line.
    pub rolls: Vec<(Name, String)>,
}

impl Cast {
    fn is_known(&self, typed: &str) -> bool {
        let key = crate::name::key(typed);
        self.known.iter().any(|name| name.key() == key)
    }
}

impl Line {
    pub fn same(text: impl Into<String>) -> Self {
        Self::under(Command::Same, text)
    }

    pub fn under(command: Command, text: impl Into<String>) -> Self {
        Self {
            command,
            text: text.into(),
            actor: None,
        }
    }
}

impl Guess {
    fn of(doubt: Option<Doubt>, lines: Vec<Line>) -> Self {
        let mut distinct: Vec<Line> = Vec::new();
        for line in lines {
            if distinct.len() < MOST_OFFERS && !distinct.contains(&line) {
                distinct.push(line);
            }
        }
        match doubt {
            _ if distinct.is_empty() => Self::AsTyped,
            Some(doubt) => Self::Unsure(doubt, distinct),
            None => Self::Sure(distinct.remove(0)),
        }
    }

    pub fn lines(self) -> Vec<Line> {
        match self {
            Self::Sure(line) => vec![line],
            Self::Unsure(_, lines) => lines,
            Self::AsTyped => Vec::new(),
        }
    }

    /// The same guess, for lines that were typed under another command than theirs.
    pub fn under(mut self, command: Command) -> Self {
        let lines = match &mut self {
            Self::Sure(line) => std::slice::from_mut(line),
            Self::Unsure(_, lines) => lines,
            Self::AsTyped => &mut [],
        };
        for line in lines
            .iter_mut()
            .filter(|line| line.command == Command::Same)
        {
            line.command = command;
        }
        self
    }
}

/// A word that is one slip from another.
struct Typo {
    doubt: Doubt,
    /// The whole text, with the other word.
    mended: String,
}

impl Typo {
    fn at(words: &words::Words<'_>, at: usize, meant: &str) -> Self {
        let typed = words.typed(at..at + 1).into();
        Self {
            doubt: Doubt::Typo {
                typed,
                meant: meant.into(),
            },
            mended: words.replaced(at..at + 1, meant),
        }
    }
}
