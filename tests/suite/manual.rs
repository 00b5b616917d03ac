//! Every example that `/ajuda` and the guide show can be typed, and is not refused.

use anyhow::{Result, bail, ensure};
use curinga::internals::local::{Discord, items, locate, positional, split, text};
use serde_json::Value;

use crate::support::Table;

const GUIDE: &str = concat!(
    include_str!("../../docs/guia.md"),
    include_str!("../../docs/personagens.md"),
    include_str!("../../docs/campanha.md"),
    include_str!("../../docs/referencia.md")
);

/// Sends a line, which Discord's client must also take when it is pasted.
async fn try_example(table: &mut Table, line: &str) {
    if let Some(start) = line.find('/').filter(|&at| !line[..at].contains('[')) {
        check_pasted(&table.client().discord, &line[start..]).expect(line);
    }
    let reply = table.say(line).await;
    assert!(
        !reply.holds("⚠️") && !reply.holds("😵"),
        "{line}: {}",
        reply.text()
    );
}

#[tokio::test]
async fn every_example_of_the_help_works() {
    let (mut table, mut examples) = (Table::start().await, 0);
    let first = table.say("Ana: /ajuda").await;
    let topics = first.messages[0].controls().next().unwrap()["options"]
        .as_array()
        .unwrap()
        .clone();
    for (channel, topic) in (1..).zip(topics) {
        // A 3 for `/modificar`, and an attacker who then has the step.
        table
            .play(&format!(
                "restart\ndice 3,1,2,5,6,4\nchannel {channel}\nAna: /ajuda"
            ))
            .await;
        let page = table
            .say(&format!("Ana: [Tema] {}", topic["label"].as_str().unwrap()))
            .await
            .text();

        for line in page
            .split('`')
            .skip(1)
            .step_by(2)
            .filter(|code| code.starts_with('/'))
        {
            let commands = table.client().discord.state().commands.clone();
            let (_, _, options) = locate(&commands, line).unwrap();
            if !options.is_empty() {
                try_example(&mut table, line).await;
            } else if !["importar", "passar", "mestre"]
                .iter()
                .any(|needs_options| line.ends_with(needs_options))
            {
                // It may be named where it has nothing to do yet.
                table.say(line).await;
            }
            if line == "/aventura" {
                // The page goes on with a fight that has a GM.
                table.say("/combate encerrar").await;
            }
            examples += 1;
        }
    }
    assert!(examples > 40, "only {examples} examples were found");
}

/// Each `text` block of the guide is a conversation in a channel of its own. A comment before it
/// may fix its dice.
#[tokio::test]
async fn every_example_of_the_guide_works() {
    let (guide, mut table) = (GUIDE, Table::start().await);
    table.session.client.folder = crate::support::in_repository("docs");
    let parts: Vec<&str> = guide.split("```text\n").collect();
    assert!(parts.len() > 8);
    for (channel, pair) in (1..).zip(parts.windows(2)) {
        let dice = pair[0]
            .trim_end()
            .strip_suffix("-->")
            .and_then(|text| text.rsplit_once("<!--"));
        table
            .play(&format!(
                "restart\n{}\nchannel {channel}",
                dice.map_or("", |(_, dice)| dice)
            ))
            .await;
        for line in pair[1].split("```").next().unwrap().lines() {
            try_example(&mut table, line).await;
        }
    }
}

#[tokio::test]
async fn the_guide_names_every_command_and_option_and_the_picker_describes_them() {
    fn check(path: &str, node: &Value) {
        let name = node["name"].as_str().unwrap();
        assert!(
            node["description"].as_str().unwrap().contains(' '),
            "{path}{name} has no description"
        );
        let (subcommands, options): (Vec<_>, Vec<_>) = node["options"]
            .as_array()
            .into_iter()
            .flatten()
            .partition(|option| option["type"] == 1);
        subcommands
            .iter()
            .for_each(|subcommand| check(&format!("{path}{name} "), subcommand));
        let mut rows = GUIDE
            .lines()
            .filter(|row| row.contains(&format!("`{path}{name}")));
        let has_options = |row: &str| {
            options
                .iter()
                .all(|option| row.contains(option["name"].as_str().unwrap()))
        };
        assert!(
            rows.any(has_options),
            "{path}{name} is not in the guide, with its options"
        );
        for option in &options {
            let is_bounded = match option["type"].as_u64() {
                Some(3) => option["max_length"].is_number(),
                Some(4) => option["min_value"].is_number() && option["max_value"].is_number(),
                _ => true,
            };
            let has_choices = option["choices"]
                .as_array()
                .is_some_and(|all| !all.is_empty());
            assert!(
                is_bounded || has_choices,
                "{path}{name} does not bound {option}"
            );
        }
        for description in options
            .iter()
            .map(|option| option["description"].as_str().unwrap())
        {
            assert!(
                description.contains(' ') && !description.starts_with("A slash"),
                "{path}{name}: {description}"
            );
        }
    }

    let table = Table::start().await;
    let commands = table.client().discord.state().commands.clone();
    assert_eq!(commands.len(), 22);
    commands.iter().for_each(|command| check("/", command));
}

/// The texts between backticks after each `Exemplo:` in the snapshots.
fn examples_in_refusals() -> std::collections::BTreeSet<String> {
    let mut examples = std::collections::BTreeSet::new();
    for file in std::fs::read_dir(crate::support::in_repository("tests/transcripts")).unwrap() {
        let path = file.unwrap().path();
        if path.extension().unwrap() == "snap" {
            let text = std::fs::read_to_string(path).unwrap();
            let found = text
                .lines()
                .filter_map(|line| line.strip_prefix("Exemplo: `"));
            examples.extend(found.map(|rest| rest.trim_end_matches('`').to_owned()));
        }
    }
    examples
}

/// Each is tried with no combat and in one of each game, and must work in one of the three.
#[tokio::test]
async fn every_command_that_a_refusal_shows_works_when_pasted() {
    let places = [
        "",
        "/iniciativa",
        "/iniciativa Goblin (vigor 9, defesa 2), Goblin 2 (vigor 9, defesa 2)
         /combate entrar Lira\n/combate vez Lira",
        "/iniciativa Orc (habilidade 2, força 1, pv 30)
         /combate entrar Brisa (habilidade 2, força 1, pv 30, pd 9, iniciativa)\n/iniciativa",
    ];
    let mut table = Table::playing("Ana: /ficha d8 Lira 9 2 2 2").await;
    let mut commands = examples_in_refusals();
    commands.retain(|example| example.starts_with('/'));
    assert!(commands.len() > 20, "{commands:?}");

    let mut channel = 1;
    for command in commands {
        check_pasted(&table.client().discord, &command).expect(&command);
        let mut refusals = Vec::new();
        for place in places {
            channel += 1;
            let place = place.replace("/combate vez", "/iniciativa\n/combate vez");
            table.play(&format!("channel {channel}\n{place}")).await;
            if command.starts_with("/modificar") {
                table.play("restart\ndice 3,3\n/ataque azul 2").await;
            } else if command.starts_with("/defesa") {
                table
                    .play("/ataque azul 9\n/ataque jogada:simples atacante:Orc")
                    .await;
            }
            let reply = table.say(&command).await;
            if !reply.holds("⚠️") && !reply.holds("😵") {
                break;
            }
            refusals.push(reply.text());
        }
        assert!(refusals.len() < places.len(), "{command}: {refusals:#?}");
    }
}

/// Whether Discord's client would take a line that is pasted, and not typed option by option. It
/// splits it only at `name:`, and takes a choice only by its exact name.
fn check_pasted(discord: &Discord, line: &str) -> Result<()> {
    let commands = discord.state().commands.clone();
    let (node, _, rest) = locate(&commands, line)?;
    let options = items(&node["options"]);
    let (loose, mut given) = split(options, rest);
    match positional(options, &given)[..] {
        [] => ensure!(loose.is_empty(), "“{loose}” belongs to no option"),
        [only] if !loose.is_empty() => given.push((only, loose)),
        [only] => ensure!(only["required"] != true, "{} is missing", only["name"]),
        _ => bail!("all of “{loose}” would land in one option"),
    }
    for (option, value) in given {
        let mut exact: Vec<&str> = items(&option["choices"])
            .iter()
            .map(|choice| text(&choice["name"]))
            .collect();
        if option["type"] == 5 {
            exact = vec!["True", "False"];
        }
        ensure!(
            exact.is_empty() || exact.contains(&value),
            "{} takes exactly one of {exact:?}",
            option["name"]
        );
    }
    Ok(())
}
