//! The program as people start it: its first run, and every reason why it will not start.

use std::{path::Path, process::Stdio};

use curinga::internals::local::{Discord, TOKEN, complete};
use tempfile::TempDir;
use tokio::{io::AsyncWriteExt, process::Command};

use crate::support::{PROGRAM, Table, connect, execute};

pub struct Run {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

/// Runs the program with no settings but these. Discord is always a stand-in.
pub async fn run(folder: &Path, arguments: &[&str], settings: &[(&str, &str)], input: &str) -> Run {
    let discord = Discord::start().await.unwrap();
    let mut command = Command::new(PROGRAM);
    command
        .args(arguments)
        .current_dir(folder)
        .env_clear()
        .env("DISCORD_API_URL", &discord.url);
    command
        .envs(settings.iter().copied())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.kill_on_drop(true).spawn().unwrap();
    _ = child
        .stdin
        .take()
        .unwrap()
        .write_all(input.as_bytes())
        .await;
    let ended = tokio::time::timeout(std::time::Duration::from_secs(60), child.wait_with_output());
    let output = ended.await.expect("the program kept running").unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run {
        code: output.status.code(),
        out,
        err,
    }
}

async fn refuses(folder: &Path, settings: &[(&str, &str)], cause: &str) -> String {
    let Run { code, err, .. } = run(
        folder,
        &["bot"],
        &[&[("DISCORD_TOKEN", TOKEN)], settings].concat(),
        "",
    )
    .await;
    assert_eq!((code, err.lines().count()), (Some(1), 1), "{err}");
    assert!(err.contains(cause), "{err}");
    err
}

#[tokio::test]
async fn the_demo_can_be_played_twice_and_a_sheet_typed_into_its_form() {
    let folder = TempDir::new().unwrap();
    let input =
        "demo\ndemo\ncentelha\nlobo 2\n/ficha editar\nLobo: vigor 3, defesa 1\\nUivo: azul 2
        /ficha editar\nDemo: Urso: vigor 4, defesa 2\n";
    let Run { code, out, err } = run(folder.path(), &[], &[], input).await;
    assert_eq!(code, Some(0), "{err}");
    for shown in ["Faísca ataca Lobo 2", "📋 Lobo", "Uivo · azul 2", "📋 Urso"] {
        assert!(out.contains(shown), "{shown} is not in {out}");
    }
}

#[tokio::test]
async fn with_no_token_piped_lines_are_played_and_kept() {
    let folder = TempDir::new().unwrap();
    let first = run(
        folder.path(),
        &[],
        &[("CURINGA_DICE", "2,5,6,7,3")],
        "/ataque azul 5\n",
    )
    .await;
    assert_eq!(first.code, Some(0), "{}", first.err);
    assert!(
        first.out.contains("3 sucessos") && first.err.contains("DISCORD_TOKEN"),
        "{}",
        first.out
    );
    let second = run(
        folder.path(),
        &[],
        &[("CURINGA_DICE", "2")],
        "Davi: /defesa 1\n",
    )
    .await;
    assert!(second.out.contains("Defesa de Davi"), "{}", second.out);
    assert!(!folder.path().join("curinga.db").exists());
}

#[tokio::test]
async fn a_script_fails_at_a_check_that_does_not_hold() {
    let folder = TempDir::new().unwrap();
    for (total, code) in [(4, 0), (5, 1)] {
        std::fs::write(
            folder.path().join("s.txt"),
            format!("dice 3\nAna: /rolar d6+1\n> Total: {total}\n"),
        )
        .unwrap();
        let Run {
            code: ended, err, ..
        } = run(folder.path(), &["local", "s.txt"], &[], "").await;
        assert_eq!(
            (ended, err.contains("linha 3")),
            (Some(code), code == 1),
            "{err}"
        );
    }
}

#[tokio::test]
async fn tab_completes_commands_buttons_and_the_bots_suggestions() {
    let table = Table::playing("Ana: /ataque azul 20").await;
    for (typed, offered) in [
        ("/ata", "ataque"),
        ("/combate enc", "encerrar"),
        ("[Def", "Defender"),
        ("/ataque az", "azul"),
    ] {
        let (_, candidates) = complete(&table.session, typed).await;
        assert!(
            candidates
                .iter()
                .any(|candidate| candidate.contains(offered)),
            "{typed}: {candidates:?}"
        );
    }
}

#[tokio::test]
async fn a_missing_token_or_a_bad_setting_gives_one_line() {
    let folder = TempDir::new().unwrap();
    for (name, value) in [
        ("DISCORD_TOKEN", ""),
        ("DISCORD_TOKEN", "not-the-token"),
        ("DISCORD_TOKEN", "two words"),
        ("DATABASE_URL", "postgres://user:secret@db/curinga"),
        ("DISCORD_GUILD_ID", "mine"),
        ("CURINGA_DICE", "1,x"),
        ("CURINGA_RATE_LIMIT", "-1"),
        ("CURINGA_HTTP", "eighty"),
    ] {
        let line = refuses(folder.path(), &[(name, value)], name).await;
        assert!(value.is_empty() || !line.contains(value), "{line}");
    }
    refuses(
        folder.path(),
        &[("DATABASE_URL", "sqlite://no/such/folder.db")],
        "no/such/folder.db",
    )
    .await;
}

#[tokio::test]
async fn the_env_file_is_read_as_windows_saves_it() {
    let folder = TempDir::new().unwrap();
    std::fs::write(
        folder.path().join(".env"),
        "\u{feff}CURINGA_DICE=17\r\nDISCORD_TOKEN=\r\n",
    )
    .unwrap();
    assert!(
        run(folder.path(), &[], &[], "/rolar d20")
            .await
            .out
            .contains("Total: 17")
    );
    std::fs::write(folder.path().join(".env"), "DISCORD_TOKEN=my secret\n").unwrap();
    assert!(!refuses(folder.path(), &[], ".env").await.contains("secret"));
}

#[tokio::test]
async fn a_newer_a_foreign_or_a_false_database_is_refused_untouched() {
    let folder = TempDir::new().unwrap();
    let file = |name: &str| folder.path().join(name);
    std::fs::copy(
        crate::support::in_repository("tests/frozen/v1.db"),
        file("newer.db"),
    )
    .unwrap();
    let future = "INSERT INTO _sqlx_migrations SELECT 999, 'future', installed_on, 1, checksum, 0 FROM _sqlx_migrations";
    execute(&mut connect(&file("newer.db")).await, future).await;
    execute(
        &mut connect(&file("foreign.db")).await,
        "CREATE TABLE recipes (name)",
    )
    .await;
    std::fs::write(
        file("false.db"),
        "These are my notes on the campaign, and no database.",
    )
    .unwrap();
    for (name, cause) in [
        ("newer.db", "newer release"),
        ("foreign.db", "another program"),
        ("false.db", "not a database"),
    ] {
        let before = std::fs::read(file(name)).unwrap();
        refuses(
            folder.path(),
            &[("DATABASE_URL", &format!("sqlite://{name}"))],
            cause,
        )
        .await;
        assert!(
            std::fs::read(file(name)).unwrap() == before,
            "{name} was changed"
        );
    }
}
