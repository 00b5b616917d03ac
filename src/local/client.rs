//! People at the local table: they type commands and use controls as Discord's client would let
//! them.

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail};
use serde_json::{Value, json};
use tokio::{sync::oneshot, time::sleep};

use super::{
    discord::{
        APPLICATION, Discord, GUILD, Interaction, Message, TIMESTAMP, items, limits, snowflake,
        text,
    },
    labels::{label, plain},
    people::user,
    process::{Launch, Process},
    typing,
};

/// Longer than any answer may take, a deferred download included.
const PATIENCE: Duration = Duration::from_secs(15);
const VIEW_CHANNEL: u64 = 1 << 10;
const MANAGE_MESSAGES: u64 = 1 << 13;

/// What came back for one interaction.
#[derive(Debug, Clone, Default)]
pub struct Reply {
    pub messages: Vec<Message>,
    /// Users' ids.
    pub pings: Vec<String>,
    pub suggestions: Vec<String>,
    pub form: Option<Value>,
}

/// An interaction that is on its way.
pub struct Sent {
    pub payload: Value,
    answered: oneshot::Receiver<()>,
}

/// A button or a menu, on its message as it was when found.
pub type Control = (Message, Value);

pub struct Client {
    pub discord: Discord,
    pub bot: Process,
    /// Counting from 1; none is a direct message.
    pub channel: Option<u64>,
    /// Where the files that commands attach are looked for.
    pub folder: PathBuf,
    pub launch: Launch,
    web: reqwest::Client,
}

fn channel_id(number: Option<u64>) -> u64 {
    number.map_or(GUILD - 1, |number| GUILD + number)
}

impl Client {
    pub async fn start(discord: Discord, launch: Launch, dice: &[u16]) -> Result<Self> {
        let bot = Process::start(&launch, &discord.url, dice)?;
        let web = reqwest::Client::builder()
            .no_proxy()
            .timeout(PATIENCE)
            .build()?;
        let mut client = Self {
            discord,
            bot,
            channel: Some(1),
            folder: PathBuf::new(),
            launch,
            web,
        };
        client.connected().await?;
        Ok(client)
    }

    /// Kills the bot, and starts it again on the same database.
    pub async fn restart(&mut self, dice: &[u16]) -> Result<()> {
        let _ = self.bot.child.kill().await;
        self.discord.state().gateway.socket = None;
        self.bot = Process::start(&self.launch, &self.discord.url, dice)?;
        self.connected().await
    }

    async fn connected(&mut self) -> Result<()> {
        let started = Instant::now();
        while self.discord.state().gateway.socket.is_none() || self.bot.metrics_url().is_none() {
            let ended = self.bot.child.try_wait()?.is_some();
            sleep(Duration::from_millis(if ended { 100 } else { 2 })).await;
            if ended || started.elapsed() > 2 * PATIENCE {
                bail!(
                    "the bot did not start: {} {}",
                    self.bot.log().lines().last().unwrap_or_default(),
                    self.discord.state().faults.join("; ")
                );
            }
        }
        Ok(())
    }

    pub async fn metric(&self, name: &str) -> Result<f64> {
        let metrics = self
            .web
            .get(self.bot.metrics_url().context("no metrics")?)
            .send()
            .await?
            .text()
            .await?;
        let value = metrics
            .lines()
            .find_map(|line| line.strip_prefix(name)?.strip_prefix(' '));
        Ok(value.map_or(Ok(0.0), str::parse)?)
    }

    /// Waits for the follow-ups and edits that trail an answer.
    pub async fn settle(&self) -> Result<()> {
        let started = Instant::now();
        while self.metric("curinga_in_flight").await? > 0.0 && started.elapsed() < PATIENCE {
            sleep(Duration::from_millis(2)).await;
        }
        Ok(())
    }

    /// Only the person named Admin moderates the server.
    fn send(
        &self,
        channel: u64,
        who: &str,
        kind: u64,
        data: &Value,
        pressed: Option<&Message>,
    ) -> Sent {
        let id = snowflake();
        let mut state = self.discord.state();
        let mut payload = json!({
            "id": id.to_string(), "application_id": APPLICATION, "token": format!("token-{id}"),
            "version": 1, "type": kind,
            "data": data, "channel_id": channel.to_string(), "locale": "pt-BR", "entitlements": [],
            "attachment_size_limit": 10 << 20,
            "app_permissions": if state.channel_closed { 0 } else { VIEW_CHANNEL }.to_string(),
        });
        if channel != channel_id(None) {
            let permissions = if who == "Admin" {
                VIEW_CHANNEL | MANAGE_MESSAGES
            } else {
                VIEW_CHANNEL
            };
            payload["guild_id"] = json!(GUILD.to_string());
            payload["member"] = json!({
                "user": user(who), "roles": [], "joined_at": TIMESTAMP, "deaf": false,
                "mute": false, "flags": 0,
                "permissions": permissions.to_string(),
            });
        } else {
            payload["user"] = user(who);
        }
        if let Some(message) = pressed {
            payload["message"] = message.json();
        }
        if state.forces_private {
            payload["authorizing_integration_owners"] = json!({ "1": user(who)["id"] });
        }
        for (field, value) in &state.overrides {
            payload[field] = value.clone();
        }

        let (answer, answered) = oneshot::channel();
        let interaction = Interaction {
            user: who.into(),
            channel,
            kind,
            pressed: pressed.cloned(),
            sent: Instant::now(),
            callback: None,
            original: None,
            messages: Vec::new(),
            pings: Vec::new(),
            answered: Some(answer),
        };
        state
            .interactions
            .insert(text(&payload["token"]).into(), interaction);
        state.gateway.dispatch("INTERACTION_CREATE", &payload);
        Sent { payload, answered }
    }

    /// Types a command, without waiting for its answer.
    pub fn type_line(&self, who: &str, line: &str) -> Result<Sent> {
        self.type_in(self.channel, who, line)
    }

    pub fn type_in(&self, channel: Option<u64>, who: &str, line: &str) -> Result<Sent> {
        let (data, asks) = typing::interpret(&self.discord, &self.folder, line)?;
        Ok(self.send(
            channel_id(channel),
            who,
            if asks { 4 } else { 2 },
            &data,
            None,
        ))
    }

    /// Uses a control, without waiting for its answer. `choice` picks from a menu, with `|` between
    /// several picks.
    pub fn click(
        &self,
        who: &str,
        (message, control): &Control,
        choice: Option<&str>,
    ) -> Result<Sent> {
        let mut data =
            json!({ "custom_id": control["custom_id"], "component_type": control["type"] });
        if let Some(options) = control["options"].as_array() {
            let labels: Vec<&str> = options
                .iter()
                .map(|option| text(&option["label"]))
                .collect();
            let mut values = Vec::new();
            for typed in choice.unwrap_or_default().split('|').map(str::trim) {
                let picked = if typed.is_empty() {
                    None
                } else {
                    typing::closest(typed, &labels)
                };
                let picked =
                    picked.with_context(|| format!("escolha uma opção: {}", labels.join(", ")))?;
                values.push(options[picked]["value"].clone());
            }
            let most = control["max_values"].as_u64().unwrap_or(1);
            anyhow::ensure!(values.len() as u64 <= most, "esse menu aceita até {most}");
            data["values"] = json!(values);
        }
        Ok(self.send(message.channel, who, 3, &data, Some(message)))
    }

    /// Presses a button of a message that is no longer there.
    pub fn press_unseen(&self, who: &str, custom_id: &str) -> Sent {
        let channel = channel_id(self.channel);
        let message = Message::blank(channel, &Value::Null, None);
        self.send(
            channel,
            who,
            3,
            &json!({ "custom_id": custom_id, "component_type": 2 }),
            Some(&message),
        )
    }

    /// Fills in a form that a control on `message` opened. Fields with no value keep their own.
    pub fn submit(
        &self,
        who: &str,
        form: &Value,
        values: &[&str],
        message: Option<&Message>,
    ) -> Sent {
        let rows = limits::controls(form).enumerate().map(|(index, field)| {
            let value = match values.get(index) {
                Some(typed) => typed.replace("\\n", "\n"),
                None => text(&field["value"]).into(),
            };
            let input = json!({ "type": 4, "custom_id": field["custom_id"], "value": value });
            json!({ "type": 1, "components": [input] })
        });
        self.send(
            channel_id(self.channel),
            who,
            5,
            &json!({ "custom_id": form["custom_id"], "components": rows.collect::<Value>() }),
            message,
        )
    }

    /// Waits for the first answer.
    pub async fn answer(&self, sent: Sent) -> Result<Reply> {
        if !tokio::time::timeout(PATIENCE, sent.answered)
            .await
            .is_ok_and(|answered| answered.is_ok())
        {
            bail!(
                "o bot não respondeu: {} {}",
                self.discord.state().faults.join("; "),
                self.bot.log().lines().last().unwrap_or_default()
            );
        }
        self.reply(&sent.payload)
    }

    /// Waits for the answer and all that trails it.
    pub async fn whole_answer(&self, sent: Sent) -> Result<Reply> {
        let payload = sent.payload.clone();
        self.answer(sent).await?;
        self.settle().await?;
        self.reply(&payload)
    }

    fn reply(&self, payload: &Value) -> Result<Reply> {
        let state = self.discord.state();
        let interaction = state
            .interactions
            .get(text(&payload["token"]))
            .context("no such interaction")?;
        let callback = interaction.callback.as_ref().unwrap_or(&Value::Null);
        Ok(Reply {
            messages: interaction
                .messages
                .iter()
                .filter_map(|id| state.messages.get(id).cloned())
                .collect(),
            pings: interaction.pings.clone(),
            suggestions: items(&callback["data"]["choices"])
                .iter()
                .map(|choice| text(&choice["name"]).to_owned())
                .collect(),
            form: (callback["type"] == 9).then(|| callback["data"].clone()),
        })
    }

    /// The messages that `who` can see here, the last to change first.
    pub fn visible(&self, who: &str) -> Vec<Message> {
        let seen = |message: &&Message| {
            message.channel == channel_id(self.channel)
                && message.only_for.as_ref().is_none_or(|user| user == who)
        };
        let mut messages: Vec<Message> = self
            .discord
            .state()
            .messages
            .values()
            .filter(seen)
            .cloned()
            .collect();
        messages.sort_by_key(|message| std::cmp::Reverse(message.touched));
        messages
    }

    /// The newest control that `who` can see whose label starts with `wanted`.
    pub fn find(&self, who: &str, wanted: &str) -> Result<Control> {
        let found = self.visible(who).into_iter().find_map(|message| {
            let control = message
                .controls()
                .find(|control| plain(label(control)).starts_with(&plain(wanted)))?
                .clone();
            Some((message, control))
        });
        found.with_context(|| {
            let newest = self
                .visible(who)
                .into_iter()
                .find(|message| message.controls().next().is_some());
            let labels = newest
                .iter()
                .flat_map(Message::controls)
                .map(|control| format!("[{}]", label(control)));
            let hint = match labels.collect::<Vec<_>>().join(" ") {
                labels if labels.is_empty() => {
                    "Um comando começa com /, como /ataque azul 5 ou /ajuda.".into()
                }
                labels => format!("Há {labels}, e um comando começa com /."),
            };
            format!("não há botão [{wanted}] à vista de {who}. {hint}")
        })
    }
}
