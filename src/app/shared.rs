//! The database, the dice and the lanes that every use case runs with.

use std::sync::{Arc, OnceLock};

use futures_util::FutureExt;
use tokio::sync::Mutex;

use super::{
    kits,
    lanes::{HEAVY_AT_ONCE, Lane, SIMULATIONS_AT_ONCE},
};
use crate::{
    app::Fault,
    config::Database,
    posts::{Channel, Shown},
    resolver::Dice,
    store::Store,
    table::{ChannelId, ExchangeId, Time},
    ui::{CommandIds, DiceStyle, Emojis},
};

/// Runs a use case in the writer, once for its interaction. Scripted dice that a refused action drew are put back.
macro_rules! writing {
    ($app:expr, $call:ident, |$db:ident, $dice:pat_param| $work:expr) => {{
        let dice = $app.dice.clone();
        let once = Some(($call.id, $call.now));
        let written = $app.store.write(once, move |$db| {
            Box::pin(async move {
                let mut dice = dice.lock().await;
                dice.settle(false);
                let $dice = &mut **dice;
                let result: Result<_, $crate::app::Failure> = $work.await;
                dice.settle(result.is_ok());
                result
            })
        });
        written.await
    }};
}

/// Runs a use case in the writer, on the call's table.
macro_rules! at_table {
    ($app:expr, $call:ident, |$loaded:ident| $work:expr) => {
        $crate::app::writing!($app, $call, |db, dice| async {
            let $loaded = $crate::app::LoadedTable::load(db, dice, &$call).await?;
            $work
        })
    };
}

/// Runs a use case that changes nothing.
macro_rules! reading {
    ($app:expr, |$db:ident| $work:expr) => {
        $app.store
            .read(move |$db| Box::pin(async move { $work.await }))
            .await
    };
}

/// Runs a write that no interaction is behind.
macro_rules! saving {
    ($app:expr, |$db:ident| $work:expr) => {
        $app.store
            .write(None, move |$db| Box::pin(async move { $work }))
            .await
    };
}

pub(crate) use at_table;
pub(crate) use reading;
pub(crate) use saving;
pub(crate) use writing;

pub struct App {
    pub store: Store,
    /// Only work in the writer takes them, so nobody ever waits for this lock.
    pub dice: Arc<Mutex<Box<dyn Dice>>>,
    /// For work that takes much time or memory.
    pub heavy: Lane,
    /// A flood of simulations must delay nothing else, so they have a lane apart.
    pub simulations: Lane,
    /// A channel's fighters play themselves one chain at a time, and each step takes a slot anew.
    pub chains: Lane<ChannelId>,
    pub emojis: Emojis,
    pub commands: OnceLock<CommandIds>,
    has_test_dice: bool,
}

impl App {
    pub async fn open(database: &Database, dice: Box<dyn Dice>) -> anyhow::Result<Self> {
        Ok(Self {
            store: Store::open(database).await?,
            has_test_dice: dice.is_scripted(),
            dice: Arc::new(Mutex::new(dice)),
            heavy: Lane::new(HEAVY_AT_ONCE),
            simulations: Lane::new(SIMULATIONS_AT_ONCE),
            chains: Lane::new(HEAVY_AT_ONCE),
            emojis: Emojis::default(),
            commands: OnceLock::new(),
        })
    }

    pub fn style(&self) -> DiceStyle<'_> {
        DiceStyle {
            faces: Some(&self.emojis),
            test_dice: self.has_test_dice,
            commands: self.commands.get(),
        }
    }

    /// With its open exchanges, and `also` one that may be closed. A change between its queries does no harm to an edit, since that change asks for another.
    pub async fn channel(&self, id: ChannelId, also: Option<ExchangeId>) -> Result<Channel, Fault> {
        let read = self.store.peek(move |db| {
            Box::pin(async move {
                let mut channel = db.channel(id).await?;
                kits::equip(db, &mut channel.table, None).await?;
                if let Some(exchange) = also {
                    channel.include(db.exchange(id, exchange).await?);
                }
                Ok(channel)
            })
        });
        read.await
    }

    /// Notes which message holds a combat's panel or card.
    pub async fn note_posted(&self, channel: ChannelId, shown: Shown) -> Result<(), Fault> {
        saving!(self, |db| {
            db.note_posted(channel, &shown);
            Ok(())
        })
    }

    /// Applies the retention rules, in batches between which tables get their turn.
    pub async fn sweep(&self, now: Time) -> Result<(), Fault> {
        while self
            .store
            .write(None, move |db| db.sweep(now).boxed())
            .await?
        {}
        Ok(())
    }
}
