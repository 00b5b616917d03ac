//! Loading and saving a channel's table.

use super::{
    Db, Failure,
    db::{decode, decode_all, encode, list},
};
use crate::{
    resolver::Tally,
    table::{Call, Changes, ChannelId, CombatId, GuildId, Table, Time, UndoStep, UserId},
};

const UNDO_DEPTH: i64 = 50;

/// Joins a channel with one of its combats. Documents hold no line breaks, so a line break can part them.
/// Left to choose an index, SQLite reads every exchange that the combat has had.
macro_rules! select_table {
    ($rest:literal) => {
        concat!(
            "SELECT c.id, c.guild_id, c.settings, c.seq, k.doc, k.board,
                (SELECT group_concat(doc, char(10)) FROM exchanges INDEXED BY exchanges_waiting
                 WHERE combat_id = k.id AND open)
             FROM channels c LEFT JOIN combats k ON ",
            $rest
        )
    };
}

type TableRow = (i64, Option<i64>, String, i64, Option<String>, Option<String>, Option<String>);

impl Db<'_> {
    pub async fn table(&mut self, channel: ChannelId) -> Result<Table, Failure> {
        let table = self.select_table(select_table!("k.id = c.combat_id WHERE c.id = +?"), channel.0).await?;
        Ok(table.unwrap_or(Table { channel, ..Table::default() }))
    }

    /// The table of a combat that need not be its channel's latest.
    pub async fn table_of(&mut self, combat: CombatId) -> Result<Option<Table>, Failure> {
        self.select_table(select_table!("k.channel_id = c.id WHERE k.id = +?"), combat.0).await
    }

    async fn select_table(&mut self, sql: &'static str, id: i64) -> Result<Option<Table>, Failure> {
        let row: Option<TableRow> = sqlx::query_as(sql).bind(id).fetch_optional(self.reader().await?).await?;
        let Some((channel, guild, settings, seq, combat, board, open)) = row else { return Ok(None) };
        Ok(Some(Table {
            channel: ChannelId(channel),
            guild: guild.map(GuildId),
            settings: decode(&settings)?,
            seq,
            combat: combat.as_deref().map(decode).transpose()?,
            board: board.as_deref().map(decode).transpose()?.unwrap_or_default(),
            exchanges: decode_all(open.unwrap_or_default().lines())?,
        }))
    }

    pub async fn last_step(&mut self, table: &Table) -> Result<Option<UndoStep>, Failure> {
        let Some(combat) = &table.combat else { return Ok(None) };
        let query = sqlx::query_scalar("SELECT doc FROM undo_steps WHERE combat_id = ? ORDER BY id DESC LIMIT 1");
        let doc: Option<String> = query.bind(combat.id.0).fetch_optional(self.reader().await?).await?;
        doc.as_deref().map(decode).transpose()
    }

    /// Saves what an action did, and the dice that it rolled.
    pub fn save(&mut self, call: &Call, table: &Table, changes: &Changes, tally: &Tally) -> Result<(), Failure> {
        let combat = table.combat.as_ref().map(|combat| combat.id);
        if changes.combat_changed {
            // A new combat puts the last one beyond undo.
            self.queue("DELETE FROM undo_steps WHERE combat_id = (SELECT combat_id FROM channels WHERE id = ? AND combat_id <> ?)")
                .bind(table.channel.0)
                .bind(combat.map(|id| id.0));
        }
        if changes.happened {
            self.queue(
                "INSERT INTO channels VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
                 SET settings = excluded.settings, seq = excluded.seq, combat_id = excluded.combat_id, used_at = excluded.used_at",
            );
            self.bind(table.channel.0).bind(call.guild.map(|id| id.0)).bind(encode(&table.settings)?).bind(table.seq);
            self.bind(combat.map(|id| id.0)).bind(call.now.0);
            self.add_tally(call, tally);
        }
        self.save_game(table, changes, call.now)?;
        combat.map_or(Ok(()), |combat| self.append_history(combat, call, &changes.events))
    }

    /// Saves the combat, its undo steps and the exchanges.
    pub fn save_game(&mut self, table: &Table, changes: &Changes, now: Time) -> Result<(), Failure> {
        for exchange in table.exchanges.iter().filter(|exchange| changes.exchanges.contains(&exchange.id)) {
            self.save_exchange(table.channel, exchange)?;
        }
        let Some(combat) = &table.combat else { return Ok(()) };
        let id = combat.id.0;
        if changes.combat_changed {
            self.queue(
                "INSERT INTO combats VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
                 SET changed_at = excluded.changed_at, board = excluded.board, doc = excluded.doc",
            );
            self.bind(id).bind(table.channel.0).bind(now.0).bind(encode(&table.board)?).bind(encode(combat)?);
        } else if changes.board_changed {
            self.queue("UPDATE combats SET board = ? WHERE id = ?").bind(encode(&table.board)?).bind(id);
        }
        if !changes.members.is_empty() {
            self.queue("INSERT OR IGNORE INTO members SELECT value ->> 'id', ?, value ->> 'name' FROM json_each(?)");
            self.bind(id).bind(list(&changes.members)?);
        }
        if changes.undone {
            self.queue("DELETE FROM undo_steps WHERE id = (SELECT max(id) FROM undo_steps WHERE combat_id = ?)")
                .bind(id);
        }
        if !changes.dropped_steps.is_empty() {
            self.queue("DELETE FROM undo_steps WHERE exchange_id IN (SELECT value FROM json_each(?))");
            self.bind(list(&changes.dropped_steps)?);
        }
        if let Some(step) = &changes.step {
            self.queue("INSERT INTO undo_steps (combat_id, exchange_id, doc) VALUES (?, ?, ?)");
            self.bind(id).bind(step.exchange.map(|id| id.0)).bind(encode(step)?);
            self.queue("DELETE FROM undo_steps WHERE id IN (SELECT id FROM undo_steps WHERE combat_id = +? ORDER BY id DESC LIMIT -1 OFFSET +?)");
            self.bind(id).bind(UNDO_DEPTH);
        }
        Ok(())
    }

    fn add_tally(&mut self, call: &Call, tally: &Tally) {
        self.queue(
            "INSERT INTO tallies VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
                used_at = excluded.used_at,
                d8_1 = d8_1 + excluded.d8_1, d8_2 = d8_2 + excluded.d8_2, d8_3 = d8_3 + excluded.d8_3, d8_4 = d8_4 + excluded.d8_4,
                d8_5 = d8_5 + excluded.d8_5, d8_6 = d8_6 + excluded.d8_6, d8_7 = d8_7 + excluded.d8_7, d8_8 = d8_8 + excluded.d8_8,
                d6_1 = d6_1 + excluded.d6_1, d6_2 = d6_2 + excluded.d6_2, d6_3 = d6_3 + excluded.d6_3,
                d6_4 = d6_4 + excluded.d6_4, d6_5 = d6_5 + excluded.d6_5, d6_6 = d6_6 + excluded.d6_6",
        );
        self.bind(call.channel.0).bind(call.actor.id.0).bind(call.now.0);
        for &count in tally.d8.iter().chain(&tally.d6) {
            self.bind(count);
        }
    }

    /// The dice of a channel: everyone's, or one user's.
    pub async fn tally(&mut self, channel: ChannelId, user: Option<UserId>) -> Result<Tally, Failure> {
        let query = sqlx::query(
            "SELECT sum(d8_1), sum(d8_2), sum(d8_3), sum(d8_4), sum(d8_5), sum(d8_6), sum(d8_7), sum(d8_8),
                    sum(d6_1), sum(d6_2), sum(d6_3), sum(d6_4), sum(d6_5), sum(d6_6)
             FROM tallies WHERE channel_id = ?1 AND (?2 IS NULL OR user_id = ?2)",
        );
        let row = query.bind(channel.0).bind(user.map(|id| id.0)).fetch_one(self.reader().await?).await?;
        let mut tally = Tally::default();
        for (column, count) in tally.d8.iter_mut().chain(&mut tally.d6).enumerate() {
            *count = sqlx::Row::try_get::<Option<u32>, _>(&row, column)?.unwrap_or(0);
        }
        Ok(tally)
    }
}
