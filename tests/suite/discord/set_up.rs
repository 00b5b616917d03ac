//! `curinga doctor`, and what the bot says and mends about its set-up as it starts.

use curinga::internals::local::{Discord, TOKEN};
use serde_json::json;
use tempfile::TempDir;

use crate::{
    discord::command_line::{Run, run},
    support::{Table, until},
};

async fn doctor(folder: &std::path::Path, discord: &Discord, settings: &[(&str, &str)]) -> Run {
    let usual = [
        ("DISCORD_TOKEN", TOKEN),
        ("DISCORD_API_URL", &discord.url),
        ("DATABASE_URL", "sqlite://test.db"),
    ];
    let report = run(folder, &["doctor"], &[&usual, settings].concat(), "").await;
    assert_eq!(report.out.lines().count(), 10, "{}", report.out);
    assert_eq!(
        report.code,
        Some(report.out.contains("FAIL").into()),
        "{}",
        report.out
    );
    assert!(!report.out.contains(TOKEN));
    report
}

fn failures(report: &Run) -> Vec<&str> {
    report
        .out
        .lines()
        .filter_map(|line| line.strip_prefix("FAIL"))
        .map(str::trim)
        .collect()
}

#[tokio::test]
async fn the_doctor_changes_nothing_and_says_what_a_first_start_will_do() {
    let (folder, discord) = (TempDir::new().unwrap(), Discord::start().await.unwrap());
    let report = doctor(folder.path(), &discord, &[]).await;
    let failed = failures(&report);
    assert!(
        failed.len() == 2 && failed.iter().all(|line| line.contains("run `curinga bot`")),
        "{failed:?}"
    );
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
    let state = discord.state();
    assert!(state.commands.is_empty() && state.emojis.is_empty() && state.gateway.sessions == 0);
}

#[tokio::test]
async fn the_doctor_passes_a_working_bot_and_names_each_thing_that_is_wrong() {
    let mut table = Table::start().await;
    table.dice_uploaded().await;
    let (folder, discord) = (table.folder.path(), &table.client().discord);
    assert_eq!(failures(&doctor(folder, discord, &[]).await), [""; 0]);

    let closed = std::net::TcpListener::bind("127.0.0.1:0")
        .unwrap()
        .local_addr()
        .unwrap();
    std::fs::write(
        folder.join("notes.db"),
        "These are my notes on the campaign, and no database.",
    )
    .unwrap();
    for (name, value, check, advice) in [
        ("CURINGA_HTTP", "eighty", "settings", "CURINGA_HTTP must be"),
        (
            "DATABASE_URL",
            "sqlite://notes.db",
            "database",
            "not a database",
        ),
        (
            "DATABASE_URL",
            "sqlite://no/folder.db",
            "database",
            "create it",
        ),
        ("DISCORD_TOKEN", "", "token", "put the bot's token in .env"),
        ("DISCORD_TOKEN", "another", "token", "copy it again"),
        (
            "DISCORD_API_URL",
            &format!("http://{closed}"),
            "token",
            "refused",
        ),
        ("DISCORD_GUILD_ID", "77", "servers", "correct the id"),
    ] {
        let report = doctor(folder, discord, &[(name, value)]).await;
        let last = *failures(&report).last().unwrap();
        assert!(last.starts_with(check) && last.contains(advice), "{last}");
    }

    let wrong = serde_json::json!({
        "interactions_endpoint_url": "https://example.invalid",
        "bot_require_code_grant": true,
        "integration_types_config": { "1": {} },
    });
    discord.state().application = wrong.as_object().unwrap().clone();
    discord.state().guilds.clear();
    let report = doctor(folder, discord, &[]).await;
    let advice = [
        "Interactions Endpoint URL is set",
        "OAuth2 code grant",
        "server installs are off",
        "in no server yet",
    ];
    assert_eq!(failures(&report).len(), 3);
    table.play("restart").await;
    for advice in advice {
        assert!(report.out.contains(advice));
        until("the bot warns too", async || {
            table.client().bot.log().contains(advice)
        })
        .await;
    }
}

#[tokio::test]
async fn commands_stay_in_one_scope_and_an_entry_point_is_kept() {
    let entry_point =
        json!({ "id": "7", "name": "launch", "description": "Opens the activity", "type": 4 });
    let left_behind = json!({ "name": "ataque", "description": "From an earlier release" });
    let mut table = Table::custom(&[], &[], async |discord, _| {
        let mut state = discord.state();
        state.guilds = vec![5, 6];
        state.scopes.insert(None, vec![entry_point.clone()]);
        state.scopes.insert(Some(6), vec![left_behind]);
    })
    .await;
    for (guild, scope) in [("", None), ("5", Some(5)), ("6", Some(6)), ("", None)] {
        table.session.client.launch.settings = vec![("DISCORD_GUILD_ID", guild.into())];
        table.play("restart").await;
        let state = table.client().discord.state();
        let ours = state
            .scopes
            .iter()
            .filter(|(_, commands)| commands.iter().any(|command| command["name"] == "ataque"));
        assert_eq!(ours.map(|(&scope, _)| scope).collect::<Vec<_>>(), [scope]);
        assert!(state.scopes[&None].contains(&entry_point));
    }
}

#[tokio::test]
async fn a_bad_env_file_is_named_by_its_line_and_a_windows_path_is_taken_as_it_is() {
    let folder = TempDir::new().unwrap();
    let doctor_with = async |file: &str| {
        std::fs::write(folder.path().join(".env"), file).unwrap();
        run(folder.path(), &["doctor"], &[], "").await.out
    };
    let report = doctor_with("# Settings\n\nRUST_LOG=info\nDISCORD_TOKEN=my secret\n").await;
    assert!(
        report.contains("line 4 of .env") && !report.contains("secret"),
        "{report}"
    );
    for value in [
        r"sqlite://C:\Users\nina\Meus Jogos\curinga.db",
        r#""sqlite://C:\new\curinga.db""#,
    ] {
        let report = doctor_with(&format!("DATABASE_URL={value}\r\n")).await;
        assert!(
            report.contains(value.trim_matches('"').trim_start_matches("sqlite://")),
            "{report}"
        );
    }
}
