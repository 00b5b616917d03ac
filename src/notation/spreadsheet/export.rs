//! Sheets to CSV, as a Brazilian spreadsheet expects it: semicolons, and UTF-8 with its mark.

use super::{Column, GUARDED, HEADINGS};
use crate::{
    notation::Sheet,
    resolver::{Stats, d8::Colour},
};

const TEMPLATE: &str = "\
d8;Capitão Aço;6;4;2;1;0;;;;;;;não;Raio;amarelo 4, 7: Choque\r\n\
;Capitão Aço;;;;;;;;;;;;;Soco;vermelho 5\r\n\
dragoes;Brisa;;;;;;4;3;1;10;2;sim;não;Estocada;manobra dano +2\r\n";

/// With no sheets, a template with two examples.
pub fn export(sheets: &[Sheet]) -> Result<Vec<u8>, csv::Error> {
    let mut file = Vec::from("\u{feff}");
    let mut writer = csv::WriterBuilder::new().delimiter(b';').terminator(csv::Terminator::CRLF).from_writer(&mut file);
    writer.write_record(HEADINGS.map(|(column, _)| column.heading()))?;
    for sheet in sheets {
        for row in 0..sheet.attacks.len().max(1) {
            let cells = HEADINGS.map(|(column, _)| cell(sheet, row, column).unwrap_or_default());
            writer.write_record(cells.map(|cell| if cell.starts_with(GUARDED) { format!("'{cell}") } else { cell }))?;
        }
    }
    writer.flush()?;
    drop(writer);
    if sheets.is_empty() {
        file.extend(TEMPLATE.bytes());
    }
    Ok(file)
}

fn cell(sheet: &Sheet, row: usize, column: Column) -> Option<String> {
    let flag = |set| if set { "sim" } else { "não" }.to_owned();
    Some(match (column, sheet.stats) {
        (Column::Name, _) => sheet.name.to_string(),
        (Column::Attack, _) => sheet.attacks.get(row)?.name.to_string(),
        (Column::Play, _) => sheet.attacks.get(row)?.text.clone(),
        _ if row > 0 => return None,
        (Column::Advantage, _) => flag(sheet.advantage),
        (Column::Game, Stats::D8(_)) => "d8".into(),
        (Column::Vigor, Stats::D8(stats)) => stats.vigor?.to_string(),
        (Column::Physical, Stats::D8(stats)) => stats.defence(Colour::Red)?.get().to_string(),
        (Column::Energy, Stats::D8(stats)) => stats.defence(Colour::Yellow)?.get().to_string(),
        (Column::Mystic, Stats::D8(stats)) => stats.defence(Colour::Blue)?.get().to_string(),
        (Column::Rerolls, Stats::D8(stats)) => stats.rerolls.to_string(),
        (Column::Game, Stats::Dragoes(_)) => "dragoes".into(),
        (Column::Skill, Stats::Dragoes(stats)) => stats.skill.to_string(),
        (Column::Strength, Stats::Dragoes(stats)) => stats.strength.to_string(),
        (Column::Armour, Stats::Dragoes(stats)) => stats.armour.to_string(),
        (Column::Life, Stats::Dragoes(stats)) => stats.life.to_string(),
        (Column::Guard, Stats::Dragoes(stats)) => stats.guard.to_string(),
        (Column::Dodges, Stats::Dragoes(stats)) => flag(stats.dodges),
        _ => return None,
    })
}
