//! A file to sheets, or to every problem in it.

use std::collections::BTreeSet;

use super::{
    Cause, Column, Unreadable,
    drafts::{Draft, Drafts},
    files, header,
    problem::Problems,
    values::{flag, game, whole},
};
use crate::{
    limits::{Limit, MAX_NUMBER},
    name::{self, Name},
    notation::{
        Known, attack_name, attack_to_save, games,
        grammar::NumberSpec,
        spreadsheet::{LongCell, drafts::Cell},
        supplies, technique_to_save,
    },
    resolver::{Game, Number, Numbers, Supply},
    sheet::{Ability, AbilityKind, Sheet},
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Import {
    pub sheets: Vec<Sheet>,
    pub skipped: Skipped,
}

/// What the file holds and the sheets do not.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Skipped {
    pub columns: Vec<String>,
    pub titles: Vec<String>,
    /// Those with no header.
    pub tabs: Vec<String>,
    pub long_cells: Vec<LongCell>,
}

pub fn import(bytes: &[u8]) -> Result<Import, Unreadable> {
    Limit::ImportBytes
        .check(bytes.len())
        .map_err(Unreadable::Over)?;
    let mut read = Drafts::default();
    let mut skipped_tabs = Vec::new();
    let mut long_cells = Vec::new();
    for tab in files::tabs(bytes)? {
        let name = tab.name.clone();
        let separator = tab.separator;
        long_cells.extend(&tab.long_cells);
        match header::grid(tab) {
            // A list of mere names is no tab of sheets, unless it is all that there is.
            Some(grid) if name.is_none() || header::has_more_than_names(&grid) => {
                read.read(&grid, name.as_deref(), separator)?
            }
            Some(_) | None => skipped_tabs.extend(name),
        }
    }
    if read.headings.is_empty() {
        return Err(Unreadable::NoHeader);
    }
    if read.headings.len() == 1 {
        return Err(Unreadable::MissingColumns {
            missing: Vec::new(),
            unknown: read.ignored,
        });
    }

    read.set_titles_aside();
    Limit::Sheets
        .check(read.drafts.len())
        .map_err(Unreadable::Over)?;
    let mut reader = SheetReader {
        problems: std::mem::take(&mut read.problems),
        ..SheetReader::default()
    };
    let sheets: Vec<Sheet> = read
        .drafts
        .iter()
        .filter_map(|draft| reader.sheet(draft))
        .collect();
    for (column, heading) in std::mem::take(&mut read.headings) {
        if matches!(column, Column::Life | Column::Combined(_)) && !reader.used.contains(&column) {
            read.ignore(&heading);
        }
    }

    let SheetReader {
        problems: Problems(mut problems),
        missing,
        ..
    } = reader;
    problems.sort_by(|a, b| (&a.place, a.column).cmp(&(&b.place, b.column)));
    problems.dedup();
    if let Some(missing) = missing {
        Err(Unreadable::MissingColumns {
            missing: missing.into_iter().collect(),
            unknown: read.ignored,
        })
    } else if !problems.is_empty() {
        Err(Unreadable::Rows(problems))
    } else if sheets.is_empty() {
        Err(Unreadable::NoSheets {
            titles: read.titles,
        })
    } else {
        Ok(Import {
            sheets,
            skipped: Skipped {
                columns: read.ignored,
                titles: read.titles,
                tabs: skipped_tabs,
                long_cells,
            },
        })
    }
}

impl Draft {
    fn has(&self, column: Column) -> bool {
        self.cells.iter().any(|cell| cell.column == column)
    }

    /// The game of the first number that it gives, zeros apart.
    fn evident_game(&self) -> Option<Game> {
        let gives = |column| {
            let mut cells = self.cells.iter().filter(|cell| cell.column == column);
            cells.any(|cell| whole(&name::key(&cell.text)) != Some(0))
        };
        let number = games::number_specs()
            .find(|spec| spec.quantity.is_some() && gives(Column::Number(spec.number)));
        let combined = Game::ALL
            .into_iter()
            .find(|&game| gives(Column::Combined(game)));
        number.map(|spec| spec.number.game()).or(combined)
    }

    fn could_tell_its_game(&self) -> bool {
        let tells = |column: &Column| {
            matches!(
                column,
                Column::Game | Column::Number(_) | Column::Combined(_)
            )
        };
        self.columns.iter().any(tells) || self.cells.is_empty()
    }

    /// Its own column or, where its tabs have none, one that stands in for it.
    fn column_of(&self, number: Number) -> Option<Column> {
        let grammar = games::grammar(number.game());
        let mut columns = vec![Column::Number(number)];
        if number == grammar.life {
            columns.push(Column::Life);
        }
        if grammar.combined.contains(&number) {
            columns.push(Column::Combined(number.game()));
        }
        columns
            .into_iter()
            .find(|column| self.columns.contains(column))
    }
}

#[derive(Default)]
struct SheetReader {
    problems: Problems,
    /// Columns that a sheet needs and the file lacks. It is empty where no game can be told.
    missing: Option<BTreeSet<Column>>,
    used: BTreeSet<Column>,
}

impl SheetReader {
    fn sheet(&mut self, draft: &Draft) -> Option<Sheet> {
        let game = self.game(draft)?;
        let mut numbers = Numbers::default();
        for spec in games::number_specs() {
            if spec.number.game() != game {
                self.agreed(draft, Column::Number(spec.number), |text| {
                    of_other_game(spec, text)
                });
            } else if let Some(value) = self.number(draft, spec) {
                numbers.set(spec.number, value);
            }
        }
        let advantage = self.agreed(draft, Column::Advantage, flag).unwrap_or(false);
        let abilities = self.abilities(draft, game);
        let resources = self.resources(draft);
        let mut sheet = Sheet {
            advantage,
            resources,
            ..Sheet::new(draft.name.clone(), numbers.over(None, game)?)
        };
        for (cell, kind, ability) in abilities {
            let learnt = sheet
                .learn(kind, ability)
                .map_err(|limit| Cause::Mistake(limit.into()));
            self.problems.note(cell, learnt);
        }
        Some(sheet)
    }

    fn resources(&mut self, draft: &Draft) -> Vec<Supply> {
        let cells: Vec<&Cell> = draft
            .cells
            .iter()
            .filter(|cell| cell.column == Column::Resources)
            .collect();
        let Some(first) = cells.first() else {
            return Vec::new();
        };
        let text = cells
            .iter()
            .map(|cell| cell.text.as_str())
            .collect::<Vec<_>>()
            .join(", ");
        self.problems
            .note(first, supplies(&text).map_err(Cause::Mistake))
            .unwrap_or_default()
    }

    fn game(&mut self, draft: &Draft) -> Option<Game> {
        let game = self
            .agreed(draft, Column::Game, game)
            .or(draft.evident_game());
        if game.is_none() && !draft.has(Column::Game) {
            if draft.could_tell_its_game() {
                self.problems
                    .add(&draft.place, None, draft.name.as_str(), Cause::NoNumbers);
            } else {
                self.missing.get_or_insert_default();
            }
        }
        game
    }

    fn number(&mut self, draft: &Draft, spec: &NumberSpec) -> Option<u16> {
        let grammar = games::grammar(spec.number.game());
        // A life of `6+5` holds the second one too.
        if grammar.second_life == Some(spec.number) && !draft.has(Column::Number(spec.number)) {
            let life = draft.column_of(grammar.life)?;
            let cell = draft.cells.iter().find(|cell| cell.column == life)?;
            return spec.quantity?.parse(lives(&name::key(&cell.text))?.1).ok();
        }
        let Some(column) = draft.column_of(spec.number) else {
            if spec.need.is_required() {
                self.missing
                    .get_or_insert_default()
                    .insert(Column::Number(spec.number));
            }
            return None;
        };
        self.used.insert(column);
        if spec.need.is_required() && !draft.has(column) {
            self.problems
                .add(&draft.place, Some(column), "", Cause::Missing);
        }
        self.agreed(draft, column, |text| {
            let Some(quantity) = spec.quantity else {
                return Ok(flag(text)?.into());
            };
            let text = if let Column::Combined(game) = column {
                part_of(text, spec.number, game)
            } else if spec.number == grammar.life && grammar.second_life.is_some() {
                lives(text).map_or(text, |(first, _)| first)
            } else {
                text
            };
            let checked = whole(text)
                .ok_or(quantity)
                .and_then(|value| quantity.check(value));
            checked.map_err(|quantity| Cause::Mistake(quantity.into()))
        })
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
                Some(_) | None => Ok(value),
            });
            let value = self.problems.note(cell, value);
            first = first.or(value.map(|value| (cell.place.line, value)));
        }
        first.map(|(_, value)| value)
    }

    fn abilities<'a>(
        &mut self,
        draft: &'a Draft,
        game: Game,
    ) -> Vec<(&'a Cell, AbilityKind, Ability)> {
        let names: Vec<Name> = draft
            .abilities
            .iter()
            .take(100)
            .filter_map(|(name, _)| Name::new(&name.text).ok())
            .collect();
        let mut abilities: Vec<(&Cell, AbilityKind, Ability)> = Vec::new();
        for (name, text) in &draft.abilities {
            let name = self
                .problems
                .note(name, attack_name(&name.text).map_err(Cause::Mistake));
            let read = ability(
                name.clone().unwrap_or_else(Name::unknown),
                text,
                game,
                &names,
            );
            let (Some((kind, ability)), Some(_)) = (self.problems.note(text, read), name) else {
                continue;
            };
            match abilities
                .iter()
                .find(|(.., known)| known.name.same(&ability.name))
            {
                Some((earlier, _, known)) if known.text != ability.text => {
                    self.problems.note::<()>(
                        text,
                        Err(Cause::Contradicts {
                            line: earlier.place.line,
                        }),
                    );
                }
                Some(_) => {}
                None => abilities.push((text, kind, ability)),
            }
        }
        abilities
    }
}

/// Another game's column may hold a zero or a no, and nothing else.
fn of_other_game(spec: &NumberSpec, text: &str) -> Result<(), Cause> {
    let is_nothing = match spec.quantity {
        Some(_) => whole(text) == Some(0),
        None => !flag(text)?,
    };
    if is_nothing {
        Ok(())
    } else {
        Err(Cause::OtherGame)
    }
}

/// One number's part of `4/3/2`. A text with another count of parts stands for each.
fn part_of(text: &str, number: Number, game: Game) -> &str {
    let numbers = games::grammar(game).combined;
    let parts: Vec<&str> = text.split('/').collect();
    match numbers.iter().position(|&other| other == number) {
        Some(at) if parts.len() == numbers.len() => parts[at],
        Some(_) | None => text,
    }
}

fn lives(text: &str) -> Option<(&str, &str)> {
    text.split_once('+').filter(|(first, second)| {
        first.parse::<u16>().is_ok() && second.parse::<u16>().is_ok_and(|life| life <= MAX_NUMBER)
    })
}

fn ability(
    name: Name,
    cell: &Cell,
    game: Game,
    names: &[Name],
) -> Result<(AbilityKind, Ability), Cause> {
    if let Column::Effect(_) = cell.column {
        let technique = technique_to_save(name, &cell.text, game, names).map_err(Cause::Mistake)?;
        return Ok((AbilityKind::Technique, technique));
    }
    let known = Known {
        abilities: names,
        techniques: names,
    };
    let (attack, its_game) = attack_to_save(name, &cell.text, game, known)
        .map_err(|mistake| Cause::in_play(mistake, game))?;
    if its_game != game {
        return Err(Cause::OtherGame);
    }
    Ok((AbilityKind::Attack, attack))
}
