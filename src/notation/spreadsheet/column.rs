//! The columns, and their headings.

use crate::{
    name,
    notation::games,
    resolver::{Game, Number},
};

/// Those that are exported sort in that order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Column {
    Game,
    Name,
    Number(Number),
    /// The life of whichever game the sheet is of.
    Life,
    /// Several of a game's numbers in one cell, as in `4/3/2`.
    Combined(Game),
    Advantage,
    /// With its number, where several stand side by side.
    Attack(u8),
    Play(u8),
    Resources,
    Technique(u8),
    Effect(u8),
    /// One resource that has a column of its own.
    Power,
    Magic,
    Turns,
    Hidden,
}

/// Of several headings for one column, the best is read.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Usual,
    Maximum,
    Alternative,
    /// What is left of it now, which a sheet does not keep.
    Current,
}

#[derive(Debug, Clone, Copy)]
pub struct Heading {
    pub column: Column,
    pub rank: Rank,
}

const MAXIMUM: [&str; 7] = [
    "maximos", "maximo", "maxima", "max", "total", "totais", "inicial",
];
const CURRENT: [&str; 4] = ["atuais", "atual", "restantes", "restante"];

impl Column {
    pub(super) fn exported() -> impl Iterator<Item = Self> {
        // Newer columns go last, so that the released ones keep their places.
        let is_newer = |&number: &Number| games::grammar(number.game()).second_life == Some(number);
        let (newer, numbers): (Vec<_>, Vec<_>) = games::number_specs()
            .map(|spec| spec.number)
            .partition(is_newer);
        let mut columns = vec![Self::Game, Self::Name];
        columns.extend(numbers.into_iter().map(Self::Number));
        columns.extend([Self::Advantage, Self::Attack(0), Self::Play(0)]);
        columns.extend(newer.into_iter().map(Self::Number));
        columns.extend([
            Self::Resources,
            Self::Technique(0),
            Self::Effect(0),
            Self::Turns,
            Self::Hidden,
        ]);
        columns.into_iter()
    }

    /// The other column of an ability's name or text.
    pub(super) fn partner(self) -> Option<Self> {
        match self {
            Self::Attack(slot) => Some(Self::Play(slot)),
            Self::Play(slot) => Some(Self::Attack(slot)),
            Self::Technique(slot) => Some(Self::Effect(slot)),
            Self::Effect(slot) => Some(Self::Technique(slot)),
            Self::Game
            | Self::Name
            | Self::Number(_)
            | Self::Life
            | Self::Combined(_)
            | Self::Advantage
            | Self::Resources
            | Self::Power
            | Self::Magic
            | Self::Turns
            | Self::Hidden => None,
        }
    }

    pub(super) fn is_abilitys_text(self) -> bool {
        matches!(self, Self::Play(_) | Self::Effect(_))
    }

    /// The same column, as one of several that stand side by side.
    pub(super) fn numbered(self, slot: u8) -> Option<Self> {
        match self {
            Self::Attack(_) => Some(Self::Attack(slot)),
            Self::Play(_) => Some(Self::Play(slot)),
            Self::Technique(_) => Some(Self::Technique(slot)),
            Self::Effect(_) => Some(Self::Effect(slot)),
            Self::Game
            | Self::Name
            | Self::Number(_)
            | Self::Life
            | Self::Combined(_)
            | Self::Advantage
            | Self::Resources
            | Self::Power
            | Self::Magic
            | Self::Turns
            | Self::Hidden => None,
        }
    }

    /// Its usual headings, ours first, and then the alternatives.
    fn headings(self) -> [&'static [&'static str]; 2] {
        match self {
            Self::Game => [&["sistema", "jogo"], &[]],
            Self::Name => [
                &["nome", "personagem", "ficha"],
                &[
                    "nomedopersonagem",
                    "nomepersonagem",
                    "nomedaficha",
                    "nomedomonstro",
                    "nomedacriatura",
                    "nomedoheroi",
                    "personagens",
                    "monstro",
                    "monstros",
                    "criatura",
                    "heroi",
                    "inimigo",
                    "vilao",
                    "npc",
                    "name",
                ],
            ],
            Self::Number(number) => games::number_spec(number)
                .map_or([&[], &[]], |spec| [spec.headings, spec.other_headings]),
            Self::Life => [&[], &["vida", "hp", "vidas", "saude"]],
            Self::Combined(game) => [&[], games::grammar(game).combined_headings],
            Self::Advantage => [&["iniciativa"], &[]],
            Self::Turns => [&["turnos"], &[]],
            Self::Hidden => [&["oculto"], &["oculta"]],
            Self::Attack(_) => [&["ataque", "golpe"], &["nomedoataque", "ataques"]],
            Self::Play(_) => [&["jogada"], &["jogadas", "rolagem"]],
            Self::Resources => [&["recursos"], &["recurso"]],
            Self::Power => [&["poder"], &["poderinicial"]],
            Self::Magic => [&["pm"], &["pms", "pontosdemagia", "pontosdemana", "mana"]],
            Self::Technique(_) => [&[], &["tecnica", "tecnicas", "nomedatecnica"]],
            Self::Effect(_) => [&[], &["efeito", "efeitos"]],
        }
    }

    pub fn heading(self) -> String {
        let first = self.headings().into_iter().flatten().next().unwrap_or(&"");
        match self {
            Self::Attack(slot @ 1..)
            | Self::Play(slot @ 1..)
            | Self::Technique(slot @ 1..)
            | Self::Effect(slot @ 1..) => format!("{first} {slot}"),
            _ => first.to_string(),
        }
    }

    /// Whether it holds a yes or a no.
    pub(super) fn is_tick_box(self) -> bool {
        match self {
            Self::Advantage | Self::Hidden => true,
            Self::Number(number) => {
                games::number_spec(number).is_some_and(|spec| spec.quantity.is_none())
            }
            Self::Game
            | Self::Name
            | Self::Life
            | Self::Combined(_)
            | Self::Attack(_)
            | Self::Play(_)
            | Self::Resources
            | Self::Power
            | Self::Magic
            | Self::Technique(_)
            | Self::Turns
            | Self::Effect(_) => false,
        }
    }
}

impl Heading {
    pub fn read(cell: &str) -> Option<Self> {
        if cell.is_empty() || cell.len() > 200 {
            return None;
        }
        let letters = |text: &str| name::key(text).replace(|c: char| !c.is_alphanumeric(), "");
        let (main, remark) = cell.split_once('(').unwrap_or((cell, ""));
        let key = letters(main);
        if let Some(heading) = Self::named(&key) {
            let is_current = CURRENT.contains(&&*letters(remark));
            return Some(if is_current {
                Self {
                    rank: Rank::Current,
                    ..heading
                }
            } else {
                heading
            });
        }

        for (qualifiers, rank) in [(&MAXIMUM[..], Rank::Maximum), (&CURRENT[..], Rank::Current)] {
            let stems = qualifiers
                .iter()
                .filter_map(|word| key.strip_suffix(word).or(key.strip_prefix(word)));
            let mut columns = stems.filter_map(Self::named).map(|heading| heading.column);
            if let Some(column) = columns
                .find(|column| matches!(column, Column::Number(_) | Column::Life | Column::Magic))
            {
                return Some(Self { column, rank });
            }
        }

        let stem = key.trim_end_matches(|c: char| c.is_ascii_digit());
        let slot = key[stem.len()..].parse().ok()?;
        let column = Self::named(stem)?.column.numbered(slot)?;
        Some(Self {
            column,
            rank: Rank::Alternative,
        })
    }

    fn named(key: &str) -> Option<Self> {
        for column in Column::exported()
            .chain([Column::Life, Column::Power, Column::Magic])
            .chain(Game::ALL.map(Column::Combined))
        {
            for (headings, rank) in column
                .headings()
                .into_iter()
                .zip([Rank::Usual, Rank::Alternative])
            {
                if headings.contains(&key) {
                    return Some(Self { column, rank });
                }
            }
        }
        None
    }

    /// Whether a heading that is left out may have been meant for one of a sheet's numbers.
    pub fn is_nearly_ours(cell: &str) -> bool {
        let spelling = name::Spelling::of(cell);
        let is_ours = |word: &String| {
            let mut headings = games::number_specs().flat_map(|spec| spec.headings);
            word.len() > 1
                && (Self::named(word).is_some()
                    || headings.any(|ours| name::is_within(word, ours, 1)))
        };
        Self::read(cell).is_some() || spelling.words().iter().any(is_ours)
    }
}
