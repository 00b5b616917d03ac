//! The local table for a person at a keyboard: numbered buttons, completion, and a game that goes on where it stopped.

use anyhow::{Result, bail};
use rustyline::{CompletionType, Editor, error::ReadlineError, history::DefaultHistory};

use super::{
    choices::{Choice, Choices},
    client::Reply,
    completion,
    discord::limits,
    labels::plain,
    seats::Seats,
    terminal::Table,
};

const WELCOME: &str = "\
Mesa local do Curinga: o bot de verdade, sem Discord.

  /aventura        três lutas, sem preparar nada
  demo             uma luta pronta, com você de mestre
  /ataque azul 5   um comando (/ajuda ensina a jogar)
  2                o botão de número 2
  Enter            o botão em destaque
  Davi: /defesa 3  fala por outra pessoa

Tab completa. Escreva ajuda para rever isto, ou sair: o jogo fica guardado.";

/// A released button, which shows an open combat's panel and changes nothing.
const SHOW_PANEL: &str = r#"1:"show_panel""#;

struct Conversation<'a> {
    table: Table<'a>,
    seats: Seats,
    /// Of the last reply that had any.
    choices: Choices,
}

pub fn converse(table: Table<'_>) -> Result<()> {
    let seats = Seats::resume(&mut table.session.borrow_mut());
    let mut conversation = Conversation {
        table,
        seats,
        choices: Choices::default(),
    };
    conversation.welcome();
    conversation.show_saved_game()?;
    let config = rustyline::Config::builder()
        .completion_type(CompletionType::List)
        .auto_add_history(true)
        .build();
    let mut editor: Editor<Table<'_>, DefaultHistory> = Editor::with_config(config)?;
    editor.set_helper(Some(table));
    loop {
        let (prompt, filled) = conversation.prompt();
        let line = match editor.readline_with_initial(&prompt, (&filled, "")) {
            Ok(line) => line,
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => return Ok(()),
            Err(error) => bail!("cannot read the terminal: {error}"),
        };
        match plain(&line).as_str() {
            "sair" | "/sair" => return Ok(()),
            "ajuda" | "?" => conversation.welcome(),
            _ => {
                if let Err(error) = conversation.hear(line.trim()) {
                    println!(
                        "{}\n",
                        table
                            .painter
                            .wrapped(&table.painter.styled("31", &error.to_string()))
                    );
                }
            }
        }
    }
}

fn is_refusal(reply: &Reply) -> bool {
    reply.holds("private") && reply.text().starts_with('⚠')
}

impl Conversation<'_> {
    fn welcome(&self) {
        for line in WELCOME.lines().chain([""]) {
            println!("{}", self.table.painter.wrapped(line));
        }
    }

    fn show_saved_game(&mut self) -> Result<()> {
        let session = self.table.session.borrow();
        let sent = session.client.press_unseen(&session.speaker, SHOW_PANEL);
        let reply = self
            .table
            .runtime
            .block_on(session.client.whole_answer(sent))?;
        if !is_refusal(&reply) {
            self.table.deliver(None, &reply)?;
            self.choices = Choices::of(&reply);
        }
        Ok(())
    }

    /// With what an open form already holds.
    fn prompt(&self) -> (String, String) {
        let session = self.table.session.borrow();
        let field = session.last.form.iter().flat_map(limits::controls).next();
        let filled = field
            .and_then(|field| field["value"].as_str())
            .unwrap_or_default();
        (format!("{} › ", session.speaker), filled.to_owned())
    }

    fn hear(&mut self, line: &str) -> Result<()> {
        let is_numbers = line.chars().all(|c| c.is_ascii_digit() || " ,".contains(c));
        if is_numbers && !self.table.session.borrow().awaits_text() {
            match self.choices.meant_by(line) {
                Some(choice) => self.press(&choice)?,
                None => {
                    bail!("Escreva o número de um botão, um comando como /ataque azul 5, ou ajuda.")
                }
            }
        } else {
            self.table.play(line, false)?;
        }
        let session = self.table.session.borrow();
        let choices = Choices::of(&session.last);
        if !choices.is_empty() {
            self.choices = choices;
        }
        self.seats.note(&session)
    }

    /// As the speaker or, if it is not theirs, as whoever it waits for. A refused press changes nothing.
    fn press(&mut self, choice: &Choice) -> Result<()> {
        let mut session = self.table.session.borrow_mut();
        let speaker = session.speaker.clone();
        let mut reply = self
            .table
            .runtime
            .block_on(session.press(&choice.control, &choice.options))?;
        let mut others = self.seats.people.iter().filter(|&name| *name != speaker);
        while is_refusal(&reply)
            && let Some(other) = others.next()
        {
            session.speaker.clone_from(other);
            let theirs = self
                .table
                .runtime
                .block_on(session.press(&choice.control, &choice.options))?;
            if is_refusal(&theirs) {
                session.speaker.clone_from(&speaker);
            } else {
                self.table
                    .remark(&format!("Esse botão esperava por {other}, que agora fala."))?;
                reply = theirs;
            }
        }
        self.table.deliver(None, &reply)?;
        session.last = reply;
        Ok(())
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
