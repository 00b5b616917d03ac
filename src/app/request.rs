//! What people ask for, as it arrives.

use serde::de::DeserializeOwned;

use super::{Control, Refusal, Topic};
use crate::{
    posts::MessageId,
    resolver::{Game, Number, Reserve, Side},
    table::{Person, SettingsPatch},
};

#[derive(Debug, Clone)]
pub enum Request {
    Table(TableCommand),
    Press(Press),
    Sheet(SheetCommand),
    ViewSheets(Option<String>),
    Import(Vec<u8>),
    Export,
    Roll { text: String, secret: bool },
    Chances { attack: String, defence: String },
    Luck(Option<Person>),
    History,
    Help(Topic),
    Privacy,
}

/// The commands that borrow the grammar of an attack, and so need examples of their own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Usage {
    Defence,
    Modify,
    Chances,
    SavedAttack,
}

impl Request {
    pub fn usage(&self) -> Option<Usage> {
        match self {
            Self::Table(TableCommand::Defend { .. })
            | Self::Press(Press {
                control: Control::Defend(_),
                ..
            }) => Some(Usage::Defence),
            Self::Table(TableCommand::Modify { .. }) => Some(Usage::Modify),
            Self::Chances { .. } => Some(Usage::Chances),
            Self::Sheet(SheetCommand::Learn { .. }) => Some(Usage::SavedAttack),
            _ => None,
        }
    }
}

/// A command that acts on the channel's table.
#[derive(Debug, Clone)]
pub enum TableCommand {
    Attack {
        play: String,
        target: Option<String>,
        attacker: Option<String>,
    },
    Defend {
        play: String,
        fighter: Option<String>,
    },
    Modify {
        side: Side,
        from: i64,
        to: Option<i64>,
    },
    Initiative(Option<String>),
    Next,
    Join(Option<String>),
    Add {
        list: String,
        player: Option<Person>,
    },
    Adjust(String),
    Remove(String),
    Pass {
        fighter: String,
        to: Person,
    },
    MoveTurn(String),
    Rules(SettingsPatch),
    SeatGm(Person),
    End,
    Harm {
        targets: String,
        reserve: Reserve,
        amount: i64,
    },
    Heal {
        targets: String,
        reserve: Reserve,
        amount: i64,
    },
    Mark {
        targets: String,
        condition: String,
        turns: Option<i64>,
    },
    Unmark {
        targets: String,
        condition: String,
    },
    Undo,
}

#[derive(Debug, Clone)]
pub enum SheetCommand {
    /// The numbers are not yet checked. One that is left out stays as it was.
    Save {
        name: String,
        game: Game,
        numbers: Vec<(Number, i64)>,
        advantage: Option<bool>,
    },
    Learn {
        sheet: String,
        name: String,
        play: String,
    },
    Delete {
        sheet: String,
        attack: Option<String>,
    },
}

/// A button, a menu or a form was used.
#[derive(Debug, Clone)]
pub struct Press {
    pub control: Control,
    pub input: Input,
    /// The message that it is on.
    pub message: Option<MessageId>,
}

/// What came with a control.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Input {
    Click,
    /// The value of a menu's option, which is JSON.
    Choice(String),
    /// What was typed in a form.
    Text(String),
}

impl Input {
    pub(super) fn choice<T: DeserializeOwned>(&self) -> Result<T, Refusal> {
        let Self::Choice(value) = self else {
            return Err(Refusal::GONE);
        };
        serde_json::from_str(value).map_err(|_| Refusal::GONE)
    }
}
