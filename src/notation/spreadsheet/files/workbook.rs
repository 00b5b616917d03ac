//! `.xlsx` and `.ods` files. Both are archives, and both can claim far more than they hold, so they
//! are measured first and then read cell by cell.

use std::{
    io::{Cursor, Read},
    panic::{AssertUnwindSafe, catch_unwind},
};

use calamine::{DataRef, Dimensions, Reader, SheetType, SheetVisible, Xlsx};
use zip::ZipArchive;

use super::ods;
use crate::{
    limits::Limit,
    notation::spreadsheet::{
        Unreadable,
        tab::{self, Tab, TabsBuilder},
    },
};

const MOST_ENTRIES: usize = 2000;

pub fn tabs(bytes: &[u8]) -> Result<Vec<Tab>, Unreadable> {
    // The libraries may panic on a damaged file.
    catch_unwind(AssertUnwindSafe(|| read(bytes))).unwrap_or(Err(Unreadable::Damaged))
}

fn read(bytes: &[u8]) -> Result<Vec<Tab>, Unreadable> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| Unreadable::Damaged)?;
    check_unpacked_size(&mut archive)?;
    let mut content = String::new();
    match archive.by_name("content.xml") {
        Ok(mut file) => file
            .read_to_string(&mut content)
            .map_err(|_| Unreadable::Damaged)?,
        Err(_) => return xlsx(bytes),
    };
    ods::tabs(&content)
}

/// By unpacking, as the sizes that an archive states may be false.
fn check_unpacked_size(archive: &mut ZipArchive<Cursor<&[u8]>>) -> Result<(), Unreadable> {
    let too_much = Unreadable::Over(Limit::UnpackedBytes);
    if archive.len() > MOST_ENTRIES {
        return Err(too_much);
    }
    let mut room = Limit::UnpackedBytes.most() as u64;
    for index in 0..archive.len() {
        let file = archive.by_index(index).map_err(|_| Unreadable::Damaged)?;
        let size = std::io::copy(&mut file.take(room + 1), &mut std::io::sink());
        room = room
            .checked_sub(size.map_err(|_| Unreadable::Damaged)?)
            .ok_or(too_much.clone())?;
    }
    Ok(())
}

fn xlsx(bytes: &[u8]) -> Result<Vec<Tab>, Unreadable> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(|_| Unreadable::NotASpreadsheet)?;
    let sheets = workbook.sheets_metadata().iter().filter(|sheet| {
        sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible
    });
    let names: Vec<String> = sheets.map(|sheet| sheet.name.clone()).collect();

    let mut builder = TabsBuilder::default();
    for name in names {
        builder.start_tab(&name)?;
        let merged = workbook
            .merge_cells_by_sheet_name(&name)
            .unwrap_or_default();
        let mut cells = workbook
            .worksheet_cells_reader(&name)
            .map_err(|_| Unreadable::Damaged)?;
        while let Some(cell) = cells
            .next_cell_with_formula_metadata()
            .map_err(|_| Unreadable::Damaged)?
        {
            let (row, column) = cell.pos;
            let text = match cell.value {
                DataRef::Empty if cell.formula.is_some() => tab::NO_VALUE.into(),
                _ => text(&cell.value),
            };
            builder.put(row as usize, column as usize, &text)?;
        }
        for Dimensions { start, end } in merged {
            let span = |first: u32, last: u32| first as usize..last as usize + 1;
            builder.merge(span(start.0, end.0), span(start.1, end.1))?;
        }
    }
    Ok(builder.finish())
}

fn text<'a>(value: &'a DataRef<'_>) -> std::borrow::Cow<'a, str> {
    match value {
        DataRef::Empty => "".into(),
        DataRef::String(text) => text.into(),
        DataRef::SharedString(text) => (*text).into(),
        DataRef::Int(number) => number.to_string().into(),
        DataRef::Float(number) => number.to_string().into(),
        DataRef::Bool(ticked) => tab::tick(*ticked).into(),
        DataRef::DateTime(_) | DataRef::DateTimeIso(_) | DataRef::DurationIso(_) => {
            tab::DATE.into()
        }
        DataRef::Error(_) => tab::NO_VALUE.into(),
    }
}
