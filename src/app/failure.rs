//! Why a request had no effect. This is where a user's mistake and our faults part ways.

use crate::{
    limits::Limit,
    name::{BadName, Name, NoMatch},
    notation::{Mistake, Quantity},
    resolver::Game,
    store::{self, WorkError},
    table::{self, Stale, Unaffordable},
    ui::Message,
};

#[derive(Debug, Clone, thiserror::Error)]
pub enum Failure {
    /// Its text leaves out the cause, which may quote the user.
    #[error("refused")]
    Refused(Box<Refusal>),
    #[error(transparent)]
    Fault(#[from] Fault),
}

pub type Fault = store::Error;

/// Something that the user can put right.
#[derive(Debug, Clone, derive_more::From)]
pub enum Refusal {
    #[from(table::Refusal, Stale)]
    Table(table::Refusal),
    #[from(Mistake, BadName, Limit, Quantity)]
    Mistake(Mistake),
    /// A word that is no attack or defence of the game being played.
    UnknownDeclaration(Game, String),

    WhichSheet {
        attack: Name,
        sheets: Vec<Name>,
    },
    NoSheet(NoMatch),
    /// A name or a theme that the catalogue lacks.
    NotReady(NoMatch),
    NoAttack(NoMatch),

    NoTechnique(NoMatch),
    IsAnAttack(Name),
    /// A saved ability whose text does not read.
    Unreadable(Name),
    /// An ability that reads, and cannot work beside these others of its sheet.
    Flawed(Mistake, Vec<Name>),
    WhichUser(Vec<Name>),
    /// Several could make a test of Habilidade.
    WhoIsTested(Vec<Name>),

    NoEncounter(NoMatch),
    EncounterLostSheet {
        encounter: Name,
        sheet: Name,
    },

    /// One feature's own refusal, in its own words.
    #[from(Message)]
    Note(Box<Message>),
    /// The examples that go with it must be of that command.
    During(Usage, Box<Refusal>),
}

impl Refusal {
    pub const GONE: Self = Self::Table(table::Refusal::Gone);

    /// The span of a typed text that it is about.
    pub fn span(&self) -> Option<&str> {
        match self {
            Self::During(_, refusal) => refusal.span(),
            Self::Mistake(mistake) | Self::Flawed(mistake, _) => mistake.span(),
            Self::UnknownDeclaration(_, span)
            | Self::Table(table::Refusal::Name(
                BadName::TooLong(span) | BadName::NotListable(span),
            )) => Some(span),
            Self::NoSheet(missed)
            | Self::NotReady(missed)
            | Self::NoAttack(missed)
            | Self::NoTechnique(missed)
            | Self::NoEncounter(missed)
            | Self::Table(
                table::Refusal::NoFighter(missed)
                | table::Refusal::NoCondition(missed)
                | table::Refusal::NearItem(missed),
            ) => Some(&missed.typed),
            _ => None,
        }
    }

    /// The ability whose X has no value, and the most that could be paid for it.
    pub fn amount_asked(&self) -> Option<(&Name, u16)> {
        match self {
            Self::Table(table::Refusal::Unaffordable(_, Unaffordable::HowMuch(name, most))) => {
                Some((name, *most))
            }
            _ => None,
        }
    }

    /// Whether the control that was used is of no more use, and its message may be gone.
    pub fn is_of_a_dead_control(&self) -> bool {
        use table::Refusal::{AlreadyIn, FighterLeft, Gone, NoCombat, Stale};
        matches!(
            self,
            Self::Table(AlreadyIn(_) | FighterLeft | Gone | NoCombat | Stale(_))
        )
    }
}

impl Failure {
    pub fn bug(what: impl Into<String>) -> Self {
        Self::Fault(Fault::Bug(what.into()))
    }

    pub fn during(self, usage: Usage) -> Self {
        match self {
            Self::Refused(refusal) => Refusal::During(usage, refusal).into(),
            Self::Fault(_) => self,
        }
    }
}

impl WorkError for Failure {
    fn store_error(&self) -> Option<&store::Error> {
        match self {
            Self::Refused(_) => None,
            Self::Fault(error) => Some(error),
        }
    }
}

impl<T: Into<Refusal>> From<T> for Failure {
    fn from(refusal: T) -> Self {
        match refusal.into() {
            Refusal::Table(table::Refusal::Bug(what)) => Self::bug(what),
            refusal => Self::Refused(Box::new(refusal)),
        }
    }
}

/// The commands that borrow the grammar of an attack, and so need examples of their own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Usage {
    Defence,
    Modify,
    Chances,
    SavedAttack,
    Technique,
}
