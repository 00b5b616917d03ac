//! `tests/lines/`: how many loosely worded lines do what the plain line beside each does.

use std::{collections::BTreeMap, fmt::Write};

use curinga::internals::local::Reply;

use crate::support::{Table, in_repository};

const SHEETS: &str = "
    Ana: /ficha d8 Lira 6 4 3 2 recursos:Poder 5, item Poções 2
    Ana: /ficha ataque Lira Raio amarelo 5, 7: Choque
    Ana: /ficha tecnica Lira Foco no ataque: +2 dados, custa 1
    Ana: /ficha tecnica Lira Alento cura 2
    Bia: /ficha dragoes Brisa 4 3 1 12 pd:2 recursos:PM 6";

const D8_FIGHT: &str = "
    Mestre: /iniciativa 3 Goblins (vigor 3, defesa 2), Ogro (vigor 9, defesa 2, ataque Clava: vermelho 4)
    Ana: /combate entrar Lira
    Davi: /combate entrar Torvo (vigor 9, defesa 3)
    Mestre: /dano Lira 3";

const DRAGOES_FIGHT: &str = "
    Mestre: /iniciativa Orc (habilidade 2, força 5, pv 12), Lobo (habilidade 3, força 2, pv 6)
    Bia: /combate entrar Brisa";

/// In place of a plain line, for a line that should only get a private answer.
const NOTHING: &str = "-";

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    Right,
    OneTap,
    Refused,
    Misread,
}

struct Trial {
    table: Table,
    channels_used: u32,
}

impl Trial {
    async fn in_a_new_channel(&mut self, setting: &str, line: &str) -> Reply {
        let set_up = match setting {
            "empty" => "",
            "attacked" => "Marcos: /ataque azul 5, sem rerrolagem",
            "fight" => D8_FIGHT,
            "dragoes" => DRAGOES_FIGHT,
            other => panic!("no setting is called {other}"),
        };
        self.channels_used += 1;
        let script = format!("channel {}\n{set_up}\n{line}", self.channels_used);
        self.table.say(&script).await
    }

    async fn judge(&mut self, setting: &str, loose: &str, plain: &str) -> Verdict {
        let reply = self.in_a_new_channel(setting, loose).await;
        if plain == NOTHING {
            if reply.holds("private") {
                return Verdict::Right;
            }
            return Verdict::Misread;
        }

        let meant = self.in_a_new_channel(setting, plain).await;
        assert!(meant.holds("public"), "{plain}\n{}", meant.text());
        if says_all_of(&reply, &meant) {
            return Verdict::Right;
        }
        if !reply.holds("private") {
            return Verdict::Misread;
        }

        for place in 0..reply.messages[0].controls().count() {
            let mut asked = self.in_a_new_channel(setting, loose).await;
            let question = asked.messages.remove(0);
            let control = question.controls().nth(place).unwrap().clone();
            if control["options"].is_array() {
                continue;
            }
            let session = &mut self.table.session;
            let answer = session.press(&(question, control), "").await.unwrap();
            if says_all_of(&answer, &meant) {
                return Verdict::OneTap;
            }
        }
        Verdict::Refused
    }
}

/// A reply may add to what was meant, as with a note on how the line was read.
fn says_all_of(reply: &Reply, meant: &Reply) -> bool {
    let said = comparable_lines(reply);
    comparable_lines(meant)
        .iter()
        .all(|line| said.contains(line))
}

/// Times and links differ between channels, and a plain roll's first line repeats what was typed.
fn comparable_lines(reply: &Reply) -> Vec<String> {
    let varies = |word: &str| word.contains("<t:") || word.contains("https://");
    reply
        .text()
        .to_lowercase()
        .lines()
        .filter(|line| !line.contains(" rola "))
        .map(|line| line.split(' ').filter(|word| !varies(word)).collect())
        .collect()
}

/// The snapshot has the totals, and each line that is neither right nor one tap away.
async fn score(name: &str) {
    let folder = in_repository("tests/lines");
    let cases = std::fs::read_to_string(folder.join(format!("{name}.tsv"))).unwrap();
    // Every die shows the same face, so that two channels roll alike.
    let mut table = Table::with_dice(&[3; 20_000]).await;
    table.dice_uploaded().await;
    table.play(SHEETS).await;
    let mut trial = Trial {
        table,
        channels_used: 1,
    };

    let mut totals = BTreeMap::new();
    let mut report = String::new();
    for case in cases.lines().filter(|line| !line.starts_with('#')) {
        let [setting, loose, plain] = case.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{case} has not three cells");
        };
        let verdict = trial.judge(setting, loose, plain).await;
        *totals.entry(verdict).or_insert(0) += 1;
        if verdict > Verdict::OneTap {
            writeln!(report, "{verdict:?}: {loose}").unwrap();
        }
    }
    insta::with_settings!({ snapshot_path => folder, prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, format!("{totals:?}\n{report}"));
    });
}

#[tokio::test]
async fn first() {
    score("first").await;
}

#[tokio::test]
async fn second() {
    score("second").await;
}

#[tokio::test]
async fn third() {
    score("third").await;
}

#[tokio::test]
async fn fourth() {
    score("fourth").await;
}
