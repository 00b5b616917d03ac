//! `data/corpus.txt`: lines as players would type them, each with its reading or its refusal.

use crate::support::Table;

/// Each line is played in a channel of its own, after the `+` lines of its section.
async fn play_section(title: &str) {
    let corpus = include_str!("../../data/corpus.txt");
    let mut sections = corpus.split("\n== ");
    let section = sections.find(|text| text.starts_with(title)).unwrap();
    let lines = |mark| {
        section
            .lines()
            .filter_map(move |line| line.strip_prefix(mark))
    };
    let set_up = lines("+ ").collect::<Vec<_>>().join("\n");

    let mut table = Table::with_dice(&[2; 3000]).await;
    table
        .play(&lines("* ").collect::<Vec<_>>().join("\n"))
        .await;
    let mut wrong = Vec::new();
    for (channel, line) in (1..).zip(lines("/")) {
        let (typed, checks) = line.split_once(" => ").unwrap();
        table.play(&format!("channel {channel}\n{set_up}")).await;
        let reply = table.say(&format!("Ana: /{typed}")).await;
        let is_right = checks
            .split(" | ")
            .all(|check| match check.strip_prefix('!') {
                Some(absent) => !reply.holds(absent),
                None => reply.holds(check),
            });
        if !is_right
            || ["⚠️", "🤔"]
                .iter()
                .any(|sign| reply.holds(sign) != checks.contains(sign))
        {
            wrong.push(format!("/{line}\n{}", reply.text()));
        }
    }
    assert!(lines("/").count() > 10);
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

#[tokio::test]
async fn d8_declarations() {
    play_section("d8 declarations").await;
}

#[tokio::test]
async fn dragoes_declarations() {
    play_section("Dragões declarations").await;
}

#[tokio::test]
async fn names() {
    play_section("Names").await;
}

#[tokio::test]
async fn participants() {
    play_section("Participants").await;
}

#[tokio::test]
async fn rolls() {
    play_section("Rolls").await;
}
