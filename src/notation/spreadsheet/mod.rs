//! Sheets as CSV: what spreadsheets save comes in, and what they open safely goes out.

mod export;
mod grid;
mod import;
mod values;

pub use export::export;
pub use import::{Cause, Import, Problem, Unreadable, import};

use crate::name;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Column {
    Game,
    Name,
    Vigor,
    Physical,
    Energy,
    Mystic,
    Rerolls,
    Skill,
    Strength,
    Armour,
    Life,
    Guard,
    Dodges,
    Advantage,
    Attack,
    Play,
}

/// In the order of [`Column`]: its heading, then the others that people give it.
const HEADINGS: [(Column, &[&str]); 16] = [
    (Column::Game, &["sistema", "jogo"]),
    (Column::Name, &["nome", "personagem", "ficha"]),
    (Column::Vigor, &["vigor"]),
    (Column::Physical, &["fisica", "fisico", "defesafisica"]),
    (Column::Energy, &["energia", "defesaenergia", "defesadeenergia"]),
    (Column::Mystic, &["mistica", "mistico", "defesamistica"]),
    (Column::Rerolls, &["rerrolagens", "rerrolagem", "rerrola"]),
    (Column::Skill, &["habilidade"]),
    (Column::Strength, &["forca"]),
    (Column::Armour, &["armadura"]),
    (Column::Life, &["pv", "pontosdevida"]),
    (Column::Guard, &["pd", "pontosdedefesa"]),
    (Column::Dodges, &["esquiva"]),
    (Column::Advantage, &["iniciativa"]),
    (Column::Attack, &["ataque", "golpe"]),
    (Column::Play, &["jogada"]),
];

impl Column {
    pub fn heading(self) -> &'static str {
        HEADINGS[self as usize].1[0]
    }

    fn from_heading(cell: &str) -> Option<Self> {
        let mut key = name::key(cell.split('(').next().unwrap_or(cell));
        key.retain(char::is_alphanumeric);
        HEADINGS.iter().find(|(_, headings)| headings.contains(&key.as_str())).map(|&(column, _)| column)
    }
}

/// A cell that starts with one of these is exported behind an apostrophe, so that it cannot run as a
/// formula. The apostrophe is among them so that the import can always take one off.
const GUARDED: [char; 9] = ['=', '+', '-', '@', '＝', '＋', '－', '＠', '\''];
