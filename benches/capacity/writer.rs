//! Actions through the writer and into their cards, with no HTTP.

use std::{
    sync::{
        Arc,
        atomic::{AtomicI64, Ordering},
    },
    time::{Instant, SystemTime},
};

use anyhow::Result;
use curinga::internals::{
    app::App,
    config::Database,
    features,
    features::{Request, attack, combat},
    name::Name,
    resolver::Roller,
    table::{Call, ChannelId, GuildId, InteractionId, Person, Time, UserId},
    ui::DiceStyle,
};
use sqlx::ConnectOptions;
use tempfile::TempDir;
use tokio::task::JoinSet;

use crate::{Timings, folder, per_second};

const SAMPLES: usize = 1000;
const CHANNELS: i64 = 1000;
/// Two full batches, so that the writer does not wait for its callers.
const AT_ONCE: i64 = 128;

struct Host {
    app: App,
    database: Database,
    actions: AtomicI64,
    _folder: TempDir,
}

fn attack() -> Request {
    Request::Attack(attack::Request::Attack {
        play: "azul 5".into(),
        target: None,
        attacker: None,
    })
}

impl Host {
    async fn open() -> Result<Arc<Self>> {
        let folder = folder()?;
        let database = Database::new().filename(folder.path().join("bench.db"));
        let app = App::open(&database, Box::new(Roller::seeded(8))).await?;
        Ok(Arc::new(Self {
            app,
            database,
            actions: AtomicI64::new(0),
            _folder: folder,
        }))
    }

    /// Ids are as long as Discord's, as that decides the bytes stored.
    async fn play(&self, channel: i64, user: i64, action: impl Into<Request>) -> Result<()> {
        let call = Call {
            id: InteractionId((1 << 60) + self.actions.fetch_add(1, Ordering::Relaxed)),
            channel: ChannelId((1 << 59) + channel),
            guild: Some(GuildId((1 << 58) + channel)),
            actor: Person {
                id: UserId((1 << 57) + channel * 8 + user),
                name: Name::cleaned("Jogador"),
            },
            moderator: false,
            mentions: Vec::new(),
            is_verbatim: false,
            now: Time(SystemTime::UNIX_EPOCH.elapsed()?.as_secs().cast_signed()),
        };
        let outcome = features::handle(&self.app, call, action.into()).await?;
        std::hint::black_box(features::draw(
            outcome,
            DiceStyle {
                faces: None,
                test_dice: false,
                commands: None,
            },
        ));
        Ok(())
    }

    /// Plays the actions numbered from 0 to `count`, many at once, and gives how many that makes a
    /// second.
    async fn crowd(
        self: &Arc<Self>,
        count: i64,
        nth: fn(i64) -> (i64, i64, Request),
    ) -> Result<f64> {
        let (started, mut callers) = (Instant::now(), JoinSet::new());
        for first in 0..AT_ONCE {
            let host = self.clone();
            callers.spawn(async move {
                for (channel, user, action) in (first..count).step_by(AT_ONCE as usize).map(nth) {
                    host.play(channel, user, action).await?;
                }
                anyhow::Ok(())
            });
        }
        callers
            .join_all()
            .await
            .into_iter()
            .collect::<Result<()>>()?;
        Ok(per_second(count, started))
    }

    async fn number(&self, sql: &'static str) -> Result<i64> {
        Ok(sqlx::query_scalar(sql)
            .fetch_one(&mut self.database.connect().await?)
            .await?)
    }

    async fn bytes(&self) -> Result<i64> {
        self.number("SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size").await
    }
}

/// Quick rolls, as the database grows. A tenth of them fall in the channel whose latency is
/// measured.
pub async fn rolls() -> Result<()> {
    let host = Host::open().await?;
    for stored in [0, 100_000, 1_000_000] {
        println!("With {stored} exchanges stored");
        let missing = stored - host.number("SELECT count(*) FROM exchanges").await?;
        if missing > 0 {
            let rate = host
                .crowd(missing, |n| {
                    (if n % 10 == 0 { 0 } else { n % CHANNELS }, n % 3, attack())
                })
                .await?;
            println!(
                "  on the way there: {rate:.0} actions a second, {} bytes each",
                host.bytes().await? / stored
            );
        }
        let (mut attacks, mut defences) = (Timings::default(), Timings::default());
        for _ in 0..SAMPLES {
            attacks.time(host.play(0, 0, attack())).await?;
            defences
                .time(host.play(
                    0,
                    1,
                    attack::Request::Defend {
                        play: "3".into(),
                        fighter: None,
                    },
                ))
                .await?;
        }
        attacks.report("/ataque");
        defences.report("/defesa");
    }
    host.app.store.close().await;
    Ok(())
}

/// Combats: one of the largest size, then many of the usual size.
pub async fn turns() -> Result<()> {
    let host = Host::open().await?;
    println!("A combat of 40 fighters with 8 conditions each");
    host.play(
        0,
        0,
        combat::Request::Initiative(Some("Goblin x40 (vigor 9999, defesa 3)".into())),
    )
    .await?;
    for condition in [
        "Sangramento",
        "Choque",
        "Incinerado",
        "Maldição",
        "Cobertura",
        "Caído",
        "Cego",
        "Lento",
    ] {
        host.play(
            0,
            0,
            combat::Request::Mark {
                targets: "Inimigos".into(),
                condition: condition.into(),
                turns: None,
            },
        )
        .await?;
    }
    host.play(0, 0, combat::Request::Initiative(None)).await?;
    let mut turns = Timings::default();
    for _ in 0..SAMPLES {
        turns.time(host.play(0, 0, combat::Request::Next)).await?;
    }
    turns.report("/proximo");

    const ACTIONS: i64 = 200;
    println!(
        "{AT_ONCE} combats of 8 fighters, {ACTIONS} actions each: an attack, the next turn, and so on"
    );
    let before = host.bytes().await?;
    for channel in 1..=AT_ONCE {
        let list = "Goblin x7 (vigor 9999, defesa 3), Chefe (vigor 9999, defesa 3, grupo Chefes)";
        host.play(channel, 0, combat::Request::Initiative(Some(list.into())))
            .await?;
        host.play(channel, 0, combat::Request::Initiative(None))
            .await?;
    }
    let nth = |n: i64| {
        let blow = Request::Attack(attack::Request::Attack {
            play: "azul 5, sem rerrolagem".into(),
            target: Some("Goblin 1".into()),
            attacker: Some("Chefe".into()),
        });
        (
            1 + n % AT_ONCE,
            0,
            if n / AT_ONCE % 2 == 0 {
                blow
            } else {
                combat::Request::Next.into()
            },
        )
    };
    let rate = host.crowd(AT_ONCE * ACTIONS, nth).await?;
    println!(
        "  {rate:.0} actions a second, {} bytes each",
        (host.bytes().await? - before) / (AT_ONCE * ACTIONS)
    );
    host.app.store.close().await;
    Ok(())
}
