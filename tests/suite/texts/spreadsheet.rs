//! CSV as spreadsheets save it, and as we export it.

use curinga::internals::{
    features::sheets,
    limits::Limit,
    name::Name,
    notation::{
        self,
        spreadsheet::{Column, Unreadable, export, import},
    },
    resolver::{
        Number, Side, Stats,
        d8::{self, Colour},
        dragoes,
    },
    sheet::{AbilityKind, Sheet},
};
use proptest::{collection::vec, prelude::*};

use crate::support::{
    parsers, seeded,
    strategies::{declaration, size, soup},
};

const CLEAN: &str = include_str!("../../scenarios/sheets/clean.csv");
const NAMES: &str = "= : + - @ ' \" # ＝ 1+1 Aço nome sim , ; | \t 🐉";

const TECHNIQUES: [&str; 9] = [
    "cura 1d6+1, custa 3",
    "dano 8",
    "condição Caído (perde a vez) 1 rodada",
    "+2 dados no ataque, custa 2",
    "na defesa: reduz 1, 1x por rodada",
    "passiva, imune a Choque",
    "no ataque: dano +2",
    "ação: -1 pm, \"ufa; enfim\"",
    "passiva na defesa, sempre: cura 1",
];
const RESOURCES: [&str; 4] = [
    "",
    "poder 0",
    "PM 10, item Flechas 12",
    "Fé 4, item Poção de Cura 2, poder 3, item pm 1",
];
const STRIKES: [&str; 4] = [
    "manobra dano +2, força 3",
    "dano 8",
    "cura 1, custa 2",
    "sem dano, condição Lento (habilidade -2)",
];

fn stats() -> impl Strategy<Value = Stats> {
    let d8 = (
        1..=9999_u16,
        [size(20), size(20), size(20)],
        0..5_u16,
        proptest::option::of(1..9_u16),
    )
        .prop_map(|(vigor, defences, rerolls, second_wind)| {
            Stats::D8(d8::Stats {
                vigor: Some(vigor),
                defences: Some(defences),
                rerolls,
                second_wind,
            })
        });
    let dragoes = (
        proptest::array::uniform4(0..9_u16),
        1..=9999_u16,
        any::<bool>(),
    )
        .prop_map(|([skill, strength, armour, guard], life, dodges)| {
            Stats::Dragoes(dragoes::Stats {
                skill,
                strength,
                armour,
                guard,
                life,
                dodges,
            })
        });
    prop_oneof![d8, dragoes]
}

fn sheet() -> impl Strategy<Value = Sheet> {
    use proptest::sample::select;
    let attacks = vec(
        (
            soup(NAMES),
            declaration(Side::Attack, 20),
            select(&STRIKES[..]),
        ),
        0..4,
    );
    let techniques = vec((soup(NAMES), select(&TECHNIQUES[..])), 0..5);
    (
        soup(NAMES),
        stats(),
        any::<bool>(),
        attacks,
        techniques,
        select(&RESOURCES[..]),
    )
        .prop_map(|(name, stats, advantage, attacks, techniques, resources)| {
            let game = stats.game();
            let resources = notation::supplies(resources).unwrap();
            let mut sheet = Sheet {
                advantage,
                resources,
                ..Sheet::new(Name::cleaned(&name), stats)
            };
            for (name, declared, strike) in attacks {
                let text = if let Stats::D8(_) = stats {
                    declared.to_string()
                } else {
                    strike.into()
                };
                let read = notation::attack_name(&name).and_then(|name| {
                    notation::attack_to_save(name, &text, game, Default::default())
                });
                if let Ok((attack, _)) = read {
                    sheet.learn(AbilityKind::Attack, attack).unwrap();
                }
            }
            for (name, text) in techniques {
                if let Ok(technique) = notation::attack_name(&name).and_then(|name| {
                    notation::technique_to_save(name, text, game, Default::default())
                }) {
                    sheet.learn(AbilityKind::Technique, technique).unwrap();
                }
            }
            sheet
        })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn an_export_holds_no_formula_and_imports_unchanged(mut sheets in vec(sheet(), 1..5)) {
        sheets.sort_by_key(|sheet| sheet.name.key().to_owned());
        sheets.dedup_by(|a, b| a.name.same(&b.name));
        let file = export(&sheets).unwrap();
        for row in csv::ReaderBuilder::new().delimiter(b';').from_reader(&file[..]).records() {
            prop_assert!(row.unwrap().iter().all(|cell| !cell.starts_with(['=', '+', '-', '@', '\t', '\r'])));
        }
        prop_assert_eq!(import(&file, &[]).unwrap().sheets, sheets);
    }

    #[test]
    fn a_sheet_goes_to_text_and_back_unchanged(sheet in sheet()) {
        let text = notation::sheet_text(&sheet);
        prop_assert_eq!(notation::read_sheet(&text, Default::default()), Ok(sheet), "{}", text);
    }

    #[test]
    fn a_damaged_file_is_read_or_explained(damage in vec((0..CLEAN.len(), any::<u8>()), 0..12), tail in vec(any::<u8>(), 0..40)) {
        let mut bytes = CLEAN.as_bytes().to_vec();
        damage.into_iter().for_each(|(at, byte)| bytes[at] = byte);
        parsers::csv(&[&bytes[..], &tail].concat());
        parsers::csv(&tail);
    }
}

#[test]
fn every_way_of_saving_gives_the_same_sheets() {
    let parted = |separator| {
        CLEAN
            .replace(',', separator)
            .replace(&format!("4{separator} 7"), "4, 7")
    };
    let utf16 = |unit: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{}", parted("\t"))
            .encode_utf16()
            .flat_map(unit)
            .collect()
    };
    let files: [(&str, Vec<u8>); 14] = [
        (
            "a Brazilian spreadsheet",
            include_bytes!("../../scenarios/sheets/spreadsheet.csv").into(),
        ),
        ("a byte-order mark", format!("\u{feff}{CLEAN}").into()),
        ("CRLF", CLEAN.replace('\n', "\r\n").into()),
        ("CR", CLEAN.replace('\n', "\r").into()),
        ("UTF-16LE", utf16(u16::to_le_bytes)),
        ("UTF-16BE", utf16(u16::to_be_bytes)),
        ("Excel's hint", format!("sep=;\n{}", parted(";")).into()),
        (
            "titles and blank rows",
            format!("Fichas, 2026\n\n{}", CLEAN.replace('\n', "\n\n")).into(),
        ),
        ("spaces after commas", parted(", ").into()),
        ("no quotes in the last cell", CLEAN.replace('"', "").into()),
        ("decomposed accents", CLEAN.replace('ã', "a\u{303}").into()),
        (
            "decimals",
            CLEAN
                .replace(",10,", ",10.0,")
                .replace("sim", "TRUE")
                .into(),
        ),
        (
            "scientific notation",
            parted(";")
                .replace(";10;", ";1,00E+01;")
                .replace(";6;", ";6E+00;")
                .into(),
        ),
        (
            "a row of sums",
            format!("{CLEAN}Total,,9,6,4,2,4,3,1,10,,,\n").into(),
        ),
    ];
    let clean = import(CLEAN.as_bytes(), &[]).unwrap();
    assert_eq!(
        clean
            .sheets
            .iter()
            .map(|sheet| sheet.attacks.len())
            .collect::<Vec<_>>(),
        [2, 0, 1]
    );
    for (way, file) in files {
        assert_eq!(import(&file, &[]).as_ref(), Ok(&clean), "{way}");
    }
}

#[test]
fn problems_are_named_by_the_files_own_lines() {
    let file = "Título\n\nnome;vigor;fisica;energia;mistica\n\nUrso;1.000;3;3;3\n\"Lin\nce\";2,5;2;2;2\nTatu;4;2;;21\n";
    let Err(Unreadable::Rows(problems)) = import(file.as_bytes(), &[]) else {
        panic!("it was not refused by row")
    };
    let places: Vec<_> = problems
        .iter()
        .map(|problem| (problem.place.line, problem.column.unwrap()))
        .collect();
    let vigor = Column::Number(Number::D8(d8::Number::Vigor));
    let defence = |colour| Column::Number(Number::D8(d8::Number::Defence(colour)));
    assert_eq!(
        places,
        [
            (5, vigor),
            (6, vigor),
            (8, defence(Colour::Yellow)),
            (8, defence(Colour::Blue))
        ]
    );
}

#[test]
fn only_a_row_of_sums_is_skipped_for_its_name() {
    let sheets = |last: &str| {
        let file =
            format!("nome;vigor;fisica;energia;mistica\nUrso;8;3;3;3\nLince;4;2;2;2\n{last}\n");
        import(file.as_bytes(), &[]).unwrap().sheets.len()
    };
    assert_eq!(
        ["TOTAL;12;5;5;5", "Total;12;5;5;4", "Tatu;12;5;5;5"].map(sheets),
        [2, 3, 3]
    );
}

#[test]
fn other_documents_and_broken_archives_are_named_as_such() {
    assert_eq!(
        import(b"PK\x03\x04\x14\0\x06\0", &[]),
        Err(Unreadable::Damaged)
    );
    for start in [
        &b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0\0\0\0\0"[..],
        b"%PDF-1.7",
    ] {
        assert_eq!(import(start, &[]), Err(Unreadable::NotASpreadsheet));
    }
}

#[test]
fn the_template_imports() {
    assert_eq!(import(&export(&[]).unwrap(), &[]).unwrap().sheets.len(), 2);
}

#[test]
fn too_many_rows_or_columns_are_refused_as_such() {
    let rows = format!("nome;vigor\n{}", "a\n".repeat(1_000_000));
    assert_eq!(
        import(rows.as_bytes(), &[]),
        Err(Unreadable::Over(Limit::ImportRows))
    );
    let columns = format!("nome{}\nUrso", ";pv".repeat(40_000));
    assert_eq!(
        import(columns.as_bytes(), &[]),
        Err(Unreadable::Over(Limit::ImportColumns))
    );
    let padded = CLEAN.replace('\n', &format!("{}\n", ",".repeat(16_000)));
    assert_eq!(
        import(padded.as_bytes(), &[]),
        import(CLEAN.as_bytes(), &[])
    );
}

#[test]
fn a_sheet_may_be_written_downwards() {
    let read = |text| notation::read_sheet(text, Default::default());
    for (downwards, usual) in [
        (
            "Boitatá\nVigor: 7\nDefesa: 3/4/2\nChama: azul 5",
            "Boitatá: vigor 7, defesa 3/4/2\nChama: azul 5",
        ),
        (
            "Nome: Iara\n- Vigor 6+5\n- Defesa 3\n- Poder: 2",
            "Iara: vigor 6+5, defesa 3, poder 2",
        ),
        (
            "Brisa:\nHabilidade: 4\nForça: 3\nArmadura: 1\nPV: 10\nPM: 5",
            "Brisa: H4 F3 A1 PV10, pm 5",
        ),
        (
            "Lobo: vigor 3\nDefesa: 2\nAtaque: vermelho 4",
            "Lobo (vigor 3, defesa 2)\nAtaque: vermelho 4",
        ),
    ] {
        assert_eq!(read(downwards), Ok(read(usual).unwrap()), "{downwards}");
    }
    assert_eq!(
        read("Lobo\nVigor: 3\nDefesa: 2\nUivo: azul 99").unwrap_err()[0].line,
        4
    );
}

#[test]
fn a_blessing_is_an_action_unless_it_was_saved_as_an_attack() {
    let text = "Lúcia: H3 F2 A2 PV14\nRasteira: condição Caído (habilidade -1)
        Bênção: condição Abençoado (habilidade +1)\nTapa: golpe: condição Desperto (força +1)";
    let sheet = notation::read_sheet(text, Default::default()).unwrap();
    let kinds: Vec<_> = sheet
        .each_ability()
        .map(|(kind, one)| (kind, one.name.as_str()))
        .collect();
    assert_eq!(
        kinds,
        [
            (AbilityKind::Attack, "Rasteira"),
            (AbilityKind::Attack, "Tapa"),
            (AbilityKind::Technique, "Bênção")
        ]
    );
    let again = notation::read_sheet(&notation::sheet_text(&sheet), Default::default());
    assert_eq!(again, Ok(sheet));
}

#[test]
fn an_update_changes_only_what_it_states() {
    let sheet = |text| notation::read_sheet(text, Default::default()).unwrap();
    let old = [sheet(
        "Lira: vigor 6+5, defesa 4/3/2, rerrola 1, iniciativa, PM 3, item Corda 1\nRaio: azul 5",
    )];
    for (file, new) in [
        (
            "nome;vigor\nLira;8",
            "Lira: vigor 8+5, defesa 4/3/2, rerrola 1, iniciativa, PM 3, item Corda 1\nRaio: azul 5",
        ),
        (
            "nome;pm;iniciativa;ataque\nLira;9;não;Soco: vermelho 2",
            "Lira: vigor 6+5, defesa 4/3/2, rerrola 1, item Corda 1, PM 9\nRaio: azul 5\nSoco: vermelho 2",
        ),
    ] {
        assert_eq!(import(file.as_bytes(), &old).unwrap().sheets, [sheet(new)]);
    }
}

#[test]
fn what_is_left_out_or_refused_is_named_by_its_real_cause() {
    let file = "nome;notas;ataque;poder;vigor;fisica;energia;mistica;defesa\nLobo;x;morde forte;Uivo;3;1;1;1;2";
    let left_out = import(file.as_bytes(), &[]).unwrap().skipped.columns;
    assert_eq!(left_out, ["defesa", "ataque", "poder", "notas"]);
    let refusal = |file: &str| sheets::view::unreadable(&import(file.as_bytes(), &[]).unwrap_err());
    let many: String = (0..327)
        .map(|number| format!("Lobo {number};3;2\n"))
        .collect();
    assert!(
        refusal(&format!("nome;vigor;defesa\n{many}"))
            .text
            .unwrap()
            .contains("mais de 200 fichas")
    );
    assert!(
        !refusal("nome;hp;efeito;cor\nLobo;3;x;azul")
            .text
            .unwrap()
            .contains("efeito")
    );
    let mixed = refusal("nome;vigor;defesa;pv\nLobo;3;2;8").card.unwrap();
    assert!(mixed.lines[0].contains("pela coluna **vigor**"));
}
