//! Rows of cells to sheets, or to every problem in them.

use std::collections::{BTreeMap, HashMap};

use super::{
    Cause, Column, GUARDED, Problem, Unreadable, grid,
    values::{flag, game, whole},
};
use crate::{
    limits::Limit,
    name::{self, Name},
    notation::{attack_name, attack_to_save, games, grammar::NumberSpec},
    resolver::{Game, Numbers},
    sheet::{SavedAttack, Sheet},
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Import {
    pub sheets: Vec<Sheet>,
    /// Headings that name no column of ours.
    pub ignored: Vec<String>,
}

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
            self.0.push(Problem {
                line,
                column,
                value: name::tidy(value),
                cause,
            });
        }
    }

    fn note<T>(&mut self, cell: &Cell, read: Result<T, Cause>) -> Option<T> {
        read.map_err(|cause| self.add(cell.line, Some(cell.column), &cell.text, cause))
            .ok()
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
                Some((line, earlier)) if *earlier != value => {
                    Err(Cause::Contradicts { line: *line })
                }
                _ => Ok(value),
            });
            let value = self.note(cell, value);
            first = first.or(value.map(|value| (cell.line, value)));
        }
        first.map(|(_, value)| value)
    }
}

pub fn import(bytes: &[u8]) -> Result<Import, Unreadable> {
    Limit::ImportBytes
        .check(bytes.len())
        .map_err(Unreadable::Over)?;
    let grid = grid::read(bytes)?;
    let mut problems = Problems::default();
    let mut columns = Vec::new();
    let mut ignored = Vec::new();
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
    let sheets: Vec<Sheet> = drafts
        .iter()
        .filter_map(|draft| sheet(draft, &mut problems))
        .collect();
    problems
        .0
        .sort_by_key(|problem| (problem.line, problem.column));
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

/// The cells of a row that hold anything.
fn filled_cells(
    row: &grid::Row,
    columns: &[Option<Column>],
    separator: char,
    problems: &mut Problems,
) -> BTreeMap<Column, Cell> {
    let mut cells = BTreeMap::new();
    for (text, column) in row.cells.iter().zip(columns) {
        let Some(column) = *column else { continue };
        let text = text
            .strip_prefix('\'')
            .filter(|rest| rest.starts_with(GUARDED))
            .unwrap_or(text);
        let is_dash =
            matches!(text, "-" | "–" | "—") && !matches!(column, Column::Name | Column::Attack);
        if !is_dash && !name::key(text).is_empty() {
            cells.insert(
                column,
                Cell {
                    line: row.line,
                    column,
                    text: text.into(),
                },
            );
        }
    }

    let beyond = row.cells.iter().skip(columns.len());
    let extra: Vec<&str> = beyond
        .map(String::as_str)
        .filter(|cell| !cell.is_empty())
        .collect();
    if columns.last() == Some(&Some(Column::Play))
        && let Some(play) = cells.get_mut(&Column::Play)
    {
        // A last cell typed with no quotes around its commas.
        for clause in extra {
            play.text += &format!("{separator} {clause}");
        }
    } else if !extra.is_empty() {
        problems.add(row.line, None, &extra.join(" "), Cause::ExtraCells);
    }
    cells
}

/// Unticked boxes fill the unused rows of many spreadsheets.
fn is_filler(cell: &Cell) -> bool {
    cell.column.is_tick_box() && flag(&name::key(&cell.text)) == Ok(false)
}

fn drafts(grid: &grid::Grid, columns: &[Option<Column>], problems: &mut Problems) -> Vec<Draft> {
    let mut drafts: Vec<Draft> = Vec::new();
    let mut by_name = HashMap::new();
    let mut current = None;
    for row in &grid.rows {
        let line = row.line;
        let mut cells = filled_cells(row, columns, grid.separator, problems);
        let is_comment =
            row.cells[0].starts_with('#') && row.cells[1..].iter().all(String::is_empty);
        if is_comment || cells.values().all(is_filler) {
            continue;
        }

        let attack = [Column::Attack, Column::Play].map(|column| cells.remove(&column));
        if let Some(cell) = cells.remove(&Column::Name) {
            let name = Name::listable(&cell.text).map_err(|bad| Cause::Mistake(bad.into()));
            current = problems.note(&cell, name).map(|name| {
                *by_name.entry(name.key().to_owned()).or_insert_with(|| {
                    drafts.push(Draft {
                        name,
                        line,
                        cells: Vec::new(),
                        attacks: Vec::new(),
                    });
                    drafts.len() - 1
                })
            });
        } else {
            let only_adds_attack = cells
                .values()
                .all(|cell| cell.column == Column::Game || is_filler(cell));
            if current.is_none() || !only_adds_attack {
                problems.add(line, Some(Column::Name), "", Cause::Missing);
                continue;
            }
        }

        let Some(index) = current else { continue };
        let draft = &mut drafts[index];
        let is_first = draft.line == line;
        draft.cells.extend(
            cells
                .into_values()
                .filter(|cell| is_first || !is_filler(cell)),
        );
        match attack {
            [Some(name), Some(play)] => draft.attacks.push((name, play)),
            [Some(_), None] => problems.add(line, Some(Column::Play), "", Cause::Missing),
            [None, Some(_)] => problems.add(line, Some(Column::Attack), "", Cause::Missing),
            [None, None] => {}
        }
    }
    drafts
}

impl Draft {
    fn has(&self, column: Column) -> bool {
        self.cells.iter().any(|cell| cell.column == column)
    }

    /// The game of the first number that it gives, zeros apart.
    fn evident_game(&self) -> Option<Game> {
        let gives = |spec: &&NumberSpec| {
            let mut cells = self
                .cells
                .iter()
                .filter(|cell| cell.column == Column::Number(spec.number));
            spec.quantity.is_some() && cells.any(|cell| whole(&name::key(&cell.text)) != Some(0))
        };
        games::number_specs()
            .find(gives)
            .map(|spec| spec.number.game())
    }
}

/// Another game's column may hold a zero or a no, and nothing else.
fn number(spec: &NumberSpec, game: Game, text: &str) -> Result<u16, Cause> {
    let value = match spec.quantity {
        Some(_) => whole(text),
        None => Some(flag(text)?.into()),
    };
    if spec.number.game() != game {
        return if value == Some(0) {
            Ok(0)
        } else {
            Err(Cause::OtherGame)
        };
    }
    let Some(quantity) = spec.quantity else {
        return Ok(u16::from(value == Some(1)));
    };
    let checked = value
        .ok_or(quantity)
        .and_then(|value| quantity.check(value));
    checked.map_err(|quantity| Cause::Mistake(quantity.into()))
}

fn sheet(draft: &Draft, problems: &mut Problems) -> Option<Sheet> {
    let Some(game) = problems
        .agreed(draft, Column::Game, game)
        .or(draft.evident_game())
    else {
        if !draft.has(Column::Game) {
            problems.add(draft.line, Some(Column::Game), "", Cause::Missing);
        }
        return None;
    };

    let mut numbers = Numbers::default();
    for spec in games::number_specs() {
        let column = Column::Number(spec.number);
        if spec.number.game() == game && spec.need.is_required() && !draft.has(column) {
            problems.add(draft.line, Some(column), "", Cause::Missing);
        }
        if let Some(value) = problems.agreed(draft, column, |text| number(spec, game, text)) {
            numbers.set(spec.number, value);
        }
    }

    let advantage = problems
        .agreed(draft, Column::Advantage, flag)
        .unwrap_or(false);
    let attacks = attacks(draft, game, problems);
    Some(Sheet {
        name: draft.name.clone(),
        stats: numbers.over(None, game)?,
        advantage,
        attacks,
    })
}

fn attacks(draft: &Draft, game: Game, problems: &mut Problems) -> Vec<SavedAttack> {
    let mut attacks: Vec<(usize, SavedAttack)> = Vec::new();
    for (name, play) in &draft.attacks {
        let name = problems.note(name, attack_name(&name.text).map_err(Cause::Mistake));
        let read = new_attack(
            name.clone().unwrap_or_else(Name::unknown),
            &play.text,
            game,
            &attacks,
        );
        if let Some(Some(attack)) = problems.note(play, read)
            && name.is_some()
        {
            attacks.push((play.line, attack));
        }
    }
    attacks.into_iter().map(|(_, attack)| attack).collect()
}

/// Nothing, if it repeats one of the `earlier` attacks, which come with their lines.
fn new_attack(
    name: Name,
    text: &str,
    game: Game,
    earlier: &[(usize, SavedAttack)],
) -> Result<Option<SavedAttack>, Cause> {
    let (attack, its_game) = attack_to_save(name, text).map_err(Cause::Mistake)?;
    if its_game != game {
        return Err(Cause::OtherGame);
    }
    match earlier
        .iter()
        .find(|(_, known)| known.name.same(&attack.name))
    {
        Some((line, known)) if known.text != attack.text => Err(Cause::Contradicts { line: *line }),
        Some(_) => Ok(None),
        None => {
            Limit::Attacks
                .check(earlier.len() + 1)
                .map_err(|limit| Cause::Mistake(limit.into()))?;
            Ok(Some(attack))
        }
    }
}
