//! Who has played at the terminal, and where. It is kept beside the saved game.

use serde::{Deserialize, Serialize};

use super::lines::Session;

const FILE: &str = "curinga-local.json";

#[derive(Default, Serialize, Deserialize)]
pub struct Seats {
    /// The last to speak comes first.
    pub people: Vec<String>,
    channel: Option<u64>,
}

impl Seats {
    /// Puts the session where the last one ended.
    pub fn resume(session: &mut Session) -> Self {
        let stored = std::fs::read(FILE).unwrap_or_default();
        let seats: Self = serde_json::from_slice(&stored).unwrap_or_default();
        if let Some(speaker) = seats.people.first() {
            session.speaker.clone_from(speaker);
            session.client.channel = seats.channel;
        }
        seats
    }

    pub fn note(&mut self, session: &Session) -> anyhow::Result<()> {
        self.people.retain(|name| *name != session.speaker);
        self.people.insert(0, session.speaker.clone());
        self.channel = session.client.channel;
        Ok(std::fs::write(FILE, serde_json::to_vec(self)?)?)
    }
}
