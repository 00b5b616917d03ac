//! Gathers the cells of each character, from every tab that has a header.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::{
    Cause, Column, GUARDED, Unreadable,
    column::Heading,
    header::{Grid, Record},
    problem::{Place, Problems},
    tab,
    values::{flag, game},
};
use crate::{
    limits::Limit,
    name::{self, Name},
};

#[derive(Clone)]
pub struct Cell {
    pub place: Place,
    pub column: Column,
    pub text: String,
}

/// All the records of one name.
pub struct Draft {
    pub name: Name,
    pub place: Place,
    pub cells: Vec<Cell>,
    /// The names and texts of its attacks and techniques.
    pub abilities: Vec<(Cell, Cell)>,
    /// Those of a column of attacks that has no partner, and so may hold whole rolls.
    pub lone_attacks: Vec<Cell>,
    /// Those of the tabs that it is on.
    pub columns: BTreeSet<Column>,
}

#[derive(Default)]
pub struct Drafts {
    pub drafts: Vec<Draft>,
    by_name: HashMap<String, usize>,
    pub problems: Problems,
    /// Headings that are not read.
    pub ignored: Vec<String>,
    /// The headings that are, as the file spells them.
    pub headings: BTreeMap<Column, String>,
    /// Rows that hold nothing but a title.
    pub titles: Vec<String>,
}

/// One tab's columns, while its records are read.
struct Layout<'a> {
    tab: Option<&'a str>,
    separator: Option<char>,
    columns: Vec<Option<Column>>,
}

impl Layout<'_> {
    fn place(&self, line: usize) -> Place {
        Place {
            tab: self.tab.map(String::from),
            line,
        }
    }
}

impl Problems {
    pub fn note<T>(&mut self, cell: &Cell, read: Result<T, Cause>) -> Option<T> {
        let cause = |cause| {
            if cell.text == tab::DATE {
                Cause::Date
            } else {
                cause
            }
        };
        read.map_err(|found| self.add(&cell.place, Some(cell.column), &cell.text, cause(found)))
            .ok()
    }
}

/// Unticked boxes fill the unused rows of many spreadsheets.
fn is_filler(cell: &Cell) -> bool {
    cell.column.is_tick_box() && flag(&name::key(&cell.text)) == Ok(false)
}

impl Drafts {
    pub fn read(
        &mut self,
        grid: &Grid,
        tab: Option<&str>,
        separator: Option<char>,
    ) -> Result<(), Unreadable> {
        let mut layout = Layout {
            tab,
            separator,
            columns: Vec::new(),
        };
        layout.columns = self.columns(&grid.header, &layout);
        let mut current = None;
        for record in &grid.records {
            // Some may be titles, but this many are enough to refuse the file.
            if self.drafts.len() > 5 * Limit::Sheets.most() {
                return Err(Unreadable::TooManySheets);
            }
            current = self.record(record, &layout, current);
        }
        Ok(())
    }

    fn columns(&mut self, header: &Record, layout: &Layout<'_>) -> Vec<Option<Column>> {
        let headings: Vec<Option<Heading>> =
            header.iter().map(|(_, text)| Heading::read(text)).collect();
        let best_rank = |column| {
            headings
                .iter()
                .flatten()
                .filter(|other| other.column == column)
                .map(|other| other.rank)
                .min()
        };
        let is_read = |heading: &Heading| {
            let is_paired = matches!(heading.column, Column::Attack(_) | Column::Play(_))
                || heading
                    .column
                    .partner()
                    .is_none_or(|partner| best_rank(partner).is_some());
            is_paired && Some(heading.rank) == best_rank(heading.column)
        };

        let mut columns: Vec<Option<Column>> = Vec::new();
        for (heading, (line, text)) in headings.iter().zip(header) {
            let column = heading
                .filter(is_read)
                .map(|heading| next_free(heading.column, &columns));
            match column {
                Some(_) if columns.contains(&column) => {
                    self.problems
                        .add(&layout.place(*line), column, text, Cause::RepeatedColumn)
                }
                Some(column) => _ = self.headings.insert(column, name::tidy(text)),
                None if text.is_empty() => {}
                None => self.ignore(text),
            }
            columns.push(column);
        }
        columns
    }

    pub fn ignore(&mut self, heading: &str) {
        let heading = name::tidy(&heading.chars().take(100).collect::<String>());
        if !self.ignored.contains(&heading) {
            self.ignored.push(heading);
        }
    }

    /// Gives the draft that a next record with no name would add to.
    fn record(
        &mut self,
        record: &Record,
        layout: &Layout<'_>,
        current: Option<usize>,
    ) -> Option<usize> {
        let mut filled = record
            .iter()
            .zip(0..)
            .filter(|((_, text), _)| !text.is_empty());
        let Some(((line, first), first_at)) = filled.next() else {
            return current;
        };
        let place = layout.place(*line);
        if filled.next().is_none()
            && is_title(
                first,
                layout.columns.get(first_at).copied().flatten(),
                first_at,
            )
        {
            if !first.starts_with('#') {
                self.titles.push(name::tidy(first));
            }
            return current;
        }

        let mut cells = self.cells(record, layout);
        if cells.values().all(is_filler) {
            return current;
        }
        let (abilities, others) = cells
            .extract_if(.., |column, _| *column != Column::Name)
            .map(|(_, cell)| cell)
            .partition::<Vec<_>, _>(|cell| cell.column.partner().is_some());
        let known = self.drafts.len();
        let index = match cells.remove(&Column::Name) {
            Some(cell) => self.draft_named(&cell)?,
            None if current.is_some()
                && others
                    .iter()
                    .all(|cell| cell.column == Column::Game || is_filler(cell)) =>
            {
                current?
            }
            None => {
                self.problems
                    .add(&place, Some(Column::Name), "", Cause::Missing);
                return current;
            }
        };

        let draft = &mut self.drafts[index];
        draft.columns.extend(layout.columns.iter().flatten());
        draft.cells.extend(
            others
                .into_iter()
                .filter(|cell| index >= known || !is_filler(cell)),
        );
        for cell in &abilities {
            let Some(partner) = cell.column.partner() else {
                continue;
            };
            match abilities.iter().find(|other| other.column == partner) {
                Some(play) if partner.is_abilitys_text() => {
                    draft.abilities.push((cell.clone(), play.clone()))
                }
                Some(_) => {}
                None if !layout.columns.contains(&Some(partner)) => {
                    draft.lone_attacks.push(cell.clone())
                }
                None => self
                    .problems
                    .add(&cell.place, Some(partner), "", Cause::Missing),
            }
        }
        Some(index)
    }

    fn draft_named(&mut self, cell: &Cell) -> Option<usize> {
        let name = Name::listable(&cell.text).map_err(|bad| Cause::Mistake(bad.into()));
        let name = self.problems.note(cell, name)?;
        let index = *self
            .by_name
            .entry(name.key().into())
            .or_insert(self.drafts.len());
        if index == self.drafts.len() {
            let place = cell.place.clone();
            self.drafts.push(Draft {
                name,
                place,
                cells: Vec::new(),
                abilities: Vec::new(),
                lone_attacks: Vec::new(),
                columns: BTreeSet::new(),
            });
        }
        Some(index)
    }

    /// The cells of a record that hold anything.
    fn cells(&mut self, record: &Record, layout: &Layout<'_>) -> BTreeMap<Column, Cell> {
        let mut cells = BTreeMap::new();
        for ((line, text), column) in record.iter().zip(&layout.columns) {
            let Some(column) = *column else { continue };
            let is_guarded = text.starts_with('\'');
            let text = text
                .strip_prefix('\'')
                .filter(|rest| rest.starts_with(GUARDED))
                .unwrap_or(text);
            let is_dash = matches!(text, "-" | "–" | "—")
                && !is_guarded
                && !matches!(column, Column::Name | Column::Attack(0));
            // Nothing legal is this long, and what is left of it is refused as well.
            let text: String = text.chars().take(2 * Limit::LineLength.most()).collect();
            if text == tab::NO_VALUE {
                self.problems
                    .add(&layout.place(*line), Some(column), "", Cause::NoValue);
            } else if !is_dash && !name::key(&text).is_empty() {
                cells.insert(
                    column,
                    Cell {
                        place: layout.place(*line),
                        column,
                        text,
                    },
                );
            }
        }

        // In a workbook, they are only notes under no heading.
        let Some(separator) = layout.separator else {
            return cells;
        };
        let extra: Vec<&(usize, String)> = record
            .iter()
            .skip(layout.columns.len())
            .filter(|(_, text)| !text.is_empty())
            .collect();
        if let Some(&Some(last)) = layout.columns.last()
            && last.is_abilitys_text()
            && let Some(play) = cells.get_mut(&last)
        {
            // A last cell typed with no quotes around its commas, or with a space before them.
            let is_split = !extra.is_empty();
            for (_, clause) in extra {
                play.text += &format!("{separator} {clause}");
            }
            if let Some(inside) = play
                .text
                .strip_prefix('"')
                .and_then(|rest| rest.strip_suffix('"'))
                && is_split
                && !inside.contains('"')
            {
                play.text = inside.into();
            }
        } else if let Some((line, text)) = extra.first() {
            self.problems
                .add(&layout.place(*line), None, text, Cause::ExtraCells);
        }
        cells
    }

    /// Names with nothing beside them head sections.
    pub fn set_titles_aside(&mut self) {
        let titles = self.drafts.extract_if(.., |draft| {
            draft.cells.iter().all(is_filler)
                && draft.abilities.is_empty()
                && draft.lone_attacks.is_empty()
        });
        self.titles
            .extend(titles.map(|draft| draft.name.to_string()));
    }
}

/// Of a record's only cell. One that could be a name is kept for now, as later rows may fill it in.
fn is_title(text: &str, column: Option<Column>, at: usize) -> bool {
    match column {
        _ if at == 0 && text.starts_with('#') => true,
        Some(Column::Name) => Name::listable(text).is_err(),
        Some(Column::Game) => game(&name::key(text)).is_err(),
        None => at == 0 && text.contains(char::is_alphabetic),
        Some(column) if column.partner().is_some() => false,
        Some(column) => {
            at == 0 && !column.is_tick_box() && !text.contains(|c: char| c.is_ascii_digit())
        }
    }
}

/// Attacks may stand side by side with no numbers.
fn next_free(column: Column, taken: &[Option<Column>]) -> Column {
    if column.numbered(0) != Some(column) {
        return column;
    }
    (0..=u8::MAX)
        .filter_map(|slot| column.numbered(slot))
        .find(|&column| !taken.contains(&Some(column)))
        .unwrap_or(column)
}
