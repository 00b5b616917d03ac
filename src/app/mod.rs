//! The use cases. Each loads, asks the table, saves, and returns an [`Outcome`] with all that the view needs.

mod attacks;
mod control;
mod outcome;
mod play;
mod presses;
mod privacy;
mod reports;
mod request;
mod rolls;
mod sheets;
mod suggest;

use futures_util::FutureExt;

pub use control::{Control, MenuChoices, MenuPart, Topic};
pub use outcome::{AttackMenu, Form, History, Outcome, Roster, Scene, SheetNews};
pub use request::{Input, Request, SheetCommand, SheetNumbers, TableCommand, Usage};
pub use suggest::Field;

pub use crate::store::{Entry, Failure, RollRecord};
use crate::{
    notation::spreadsheet,
    resolver::Dice,
    store::{Store, WriterStats},
    table::{Call, ChannelId, GuildId, Post, Refusal, Table, Time},
};

/// Runs a use case in the writer, once for its interaction.
macro_rules! writing {
    ($app:expr, $call:ident, |$db:ident, $dice:pat_param| $work:expr) => {
        $app.store.write(Some(($call.stamp, $call.now)), move |$db, $dice| async move { $work.await }.boxed()).await
    };
}

/// Runs a use case that changes nothing.
macro_rules! reading {
    ($app:expr, |$db:ident| $work:expr) => {
        $app.store.read(move |$db| async move { $work.await }.boxed()).await
    };
}

pub struct App {
    store: Store,
}

impl App {
    pub async fn open(database: &crate::config::Database, dice: Box<dyn Dice>) -> anyhow::Result<Self> {
        Ok(Self { store: Store::open(database, dice).await? })
    }

    pub async fn handle(&self, call: Call, request: Request) -> Result<Outcome, Failure> {
        match request {
            Request::Play(action) => writing!(self, call, |db, dice| play::command(db, dice, &call, action)),
            Request::Press(control, input) => self.press(call, control, input).await,
            Request::Sheet(action) => writing!(self, call, |db, _| sheets::change(db, &call, action)),
            Request::Import(bytes) => {
                let import = tokio::task::spawn_blocking(move || spreadsheet::import(&bytes)).await;
                let import =
                    import.map_err(|_| Failure::Bug("the importer panicked".into()))?.map_err(Refusal::Unreadable)?;
                writing!(self, call, |db, _| sheets::import(db, &call, import))
            }
            Request::ViewSheets(name) => reading!(self, |db| sheets::view(db, &call, name)),
            Request::Export => reading!(self, |db| sheets::export(db, &call)),
            Request::Roll { text, secret } => {
                let line = crate::notation::dice_line(&text)?;
                writing!(self, call, |db, dice| rolls::roll(db, dice, &call, line, secret))
            }
            Request::Chances { attack, defence } => reading!(self, |db| reports::chances(db, &call, &attack, &defence)),
            Request::Luck(player) => reading!(self, |db| reports::luck(db, &call, player)),
            Request::History => reading!(self, |db| reports::history(db, &call)),
            Request::Help(topic) => Ok(Outcome::Help { topic, in_place: false }),
            Request::Privacy => Ok(Outcome::Privacy(call.actor.id)),
        }
    }

    async fn press(&self, call: Call, control: Control, input: Input) -> Result<Outcome, Failure> {
        match control {
            Control::Help => Ok(Outcome::Help { topic: input.choice()?, in_place: true }),
            Control::Roster { era, page, secret, turning } => {
                reading!(self, |db| reports::roster(db, &call, era, page, secret, turning))
            }
            Control::Restore(id) => writing!(self, call, |db, _| sheets::restore(db, &call, id)),
            Control::Reveal(id) => writing!(self, call, |db, _| rolls::reveal(db, &call, id)),
            Control::Download(user) | Control::Erase(user) | Control::Confirm(user) if user != call.actor.id => {
                Err(Refusal::Gone.into())
            }
            Control::Download(_) => reading!(self, |db| privacy::download(db, &call)),
            Control::Erase(user) => Ok(Outcome::ConfirmErasure(user)),
            Control::Confirm(_) => writing!(self, call, |db, dice| privacy::erase(db, dice, &call)),
            control => writing!(self, call, |db, dice| presses::press(db, dice, &call, control, input)),
        }
    }

    pub async fn suggest(&self, call: Call, field: Field, typed: String) -> Result<Vec<String>, Failure> {
        reading!(self, |db| suggest::suggest(db, &call, field, &typed))
    }

    pub async fn table(&self, channel: ChannelId) -> Result<Table, Failure> {
        reading!(self, |db| db.table(channel))
    }

    /// Notes which message holds a combat's panel or card.
    pub async fn posted(&self, channel: ChannelId, post: Post, now: Time) -> Result<(), Failure> {
        self.store.write(None, move |db, _| play::posted(db, channel, post, now).boxed()).await
    }

    /// Applies the retention rules, in batches between which tables get their turn.
    pub async fn sweep(&self, now: Time) -> Result<(), Failure> {
        while self.store.write(None, move |db, _| db.sweep(now).boxed()).await? {}
        Ok(())
    }

    pub async fn note_guilds(&self, guilds: Vec<GuildId>, now: Time) -> Result<(), Failure> {
        self.store.write(None, move |db, _| async move { db.note_guilds(&guilds, now) }.boxed()).await
    }

    pub async fn check_writer(&self, now: Time) -> Result<(), Failure> {
        self.store.write(None, move |db, _| db.heartbeat(now).boxed()).await
    }

    pub fn writer_stats(&self) -> &WriterStats {
        self.store.stats()
    }

    pub async fn close(&self) {
        self.store.close().await;
    }
}
