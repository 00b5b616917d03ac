//! `curinga local`: the table in a terminal, from piped lines, or from a script.

use std::{
    cell::RefCell,
    io::{BufRead, IsTerminal, Write, stdin, stdout},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use rand::{RngExt, rngs::StdRng};
use rustyline::{CompletionType, Editor, error::ReadlineError, history::DefaultHistory};
use tokio::runtime::Runtime;

use super::{
    client::Reply,
    completion,
    lines::{self, Session},
    paint::Painter,
    process::Launch,
};
use crate::config::Config;

/// Apart from the real bot's, so that trying things never touches a campaign.
const DATABASE: &str = "curinga-local.db";
const DOWNLOADS: &str = "curinga-local-files";

const WELCOME: &str = "\
Mesa local do Curinga: o bot de verdade, sem Discord.

  demo                 uma luta pronta: dois heróis contra três lobos
  /ataque azul 5       um comando (/ajuda ensina a jogar)
  [Manter]             um botão; basta escrever manter
  [Alvo] Lobo 1|Lobo 2 uma opção de um menu, ou várias
  Davi: /defesa 3      fala por outra pessoa

Tab completa. Ctrl-D sai, e o jogo fica guardado.
";

/// A ready-made fight, in which the GM also plays the heroes.
const DEMO: &str = include_str!("demo.txt");
const DEMO_HINT: &str =
    "Você joga por todos. Escreva o nome de um botão, como centelha; depois o alvo, e próximo.";

pub fn run(runtime: &Runtime, config: &Config, script: Option<&Path>) -> Result<()> {
    let painter = Painter {
        colours: config.colours && stdout().is_terminal(),
        width: stdout().is_terminal().then(textwrap::termwidth),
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
        table.converse()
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
struct Table<'a> {
    runtime: &'a Runtime,
    session: &'a RefCell<Session>,
    painter: Painter,
}

impl Table<'_> {
    fn play(self, line: &str, echo: bool) -> Result<()> {
        if line.trim().eq_ignore_ascii_case("demo") {
            return self.demo();
        }
        let mut session = self.session.borrow_mut();
        if let Some(reply) = self.runtime.block_on(session.line(line))? {
            show(self.painter, echo.then_some(line), reply)?;
            for file in reply.messages.iter().flat_map(|message| &message.files) {
                let path = Path::new(DOWNLOADS)
                    .join(Path::new(&file.name).file_name().unwrap_or_default());
                std::fs::create_dir_all(DOWNLOADS)
                    .and_then(|()| std::fs::write(&path, &file.bytes))?;
                writeln!(
                    stdout(),
                    "{}\n",
                    self.painter
                        .styled("2", &format!("Salvo em {}", path.display()))
                )?;
            }
        }
        let faults = session.faults();
        ensure!(faults.is_empty(), "{}", faults.join("\n"));
        Ok(())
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
        Ok(writeln!(
            stdout(),
            "{}\n",
            self.painter.styled("2", DEMO_HINT)
        )?)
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

    fn converse(self) -> Result<()> {
        println!("{WELCOME}");
        let config = rustyline::Config::builder()
            .completion_type(CompletionType::List)
            .auto_add_history(true)
            .build();
        let mut editor: Editor<Self, DefaultHistory> = Editor::with_config(config)?;
        editor.set_helper(Some(self));
        loop {
            let (prompt, filled) = {
                let session = self.session.borrow();
                let field = session
                    .last
                    .form
                    .iter()
                    .flat_map(super::discord::limits::controls)
                    .next();
                (
                    format!("{} › ", session.speaker),
                    field
                        .and_then(|field| field["value"].as_str())
                        .unwrap_or_default()
                        .to_owned(),
                )
            };
            match editor.readline_with_initial(&prompt, (&filled, "")) {
                Ok(line) => self.play(&line, false).unwrap_or_else(|error| {
                    println!("{}\n", self.painter.styled("31", &error.to_string()))
                }),
                Err(ReadlineError::Eof | ReadlineError::Interrupted) => return Ok(()),
                Err(error) => bail!("cannot read the terminal: {error}"),
            }
        }
    }
}

impl rustyline::completion::Completer for Table<'_> {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &rustyline::Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        Ok(self.runtime.block_on(completion::complete(
            &self.session.borrow(),
            &line[..cursor],
        )))
    }
}

impl rustyline::hint::Hinter for Table<'_> {
    type Hint = String;
}

impl rustyline::highlight::Highlighter for Table<'_> {}
impl rustyline::validate::Validator for Table<'_> {}
impl rustyline::Helper for Table<'_> {}
