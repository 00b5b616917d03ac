//! What people send: the texts of commands, and presses.

use derive_more::From;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{
    app::Refusal,
    limits::Limit,
    posts::MessageId,
    table::{Call, Mention},
};

/// One of a request's texts, which may have been left out.
pub struct Text<'a> {
    slot: Slot<'a>,
    pub role: Role,
}

#[derive(From)]
pub enum Slot<'a> {
    Required(&'a mut String),
    Optional(&'a mut Option<String>),
}

/// What a text stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Attack,
    /// An attack that is saved or weighed, and so has no target.
    IdleAttack,
    Defence,
    Action,
    /// A technique that is being saved.
    Technique,
    Condition,
    Roll,
    /// Who enters a combat.
    Participants,
    /// Changes to those who are in it.
    Adjustments,
    /// Who does it.
    Actor,
    /// The fighters that it is done to.
    Targets,
    Name,
    /// Any other, as long as a play.
    Line,

    /// What a form holds, until its control says what that is.
    Form,
}

impl<'a> Text<'a> {
    pub fn new(role: Role, slot: impl Into<Slot<'a>>) -> Self {
        Self {
            slot: slot.into(),
            role,
        }
    }

    pub fn get(&self) -> Option<&str> {
        match &self.slot {
            Slot::Required(text) => Some(text),
            Slot::Optional(text) => text.as_deref(),
        }
    }

    pub fn set(&mut self, new: String) {
        match &mut self.slot {
            Slot::Required(text) => **text = new,
            Slot::Optional(text) => **text = Some(new),
        }
    }

    pub fn limit(&self) -> Limit {
        match self.role {
            Role::Attack
            | Role::IdleAttack
            | Role::Defence
            | Role::Technique
            | Role::Action
            | Role::Condition
            | Role::Roll
            | Role::Line => Limit::LineLength,
            Role::Participants | Role::Adjustments | Role::Targets => Limit::ListLength,
            Role::Actor | Role::Name => Limit::NameLength,
            Role::Form => Limit::SheetLength,
        }
    }

    /// Writes each real mention as `@Name`. A text that is too long is refused here, before it can cost the writer anything.
    pub fn prepare(mut self, call: &Call) -> Result<(), Limit> {
        for Mention { person, .. } in &call.mentions {
            for opening in ["<@", "<@!"] {
                let Some(text) = self.get() else { continue };
                let mention = format!("{opening}{}>", person.id.0);
                self.set(text.replace(&mention, &format!("@{}", person.name)));
            }
        }
        self.limit()
            .check(self.get().map_or(0, |text| text.chars().count()))
    }
}

/// A button, a menu or a form was used.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Press {
    pub input: Input,
    /// The message that it is on.
    #[serde(skip)]
    pub message: Option<MessageId>,
}

/// What came with a control.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Input {
    Click,
    /// The values of the options picked from a menu, each of which is JSON.
    Choice(Vec<String>),
    /// What was typed in a form.
    Text(String),
}

impl Input {
    pub fn choice<T: DeserializeOwned>(&self) -> Result<T, Refusal> {
        self.choices()?.into_iter().next().ok_or(Refusal::GONE)
    }

    pub fn choices<T: DeserializeOwned>(&self) -> Result<Vec<T>, Refusal> {
        let Self::Choice(values) = self else {
            return Err(Refusal::GONE);
        };
        values
            .iter()
            .map(|value| serde_json::from_str(value).map_err(|_| Refusal::GONE))
            .collect()
    }

    /// `role` is that of a form's text.
    pub fn texts(&mut self, role: Role) -> Vec<Text<'_>> {
        match self {
            Self::Click => Vec::new(),
            Self::Choice(values) => values
                .iter_mut()
                .map(|value| Text::new(Role::Line, value))
                .collect(),
            Self::Text(text) => vec![Text::new(role, text)],
        }
    }
}
