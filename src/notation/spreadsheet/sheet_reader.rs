//! One character's cells to a sheet.

use std::collections::BTreeSet;

use super::{
    Cause, Column,
    drafts::Draft,
    problem::Problems,
    values::{flag, game, whole},
};
use crate::{
    limits::MAX_NUMBER,
    name::{self, Name},
    notation,
    notation::{
        Quantity, attack_name, attack_to_save, games, grammar::NumberSpec,
        spreadsheet::drafts::Cell, starts_declaration, supplies, supplies_text, technique_to_save,
    },
    resolver::{Game, Number, Numbers, Supply},
    sheet::{Abilities, Ability, AbilityKind, KnownNames, Sheet, Traits},
};

impl Draft {
    fn cells_of(&self, column: Column) -> impl Iterator<Item = &Cell> {
        self.cells.iter().filter(move |cell| cell.column == column)
    }

    fn has(&self, column: Column) -> bool {
        self.cells_of(column).next().is_some()
    }

    /// The game of the first number that it gives, zeros apart, and the column of that number.
    fn evident_game(&self) -> Option<(Game, Column)> {
        let gives = |&(_, column): &(Game, Column)| {
            self.cells_of(column)
                .any(|cell| whole(&name::key(&cell.text)) != Some(0))
        };
        let numbers = games::number_specs().filter(|spec| spec.quantity.is_some());
        let numbers = numbers.map(|spec| (spec.number.game(), Column::Number(spec.number)));
        let mut telling: Vec<(Game, Column)> = numbers
            .chain(Game::ALL.map(|game| (game, Column::Combined(game))))
            .collect();
        if let Some(found) = telling.iter().copied().find(gives) {
            return Some(found);
        }
        // Zeros tell too, where they stand under one game's headings only.
        telling.retain(|&(_, column)| self.has(column));
        let &(game, column) = telling.first()?;
        telling
            .iter()
            .all(|&(other, _)| other == game)
            .then_some((game, column))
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
pub struct SheetReader {
    pub problems: Problems,
    /// Columns that a sheet needs and the file lacks. It is empty where no game can be told.
    pub missing: Option<BTreeSet<Column>>,
    pub used: BTreeSet<Column>,
    /// Columns that hold something else than their heading promised.
    pub left_out: BTreeSet<Column>,
}

impl SheetReader {
    pub fn sheet(&mut self, draft: &Draft, old: Option<&Sheet>) -> Option<Sheet> {
        let (game, chosen_by) = self.game(draft, old)?;
        let other_game = Cause::OtherGame { game, chosen_by };
        let old = old.filter(|old| old.stats.game() == game);
        let mut numbers = Numbers::default();
        for spec in games::number_specs() {
            if spec.number.game() != game {
                self.agreed(draft, Column::Number(spec.number), |text| {
                    if is_nothing(spec, text)? {
                        Ok(())
                    } else {
                        Err(other_game.clone())
                    }
                });
            } else if let Some(value) =
                self.number(draft, spec, spec.need.is_required() && old.is_none())
            {
                numbers.set(spec.number, value);
            }
        }
        let advantage = self.agreed(draft, Column::Advantage, flag);
        let hidden = self.agreed(draft, Column::Hidden, flag);
        let turns = self.agreed(draft, Column::Turns, |text| {
            let turns = whole(text)
                .ok_or(Quantity::TURNS_A_ROUND)
                .and_then(|turns| Quantity::TURNS_A_ROUND.check(turns));
            turns.map_err(|quantity| Cause::Mistake(quantity.into()))
        });
        let abilities = self.abilities(draft, old, game, &other_game);
        let resources = self.resources(draft, old);
        let stats = numbers.over(old.map(|old| old.stats), game)?;
        let base = old
            .cloned()
            .unwrap_or_else(|| Sheet::new(draft.name.clone(), stats));
        let mut sheet = Sheet {
            name: draft.name.clone(),
            stats,
            advantage: advantage.unwrap_or(base.advantage),
            traits: Traits {
                extra_turns: turns.map_or(base.traits.extra_turns, |turns| turns as u8 - 1),
                hidden: hidden.unwrap_or(base.traits.hidden),
            },
            resources,
            ..base
        };
        for (cell, kind, ability) in abilities {
            let learnt = sheet
                .learn(kind, ability)
                .map_err(|limit| Cause::Mistake(limit.into()));
            self.problems.note(cell, learnt);
        }
        Some(sheet)
    }

    fn resources(&mut self, draft: &Draft, old: Option<&Sheet>) -> Vec<Supply> {
        let mut resources = old.map_or(Vec::new(), |old| old.resources.clone());
        if let Some(first) = draft.cells_of(Column::Resources).next() {
            let texts: Vec<&str> = draft
                .cells_of(Column::Resources)
                .map(|cell| cell.text.as_str())
                .collect();
            let read = supplies(&texts.join(", ")).map_err(Cause::Mistake);
            resources = self.problems.note(first, read).unwrap_or_default();
        }
        for column in [Column::Power, Column::Magic] {
            let Some(cell) = draft.cells_of(column).next() else {
                continue;
            };
            let Some(amount) = whole(&name::key(&cell.text)) else {
                self.left_out.insert(column);
                continue;
            };
            let resource = column.heading();
            resources.retain(|one| one.name.key() != resource);
            if amount > 0 {
                let text = format!("{}, {resource} {amount}", supplies_text(&resources));
                let read = supplies(&text).map_err(Cause::Mistake);
                resources = self.problems.note(cell, read).unwrap_or(resources);
            }
        }
        resources
    }

    fn game(&mut self, draft: &Draft, old: Option<&Sheet>) -> Option<(Game, Option<Column>)> {
        let stated = self
            .agreed(draft, Column::Game, game)
            .map(|game| (game, Column::Game));
        let told = stated
            .or(draft.evident_game())
            .map(|(game, column)| (game, Some(column)));
        let game = told.or(old.map(|old| (old.stats.game(), None)));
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

    fn number(&mut self, draft: &Draft, spec: &NumberSpec, is_required: bool) -> Option<u16> {
        let grammar = games::grammar(spec.number.game());
        // A life of `6+5` holds the second one too.
        if grammar.second_life == Some(spec.number) && !draft.has(Column::Number(spec.number)) {
            let life = draft.column_of(grammar.life)?;
            let cell = draft.cells.iter().find(|cell| cell.column == life)?;
            return spec.quantity?.parse(lives(&name::key(&cell.text))?.1).ok();
        }
        let Some(column) = draft.column_of(spec.number) else {
            if is_required {
                self.missing
                    .get_or_insert_default()
                    .insert(Column::Number(spec.number));
            }
            return None;
        };
        self.used.insert(column);
        if is_required && !draft.has(column) {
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
        for cell in draft.cells_of(column) {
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
        old: Option<&Sheet>,
        game: Game,
        other_game: &Cause,
    ) -> Vec<(&'a Cell, AbilityKind, Ability)> {
        let written = draft.abilities.iter().take(100).filter_map(|(name, text)| {
            Some(Ability::new(attack_name(&name.text).ok()?, &text.text))
        });
        // Which of them are attacks is not known yet, so any may be called as a technique.
        let names = notation::names_in(&Abilities {
            attacks: Vec::new(),
            techniques: written
                .chain(
                    old.into_iter()
                        .flat_map(Sheet::each_ability)
                        .map(|(_, one)| one.clone()),
                )
                .collect(),
        });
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
                other_game,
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
        for (number, cell) in (1..).zip(&draft.lone_attacks) {
            let (name, roll) = name_and_roll(cell, number);
            let is_roll = starts_declaration(&roll.text)
                && !roll.text.starts_with(|c: char| c.is_ascii_digit());
            match ability(name, &roll, game, &names, other_game) {
                Err(_) if !is_roll => _ = self.left_out.insert(cell.column),
                read => abilities.extend(
                    self.problems
                        .note(cell, read)
                        .map(|(kind, one)| (cell, kind, one)),
                ),
            }
        }
        abilities
    }
}

/// Another game's column may hold a zero or a no, and nothing else.
fn is_nothing(spec: &NumberSpec, text: &str) -> Result<bool, Cause> {
    Ok(match spec.quantity {
        Some(_) => whole(text) == Some(0),
        None => !flag(text)?,
    })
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
    names: &KnownNames,
    other_game: &Cause,
) -> Result<(AbilityKind, Ability), Cause> {
    if let Column::Effect(_) = cell.column {
        let technique =
            technique_to_save(name, &cell.text, game, names.into()).map_err(Cause::Mistake)?;
        return Ok((AbilityKind::Technique, technique));
    }
    let known = names.into();
    let (attack, its_game) = attack_to_save(name, &cell.text, game, known)
        .map_err(|mistake| Cause::in_declaration(mistake, game))?;
    if its_game != game {
        return Err(other_game.clone());
    }
    Ok((AbilityKind::Attack, attack))
}

/// `Mordida: vermelho 4`, or a roll alone, which is named by its place among the character's.
fn name_and_roll(cell: &Cell, number: u32) -> (Name, Cell) {
    if let Some((head, roll)) = cell.text.split_once(':')
        && !starts_declaration(head)
        && let Ok(name) = attack_name(head)
    {
        return (
            name,
            Cell {
                text: roll.trim().into(),
                ..cell.clone()
            },
        );
    }
    // `Ataque 2` would read as a roll.
    let name = if number == 1 {
        Name::cleaned("Ataque")
    } else {
        Name::cleaned("Golpe").numbered(number)
    };
    (name, cell.clone())
}
