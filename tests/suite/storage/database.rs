//! The stored format: released databases keep opening, and backups restore.

use curinga::internals::{local::Message, store::format::MIGRATIONS};
use serde_json::{Value, json};

use crate::{
    discord::command_line::run,
    support::{Table, connect, count, execute, in_repository},
};

/// Plays `NAME-before.txt`, and keeps the database and the messages. It runs only for a sample that
/// is missing.
async fn freeze(name: &str) {
    let path = |ending: &str| in_repository(&format!("tests/frozen/{name}{ending}"));
    let script = std::fs::read_to_string(path("-before.txt")).unwrap();
    let mut table = Table::start().await;
    table.session.client.folder = in_repository("docs");
    table.play(&format!("restart\n{script}")).await;
    execute(
        &mut connect(&table.database()).await,
        &format!("VACUUM INTO '{}'", path(".db").display()),
    )
    .await;
    let mut messages: Vec<Message> = table
        .client()
        .discord
        .state()
        .messages
        .values()
        .cloned()
        .collect();
    messages.sort_by_key(|message| message.touched);
    let with_controls = messages
        .iter()
        .filter(|message| message.controls().next().is_some());
    let line = |one: &Message| {
        format!(
            "{}\n",
            json!([one.id, one.channel, one.only_for, one.body["components"]])
        )
    };
    std::fs::write(
        path("-messages.jsonl"),
        with_controls.map(line).collect::<String>(),
    )
    .unwrap();
}

async fn thaw(name: &str) {
    let path = |ending: &str| in_repository(&format!("tests/frozen/{name}{ending}"));
    if !path(".db").exists() {
        freeze(name).await;
        panic!("{name}.db was missing, so it was made: commit it, and never make it again");
    }
    let script = std::fs::read_to_string(path("-after.txt")).unwrap();
    let mut table = Table::custom(&Table::dice(&script), &[], async |discord, database| {
        std::fs::copy(path(".db"), &database).unwrap();
        // Or the sample would expire.
        let rejuvenate = "UPDATE channels SET used_at = unixepoch(); UPDATE tallies SET used_at = unixepoch();
            UPDATE combats SET changed_at = unixepoch(); UPDATE exchanges SET changed_at = unixepoch();
            UPDATE keepsakes SET kept_at = unixepoch()";
        let mut connection = connect(&database).await;
        execute(&mut connection, rejuvenate).await;
        // Older samples have no such table.
        let _ = sqlx::query("UPDATE encounters SET used_at = unixepoch()").execute(&mut connection).await;
        for (touched, line) in (1..).zip(std::fs::read_to_string(path("-messages.jsonl")).unwrap().lines()) {
            let (id, channel, only_for, components): (_, _, _, Value) = serde_json::from_str(line).unwrap();
            let body = json!({ "content": "old", "embeds": [], "components": components });
            discord.state().messages.insert(id, Message { id, channel, only_for, body: std::sync::Arc::new(body), files: Vec::new(), touched });
        }
    })
    .await;
    table.play(&script).await;
}

#[tokio::test]
async fn a_database_of_format_1_opens_and_its_buttons_work() {
    thaw("v1").await;
}

#[tokio::test]
async fn every_kind_of_thing_stored_in_format_1_still_plays() {
    thaw("v1-whole").await;
}

#[tokio::test]
async fn every_kind_of_thing_stored_in_format_2_still_plays() {
    thaw("v2-language").await;
    thaw("v2-campaign").await;
}

#[tokio::test]
async fn every_kind_of_thing_stored_in_format_3_still_plays() {
    thaw("v3").await;
}

#[tokio::test]
async fn texts_stored_in_format_3_keep_their_meaning() {
    thaw("v3-texts").await;
}

#[tokio::test]
async fn what_format_4_stores_still_plays() {
    thaw("v4").await;
}

#[tokio::test]
async fn a_paused_automatic_turn_of_format_4_goes_on() {
    thaw("v4-paused").await;
}

#[test]
fn every_migration_is_built_in() {
    let files = std::fs::read_dir(in_repository("migrations")).unwrap();
    let mut names: Vec<_> = files
        .map(|file| file.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    assert_eq!(names, MIGRATIONS.map(|(name, _)| format!("{name}.sql")));
    assert!(
        MIGRATIONS.iter().all(|(_, sql)| !sql.contains('\r')),
        "a checksum would differ between systems"
    );
}

#[tokio::test]
async fn a_backup_taken_while_the_bot_runs_restores() {
    let mut table = Table::playing(
        "Mestre: /iniciativa Boneco\nMestre: /dano Boneco 2\nMestre: /dano Boneco 3",
    )
    .await;
    let (folder, settings) = (
        table.folder.path().to_owned(),
        [("DATABASE_URL", "sqlite://test.db")],
    );
    assert_eq!(
        run(&folder, &["backup", "copy.db"], &settings, "")
            .await
            .code,
        Some(0)
    );
    table.play("Mestre: /dano Boneco 4\n> Ferimentos 9").await;
    let again = run(&folder, &["backup", "copy.db"], &settings, "").await;
    assert!(again.code == Some(1) && again.err.contains("exists already"));

    // The steps of docs/hosting.md.
    table.session.client.bot.child.kill().await.unwrap();
    for stale in ["test.db-wal", "test.db-shm"] {
        std::fs::remove_file(folder.join(stale)).unwrap();
    }
    std::fs::copy(folder.join("copy.db"), table.database()).unwrap();
    table
        .play("restart\nAna: /iniciativa\n> Ferimentos 5\nMestre: /desfazer\n> Ferimentos 2")
        .await;
}

#[tokio::test]
async fn an_unreadable_document_is_logged_and_blocks_neither_play_nor_erasure() {
    let script = "Ana: /ficha d8 Quasimoda 9 3 2 4
        Ana: /rolar d6 secreto:sim
        Mestre: /iniciativa Lobo (vigor 5, defesa 2)
        Ana: [Entrar]
        Ana: /ataque azul 9
        Ana: /ataque azul 9";
    for place in [
        "channels.settings",
        "combats.doc",
        "combats.board",
        "undo_steps.doc",
        "history.doc",
        "exchanges.doc",
        "sheets.doc",
        "keepsakes.doc",
    ] {
        let mut table = Table::playing(script).await;
        let (rows, column) = place.split_once('.').unwrap();
        let damage = format!("UPDATE {rows} SET {column} = replace({column}, 'v4', 'v0')");
        execute(&mut connect(&table.database()).await, &damage).await;

        let uses_everything = "Ana: /ataque azul 9\n> public
            Ana: [Revelar]\nAna: /ficha ver\nAna: /historico\nMestre: /desfazer\nMestre: /desfazer
            Ana: /privacidade\nAna: [Baixar]\n> file .json
            Ana: [Apagar meus dados]\nAna: [Confirmar]\n> Dados apagados
            Mestre: /iniciativa\n> public";
        table.play(uses_everything).await;
        assert_eq!(table.ended("Failed").await, 0, "{place}");
        let log = table.client().bot.log();
        assert!(
            log.contains(place) && !log.contains("Quasimoda"),
            "{place}: {log}"
        );
        assert_eq!(
            count(
                &table.database(),
                &format!("{rows} WHERE instr({column}, 'Quasimoda')")
            )
            .await,
            0,
            "{place}"
        );
    }
}
