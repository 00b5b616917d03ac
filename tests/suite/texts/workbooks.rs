//! `.xlsx` and `.ods` files, honest and not.

use std::io::{Cursor, Write};

use curinga::internals::{
    limits::Limit,
    notation::spreadsheet::{Cause, Unreadable, import},
};
use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

const CAMPAIGN: &[u8] = include_bytes!("../../scenarios/imports/campanha.xlsx");

fn archive(name: &str, content: &str, base: &[u8]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    if let Ok(mut base) = ZipArchive::new(Cursor::new(base)) {
        for index in 0..base.len() {
            let file = base.by_index(index).unwrap();
            if file.name().unwrap() != name {
                writer.raw_copy_file(file).unwrap();
            }
        }
    }
    writer
        .start_file(name, SimpleFileOptions::default())
        .unwrap();
    writer.write_all(content.as_bytes()).unwrap();
    writer.finish().unwrap().into_inner()
}

fn ods(rows: &str) -> Vec<u8> {
    let cell = |text| format!("<table:table-cell><text:p>{text}</text:p></table:table-cell>");
    let header = ["Nome", "Vigor", "Física", "Energia", "Mística"]
        .map(cell)
        .concat();
    let content = format!(
        "<office:document-content><table:table table:name=\"A\">\
         <table:table-row>{header}</table:table-row>{rows}</table:table></office:document-content>"
    );
    archive("content.xml", &content, &[])
}

fn ods_row(repeats: u32) -> String {
    format!(
        "<table:table-row table:number-rows-repeated=\"{repeats}\">\
         <table:table-cell><text:p>João<text:s/>&amp; Cia</text:p></table:table-cell>\
         <table:table-cell table:number-columns-repeated=\"4\" office:value-type=\"float\" \
         office:value=\"3\"><text:p>3,00</text:p></table:table-cell>\
         <table:table-cell table:number-columns-repeated=\"16000\"/></table:table-row>"
    )
}

#[test]
fn an_ods_file_reads_as_its_csv_would_whatever_its_empty_tail() {
    let tail = "<table:table-row table:number-rows-repeated=\"1048000\">\
                <table:table-cell table:number-columns-repeated=\"16384\"/></table:table-row>";
    let csv = import(
        "nome;vigor;fisica;energia;mistica\nJoão & Cia;3;3;3;3".as_bytes(),
        &[],
    )
    .unwrap();
    assert_eq!(import(&ods(&(ods_row(1) + tail)), &[]), Ok(csv));
}

#[test]
fn a_claim_of_a_million_rows_is_refused() {
    let too_many = Err(Unreadable::Over(Limit::ImportRows));
    assert_eq!(import(&ods(&ods_row(1_000_000)), &[]), too_many);

    let sheet = "<worksheet><dimension ref=\"A1:XFD1048576\"/><sheetData>\
                 <row r=\"1048576\"><c r=\"A1048576\"><v>1</v></c></row></sheetData></worksheet>";
    assert_eq!(
        import(&archive("xl/worksheets/sheet1.xml", sheet, CAMPAIGN), &[]),
        too_many
    );
}

#[test]
fn an_archive_that_unpacks_past_the_limit_is_refused() {
    let padding = " ".repeat(Limit::UnpackedBytes.most());
    let bomb = archive("xl/padding.xml", &padding, CAMPAIGN);
    assert_eq!(
        import(&bomb, &[]),
        Err(Unreadable::Over(Limit::UnpackedBytes))
    );
}

#[test]
fn a_workbook_that_is_cut_or_damaged_is_read_or_explained() {
    for at in (0..CAMPAIGN.len()).step_by(61) {
        let mut damaged = CAMPAIGN.to_vec();
        damaged[at] ^= 0x55;
        crate::support::parsers::csv(&damaged);
        assert!(import(&CAMPAIGN[..at], &[]).is_err());
    }
}

fn text_cell(text: &str) -> String {
    format!("<table:table-cell><text:p>{text}</text:p></table:table-cell>")
}

const THREES: &str = r#"<table:table-cell table:number-columns-repeated="4" office:value-type="float" office:value="3"/>"#;

#[test]
fn an_ods_file_is_read_as_its_owner_sees_it() {
    let picture = "<table:table-cell><draw:frame><svg:title>Foto</svg:title></draw:frame><text:p>Lobo</text:p></table:table-cell>";
    let merged = r#"<table:table-cell table:number-columns-spanned="4" table:number-rows-spanned="2" office:value-type="float" office:value="3"/>"#;
    let hiding = r#"<style:style style:name="ta2"><style:table-properties table:display="false"/></style:style>"#;
    let header = ["Nome", "Vigor", "Defesa"].map(text_cell).concat();
    let rows = format!(
        "<table:table-row>{picture}{merged}</table:table-row><table:table-row>{}</table:table-row></table:table>{hiding}\
         <table:table table:style-name=\"ta2\"><table:table-row>{header}</table:table-row>\
         <table:table-row>{}{THREES}</table:table-row>",
        text_cell("Urso"),
        text_cell("Rascunho")
    );
    let seen = import(b"nome;vigor;defesa\nLobo;3;3\nUrso;3;3", &[]);
    assert_eq!(import(&ods(&rows), &[]), seen);
}

#[test]
fn a_formula_with_no_value_is_named_once() {
    for formula in [
        r#"<table:table-cell table:formula="of:=1/0" office:value-type="string" office:string-value="" calcext:value-type="error"/>"#,
        r#"<table:table-cell table:formula="of:=1+2"/>"#,
    ] {
        let row = format!(
            "<table:table-row>{}{formula}{THREES}</table:table-row>",
            text_cell("Lobo")
        );
        let Err(Unreadable::Rows(problems)) = import(&ods(&row), &[]) else {
            panic!("{formula}")
        };
        let causes: Vec<_> = problems.into_iter().map(|problem| problem.cause).collect();
        assert_eq!(causes, [Cause::NoValue]);
    }
}
