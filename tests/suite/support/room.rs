//! The use cases on a real database, with a clock that the test moves.

use std::path::PathBuf;

use curinga::internals::{
    app::{App, Failure, Outcome, Request, TableCommand},
    config::Database,
    name::Name,
    resolver::Roller,
    table::{Call, ChannelId, GuildId, Person, Stamp, Time, UserId},
};
use tempfile::TempDir;

pub struct Room {
    pub app: App,
    /// The last call. The next one differs by its id and its actor.
    pub call: Call,
    folder: TempDir,
}

pub fn attack(play: &str) -> Request {
    Request::Play(TableCommand::Attack { play: play.into(), target: None, attacker: None })
}

impl Room {
    pub async fn open(seed: u64) -> Self {
        let folder = TempDir::new().unwrap();
        let database = Database::new().filename(folder.path().join("test.db"));
        let call = Call {
            stamp: Stamp(1 << 60),
            channel: ChannelId(1 << 50),
            guild: Some(GuildId(1 << 40)),
            actor: Self::person(0),
            moderator: false,
            now: Time(1_800_000_000),
            pressed: None,
        };
        Self { app: App::open(&database, Box::new(Roller::seeded(seed))).await.unwrap(), call, folder }
    }

    pub fn person(who: usize) -> Person {
        Person { id: UserId((1 << 55) + who as i64), name: Name::cleaned(["Mestre", "Ana", "Bia", "Caio"][who]) }
    }

    pub fn database(&self) -> PathBuf {
        self.folder.path().join("test.db")
    }

    pub async fn ask(&mut self, who: usize, request: Request) -> Result<Outcome, Failure> {
        self.call.stamp.0 += 1;
        self.call.actor = Self::person(who);
        self.app.handle(self.call.clone(), request).await
    }

    pub async fn play(&mut self, who: usize, action: TableCommand) -> Outcome {
        self.ask(who, Request::Play(action)).await.unwrap()
    }
}
