//! The lines that the local table takes, typed or from a script.

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::Value;

use super::{
    client::{Client, Control, Reply},
    discord::{Discord, Message},
    process::Launch,
};
use crate::config;

pub struct Session {
    pub client: Client,
    pub speaker: String,
    pub last: Reply,
    held: Option<Control>,
    /// A form that is open, and the message whose control opened it.
    form: Option<(Value, Option<Message>)>,
}

/// The faces on the `dice` lines up to the next `restart`.
pub fn dice(lines: &[&str]) -> Result<Vec<u16>> {
    let lists = lines
        .iter()
        .map(|line| line.trim())
        .take_while(|&line| line != "restart")
        .filter_map(|line| line.strip_prefix("dice "));
    lists
        .flat_map(config::faces)
        .map(|face| face.map_err(|word| anyhow!("“{word}” não é uma face")))
        .collect()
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
            form: None,
        }
    }

    /// Plays a script to its end or to a line that cannot be played, and gives what failed.
    /// The bot must have been started with the script's first [`dice`].
    pub async fn play(&mut self, script: &str, mut show: impl FnMut(&str, &Reply)) -> Vec<String> {
        let (lines, mut failures): (Vec<&str>, _) =
            (script.lines().map(str::trim).collect(), Vec::new());
        for (index, &line) in lines.iter().enumerate() {
            let played = match line {
                "restart" => {
                    async {
                        self.client
                            .restart(&dice(&lines[index + 1..])?)
                            .await
                            .map(|()| None)
                    }
                    .await
                }
                _ if line.starts_with("dice ") => continue,
                _ => self.line(line).await,
            };
            match played {
                Ok(reply) => reply.into_iter().for_each(|reply| show(line, reply)),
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
            ("dice", _) | ("restart", "") => self.client.restart(&dice(&[line])?).await?,
            ("channel", "dm") => self.client.channel = None,
            ("channel", number) => {
                self.client.channel = Some(
                    number
                        .parse::<u32>()
                        .context("o canal é um número, ou dm")?
                        .into(),
                )
            }
            ("delete-messages", "") => self.client.discord.state().messages.clear(),
            ("no-channel-access", "") => self.client.discord.state().channel_closed = true,
            _ => {
                let (who, action) = speaker(line);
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
        let is_new_action =
            action.starts_with(['/', '[']) || action == "again" || action.starts_with("hold [");
        if let Some((form, message)) = self.form.take()
            && !is_new_action
        {
            let values: Vec<&str> = action.split('|').map(str::trim).collect();
            return client
                .whole_answer(client.submit(who, &form, &values, message.as_ref()))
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
        let Some(control) = &self.held else {
            bail!("ainda não houve um botão para repetir")
        };
        if holding {
            return Ok(None);
        }
        let values: Vec<&str> = values
            .split('|')
            .map(str::trim)
            .filter(|value| !value.is_empty())
            .collect();
        let reply = client
            .whole_answer(client.click(who, control, values.first().copied())?)
            .await?;
        match &reply.form {
            Some(form) if !values.is_empty() => client
                .whole_answer(client.submit(who, form, &values, Some(&control.0)))
                .await
                .map(Some),
            form => {
                self.form = form.clone().map(|form| (form, Some(control.0.clone())));
                Ok(Some(reply))
            }
        }
    }
}
