//! Every field and variant that is stored or posted is in a frozen sample, and still reads.

use std::path::PathBuf;

use curinga::internals::{
    app::Shared,
    features::{
        Control, action, attack, combat, encounters, help, help::Topic, party, privacy, reports,
        rolls, sheets,
    },
    posts::{Panel, PostedExchange},
    sheet::{Encounter, Sheet},
    store::{
        Stashed,
        format::{from_format_1, from_format_3},
    },
    table::{Combat, Event, Settings, UndoStep},
    ui::CustomId,
};
use serde::de::DeserializeOwned;
use serde_json::Value;
use sqlx::{AssertSqlSafe, ConnectOptions};

use crate::support::{Census, in_repository};

fn frozen(ending: &str) -> Vec<PathBuf> {
    let files = std::fs::read_dir(in_repository("tests/frozen")).unwrap();
    let paths = files.map(|file| file.unwrap().path());
    paths
        .filter(|path| path.to_str().unwrap().ends_with(ending))
        .collect()
}

async fn read_column<T: DeserializeOwned>(census: &Census, table: &str, column: &str) {
    for path in frozen(".db") {
        let options = curinga::internals::config::Database::new()
            .filename(path)
            .immutable(true)
            .read_only(true);
        let mut connection = options.connect().await.unwrap();
        let exists = sqlx::query("SELECT 1 FROM sqlite_schema WHERE name = ?").bind(table);
        if exists
            .fetch_optional(&mut connection)
            .await
            .unwrap()
            .is_none()
        {
            continue;
        }
        let query = sqlx::query_scalar(AssertSqlSafe(format!("SELECT {column} FROM {table}")));
        let documents: Vec<String> = query.fetch_all(&mut connection).await.unwrap();
        for document in documents {
            let mut document: Value = serde_json::from_str(&document).unwrap();
            if let Some(old) = document.get_mut("v1") {
                census.read::<T>(&from_format_1(old.take()));
            } else if let Some(old) = document.get_mut("v3") {
                census.read::<T>(&from_format_3(old.take()));
            } else {
                census.read::<T>(&document["v4"]);
            }
        }
    }
}

#[tokio::test]
async fn the_samples_hold_exactly_what_can_be_stored() {
    let census = Census::default();
    read_column::<Settings>(&census, "channels", "settings").await;
    read_column::<Combat>(&census, "combats", "doc").await;
    read_column::<Panel>(&census, "combats", "board").await;
    read_column::<UndoStep>(&census, "undo_steps", "doc").await;
    read_column::<Event>(&census, "history", "doc").await;
    read_column::<PostedExchange>(&census, "exchanges", "doc").await;
    read_column::<Combat>(&census, "teams", "doc").await;
    read_column::<Encounter>(&census, "encounters", "doc").await;
    read_column::<Sheet>(&census, "sheets", "doc").await;
    read_column::<Stashed>(&census, "keepsakes", "doc").await;

    // A pool never holds these: these conditions change no dice, and rerolls become its allowance.
    let never_stored = [
        "BuiltIn::bleeding is in no frozen sample",
        "BuiltIn::poison is in no frozen sample",
        "BuiltIn::daze is in no frozen sample",
        "BuiltIn::judgement is in no frozen sample",
        "Clause::rerolls is in no frozen sample",
        "Clause::open_rerolls is in no frozen sample",
        // Defaults are left out of the document.
        "Hold::no is in no frozen sample",
        "Timing::once is in no frozen sample",
    ];
    let mut gaps = census.gaps();
    gaps.retain(|gap| !never_stored.contains(&gap.as_str()));
    await_a_sample("stored", &gaps);
}

#[test]
fn the_samples_hold_exactly_what_can_be_posted() {
    let census = Census::default();
    for path in frozen("-controls.txt") {
        for id in std::fs::read_to_string(path).unwrap().lines() {
            let json = serde_json::from_str(id.strip_prefix("1:").unwrap()).unwrap();
            match Control::decode(&CustomId(id.into())).expect(id) {
                Control::Shared(_) => census.read::<Shared>(&json),
                Control::Attack(_) => census.read::<attack::Control>(&json),
                Control::Action(_) => census.read::<action::Control>(&json),
                Control::Combat(_) => census.read::<combat::Control>(&json),
                Control::Party(_) => census.read::<party::Control>(&json),
                Control::Sheets(_) => census.read::<sheets::Control>(&json),
                Control::Encounters(_) => census.read::<encounters::Control>(&json),
                Control::Rolls(_) => census.read::<rolls::Control>(&json),
                Control::Reports(_) => census.read::<reports::Control>(&json),
                Control::Help(_) => census.read::<help::Control>(&json),
                Control::Privacy(_) => census.read::<privacy::Control>(&json),
            }
        }
    }
    for path in frozen("-topics.txt") {
        for value in std::fs::read_to_string(path).unwrap().lines() {
            census.read::<Topic>(&serde_json::from_str(value).unwrap());
        }
    }
    await_a_sample("posted", &census.gaps());
}

#[test]
fn the_census_notices_what_is_added_and_what_is_dropped() {
    #[derive(serde::Deserialize)]
    #[expect(dead_code, reason = "only its shape is read")]
    enum Shape {
        Old { kept: u8, added: Option<u8> },
        New,
    }

    let census = Census::default();
    census.read::<Vec<Shape>>(&serde_json::json!([{ "Old": { "kept": 1, "dropped": 2 } }]));
    let expected = [
        "Old::added is in no frozen sample",
        "Old::dropped is in a frozen sample, and would be lost",
        "Shape::New is in no frozen sample",
    ];
    assert_eq!(census.gaps(), expected);
}

/// Nothing may be lost. What is new since the last release is listed in a snapshot, until its own sample is frozen.
fn await_a_sample(name: &str, gaps: &[String]) {
    assert!(
        gaps.iter()
            .all(|gap| gap.ends_with("is in no frozen sample")),
        "{gaps:?}"
    );
    let folder = in_repository("tests/frozen");
    insta::with_settings!({ snapshot_path => folder, prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(format!("unfrozen-{name}"), gaps.join("\n"));
    });
}
