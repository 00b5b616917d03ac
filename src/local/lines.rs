//! The lines that the local table takes, typed or from a script.

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::Value;

use super::{
    client::{Client, Control, Reply},
    discord::{Discord, Message, limits},
    process::Launch,
};
use crate::config;

/// How the bot answers a fault of its own. A script fails on it, unless it checks for it.
const APOLOGY: &str = "Desculpe, tive um problema";

pub struct Session {
    pub client: Client,
    pub speaker: String,
    pub last: Reply,
    held: Option<Control>,
    /// A form that is open, and the message whose control opened it.
    form: Option<(Value, Option<Message>)>,
    minutes_waited: u32,
}

/// The faces on the `dice` lines up to the next `restart`.
pub fn dice(lines: &[&str]) -> Result<Vec<u16>> {
    let lists = lines
        .iter()
        .map(|line| line.trim())
        .take_while(|line| !restarts(line))
        .filter_map(|line| line.strip_prefix("dice "));
    lists
        .flat_map(config::faces)
        .map(|face| face.map_err(|word| anyhow!("“{word}” não é uma face")))
        .collect()
}

fn restarts(line: &str) -> bool {
    line == "restart" || line.starts_with("wait ")
}

/// Parts `Davi: /defesa 3` into who speaks and what they do.
pub fn speaker(line: &str) -> (Option<&str>, &str) {
    match line.split_once(':') {
        Some((who, action))
            if !who.is_empty()
                && !who.contains(['/', '[', '>', '#', ','])
                && (action.is_empty() || action.starts_with(' ')) =>
        {
            (Some(who.trim()), action.trim_start())
        }
        _ => (None, line),
    }
}

fn is_new_action(action: &str) -> bool {
    action.starts_with(['/', '[']) || action == "again" || action.starts_with("hold [")
}

/// Whether what follows `Name:` is that character's numbers, and not what a person does or types.
fn continues_a_sheet(rest: &str) -> bool {
    let begins_a_sheet = speaker(rest).0.is_some_and(|name| !name.contains('\\'));
    !is_new_action(rest) && !begins_a_sheet
}

impl Session {
    pub async fn start(launch: Launch, dice: &[u16]) -> Result<Self> {
        Ok(Self::new(
            Client::start(Discord::start().await?, launch, dice).await?,
        ))
    }

    pub fn new(client: Client) -> Self {
        Self {
            client,
            speaker: "Jogador".into(),
            last: Reply::default(),
            held: None,
            minutes_waited: 0,
            form: None,
        }
    }

    /// Plays a script to its end or to a line that cannot be played, and gives what failed.
    /// The bot must have been started with the script's first [`dice`].
    pub async fn play(&mut self, script: &str, mut show: impl FnMut(&str, &Reply)) -> Vec<String> {
        let (lines, mut failures): (Vec<&str>, _) =
            (script.lines().map(str::trim).collect(), Vec::new());
        let expects_a_fault = script.contains("> Desculpe");
        for (index, &line) in lines.iter().enumerate() {
            let played = match line {
                _ if restarts(line) => {
                    async {
                        self.restart(line, &dice(&lines[index + 1..])?)
                            .await
                            .map(|()| None)
                    }
                    .await
                }
                _ if line.starts_with("dice ") => continue,
                _ => self.script_line(line).await,
            };
            match played {
                Ok(None) => {}
                Ok(Some(reply)) => {
                    show(line, reply);
                    if reply.holds(APOLOGY) && !expects_a_fault {
                        failures.push(format!(
                            "linha {}: falha interna:\n{}",
                            index + 1,
                            reply.text()
                        ));
                    }
                }
                Err(error) => {
                    failures.push(format!("linha {}: {error}", index + 1));
                    if !line.starts_with('>') {
                        break;
                    }
                }
            }
        }
        failures.into_iter().chain(self.faults()).collect()
    }

    /// A script cannot edit a form, so one that a press opens, filled in, is sent as it came.
    async fn script_line(&mut self, line: &str) -> Result<Option<&Reply>> {
        if self.line(line).await?.is_none() {
            return Ok(None);
        }
        let is_filled =
            |form: &Value| limits::controls(form).all(|field| field["value"].is_string());
        if let Some((form, message)) = self
            .form
            .take_if(|(form, message)| message.is_some() && is_filled(form))
        {
            self.last = self
                .client
                .whole_answer(
                    self.client
                        .submit(&self.speaker, &form, &[], message.as_ref()),
                )
                .await?;
        }
        Ok(Some(&self.last))
    }

    /// `wait 15` starts the bot again with its clock that many minutes further on.
    async fn restart(&mut self, line: &str, dice: &[u16]) -> Result<()> {
        if let Some(minutes) = line.strip_prefix("wait ") {
            let minutes: u32 = minutes
                .trim()
                .parse()
                .context("wait pede um número de minutos, como wait 15")?;
            self.minutes_waited = self.minutes_waited.saturating_add(minutes);
            self.client
                .launch
                .settings
                .push(("CURINGA_CLOCK_AHEAD", self.minutes_waited.to_string()));
        }
        self.client.restart(dice).await
    }

    /// Whether an open form takes a whole sheet, whose first line looks like somebody speaking.
    fn awaits_sheet(&self) -> bool {
        let mut fields = self
            .form
            .iter()
            .flat_map(|(form, _)| limits::controls(form));
        fields.any(|field| {
            field["placeholder"]
                .as_str()
                .is_some_and(|example| example.contains('\n'))
        })
    }

    pub fn awaits_text(&self) -> bool {
        self.form.is_some()
    }

    /// What the bot has done wrong since this was last asked.
    pub fn faults(&self) -> Vec<String> {
        let refused = std::mem::take(&mut self.client.discord.state().faults);
        refused
            .into_iter()
            .map(|fault| format!("o Discord recusaria: {fault}"))
            .collect()
    }

    /// Plays one line, and gives the reply to it, if it is a line that has one.
    pub async fn line(&mut self, line: &str) -> Result<Option<&Reply>> {
        let line = line.trim();
        match line.split_once(' ').unwrap_or((line, "")) {
            _ if line.is_empty() || line.starts_with('#') => {}
            (mark @ (">" | ">!"), check) => {
                ensure!(
                    self.last.holds(check) == (mark == ">"),
                    "`{line}` não vale para:\n{}",
                    self.last.text()
                )
            }
            ("dice" | "wait", _) | ("restart", "") => self.restart(line, &dice(&[line])?).await?,
            ("channel", "dm") => self.client.channel = None,
            ("channel", number) => {
                self.client.channel = Some(
                    number
                        .parse::<u32>()
                        .context("o canal é um número, ou dm")?
                        .into(),
                )
            }
            // Every line here already waits until the bot has nothing left to do.
            ("settle", "") => self.client.settle().await?,
            ("delete-messages", "") => self.client.discord.state().messages.clear(),
            ("no-channel-access", "") => self.client.discord.state().channel_closed = true,
            _ => {
                let (who, action) = match speaker(line) {
                    (_, action) if self.awaits_sheet() && continues_a_sheet(action) => (None, line),
                    parts => parts,
                };
                self.speaker = who.unwrap_or(&self.speaker).to_owned();
                let Some(reply) = self.act(action).await? else {
                    return Ok(None);
                };
                self.last = reply;
                return Ok(Some(&self.last));
            }
        }
        Ok(None)
    }

    async fn act(&mut self, action: &str) -> Result<Option<Reply>> {
        let client = &self.client;
        let who = self.speaker.as_str();
        if action.is_empty() {
            return Ok(None);
        }

        if let Some((form, message)) = self.form.take()
            && !is_new_action(action)
        {
            return client
                .whole_answer(client.submit(who, &form, &[action], message.as_ref()))
                .await
                .map(Some);
        }
        if action.starts_with('/') {
            let reply = client.whole_answer(client.type_line(who, action)?).await?;
            self.form = reply.form.clone().map(|form| (form, None));
            return Ok(Some(reply));
        }
        let (holding, action) = action
            .strip_prefix("hold ")
            .map_or((false, action), |rest| (true, rest));
        let values = match action
            .strip_prefix('[')
            .and_then(|rest| rest.split_once(']'))
        {
            None if action == "again" => "",
            labelled => {
                // In a terminal the brackets may be left out, with what follows a one-word label as
                // its value.
                let whole = client.find(who, action).is_ok().then_some((action, ""));
                let (label, values) = labelled
                    .or(whole)
                    .or(action.split_once(' '))
                    .unwrap_or((action, ""));
                self.held = Some(client.find(who, label)?);
                values
            }
        };
        let Some(control) = self.held.clone() else {
            bail!("ainda não houve um botão para repetir")
        };
        if holding {
            return Ok(None);
        }
        self.press(&control, values.trim()).await.map(Some)
    }

    /// `typed` is a menu's options, or the text of the form that the button opens.
    pub async fn press(&mut self, control: &Control, typed: &str) -> Result<Reply> {
        let client = &self.client;
        let who = self.speaker.as_str();
        let is_menu = control.1["options"].is_array();
        let reply = client
            .whole_answer(client.click(who, control, Some(typed))?)
            .await?;
        match &reply.form {
            Some(form) if !typed.is_empty() && !is_menu => {
                client
                    .whole_answer(client.submit(who, form, &[typed], Some(&control.0)))
                    .await
            }
            form => {
                self.form = form.clone().map(|form| (form, Some(control.0.clone())));
                Ok(reply)
            }
        }
    }
}
