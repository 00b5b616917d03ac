//! Where the commands were last registered.

use std::fmt;

use crate::{
    store::{Error, Reader, Writer, access::list},
    table::GuildId,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CommandScope {
    Global,
    Guild(GuildId),
}

impl fmt::Display for CommandScope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Global => f.write_str("globally"),
            Self::Guild(guild) => write!(f, "in server {}", guild.0),
        }
    }
}

impl Reader<'_> {
    pub async fn command_scopes(&mut self) -> Result<Vec<CommandScope>, Error> {
        let query = sqlx::query_scalar("SELECT guild_id FROM command_scopes");
        let rows: Vec<Option<i64>> = query.fetch_all(self.connection().await?).await?;
        let scope = |id: Option<i64>| {
            id.map_or(CommandScope::Global, |id| CommandScope::Guild(GuildId(id)))
        };
        Ok(rows.into_iter().map(scope).collect())
    }
}

impl Writer<'_> {
    pub fn set_command_scopes(&mut self, scopes: &[CommandScope]) -> Result<(), Error> {
        let guilds = scopes.iter().map(|scope| match scope {
            CommandScope::Global => None,
            CommandScope::Guild(guild) => Some(guild),
        });
        self.queue("DELETE FROM command_scopes");
        self.queue("INSERT INTO command_scopes SELECT value FROM json_each(?)")
            .bind(list(guilds)?);
        Ok(())
    }
}
