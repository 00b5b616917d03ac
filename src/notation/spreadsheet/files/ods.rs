//! The `content.xml` of an `.ods` file. calamine would lay out every repeated cell in memory before
//! we could count them, so the cells are streamed here.

use quick_xml::{
    Reader,
    escape::unescape,
    events::{BytesStart, Event},
};

use crate::notation::spreadsheet::{
    Unreadable,
    tab::{self, Tab, TabsBuilder},
};

#[derive(Default)]
struct Cell {
    /// What its attributes say it holds, if that is not its text.
    value: Option<String>,
    text: String,
    repeats: usize,
}

#[derive(Default)]
struct Position {
    row: usize,
    row_repeats: usize,
    column: usize,
    cell: Option<Cell>,
    in_comment: bool,
}

pub fn tabs(content: &str) -> Result<Vec<Tab>, Unreadable> {
    let mut reader = Reader::from_str(content);
    reader.config_mut().expand_empty_elements = true;
    let mut builder = TabsBuilder::default();
    let mut at = Position::default();
    loop {
        match reader.read_event().map_err(|_| Unreadable::Damaged)? {
            Event::Start(element) => at.open(&element, &mut builder)?,
            Event::End(element) => at.close(element.local_name().as_ref(), &mut builder)?,
            Event::Text(text) => at.write(&text),
            Event::GeneralRef(entity) => {
                let reference = format!("&{};", &*entity);
                at.write(&unescape(&reference).map_err(|_| Unreadable::Damaged)?);
            }
            Event::Eof => return Ok(builder.finish()),
            _ => {}
        }
    }
}

fn attribute(element: &BytesStart<'_>, name: &str) -> Option<String> {
    let found = element.try_get_attribute(name).ok()??;
    Some(unescape(&found.value).ok()?.into_owned())
}

fn repeats(element: &BytesStart<'_>, name: &str) -> usize {
    attribute(element, name).map_or(1, |count| count.parse().unwrap_or(usize::MAX))
}

fn value(cell: &BytesStart<'_>) -> Option<String> {
    match attribute(cell, "office:value-type")?.as_str() {
        "float" | "currency" | "percentage" => attribute(cell, "office:value"),
        "boolean" => Some(tab::tick(attribute(cell, "office:boolean-value")? == "true").into()),
        "date" | "time" => Some(tab::DATE.into()),
        _ => attribute(cell, "office:string-value"),
    }
}

impl Position {
    fn open(
        &mut self,
        element: &BytesStart<'_>,
        builder: &mut TabsBuilder,
    ) -> Result<(), Unreadable> {
        match element.local_name().as_ref() {
            "table" => {
                builder.start_tab(&attribute(element, "table:name").unwrap_or_default())?;
                self.row = 0;
            }
            "table-row" => {
                self.row_repeats = repeats(element, "table:number-rows-repeated");
                self.column = 0;
            }
            "table-cell" | "covered-table-cell" => {
                let repeats = repeats(element, "table:number-columns-repeated");
                self.cell = Some(Cell {
                    value: value(element),
                    text: String::new(),
                    repeats,
                });
            }
            "annotation" => self.in_comment = true,
            "s" | "tab" => self.write(" "),
            "line-break" => self.write("\n"),
            _ => {}
        }
        Ok(())
    }

    fn write(&mut self, text: &str) {
        if let Some(cell) = &mut self.cell
            && !self.in_comment
        {
            cell.text += text;
        }
    }

    fn close(&mut self, name: &str, builder: &mut TabsBuilder) -> Result<(), Unreadable> {
        match name {
            "table-row" => self.row = self.row.saturating_add(self.row_repeats),
            "table-cell" | "covered-table-cell" => self.end_cell(builder)?,
            "annotation" => self.in_comment = false,
            "p" => self.write("\n"),
            _ => {}
        }
        Ok(())
    }

    fn end_cell(&mut self, builder: &mut TabsBuilder) -> Result<(), Unreadable> {
        let Some(cell) = self.cell.take() else {
            return Ok(());
        };
        let text = cell.value.unwrap_or(cell.text);
        let columns = self.column..self.column.saturating_add(cell.repeats);
        self.column = columns.end;
        if text.trim().is_empty() || columns.is_empty() {
            return Ok(());
        }
        // The builder's limits end these loops.
        for row in self.row..self.row.saturating_add(self.row_repeats) {
            for column in columns.clone() {
                builder.put(row, column, &text)?;
            }
        }
        Ok(())
    }
}
