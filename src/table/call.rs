//! Who asks, where and when.

use crate::{
    name,
    table::{ChannelId, GuildId, InteractionId, Person, Time},
};

#[derive(Debug, Clone)]
pub struct Call {
    pub id: InteractionId,
    pub channel: ChannelId,
    pub guild: Option<GuildId>,
    pub actor: Person,
    pub moderator: bool,
    pub now: Time,
    /// Whom the command's texts really mention. Each stands in them as `@Name`.
    pub mentions: Vec<Mention>,
    /// Its texts were offered on a button, and are not to be questioned again.
    pub is_verbatim: bool,
}

#[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Mention {
    pub person: Person,
    pub is_bot: bool,
}

impl Call {
    /// The real mention that a text is, if it is one.
    pub fn mention(&self, text: &str) -> Option<&Mention> {
        let key = name::key(text.trim().strip_prefix('@')?);
        self.mentions
            .iter()
            .find(|mention| mention.person.name.key() == key)
    }
}
