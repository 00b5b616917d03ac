//! What people send: the texts of commands, and presses.

use serde::de::DeserializeOwned;

use crate::{
    limits::Limit,
    play::Refusal,
    posts::MessageId,
    table::{Call, Mention},
};

/// One of a request's texts, if it was given, and the limit on its length.
pub struct Text<'a> {
    text: Option<&'a mut String>,
    limit: Limit,
}

impl<'a> Text<'a> {
    pub fn name(text: impl Into<Option<&'a mut String>>) -> Self {
        Self {
            text: text.into(),
            limit: Limit::NameLength,
        }
    }

    pub fn play(text: impl Into<Option<&'a mut String>>) -> Self {
        Self {
            text: text.into(),
            limit: Limit::PlayLength,
        }
    }

    pub fn list(text: impl Into<Option<&'a mut String>>) -> Self {
        Self {
            text: text.into(),
            limit: Limit::ListLength,
        }
    }

    /// Writes each real mention as `@Name`. A text that is too long is refused here, before it can cost the writer anything.
    pub fn prepare(self, call: &Call) -> Result<(), Limit> {
        let Some(text) = self.text else { return Ok(()) };
        for Mention { person, .. } in &call.mentions {
            for opening in ["<@", "<@!"] {
                let mention = format!("{opening}{}>", person.id.0);
                *text = text.replace(&mention, &format!("@{}", person.name));
            }
        }
        self.limit.check(text.chars().count())
    }
}

/// A button, a menu or a form was used.
#[derive(Clone, Debug)]
pub struct Press {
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

    pub fn texts(&mut self) -> Vec<Text<'_>> {
        match self {
            Self::Click => Vec::new(),
            Self::Choice(values) => values.iter_mut().map(Text::play).collect(),
            Self::Text(text) => vec![Text {
                text: Some(text),
                limit: Limit::SheetLength,
            }],
        }
    }
}
