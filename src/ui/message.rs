//! What a message is made of, and how much of it Discord takes.

use serde::Serialize;

use super::{
    split,
    text::{cut, length},
};
use crate::{
    table::UserId,
    ui::{CustomId, Pressable},
};

/// Discord takes 6000 over a message's embeds; the rest is slack for splitting them.
const CARD: usize = 5900;

const ROW: usize = 5;
const LABEL: usize = 80;
const OPTIONS: usize = 25;

#[derive(Debug, Clone)]
pub struct Answer {
    pub reply: Reply,
    pub follow_ups: Vec<Message>,
}

#[derive(Debug, Clone, derive_more::From)]
pub enum Reply {
    #[from]
    Post(Message),
    /// In place of the message whose control was used.
    Update(Message),
    #[from]
    Form(Form),
}

#[derive(Debug, Clone)]
pub enum Edit {
    Replace(Box<Message>),
    /// Its text stays.
    Rows(Vec<Row>),
    /// Its card stays, and the call above it goes with its controls.
    Retired,
}

#[derive(Debug, Clone, Default)]
pub struct Message {
    /// With none, an edit leaves the text that is there.
    pub text: Option<String>,
    /// The users whom `text` may notify.
    pub pings: Vec<UserId>,
    pub card: Option<Card>,
    pub rows: Vec<Row>,
    pub file: Option<File>,
    pub private: bool,
    /// As an edit, it leaves the buttons and menus that are there.
    pub keeps_rows: bool,
}

#[derive(Debug, Clone, Default)]
pub struct Card {
    /// A small line above the title. Like the footer, it is plain text.
    pub author: String,
    pub title: String,
    pub colour: u32,
    pub lines: Vec<String>,
    pub footer: String,
}

#[derive(Debug, Clone)]
pub struct File {
    pub name: &'static str,
    pub bytes: Vec<u8>,
    /// A picture has one, and is shown in the card.
    pub alt_text: Option<String>,
}

#[derive(Debug, Clone)]
pub enum Row {
    Buttons(Vec<Button>),
    Menu(Menu),
}

#[derive(Debug, Clone)]
pub struct Button {
    pub label: String,
    pub style: Style,
    pub id: CustomId,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Primary,
    Plain,
    Go,
    Danger,
}

#[derive(Debug, Clone)]
pub struct Menu {
    pub placeholder: String,
    pub id: CustomId,
    pub choices: Vec<Choice>,
    /// How many may be picked.
    pub most: usize,
}

#[derive(Debug, Clone)]
pub struct Choice {
    pub label: String,
    pub value: String,
    pub detail: Option<String>,
}

#[derive(Debug, Clone)]
pub struct Form {
    pub id: CustomId,
    pub title: &'static str,
    pub label: String,
    pub example: &'static str,
    /// What the field starts with.
    pub value: Option<String>,
    pub long: bool,
}

impl Reply {
    pub fn new(message: Message, in_place: bool) -> Self {
        if in_place {
            Self::Update(message)
        } else {
            Self::Post(message)
        }
    }
}

impl<T: Into<Reply>> From<T> for Answer {
    fn from(reply: T) -> Self {
        Self {
            reply: reply.into(),
            follow_ups: Vec::new(),
        }
    }
}

impl Message {
    pub fn note(text: impl Into<String>) -> Self {
        Self {
            text: Some(cut(&text.into(), 2000)),
            private: true,
            ..Self::default()
        }
    }

    pub fn public(card: Card) -> Self {
        Self {
            card: Some(card),
            ..Self::default()
        }
    }

    pub fn private(card: Card) -> Self {
        Self {
            private: true,
            ..Self::public(card)
        }
    }

    pub fn buttons(mut self, buttons: impl IntoIterator<Item = Button>) -> Self {
        let buttons: Vec<Button> = buttons.into_iter().collect();
        self.rows
            .extend(buttons.chunks(ROW).map(|row| Row::Buttons(row.to_vec())));

        self
    }

    /// Adds as many menus as the choices need.
    pub fn menus<C: Pressable>(
        self,
        placeholder: &str,
        control: impl Fn(u8) -> C,
        choices: impl IntoIterator<Item = Choice>,
    ) -> Self {
        self.menus_of_several(placeholder, control, choices, 1)
    }

    pub fn menus_of_several<C: Pressable>(
        mut self,
        placeholder: &str,
        control: impl Fn(u8) -> C,
        choices: impl IntoIterator<Item = Choice>,
        most: usize,
    ) -> Self {
        let choices: Vec<Choice> = choices.into_iter().collect();
        for (part, choices) in (0..).zip(choices.chunks(OPTIONS)) {
            let placeholder = if part == 0 {
                placeholder.to_owned()
            } else {
                format!("{placeholder} (mais opções)")
            };
            self.rows.push(Row::Menu(Menu {
                placeholder: cut(&placeholder, 150),
                id: CustomId::of(control(part)),
                choices: choices.to_vec(),
                most: most.min(choices.len()),
            }));
        }
        self
    }

    /// Adds a button to the last row, if that has room.
    pub fn also(mut self, button: Option<Button>) -> Self {
        if let Some(Row::Buttons(row)) = self.rows.last_mut()
            && row.len() < ROW
        {
            row.extend(button);
            return self;
        }
        self.buttons(button)
    }
}

impl Card {
    pub fn new(title: impl Into<String>, colour: u32, lines: Vec<String>) -> Self {
        Self {
            author: String::new(),
            title: title.into(),
            colour,
            lines,
            footer: String::new(),
        }
    }

    /// The first of these cards that fits, or else the last.
    pub fn first_fitting(cards: impl IntoIterator<Item = Self>) -> Self {
        let mut last = Self::default();
        for card in cards {
            last = card;
            if last.fits() {
                break;
            }
        }
        last
    }

    pub fn fits(&self) -> bool {
        split::fits(&self.lines, self.room())
    }

    fn room(&self) -> usize {
        CARD.saturating_sub(length(&self.author) + length(&self.title) + length(&self.footer))
    }

    /// The text of each embed.
    pub fn descriptions(&self) -> Vec<String> {
        split::descriptions(&self.lines, self.room())
    }
}

impl Button {
    pub fn new(label: impl Into<String>, style: Style, control: impl Pressable) -> Self {
        Self {
            label: cut(&label.into(), LABEL),
            style,
            id: CustomId::of(control),
        }
    }
}

impl Choice {
    pub fn new(label: &str, value: impl Serialize) -> Self {
        Self {
            label: cut(label, 100),
            value: serde_json::to_string(&value).unwrap_or_default(),
            detail: None,
        }
    }

    pub fn detail(self, detail: &str) -> Self {
        Self {
            detail: Some(cut(detail, 100)).filter(|detail| !detail.is_empty()),
            ..self
        }
    }
}

impl Form {
    /// A form of one line, which starts empty.
    pub fn new(
        control: impl Pressable,
        title: &'static str,
        label: impl Into<String>,
        example: &'static str,
    ) -> Self {
        Self {
            id: CustomId::of(control),
            title,
            label: label.into(),
            example,
            value: None,
            long: false,
        }
    }
}
