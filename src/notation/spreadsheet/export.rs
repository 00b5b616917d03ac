//! Sheets to CSV, as a Brazilian spreadsheet expects it: semicolons, and UTF-8 with its mark.

use super::{Column, GUARDED, tab::tick};
use crate::{
    name::Name,
    notation::grammar,
    resolver::{Game, Numbers},
    sheet::{Ability, Sheet},
};

/// With no sheets, a template with an example for each game.
pub fn export(sheets: &[Sheet]) -> Result<Vec<u8>, csv::Error> {
    let examples: Vec<Sheet> = Game::ALL.into_iter().filter_map(example).collect();
    let sheets = if sheets.is_empty() { &examples } else { sheets };

    let mut file = Vec::from("\u{feff}");
    let mut writer = csv::WriterBuilder::new()
        .delimiter(b';')
        .terminator(csv::Terminator::CRLF)
        .from_writer(&mut file);
    writer.write_record(Column::exported().map(Column::heading))?;
    for sheet in sheets {
        for row in 0..sheet.attacks.len().max(sheet.techniques.len()).max(1) {
            let cells =
                Column::exported().map(|column| cell(sheet, row, column).unwrap_or_default());
            writer.write_record(cells.map(guarded))?;
        }
    }
    writer.flush()?;
    drop(writer);
    Ok(file)
}

fn example(game: Game) -> Option<Sheet> {
    let example = &grammar(game).example;
    let numbers: Numbers = example.numbers.iter().copied().collect();
    let attack = |&(name, text): &(&str, &str)| Ability::new(Name::cleaned(name), text);
    Some(Sheet {
        attacks: example.attacks.iter().map(attack).collect(),
        ..Sheet::new(Name::cleaned(example.name), numbers.over(None, game)?)
    })
}

fn guarded(cell: String) -> String {
    if cell.starts_with(GUARDED) {
        format!("'{cell}")
    } else {
        cell
    }
}

/// A sheet has a row for each attack and technique, and its numbers are on the first.
fn cell(sheet: &Sheet, row: usize, column: Column) -> Option<String> {
    Some(match column {
        Column::Name => sheet.name.to_string(),
        Column::Attack(_) => sheet.attacks.get(row)?.name.to_string(),
        Column::Life | Column::Combined(_) | Column::Power | Column::Magic => return None,
        Column::Play(_) => sheet.attacks.get(row)?.text.clone(),
        Column::Technique(_) => sheet.techniques.get(row)?.name.to_string(),
        Column::Effect(_) => sheet.techniques.get(row)?.text.clone(),
        Column::Game
        | Column::Number(_)
        | Column::Advantage
        | Column::Turns
        | Column::Hidden
        | Column::Resources
            if row > 0 =>
        {
            return None;
        }
        Column::Game => grammar(sheet.stats.game()).names.first()?.to_string(),
        Column::Number(number) if column.is_tick_box() => {
            tick(sheet.stats.get(number)? == 1).into()
        }
        Column::Number(number) => sheet.stats.get(number)?.to_string(),
        Column::Resources => crate::notation::supplies_text(&sheet.resources),
        Column::Advantage => tick(sheet.advantage).into(),
        Column::Turns => (sheet.traits.extra_turns + 1).to_string(),
        Column::Hidden => tick(sheet.traits.hidden).into(),
    })
}
