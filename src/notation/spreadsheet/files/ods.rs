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
    has_formula: bool,
    /// The rows and columns that it is merged over.
    span: (usize, usize),
}

#[derive(Default)]
struct Position {
    row: usize,
    row_repeats: usize,
    column: usize,
    cell: Option<Cell>,
    /// How deep we are inside comments, pictures and hidden tabs, none of which is read.
    unread_depth: usize,
    /// The style that is being defined.
    style: Option<String>,
    hiding_styles: Vec<String>,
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
    if attribute(cell, "calcext:value-type").is_some_and(|kind| kind == "error") {
        return Some(tab::NO_VALUE.into());
    }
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
        if self.unread_depth > 0 || self.is_unread(element) {
            self.unread_depth += 1;
            return Ok(());
        }
        match element.local_name().as_ref() {
            "style" => self.style = attribute(element, "style:name"),
            "table-properties"
                if attribute(element, "table:display").is_some_and(|shown| shown == "false") =>
            {
                self.hiding_styles.extend(self.style.take());
            }
            "table" => {
                builder.start_tab(&attribute(element, "table:name").unwrap_or_default())?;
                self.row = 0;
            }
            "table-row" => {
                self.row_repeats = repeats(element, "table:number-rows-repeated");
                self.column = 0;
            }
            "table-cell" | "covered-table-cell" => {
                let span = (
                    repeats(element, "table:number-rows-spanned"),
                    repeats(element, "table:number-columns-spanned"),
                );
                let repeats = repeats(element, "table:number-columns-repeated");
                self.cell = Some(Cell {
                    value: value(element),
                    text: String::new(),
                    repeats,
                    has_formula: attribute(element, "table:formula").is_some(),
                    span,
                });
            }

            "s" | "tab" => self.write(" "),
            "line-break" => self.write("\n"),
            _ => {}
        }
        Ok(())
    }

    fn is_unread(&self, element: &BytesStart<'_>) -> bool {
        let name = element.name();
        match name.as_ref() {
            "table:table" => attribute(element, "table:style-name")
                .is_some_and(|style| self.hiding_styles.contains(&style)),
            other => other == "office:annotation" || other.starts_with("draw:"),
        }
    }

    fn write(&mut self, text: &str) {
        if let Some(cell) = &mut self.cell
            && self.unread_depth == 0
        {
            cell.text += text;
        }
    }

    fn close(&mut self, name: &str, builder: &mut TabsBuilder) -> Result<(), Unreadable> {
        if self.unread_depth > 0 {
            self.unread_depth -= 1;
            return Ok(());
        }
        match name {
            "table-row" => self.row = self.row.saturating_add(self.row_repeats),
            "table-cell" | "covered-table-cell" => self.end_cell(builder)?,

            "p" => self.write("\n"),
            _ => {}
        }
        Ok(())
    }

    fn end_cell(&mut self, builder: &mut TabsBuilder) -> Result<(), Unreadable> {
        let Some(cell) = self.cell.take() else {
            return Ok(());
        };
        let text = match cell.value {
            Some(value) => value,
            None if cell.has_formula && cell.text.is_empty() => tab::NO_VALUE.into(),
            None => cell.text,
        };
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
        let (height, width) = cell.span;
        builder.merge(
            self.row..self.row.saturating_add(height),
            columns.start..columns.start.saturating_add(width),
        )
    }
}
