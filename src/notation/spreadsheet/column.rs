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
        let numbers = games::number_specs().map(|spec| Self::Number(spec.number));
        [Self::Game, Self::Name].into_iter().chain(numbers).chain([
            Self::Advantage,
            Self::Attack(0),
            Self::Play(0),
        ])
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
            Self::Attack(_) => [&["ataque", "golpe"], &["nomedoataque", "ataques"]],
            Self::Play(_) => [&["jogada"], &["jogadas", "rolagem"]],
        }
    }

    pub fn heading(self) -> String {
        let first = self.headings().into_iter().flatten().next().unwrap_or(&"");
        match self {
            Self::Attack(slot @ 1..) | Self::Play(slot @ 1..) => format!("{first} {slot}"),
            _ => first.to_string(),
        }
    }

    /// Whether it holds a yes or a no.
    pub(super) fn is_tick_box(self) -> bool {
        match self {
            Self::Advantage => true,
            Self::Number(number) => {
                games::number_spec(number).is_some_and(|spec| spec.quantity.is_none())
            }
            Self::Game
            | Self::Name
            | Self::Life
            | Self::Combined(_)
            | Self::Attack(_)
            | Self::Play(_) => false,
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
            if let Some(column) =
                columns.find(|column| matches!(column, Column::Number(_) | Column::Life))
            {
                return Some(Self { column, rank });
            }
        }

        let stem = key.trim_end_matches(|c: char| c.is_ascii_digit());
        let slot = key[stem.len()..].parse().ok()?;
        let column = match Self::named(stem)?.column {
            Column::Attack(_) => Column::Attack(slot),
            Column::Play(_) => Column::Play(slot),
            _ => return None,
        };
        Some(Self {
            column,
            rank: Rank::Alternative,
        })
    }

    fn named(key: &str) -> Option<Self> {
        for column in Column::exported()
            .chain([Column::Life])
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
}
