//! Messages, and the ways in which an interaction may make and change them.

use std::{sync::Arc, time::Duration};

use serde_json::{Value, json};

use super::{Interaction, Rejection, State, TIMESTAMP, bot_user, limits, snowflake};

const DEADLINE: Duration = Duration::from_secs(3);
const UNKNOWN_MESSAGE: Rejection = (404, 10008);

#[derive(Debug, Clone)]
pub struct Upload {
    pub name: String,
    pub bytes: Vec<u8>,
}

#[derive(Debug, Clone)]
pub struct Message {
    pub id: u64,
    pub channel: u64,
    /// The one user who sees a private message.
    pub only_for: Option<String>,
    /// Its `content`, `embeds` and `components`.
    pub body: Arc<Value>,
    pub files: Vec<Upload>,
    /// Rises with each change to any message.
    pub touched: u64,
}

impl Message {
    pub fn blank(channel: u64, body: &Value, user: Option<&str>) -> Self {
        let is_private = body["flags"].as_u64().is_some_and(|flags| flags & 64 != 0);
        let only_for = if is_private {
            user.map(String::from)
        } else {
            None
        };
        let body = json!({ "content": "", "embeds": [], "components": [] });
        Self {
            id: snowflake(),
            channel,
            only_for,
            body: body.into(),
            files: Vec::new(),
            touched: 0,
        }
    }

    pub fn controls(&self) -> impl Iterator<Item = &Value> {
        limits::controls(&self.body)
    }

    /// When it last changed, since 1970.
    #[cfg(feature = "internals")]
    pub fn touched_at(&self) -> Duration {
        Duration::from_millis((self.touched >> 22) + super::EPOCH_MILLIS)
    }

    /// As Discord's API gives it.
    pub fn json(&self) -> Value {
        json!({
            "id": self.id.to_string(), "channel_id": self.channel.to_string(),
            "author": bot_user(), "timestamp": TIMESTAMP,
            "content": self.body["content"], "embeds": self.body["embeds"],
            "components": self.body["components"],
            "attachments": [], "mentions": [], "mention_roles": [], "mention_everyone": false,
            "tts": false, "pinned": false, "type": 0,
        })
    }
}

impl State {
    fn interaction(&mut self, token: &str) -> Result<&mut Interaction, Rejection> {
        self.interactions.get_mut(token).ok_or((404, 10015))
    }

    /// Applies a body to a message, new or old, on behalf of an interaction or of the bot itself.
    fn write(
        &mut self,
        mut message: Message,
        body: &Value,
        files: Vec<Upload>,
        token: Option<&str>,
    ) -> Result<&Message, Rejection> {
        let notifies = message.touched == 0;
        let newest = |part: &'static str| {
            let source = if body[part].is_null() {
                &message.body
            } else {
                body
            };
            (part, source[part].clone())
        };
        message.body = Arc::new(Value::from_iter(
            ["content", "embeds", "components"].map(newest),
        ));
        message.files.extend(files);
        message.touched = snowflake();
        let pings = limits::pings(body);
        let mut faults = limits::message(&message.body);
        faults.extend(
            pings
                .is_none()
                .then(|| "a message could ping anyone: it has no allowed_mentions".to_owned()),
        );
        self.require(faults)?;
        if let Some(interaction) = token.and_then(|token| self.interactions.get_mut(token)) {
            if notifies {
                interaction.pings.extend(pings.unwrap_or_default());
            }
            if !interaction.messages.contains(&message.id) {
                interaction.messages.push(message.id);
            }
            interaction
                .answered
                .take()
                .map(|answered| answered.send(()));
        }
        Ok(self
            .messages
            .entry(message.id)
            .insert_entry(message)
            .into_mut())
    }

    pub(super) fn callback(
        &mut self,
        token: &str,
        body: &Value,
        files: Vec<Upload>,
    ) -> Result<Value, Rejection> {
        let forces_private = self.forces_private;
        let kind = body["type"].as_u64().unwrap_or(0);
        let data = &body["data"];
        let interaction = self.interaction(token)?;
        if interaction.callback.is_some() {
            return Err((400, 40060));
        }
        if interaction.sent.elapsed() > DEADLINE {
            return Err((404, 10062));
        }
        let message = match kind {
            4 | 5 => {
                let mut message =
                    Message::blank(interaction.channel, data, Some(&interaction.user));
                if forces_private {
                    message.only_for = Some(interaction.user.clone());
                }
                Some(message)
            }
            6 | 7 => interaction.pressed.clone(),
            _ => None,
        };
        let faults = limits::callback(interaction.kind, kind, data, message.is_some());
        self.require(faults)?;
        let original = message.as_ref().map(|message| message.id);
        let is_private = message
            .as_ref()
            .is_some_and(|message| message.only_for.is_some());
        match message.map(|message| self.messages.get(&message.id).cloned().unwrap_or(message)) {
            Some(message) if kind == 4 || kind == 7 => {
                _ = self.write(message, data, files, Some(token))?
            }
            Some(message) => _ = self.messages.insert(message.id, message),
            None => {
                _ = self
                    .interaction(token)?
                    .answered
                    .take()
                    .map(|answered| answered.send(()))
            }
        }
        let interaction = self.interaction(token)?;
        interaction.callback = Some(if original.is_some() {
            json!({ "type": kind })
        } else {
            body.clone()
        });
        interaction.original = original;
        interaction.pressed = None;
        let id = original.map(|id| id.to_string());
        Ok(
            json!({ "interaction": { "response_message_id": id, "response_message_ephemeral": is_private } }),
        )
    }

    pub(super) fn follow_up(
        &mut self,
        token: &str,
        body: &Value,
        files: Vec<Upload>,
    ) -> Result<Value, Rejection> {
        let interaction = self.interaction(token)?;
        interaction.callback.as_ref().ok_or((404, 10015))?;
        let new = Message::blank(interaction.channel, body, Some(&interaction.user));
        let original = interaction.original;
        // The first follow-up takes the place of a deferred answer, and its visibility.
        let placeholder = original
            .and_then(|id| self.messages.get(&id))
            .filter(|message| message.touched == 0);
        self.write(
            placeholder.cloned().unwrap_or(new),
            body,
            files,
            Some(token),
        )
        .map(Message::json)
    }

    pub(super) fn own_message(
        &mut self,
        method: &str,
        token: &str,
        id: &str,
        body: &Value,
        files: Vec<Upload>,
    ) -> Result<Value, Rejection> {
        let interaction = self.interaction(token)?;
        interaction.callback.as_ref().ok_or((404, 10015))?;
        let id = id.parse().ok().or(interaction.original);
        let message = id
            .and_then(|id| self.messages.get(&id))
            .ok_or(UNKNOWN_MESSAGE)?
            .clone();
        match method {
            "PATCH" => self
                .write(message, body, files, Some(token))
                .map(Message::json),
            "DELETE" => {
                self.messages.remove(&message.id);
                Ok(Value::Null)
            }
            _ => Ok(message.json()),
        }
    }

    pub(super) fn send(
        &mut self,
        channel: u64,
        body: &Value,
        files: Vec<Upload>,
    ) -> Result<Value, Rejection> {
        self.write(Message::blank(channel, body, None), body, files, None)
            .map(Message::json)
    }

    pub(super) fn edit_public(
        &mut self,
        id: u64,
        body: &Value,
        files: Vec<Upload>,
    ) -> Result<Value, Rejection> {
        let message = self
            .messages
            .get(&id)
            .filter(|message| message.only_for.is_none())
            .ok_or(UNKNOWN_MESSAGE)?;
        self.write(message.clone(), body, files, None)
            .map(Message::json)
    }
}
