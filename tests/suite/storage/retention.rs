//! The sweep keeps each thing for as long as the privacy policy says, and no longer.

use curinga::internals::{
    features::{Request, combat, encounters, rolls},
    table::{ChannelId, GuildId, Time},
};

use crate::support::{Room, attack, count, sheet};

const DAY: i64 = 86_400;
const TABLES: [&str; 13] = [
    "interactions",
    "exchanges",
    "keepsakes",
    "combats",
    "history",
    "undo_steps",
    "members",
    "channels",
    "tallies",
    "teams",
    "team_members",
    "encounters",
    "sheets",
];

async fn play_everything(room: &mut Room) {
    room.ask(1, sheet("Lobo", "vigor 3, defesa 1"))
        .await
        .unwrap();
    room.ask(
        1,
        Request::Rolls(rolls::Request::Roll {
            text: "d6".into(),
            secret: true,
        }),
    )
    .await
    .unwrap();
    room.ask(1, attack("azul 5")).await.unwrap();
    room.play(0, combat::Request::Initiative(Some("Orc".into())))
        .await;
    room.play(1, combat::Request::Join(None)).await;
    room.play(0, combat::Request::End).await;
    let save = encounters::Request::Save {
        name: "Matilha".into(),
        list: "Lobo x2".into(),
    };
    room.ask(1, Request::Encounters(save)).await.unwrap();
}

async fn left_after_sweep(room: &Room, seconds_later: i64) -> Vec<&'static str> {
    room.app
        .sweep(Time(room.call.now.0 + seconds_later))
        .await
        .unwrap();
    let mut left = Vec::new();
    for table in TABLES {
        left.extend((count(&room.database(), table).await > 0).then_some(table));
    }
    left
}

#[tokio::test]
async fn each_kind_of_row_expires_on_its_day() {
    let mut room = Room::open(0).await;
    play_everything(&mut room).await;
    // More than one batch.
    for _ in 0..210 {
        room.ask(
            1,
            Request::Rolls(rolls::Request::Roll {
                text: "d6".into(),
                secret: true,
            }),
        )
        .await
        .unwrap();
    }
    let mut gone = 0;
    for (days, gone_after) in [(1, 1), (30, 3), (180, 7), (365, 11), (730, 12)] {
        assert_eq!(
            left_after_sweep(&room, days * DAY - 1).await,
            TABLES[gone..],
            "before day {days}"
        );
        gone = gone_after;
        assert_eq!(
            left_after_sweep(&room, days * DAY + 1).await,
            TABLES[gone..],
            "after day {days}"
        );
    }
}

#[tokio::test]
async fn a_servers_channels_go_a_month_after_it_removes_the_bot() {
    let mut room = Room::open(0).await;
    // The bot is removed from 1, stays in 2, leaves 3 and comes back, and is only user-installed in
    // 4.
    for id in 1..=4 {
        (room.call.guild, room.call.channel) = (Some(GuildId(id)), ChannelId(id));
        play_everything(&mut room).await;
    }
    for (day, guilds) in [(0, &[1, 2, 3][..]), (1, &[2]), (2, &[2, 3])] {
        let guilds = guilds.iter().copied().map(GuildId).collect();
        room.app
            .store
            .write(None, {
                let (guilds, now): (Vec<_>, _) = (guilds, Time(room.call.now.0 + day * DAY));
                move |db| Box::pin(async move { db.note_guilds(&guilds, now) })
            })
            .await
            .unwrap();
    }
    left_after_sweep(&room, 31 * DAY - 1).await;
    assert_eq!(count(&room.database(), "combats").await, 4);
    left_after_sweep(&room, 31 * DAY + 1).await;
    for table in ["combats", "channels", "teams"] {
        assert_eq!(count(&room.database(), table).await, 3);
    }
    assert_eq!(count(&room.database(), "channels WHERE id = 1").await, 0);
}

#[tokio::test]
async fn history_keeps_its_last_five_thousand_entries() {
    let mut room = Room::open(0).await;
    room.play(0, combat::Request::Initiative(Some("Orc".into())))
        .await;
    let fill = "WITH RECURSIVE more(n) AS (SELECT 3 UNION ALL SELECT n + 1 FROM more WHERE n < 5000)
        INSERT INTO history SELECT combat_id, more.n, at, actor, doc FROM more, history WHERE history.n = 2";
    crate::support::execute(&mut crate::support::connect(&room.database()).await, fill).await;
    room.play(1, combat::Request::Join(None)).await;
    assert_eq!(count(&room.database(), "history").await, 5000);
    assert_eq!(
        count(&room.database(), "history WHERE n IN (1, 5001)").await,
        1
    );
    assert_eq!(count(&room.database(), "history WHERE n = 5001").await, 1);
}
