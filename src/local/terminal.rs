//! `curinga local`: the table in a terminal, from piped lines, or from a script.

use std::{
    cell::RefCell,
    io::{BufRead, IsTerminal, Write, stdin, stdout},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use rand::{RngExt, rngs::StdRng};
use tokio::runtime::Runtime;

use super::{
    client::Reply,
    lines::{self, Session},
    paint::Painter,
    process::Launch,
};
use crate::config::Config;

/// Apart from the real bot's, so that trying things never touches a campaign.
const DATABASE: &str = "curinga-local.db";
const DOWNLOADS: &str = "curinga-local-files";

/// A ready-made fight, in which the GM also plays the heroes.
const DEMO: &str = include_str!("demo.txt");
const DEMO_HINT: &str =
    "Você joga por todos. Enter aperta o botão verde, e um número, qualquer outro.";

pub fn run(runtime: &Runtime, config: &Config, script: Option<&Path>) -> Result<()> {
    let painter = Painter {
        colours: config.colours && stdout().is_terminal(),
        width: stdout().is_terminal().then(textwrap::termwidth),
        numbers: script.is_none() && stdin().is_terminal(),
    };
    let launch = |database: PathBuf| {
        anyhow::Ok(Launch {
            program: std::env::current_exe()?,
            database,
            settings: Vec::new(),
        })
    };
    let _context = runtime.enter();
    if let Some(path) = script {
        let script =
            std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        let script = encoding_rs::UTF_8.decode(&script).0;
        let folder = tempfile::tempdir()?;
        let dice = [
            config.dice.clone(),
            lines::dice(&script.lines().collect::<Vec<_>>())?,
        ]
        .concat();
        let mut session =
            runtime.block_on(Session::start(launch(folder.path().join(DATABASE))?, &dice))?;
        session.client.folder = path.parent().unwrap_or(path).into();
        let failures = runtime
            .block_on(session.play(&script, |line, reply| _ = show(painter, Some(line), reply)));
        ensure!(failures.is_empty(), "{}", failures.join("\n"));
        return Ok(());
    }
    let session =
        RefCell::new(runtime.block_on(Session::start(launch(DATABASE.into())?, &config.dice))?);
    let table = Table {
        runtime,
        session: &session,
        painter,
    };
    if stdin().is_terminal() {
        super::conversation::converse(table)
    } else {
        table.follow_pipe()
    }
}

fn show(painter: Painter, typed: Option<&str>, reply: &Reply) -> std::io::Result<()> {
    let typed = typed
        .map(|line| painter.styled("2", &format!("› {line}")) + "\n")
        .unwrap_or_default();
    writeln!(stdout(), "{typed}{}", painter.reply(reply))
}

#[derive(Clone, Copy)]
pub struct Table<'a> {
    pub runtime: &'a Runtime,
    pub session: &'a RefCell<Session>,
    pub painter: Painter,
}

impl Table<'_> {
    pub fn play(self, line: &str, echo: bool) -> Result<()> {
        if line.trim().eq_ignore_ascii_case("demo") {
            return self.demo();
        }
        let mut session = self.session.borrow_mut();
        if let Some(reply) = self.runtime.block_on(session.line(line))? {
            self.deliver(echo.then_some(line), reply)?;
        }
        let faults = session.faults();
        ensure!(faults.is_empty(), "{}", faults.join("\n"));
        Ok(())
    }

    /// Shows a reply, and saves its files.
    pub fn deliver(self, typed: Option<&str>, reply: &Reply) -> Result<()> {
        show(self.painter, typed, reply)?;
        for file in reply.messages.iter().flat_map(|message| &message.files) {
            let path =
                Path::new(DOWNLOADS).join(Path::new(&file.name).file_name().unwrap_or_default());
            std::fs::create_dir_all(DOWNLOADS).and_then(|()| std::fs::write(&path, &file.bytes))?;
            self.remark(&format!("Salvo em {}", path.display()))?;
        }
        Ok(())
    }

    pub fn remark(self, text: &str) -> std::io::Result<()> {
        writeln!(
            stdout(),
            "{}\n",
            self.painter.wrapped(&self.painter.styled("2", text))
        )
    }

    /// In a channel of its own, so that it touches no game and can be played again.
    fn demo(self) -> Result<()> {
        let mut session = self.session.borrow_mut();
        let channel = rand::make_rng::<StdRng>().random_range(1000..1_000_000_000);
        let failures = self
            .runtime
            .block_on(session.play(&format!("channel {channel}\n{DEMO}"), |_, _| {}));
        ensure!(failures.is_empty(), "{}", failures.join("\n"));
        show(self.painter, None, &session.last)?;
        Ok(self.remark(DEMO_HINT)?)
    }

    fn follow_pipe(self) -> Result<()> {
        let mut failed = 0;
        for line in stdin().lock().split(b'\n') {
            if let Err(error) = self.play(encoding_rs::UTF_8.decode(&line?).0.trim(), true) {
                eprintln!("{error}");
                failed += 1;
            }
        }
        ensure!(failed == 0, "{failed} of the piped lines failed");
        Ok(())
    }
}
