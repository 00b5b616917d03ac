//! The use cases on a real database, with no Discord.

use std::sync::atomic::{AtomicI64, Ordering};

use anyhow::{Context, Result};
use curinga::internals::{
    app::{App, Input, Outcome, Press, Shared},
    config::Database,
    features::{self, Control, Request, automatic, combat},
    name::Name,
    posts::MessageId,
    resolver::{Game, Roller},
    table::{Call, ChannelId, InteractionId, Person, SettingsPatch, Table, Time, UserId},
};
use tempfile::TempDir;

pub const GAMES: [Game; 2] = [Game::D8, Game::Dragoes];

pub struct Room {
    pub app: App,
    calls: AtomicI64,
    _folder: TempDir,
}

impl Room {
    pub async fn open() -> Result<Self> {
        let folder = crate::folder()?;
        let database = Database::new().filename(folder.path().join("bench.db"));
        Ok(Self {
            app: App::open(&database, Box::new(Roller::new(Vec::new()))).await?,
            calls: AtomicI64::new(1),
            _folder: folder,
        })
    }

    /// Its id is as far from the last as Discord's are, which leaves room for automatic steps.
    pub fn call(&self, channel: i64) -> Call {
        Call {
            id: InteractionId(self.calls.fetch_add(1, Ordering::Relaxed) << 22),
            channel: ChannelId(channel),
            guild: None,
            actor: Person {
                id: UserId(1),
                name: Name::cleaned("Mestre"),
            },
            moderator: false,
            now: Time(0),
            mentions: Vec::new(),
            is_verbatim: true,
        }
    }

    pub async fn ask(&self, channel: i64, request: impl Into<Request>) -> Result<Outcome> {
        let request = request.into();
        let asked = format!("{request:?}");
        features::handle(&self.app, self.call(channel), request)
            .await
            .context(asked)
    }

    pub async fn press(&self, channel: i64, control: Control, input: Input) -> Result<Outcome> {
        let message = Some(MessageId(1));
        self.ask(channel, Request::Press(control, Press { input, message }))
            .await
    }

    /// And lets the fighters that play themselves go on.
    pub async fn tap(&self, channel: i64, control: Shared) -> Result<()> {
        self.press(channel, Control::Shared(control), Input::Click)
            .await?;
        automatic::play(&self.app, &self.call(channel)).await?;
        Ok(())
    }

    pub async fn set_game(&self, channel: i64, game: Game) -> Result<()> {
        let patch = SettingsPatch {
            game: Some(game),
            ..SettingsPatch::default()
        };
        self.ask(channel, combat::Request::Rules(patch)).await?;
        Ok(())
    }

    pub async fn table(&self, channel: i64) -> Result<Table> {
        Ok(self.app.channel(ChannelId(channel), None).await?.table)
    }
}
