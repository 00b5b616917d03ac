//! The columns, and their headings.

use crate::{name, notation::games, resolver::Number};

/// They sort in the order in which they are exported.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Column {
    Game,
    Name,
    Number(Number),
    Advantage,
    Attack,
    Play,
}

impl Column {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        let numbers = games::number_specs().map(|spec| Self::Number(spec.number));
        [Self::Game, Self::Name].into_iter().chain(numbers).chain([
            Self::Advantage,
            Self::Attack,
            Self::Play,
        ])
    }

    /// Our heading, then the others that people give it.
    fn headings(self) -> &'static [&'static str] {
        match self {
            Self::Game => &["sistema", "jogo"],
            Self::Name => &["nome", "personagem", "ficha"],
            Self::Number(number) => games::number_spec(number).map_or(&[], |spec| spec.headings),
            Self::Advantage => &["iniciativa"],
            Self::Attack => &["ataque", "golpe"],
            Self::Play => &["jogada"],
        }
    }

    pub fn heading(self) -> &'static str {
        self.headings().first().unwrap_or(&"")
    }

    pub(super) fn from_heading(cell: &str) -> Option<Self> {
        let mut key = name::key(cell.split('(').next().unwrap_or(cell));
        key.retain(char::is_alphanumeric);
        Self::all().find(|column| column.headings().contains(&key.as_str()))
    }

    /// Whether it holds a yes or a no.
    pub(super) fn is_tick_box(self) -> bool {
        match self {
            Self::Advantage => true,
            Self::Number(number) => {
                games::number_spec(number).is_some_and(|spec| spec.quantity.is_none())
            }
            Self::Game | Self::Name | Self::Attack | Self::Play => false,
        }
    }
}
