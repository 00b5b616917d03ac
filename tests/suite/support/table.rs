//! The local table, on a database of its own.

use std::path::PathBuf;

use curinga::internals::{
    bot,
    config::{Config, Database},
    local::{self, Client, Discord, Hiccup, Launch, Reply, Session, TOKEN},
    resolver::Dice,
    ui::pictures::Icon,
};
use tempfile::TempDir;

use super::{PROGRAM, until};

pub struct Table {
    pub session: Session,
    pub folder: TempDir,
    /// Dropping it stops a bot that runs in this process.
    stop: Option<tokio::sync::oneshot::Sender<()>>,
}

impl Table {
    pub async fn start() -> Self {
        Self::with_dice(&[]).await
    }

    pub async fn with_dice(dice: &[u16]) -> Self {
        Self::custom(dice, &[], async |_, _| {}).await
    }

    /// Starts with a script's dice, and plays it.
    pub async fn playing(script: &str) -> Self {
        let mut table = Self::with_dice(&Self::dice(script)).await;
        table.play(script).await;
        table
    }

    pub fn dice(script: &str) -> Vec<u16> {
        local::dice(&script.lines().collect::<Vec<_>>()).unwrap()
    }

    /// `prepare` gets the stand-in and the database's path before the bot starts.
    pub async fn custom(
        dice: &[u16],
        settings: &[(&'static str, &str)],
        prepare: impl AsyncFnOnce(&Discord, PathBuf),
    ) -> Self {
        let (folder, discord) = (TempDir::new().unwrap(), Discord::start().await.unwrap());
        let database = folder.path().join("test.db");
        // Drawing and uploading the dice at every start would take a good part of the suite's time.
        discord.state().emojis = Icon::all().map(|icon| icon.name()).zip(1 << 60..).collect();
        prepare(&discord, database.clone()).await;
        let settings = [("CURINGA_SEED", "8")]
            .iter()
            .chain(settings)
            .map(|&(name, value)| (name, value.to_owned()))
            .collect();
        let launch = Launch {
            program: std::env::var_os("CURINGA_PROGRAM").map_or(PROGRAM.into(), PathBuf::from),
            database,
            settings,
        };
        let mut session = Session::new(Client::start(discord, launch, dice).await.unwrap());
        session.client.folder = folder.path().into();
        Self {
            session,
            folder,
            stop: None,
        }
    }

    pub fn client(&self) -> &Client {
        &self.session.client
    }

    pub fn database(&self) -> PathBuf {
        self.folder.path().join("test.db")
    }

    pub async fn play(&mut self, script: &str) {
        let failures = self.session.play(script, |_, _| {}).await;
        assert!(
            failures.is_empty(),
            "{}\n{}",
            failures.join("\n"),
            self.client().bot.log()
        );
    }

    pub async fn say(&mut self, line: &str) -> Reply {
        self.play(line).await;
        self.session.last.clone()
    }

    /// Types a command, and waits for its first answer only.
    pub async fn ask(&self, who: &str, line: &str) -> Reply {
        self.client()
            .answer(self.client().type_line(who, line).unwrap())
            .await
            .unwrap()
    }

    pub async fn press(&self, who: &str, label: &str) -> Reply {
        let client = self.client();
        client
            .answer(
                client
                    .click(who, &client.find(who, label).unwrap(), None)
                    .unwrap(),
            )
            .await
            .unwrap()
    }

    pub fn fail_next(&self, times: usize, route: &'static str, status: u16, code: u32) {
        let hiccup = Hiccup {
            route,
            error: Some((status, code)),
            ..Hiccup::default()
        };
        self.client()
            .discord
            .state()
            .hiccups
            .extend(std::iter::repeat_n(hiccup, times));
    }

    /// How many interactions have ended in this way since the bot started.
    pub async fn ended(&self, result: &str) -> usize {
        self.client()
            .metric(&format!(
                "curinga_interactions_total{{result=\"{result}\"}}"
            ))
            .await
            .unwrap() as usize
    }

    pub async fn dice_uploaded(&self) {
        until("the dice are uploaded", async || {
            self.client().metric("curinga_emojis_ready").await.unwrap() == 1.0
        })
        .await;
    }

    /// Replaces the bot with one that runs in this process, for faults that no setting brings
    /// about. It has no metrics, so use [`Self::ask`] and [`Self::press`].
    pub async fn host(
        &mut self,
        dice: impl Dice + 'static,
        tweak: impl FnOnce(Database) -> Database,
    ) {
        self.session.client.bot.child.kill().await.unwrap();
        let discord = &self.client().discord;
        discord.state().gateway.socket = None;
        let mut config = Config::from(|name| match name {
            "DISCORD_TOKEN" => Some(TOKEN.into()),
            "DISCORD_API_URL" => Some(discord.url.clone()),
            "CURINGA_RATE_LIMIT" => Some("0".into()),
            _ => None,
        })
        .unwrap();
        config.database = tweak(Database::new().filename(self.database()));
        let (stop, stopped) = tokio::sync::oneshot::channel::<()>();
        let run = move || bot::run(config, Box::new(dice), async { _ = stopped.await });
        std::thread::spawn(move || tokio::runtime::Runtime::new().unwrap().block_on(run()));
        self.stop = Some(stop);
        until("the bot connects", async || {
            self.client().discord.state().gateway.socket.is_some()
        })
        .await;
    }
}
