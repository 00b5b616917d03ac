//! What people ask for, as it arrives.

use serde::de::DeserializeOwned;

use super::{Control, Refusal, Topic};
use crate::{
    app::EncounterButton,
    limits::Limit,
    posts::MessageId,
    resolver::{Game, Number, Reserve, Side},
    sheet::AbilityKind,
    table::{Call, ExchangeId, Mention, Person, SettingsPatch},
};

#[derive(Debug, Clone)]
pub enum Request {
    Table(TableCommand),
    Press(Press),
    Sheet(SheetCommand),
    ViewSheets(Option<String>),
    EditSheet(Option<String>),
    Encounter(EncounterCommand),
    ViewEncounters(Option<String>),
    Simulate(Option<String>),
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
    Technique,
}

/// Heavy work takes much time or memory, and waits in a lane of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Weight {
    Light,
    Heavy,
    /// It has a lane apart, so that a flood of them delays nothing else.
    Simulation,
}

/// A text, if it was given, and the limit on its length.
type Text<'a> = (Option<&'a mut String>, Limit);

fn name<'a>(text: impl Into<Option<&'a mut String>>) -> Text<'a> {
    (text.into(), Limit::NameLength)
}

fn play(text: &mut String) -> Text<'_> {
    (Some(text), Limit::PlayLength)
}

fn list<'a>(text: impl Into<Option<&'a mut String>>) -> Text<'a> {
    (text.into(), Limit::ListLength)
}

impl Request {
    pub fn weight(&self) -> Weight {
        match self {
            Self::Import(_) | Self::Export | Self::Chances { .. } | Self::History => Weight::Heavy,
            Self::Press(Press {
                control: Control::Download(_),
                ..
            }) => Weight::Heavy,
            Self::Simulate(_)
            | Self::Press(Press {
                control: Control::Encounter(_, EncounterButton::Simulate),
                ..
            }) => Weight::Simulation,
            Self::EditSheet(_)
            | Self::Encounter(_)
            | Self::ViewEncounters(_)
            | Self::Table(_)
            | Self::Press(_)
            | Self::Sheet(_)
            | Self::ViewSheets(_)
            | Self::Roll { .. }
            | Self::Luck(_)
            | Self::Help(_)
            | Self::Privacy => Weight::Light,
        }
    }

    /// Writes each real mention as `@Name`, and turns away any text that is too long, before it can
    /// cost the writer anything.
    pub(super) fn prepare(&mut self, call: &Call) -> Result<(), Limit> {
        for (text, limit) in self.texts() {
            let Some(text) = text else { continue };
            for Mention { person, .. } in &call.mentions {
                for opening in ["<@", "<@!"] {
                    *text = text.replace(
                        &format!("{opening}{}>", person.id.0),
                        &format!("@{}", person.name),
                    );
                }
            }
            limit.check(text.chars().count())?;
        }
        Ok(())
    }

    fn texts(&mut self) -> Vec<Text<'_>> {
        match self {
            Self::Table(command) => command.texts(),
            Self::Press(press) => match (&mut press.input, press.control) {
                (Input::Click, _) => Vec::new(),
                (Input::Text(text), Control::Add(_) | Control::Join(_)) => vec![list(text)],
                (Input::Text(text), Control::SaveSheet(_)) => {
                    vec![(Some(text), Limit::SheetLength)]
                }
                (Input::Text(text), _) => vec![play(text)],
                (Input::Choice(values), _) => values.iter_mut().map(play).collect(),
            },
            Self::Sheet(SheetCommand::Save {
                name: sheet,
                resources,
                ..
            }) => vec![name(sheet), (resources.as_mut(), Limit::PlayLength)],
            Self::Encounter(EncounterCommand::Save {
                name: encounter,
                list: text,
            }) => vec![name(encounter), list(text)],
            Self::Encounter(EncounterCommand::Delete(encounter)) => vec![name(encounter)],
            Self::Simulate(text) => vec![list(text)],
            Self::Sheet(SheetCommand::Learn {
                sheet,
                name: attack,
                play: text,
                ..
            }) => vec![name(sheet), name(attack), play(text)],
            Self::Sheet(SheetCommand::Delete { sheet, attack }) => vec![name(sheet), name(attack)],
            Self::ViewSheets(sheet) | Self::EditSheet(sheet) | Self::ViewEncounters(sheet) => {
                vec![name(sheet)]
            }
            Self::Roll { text, .. } => vec![play(text)],
            Self::Chances { attack, defence } => vec![play(attack), play(defence)],
            Self::Import(_)
            | Self::Export
            | Self::Luck(_)
            | Self::History
            | Self::Help(_)
            | Self::Privacy => Vec::new(),
        }
    }

    pub fn usage(&self) -> Option<Usage> {
        match self {
            Self::Table(TableCommand::Defend { .. })
            | Self::Press(Press {
                control: Control::Defend(_),
                ..
            }) => Some(Usage::Defence),
            Self::Table(TableCommand::Modify { .. }) => Some(Usage::Modify),
            Self::Chances { .. } => Some(Usage::Chances),
            Self::Sheet(SheetCommand::Learn {
                kind: AbilityKind::Attack,
                ..
            }) => Some(Usage::SavedAttack),
            Self::Sheet(SheetCommand::Learn {
                kind: AbilityKind::Technique,
                ..
            }) => Some(Usage::Technique),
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
        target: Option<String>,
    },
    Use {
        text: String,
        fighter: Option<String>,
    },
    Duel(Option<String>),
    Party,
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

impl TableCommand {
    /// Whether, with no combat open, it needs to know what the party's members can do.
    pub(super) fn acts_between_fights(&self) -> bool {
        matches!(
            self,
            Self::Use { .. } | Self::Party | Self::Mark { .. } | Self::Adjust(_)
        )
    }

    fn texts(&mut self) -> Vec<Text<'_>> {
        match self {
            Self::Attack {
                play: text,
                target,
                attacker,
            } => vec![
                play(text),
                (target.as_mut(), Limit::PlayLength),
                name(attacker),
            ],
            Self::Defend {
                play: text,
                fighter,
            }
            | Self::Use { text, fighter } => vec![play(text), name(fighter)],
            Self::Modify { target, .. } => vec![name(target)],
            Self::Initiative(text) | Self::Join(text) | Self::Duel(text) => vec![list(text)],
            Self::Add { list: text, .. } | Self::Adjust(text) => vec![list(text)],
            Self::Remove(fighter) | Self::Pass { fighter, .. } | Self::MoveTurn(fighter) => {
                vec![name(fighter)]
            }
            Self::Harm { targets, .. } | Self::Heal { targets, .. } => vec![list(targets)],
            Self::Mark {
                targets, condition, ..
            } => vec![list(targets), play(condition)],
            Self::Unmark { targets, condition } => vec![list(targets), name(condition)],
            Self::Party
            | Self::Next
            | Self::Rules(_)
            | Self::SeatGm(_)
            | Self::End
            | Self::Undo => Vec::new(),
        }
    }
}

#[derive(Debug, Clone)]
pub enum SheetCommand {
    /// The numbers are not yet checked. One that is left out stays as it was.
    Save {
        name: String,
        game: Game,
        numbers: Vec<(Number, i64)>,
        advantage: Option<bool>,
        resources: Option<String>,
    },
    Learn {
        sheet: String,
        kind: AbilityKind,
        name: String,
        play: String,
    },
    Delete {
        sheet: String,
        attack: Option<String>,
    },
}

#[derive(Debug, Clone)]
pub enum EncounterCommand {
    Save { name: String, list: String },
    Delete(String),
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
    /// The values of the options picked from a menu, each of which is JSON.
    Choice(Vec<String>),
    /// What was typed in a form.
    Text(String),
}

impl Input {
    pub(super) fn choice<T: DeserializeOwned>(&self) -> Result<T, Refusal> {
        self.choices()?.into_iter().next().ok_or(Refusal::GONE)
    }

    pub(super) fn choices<T: DeserializeOwned>(&self) -> Result<Vec<T>, Refusal> {
        let Self::Choice(values) = self else {
            return Err(Refusal::GONE);
        };
        values
            .iter()
            .map(|value| serde_json::from_str(value).map_err(|_| Refusal::GONE))
            .collect()
    }
}

/// Discord's client ignores a pick that repeats the last, until the menu's message is edited. This
/// says what to edit, if a pick is answered with another message.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PickedFrom {
    PrivateMenu,
    Card(ExchangeId),
    Panel,
}

impl Request {
    pub fn picked_from(&self) -> Option<PickedFrom> {
        let Self::Press(Press {
            control,
            input: Input::Choice(_),
            ..
        }) = self
        else {
            return None;
        };
        Some(match control {
            Control::Target(id, _) => PickedFrom::Card(*id),
            Control::ShowOne | Control::Activate(..) => PickedFrom::Panel,
            _ => PickedFrom::PrivateMenu,
        })
    }
}
