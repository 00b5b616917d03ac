//! Snapshots of what the scripts in `tests/transcripts` make the bot send.

use curinga::internals::{
    app::Refusal, features::sheets, local::Hiccup, ui, ui::Trouble, view::notes,
};
use rand::{RngExt, SeedableRng, rngs::StdRng};

use crate::support::{Table, in_repository, transcript};

#[derive(Clone, Copy, PartialEq)]
enum Dice {
    Emojis,
    Digits,
}

async fn check(name: &str, shown: Dice, settings: &[(&'static str, &str)]) {
    let folder = in_repository("tests/transcripts");
    let script = std::fs::read_to_string(folder.join(format!("{name}.txt"))).unwrap();
    let mut faces = Table::dice(&script);
    let mut rng = StdRng::seed_from_u64(8);
    faces.extend((0..500).map(|_| rng.random_range(1..=120)));

    let mut table = Table::custom(&faces, settings, async |discord, _| {
        if shown == Dice::Digits {
            discord.state().emojis.clear();
            discord.state().hiccups.push(Hiccup {
                route: "/emojis",
                error: Some((403, 0)),
                ..Hiccup::default()
            });
        }
    })
    .await;
    if shown == Dice::Emojis {
        table.dice_uploaded().await;
    }
    table.session.client.folder = folder;

    snapshot(name, &transcript(&mut table, &script).await);
}

fn snapshot(name: &str, text: &str) {
    let folder = in_repository("tests/transcripts");
    insta::with_settings!({ snapshot_path => folder, prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, text);
    });
}

#[tokio::test]
async fn d8_attacks_with_no_combat() {
    check("d8-alone", Dice::Digits, &[]).await;
}

#[tokio::test]
async fn a_d8_combat() {
    check("d8-combat", Dice::Emojis, &[]).await;
}

#[tokio::test]
async fn a_dragoes_combat() {
    check("dragoes", Dice::Digits, &[]).await;
}

#[tokio::test]
async fn a_campaign() {
    check("campaign", Dice::Digits, &[]).await;
}

#[tokio::test]
async fn a_crowded_combat() {
    check("crowd", Dice::Digits, &[]).await;
}

#[tokio::test]
async fn sheets_and_tools() {
    check("tools", Dice::Digits, &[]).await;
}

#[tokio::test]
async fn mistakes() {
    check("mistakes", Dice::Digits, &[]).await;
}

#[tokio::test]
async fn refusals() {
    check("refusals", Dice::Digits, &[]).await;
}

#[tokio::test]
async fn troubles() {
    check("troubles", Dice::Digits, &[("CURINGA_RATE_LIMIT", "1")]).await;
}

#[test]
fn notes_that_no_script_can_bring_about() {
    let troubles = [
        Trouble::Fault("abc123"),
        Trouble::Busy,
        Trouble::TooSlowForForm,
        Trouble::Done,
    ]
    .map(ui::trouble);
    let refusals = [Refusal::GONE, sheets::view::download_failed().into()]
        .map(|refusal| notes::refusal(&refusal));
    let notes: Vec<String> = troubles
        .into_iter()
        .chain(refusals)
        .map(|note| note.text.unwrap())
        .collect();
    snapshot("notes", &notes.join("\n"));
}
