//! Rows of cells to sheets, or to every problem in them.

use std::collections::{BTreeMap, HashMap};

use super::{
    Column, GUARDED, grid,
    values::{flag, game, whole},
};
use crate::{
    name::{self, Name},
    notation::{Limit, Mistake, Numbers, Quantity, SavedAttack, Sheet},
    resolver::{Game, d8::PoolSize},
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Import {
    pub sheets: Vec<Sheet>,
    /// Headings that name no column of ours.
    pub ignored: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Unreadable {
    NotText,
    NoHeader,
    NoSheets,
    Over(Limit),
    Rows(Vec<Problem>),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Problem {
    pub line: usize,
    pub column: Option<Column>,
    pub value: String,
    pub cause: Cause,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Cause {
    Mistake(Mistake),
    Missing,
    NotYesOrNo,
    UnknownGame,
    /// It belongs to the game that the sheet is not of.
    OtherGame,
    /// An earlier row of the same sheet says otherwise.
    Contradicts {
        line: usize,
    },
    RepeatedColumn,
    ExtraCells,
}

/// Every column that describes the character: the game it belongs to, its range, and whether that game needs it.
const NUMBERS: [(Column, Game, Quantity, bool); 10] = [
    (Column::Vigor, Game::D8, Quantity::Vigor, true),
    (Column::Physical, Game::D8, Quantity::Defence, true),
    (Column::Energy, Game::D8, Quantity::Defence, true),
    (Column::Mystic, Game::D8, Quantity::Defence, true),
    (Column::Rerolls, Game::D8, Quantity::Rerolls, false),
    (Column::Skill, Game::Dragoes, Quantity::Skill, true),
    (Column::Strength, Game::Dragoes, Quantity::Strength, true),
    (Column::Armour, Game::Dragoes, Quantity::Armour, false),
    (Column::Life, Game::Dragoes, Quantity::Life, true),
    (Column::Guard, Game::Dragoes, Quantity::Guard, false),
];

/// A file with more problems than its largest legal form has rows is not a list of sheets.
const MOST_PROBLEMS: usize = Limit::Sheets.most() * Limit::Attacks.most();

#[derive(Clone)]
struct Cell {
    line: usize,
    column: Column,
    text: String,
}

/// All the rows of one name.
struct Draft {
    name: Name,
    line: usize,
    cells: Vec<Cell>,
    attacks: Vec<(Cell, Cell)>,
}

#[derive(Default)]
struct Problems(Vec<Problem>);

impl Problems {
    fn add(&mut self, line: usize, column: Option<Column>, value: &str, cause: Cause) {
        if self.0.len() < MOST_PROBLEMS {
            self.0.push(Problem { line, column, value: name::tidy(value), cause });
        }
    }

    fn note<T>(&mut self, cell: &Cell, read: Result<T, Cause>) -> Option<T> {
        read.map_err(|cause| self.add(cell.line, Some(cell.column), &cell.text, cause)).ok()
    }

    /// The one value that a sheet's rows give for a column.
    fn agreed<T: PartialEq>(
        &mut self,
        draft: &Draft,
        column: Column,
        read: impl Fn(&str) -> Result<T, Cause>,
    ) -> Option<T> {
        let mut first: Option<(usize, T)> = None;
        for cell in draft.cells.iter().filter(|cell| cell.column == column) {
            let value = read(&name::key(&cell.text)).and_then(|value| match &first {
                Some((line, earlier)) if *earlier != value => Err(Cause::Contradicts { line: *line }),
                _ => Ok(value),
            });
            let value = self.note(cell, value);
            first = first.or(value.map(|value| (cell.line, value)));
        }
        first.map(|(_, value)| value)
    }
}

pub fn import(bytes: &[u8]) -> Result<Import, Unreadable> {
    Limit::ImportBytes.check(bytes.len()).map_err(|_| Unreadable::Over(Limit::ImportBytes))?;
    let grid = grid::read(bytes)?;
    let mut problems = Problems::default();
    let (mut columns, mut ignored) = (Vec::new(), Vec::new());
    for heading in &grid.header.cells {
        let column = Column::from_heading(heading);
        if column.is_some() && columns.contains(&column) {
            problems.add(grid.header.line, column, heading, Cause::RepeatedColumn);
        } else if column.is_none() && !heading.is_empty() {
            ignored.push(name::tidy(heading));
        }
        columns.push(column);
    }
    let drafts = drafts(&grid, &columns, &mut problems);
    let sheets: Vec<Sheet> = drafts.iter().filter_map(|draft| sheet(draft, &mut problems)).collect();
    problems.0.sort_by_key(|problem| (problem.line, problem.column));
    if drafts.len() > Limit::Sheets.most() {
        Err(Unreadable::Over(Limit::Sheets))
    } else if !problems.0.is_empty() {
        Err(Unreadable::Rows(problems.0))
    } else if sheets.is_empty() {
        Err(Unreadable::NoSheets)
    } else {
        Ok(Import { sheets, ignored })
    }
}

fn drafts(grid: &grid::Grid, columns: &[Option<Column>], problems: &mut Problems) -> Vec<Draft> {
    let (mut drafts, mut by_name, mut last) = (Vec::<Draft>::new(), HashMap::new(), None);
    for row in &grid.rows {
        let line = row.line;
        let mut cells = BTreeMap::new();
        for (text, column) in row.cells.iter().zip(columns) {
            let text = text.strip_prefix('\'').filter(|rest| rest.starts_with(GUARDED)).unwrap_or(text);
            let dash = matches!(text, "-" | "–" | "—") && !matches!(column, Some(Column::Name | Column::Attack));
            if let Some(column) = column.filter(|_| !dash && !name::key(text).is_empty()) {
                cells.insert(column, Cell { line, column, text: text.into() });
            }
        }
        let extra: Vec<&str> =
            row.cells.iter().skip(columns.len()).map(String::as_str).filter(|cell| !cell.is_empty()).collect();
        match cells.get_mut(&Column::Play).filter(|_| columns.last() == Some(&Some(Column::Play))) {
            // A last cell typed with no quotes around its commas.
            Some(play) => extra.iter().for_each(|clause| play.text += &format!("{} {clause}", grid.separator)),
            None if extra.is_empty() => {}
            None => problems.add(line, None, &extra.join(" "), Cause::ExtraCells),
        }
        // Unticked boxes fill the unused rows of many spreadsheets.
        let is_filler = |cell: &Cell| {
            matches!(cell.column, Column::Dodges | Column::Advantage) && flag(&name::key(&cell.text)) == Ok(false)
        };
        let is_comment = row.cells[0].starts_with('#') && row.cells[1..].iter().all(String::is_empty);
        if is_comment || cells.values().all(is_filler) {
            continue;
        }
        let attack = [Column::Attack, Column::Play].map(|column| cells.remove(&column));
        match cells.remove(&Column::Name) {
            Some(cell) => {
                last = problems.note(&cell, Name::listable(&cell.text).map_err(|bad| Cause::Mistake(bad.into()))).map(
                    |name| {
                        *by_name.entry(name.key()).or_insert_with(|| {
                            drafts.push(Draft { name, line, cells: Vec::new(), attacks: Vec::new() });
                            drafts.len() - 1
                        })
                    },
                );
            }
            None if last.is_some() && cells.values().all(|cell| cell.column == Column::Game || is_filler(cell)) => {}
            None => {
                problems.add(line, Some(Column::Name), "", Cause::Missing);
                continue;
            }
        }
        let Some(draft) = last.map(|index| &mut drafts[index]) else { continue };
        let is_first = draft.line == line;
        draft.cells.extend(cells.into_values().filter(|cell| is_first || !is_filler(cell)));
        match attack {
            [Some(name), Some(play)] => draft.attacks.push((name, play)),
            [Some(_), None] => problems.add(line, Some(Column::Play), "", Cause::Missing),
            [None, Some(_)] => problems.add(line, Some(Column::Attack), "", Cause::Missing),
            [None, None] => {}
        }
    }
    drafts
}

fn sheet(draft: &Draft, problems: &mut Problems) -> Option<Sheet> {
    let has = |column| draft.cells.iter().any(|cell| cell.column == column);
    let filled = |cell: &Cell, column| cell.column == column && whole(&name::key(&cell.text)) != Some(0);
    let evident =
        NUMBERS.iter().find(|number| draft.cells.iter().any(|cell| filled(cell, number.0))).map(|number| number.1);
    let Some(game) = problems.agreed(draft, Column::Game, game).or(evident) else {
        if !has(Column::Game) {
            problems.add(draft.line, Some(Column::Game), "", Cause::Missing);
        }
        return None;
    };
    let [vigor, red, yellow, blue, rerolls, skill, strength, armour, life, guard] =
        NUMBERS.map(|(column, owner, quantity, needed)| {
            if owner == game && needed && !has(column) {
                problems.add(draft.line, Some(column), "", Cause::Missing);
            }
            problems.agreed(draft, column, |text| match whole(text) {
                Some(0) if owner != game => Ok(0),
                _ if owner != game => Err(Cause::OtherGame),
                number => number
                    .ok_or(Mistake::Number(quantity))
                    .and_then(|number| quantity.check(number))
                    .map_err(Cause::Mistake),
            })
        });
    let dodges = problems.agreed(draft, Column::Dodges, |text| match flag(text)? {
        true if game != Game::Dragoes => Err(Cause::OtherGame),
        dodges => Ok(dodges),
    });
    let advantage = problems.agreed(draft, Column::Advantage, flag).unwrap_or(false);
    let attacks = attacks(draft, game, problems);
    let defences = [red, yellow, blue].map(|dice| dice.and_then(PoolSize::new));
    let stats = Numbers { vigor, defences, rerolls, skill, strength, armour, guard, life, dodges }.over(None, game)?;
    Some(Sheet { name: draft.name.clone(), stats, advantage, attacks })
}

fn attacks(draft: &Draft, game: Game, problems: &mut Problems) -> Vec<SavedAttack> {
    let mut attacks: Vec<(usize, SavedAttack)> = Vec::new();
    for (name, play) in &draft.attacks {
        let name = problems.note(name, SavedAttack::check_name(&name.text).map_err(Cause::Mistake));
        let read = SavedAttack::new(name.clone().unwrap_or_else(Name::unknown), &play.text).map_err(Cause::Mistake);
        let new =
            read.and_then(|(attack, its_game)| match attacks.iter().find(|(_, known)| known.name.same(&attack.name)) {
                _ if its_game != game => Err(Cause::OtherGame),
                Some((line, known)) if known.text != attack.text => Err(Cause::Contradicts { line: *line }),
                Some(_) => Ok(None),
                None => Limit::Attacks.check(attacks.len() + 1).map(|()| name.map(|_| attack)).map_err(Cause::Mistake),
            });
        attacks.extend(problems.note(play, new).flatten().map(|attack| (play.line, attack)));
    }
    attacks.into_iter().map(|(_, attack)| attack).collect()
}
