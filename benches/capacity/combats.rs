//! Whole combats through the real program, with every call to Discord taking as long as a real one.

use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result, ensure};
use curinga::internals::local::{Client, Discord, Launch, Message, Sent};
use futures_util::{StreamExt, future::try_join_all, stream::FuturesUnordered};
use tokio::time::sleep_until;

use crate::{Timings, folder, usage::Usage};

const LAG: Duration = Duration::from_millis(200);
const PERIOD: Duration = Duration::from_secs(5);
/// For each table. Three turns of four actions.
const ACTIONS: u32 = 12;
const IN_TIME: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cast {
    /// Numbers and nothing else.
    Plain,
    /// Sheets of the catalogue, and four enemies that play themselves.
    Ready,
}

impl Cast {
    /// Nobody ever falls.
    fn opening(self) -> Vec<(&'static str, String)> {
        let (goblins, heroes) = match self {
            Self::Plain => ("defesa 2", "defesa 3"),
            Self::Ready => ("prontos, automáticos", "pronto"),
        };
        let enemies = format!("Goblin x4 (vigor 999, {goblins}), Chefe (vigor 999, defesa 3)");
        let mut lines = vec![("Mestre", format!("/iniciativa {enemies}"))];
        for (who, hero) in [
            ("Ana", "Flecha"),
            ("Bia", "Bigorna"),
            ("Caio", "Navalha"),
            ("Davi", "Ventania"),
        ] {
            lines.push((who, format!("/combate entrar {hero} (vigor 999, {heroes})")));
        }
        if self == Self::Ready {
            lines.push(("Mestre", "/combate regras defesa:todos".into()));
        }
        lines.push(("Mestre", "/iniciativa".into()));
        lines
    }
}

/// What one table saw.
#[derive(Default)]
struct Seen {
    answers: Vec<Duration>,
    /// From an action to its panel being right. Nothing, if it was not by the next action.
    panels: Vec<Option<Duration>>,
}

struct Table<'a> {
    client: &'a Client,
    number: u64,
    cast: Cast,
    panel: Message,
    card: Option<Message>,
}

pub async fn run(tables: u32, cast: Cast) -> Result<()> {
    println!(
        "{tables} {cast:?} combats of 9 fighters, acting every {PERIOD:?}, with {LAG:?} on every call"
    );
    let folder = folder()?;
    let launch = Launch {
        program: env!("CARGO_BIN_EXE_curinga").into(),
        database: folder.path().join("bench.db"),
        settings: Vec::new(),
    };
    let client = Client::start(Discord::start().await?, launch, &[]).await?;
    let mut opened = Vec::new();
    for numbers in (1..=u64::from(tables)).collect::<Vec<_>>().chunks(50) {
        opened.extend(
            try_join_all(
                numbers
                    .iter()
                    .map(|&number| Table::open(&client, number, cast)),
            )
            .await?,
        );
        client.settle().await?;
    }

    client.discord.state().lag = Some(Box::new(|_| LAG));
    let bot = client.bot.child.id().context("no process")?;
    let before = [Usage::of(bot), Usage::of(std::process::id())];
    let calls_before = client.discord.state().requests;
    let start = Instant::now();
    let playing = (0..)
        .zip(opened)
        .map(|(place, table)| table.play(start + PERIOD * place / tables, place));
    let mut playing: FuturesUnordered<_> = playing.collect();

    let mut seen = Seen::default();
    while let Some(one) = playing.next().await {
        let Seen { answers, panels } = one?;
        seen.answers.extend(answers);
        seen.panels.extend(panels);
    }

    let actions = f64::from(tables * ACTIONS);
    let in_time = seen
        .panels
        .iter()
        .flatten()
        .filter(|&&time| time <= IN_TIME)
        .count();
    let stale = seen.panels.iter().filter(|time| time.is_none()).count();
    Timings(seen.answers).report("from the action to its answer");
    Timings(seen.panels.iter().flatten().copied().collect()).report("to its panel being current");
    println!(
        "  panels current within {IN_TIME:?}: {:.2}%, and {stale} not by the next action",
        100.0 * in_time as f64 / seen.panels.len() as f64
    );
    println!(
        "  calls for each action: {:.2}",
        (client.discord.state().requests - calls_before) as f64 / actions
    );
    if let ([Some(bot_before), Some(own_before)], Some(bot), Some(own)) =
        (before, Usage::of(bot), Usage::of(std::process::id()))
    {
        let each = |cpu: Duration| cpu.as_secs_f64() * 1e3 / actions;
        println!("  the bot's peak memory: {:.0} MB", bot.peak_megabytes);
        println!(
            "  CPU for each action: {:.2} ms in the bot, {:.2} ms in the stand-in",
            each(bot.cpu - bot_before.cpu),
            each(own.cpu - own_before.cpu)
        );
    }
    Ok(())
}

fn since_epoch() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}

impl<'a> Table<'a> {
    async fn open(client: &'a Client, number: u64, cast: Cast) -> Result<Self> {
        let mut panel = None;
        for (who, line) in cast.opening() {
            let sent = client.type_in(Some(number), &format!("{who} {number}"), &line)?;
            let new = answer(client, sent).await?;
            forget(client, panel.replace(new));
        }
        Ok(Self {
            client,
            number,
            cast,
            panel: panel.context("no panel")?,
            card: None,
        })
    }

    /// Tables are at different points of their turns.
    async fn play(mut self, start: Instant, place: u32) -> Result<Seen> {
        let mut seen = Seen::default();
        sleep_until(start.into()).await;
        self.follow_panel();
        for action in 0..ACTIONS {
            let asked = since_epoch();
            let old_panel = self.panel.id;
            let expected = self.act(action + place % 4).await?;
            seen.answers.push(since_epoch() - asked);

            sleep_until((start + PERIOD * (action + 1)).into()).await;
            self.follow_panel();
            let mut state = self.client.discord.state();
            let panel = state
                .messages
                .get(&self.panel.id)
                .context("the panel is gone")?;
            let is_current = expected.is_none_or(|line| panel.text().contains(&line))
                && panel.touched_at() + Duration::from_millis(1) >= asked;
            seen.panels
                .push(is_current.then(|| panel.touched_at().saturating_sub(asked)));
            if old_panel != self.panel.id {
                state.messages.remove(&old_panel);
            }
        }
        Ok(seen)
    }

    /// After automatic turns, the panel comes as a message of its own.
    fn follow_panel(&mut self) {
        if self.cast == Cast::Plain {
            return;
        }
        let state = self.client.discord.state();
        let mut later = state
            .messages
            .range(self.panel.id..)
            .map(|(_, message)| message);
        let is_panel = |message: &&Message| {
            message.channel == self.panel.channel
                && message
                    .controls()
                    .any(|control| control["label"] == "Próximo")
                && message.text().contains("Rodada")
        };
        if let Some(panel) = later.rfind(is_panel) {
            self.panel = panel.clone();
        }
    }

    /// One action of a turn. Gives a text that the panel must then hold.
    async fn act(&mut self, step: u32) -> Result<Option<String>> {
        let gm = format!("Mestre {}", self.number);
        let typed = |line| self.client.type_in(Some(self.number), &gm, line);
        match (step % 4, self.card.take()) {
            (0, _) => {
                let sent = typed("/ataque azul 9, 7: Choque 1 rodada alvo:Chefe atacante:Flecha")?;
                let card = answer(self.client, sent).await?;
                let is_open = card.text().contains("Esperando");
                self.card = is_open.then_some(card);
                Ok(is_open.then(|| "[ver]".into()))
            }
            (1, Some(card)) => {
                let result = answer(self.client, self.press(&card, "Manter")?).await?;
                Ok(Some(state_of_boss(&result)?))
            }
            (1 | 2, _) => {
                let result = answer(self.client, typed("/dano alvo:Chefe quantidade:1")?).await?;
                forget(self.client, Some(result.clone()));
                Ok(Some(state_of_boss(&result)?))
            }
            _ => {
                self.panel = answer(self.client, self.press(&self.panel, "Próximo")?).await?;
                Ok(None)
            }
        }
    }

    fn press(&self, message: &Message, label: &str) -> Result<Sent> {
        let button = message
            .controls()
            .find(|control| control["label"] == label)
            .context("no such button")?;
        self.client.click(
            &format!("Mestre {}", self.number),
            &(message.clone(), button.clone()),
            None,
        )
    }
}

async fn answer(client: &Client, sent: Sent) -> Result<Message> {
    let reply = client.answer(sent).await?;
    ensure!(reply.holds("public"), "refused: {}", reply.text());
    reply.messages.into_iter().next().context("no message")
}

/// The stand-in would otherwise keep every message.
fn forget(client: &Client, message: Option<Message>) {
    if let Some(message) = message {
        client.discord.state().messages.remove(&message.id);
    }
}

/// Such as ` 7/999`. Only the boss is ever hurt.
fn state_of_boss(message: &Message) -> Result<String> {
    let text = message.text();
    let line = text
        .lines()
        .find_map(|line| line.strip_prefix("**Chefe** · Ferimentos "))
        .context("no line for the boss")?;
    Ok(format!(" {}", line.split(' ').next().unwrap_or(line)))
}
