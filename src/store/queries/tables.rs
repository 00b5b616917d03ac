//! Loading and saving a channel's table.

use crate::{
    posts::{Channel, PostedExchange, Shown},
    store::{
        Error, Reader, Writer,
        access::list,
        format::{PartyDocument, decode, encode},
    },
    table::{Call, ChannelId, Combat, CombatId, GuildId, Person, Report, Table, Time, UndoStep},
};

const UNDO_DEPTH: i64 = 50;

/// Joins a channel with one of its combats, and its open exchanges as lines of an id and a
/// document. Left to choose an index, SQLite reads every exchange that the combat has had.
macro_rules! select_channel {
    ($rest:literal) => {
        concat!(
            "SELECT c.id, c.guild_id, c.settings, c.seq, k.id, k.doc, k.board,
                 (SELECT doc FROM teams WHERE channel_id = c.id),
                (SELECT group_concat(id || ' ' || doc, char(10))
                 FROM exchanges INDEXED BY exchanges_waiting WHERE combat_id = k.id AND open)
             FROM channels c LEFT JOIN combats k ON ",
            $rest
        )
    };
}

type ChannelRow = (
    i64,
    Option<i64>,
    String,
    i64,
    Option<i64>,
    Option<String>,
    Option<String>,
    Option<String>,
    Option<String>,
);

impl Reader<'_> {
    pub async fn channel(&mut self, id: ChannelId) -> Result<Channel, Error> {
        let sql = select_channel!("k.id = c.combat_id WHERE c.id = +?");
        let unused = || Channel {
            table: Table {
                channel: id,
                ..Table::default()
            },
            ..Channel::default()
        };
        Ok(self.select_channel(sql, id.0).await?.unwrap_or_else(unused))
    }

    /// A channel with a combat that need not be its latest.
    pub async fn channel_with(&mut self, combat: CombatId) -> Result<Option<Channel>, Error> {
        self.select_channel(
            select_channel!("k.channel_id = c.id WHERE k.id = +?"),
            combat.0,
        )
        .await
    }

    /// The server's other channels where `user` has played, the latest few.
    pub async fn other_channels(&mut self, call: &Call) -> Result<Vec<ChannelId>, Error> {
        let query = sqlx::query_scalar::<_, i64>(
            "SELECT id FROM channels WHERE id IN (
                 SELECT channel_id FROM team_members WHERE user_id = ?1
                 UNION SELECT channel_id FROM combats
                 WHERE id IN (SELECT combat_id FROM members WHERE user_id = ?1)
                 AND channel_id NOT IN (SELECT channel_id FROM teams WHERE channel_id = combats.channel_id))
             AND +guild_id = ?2 AND id <> ?3 ORDER BY used_at DESC LIMIT 25",
        );
        let query = query
            .bind(call.actor.id.0)
            .bind(call.guild.map(|id| id.0))
            .bind(call.channel.0);
        Ok(query
            .fetch_all(self.connection().await?)
            .await?
            .into_iter()
            .map(ChannelId)
            .collect())
    }

    /// The channel's combat before that one.
    pub async fn earlier_combat(
        &mut self,
        channel: ChannelId,
        than: CombatId,
    ) -> Result<Option<CombatId>, Error> {
        let query =
            sqlx::query_scalar("SELECT max(id) FROM combats WHERE channel_id = ? AND id < ?");
        let id: Option<i64> = query
            .bind(channel.0)
            .bind(than.0)
            .fetch_one(self.connection().await?)
            .await?;
        Ok(id.map(CombatId))
    }

    async fn select_channel(
        &mut self,
        sql: &'static str,
        id: i64,
    ) -> Result<Option<Channel>, Error> {
        let row: Option<ChannelRow> = sqlx::query_as(sql)
            .bind(id)
            .fetch_optional(self.connection().await?)
            .await?;
        let Some((id, guild, settings, seq, combat_id, combat, panel, party, open)) = row else {
            return Ok(None);
        };
        let combat_id = combat_id.unwrap_or_default();
        let mut table = Table {
            party: party
                .and_then(|doc| decode(id, &doc))
                .map(|PartyDocument(party)| party),
            channel: ChannelId(id),
            guild: guild.map(GuildId),
            settings: decode(id, &settings).unwrap_or_default(),
            seq,
            combat: combat.and_then(|doc| decode(combat_id, &doc)),
            ..Table::default()
        };

        table.infer_party();
        let mut channel = Channel {
            table,
            ..Channel::default()
        };
        if channel.table.combat.is_some() {
            channel.panel = panel
                .and_then(|doc| decode(combat_id, &doc))
                .unwrap_or_default();
            let rows = open
                .iter()
                .flat_map(|open| open.lines())
                .filter_map(|line| line.split_once(' '));
            channel.include(rows.filter_map(|(id, doc)| decode::<PostedExchange>(id, doc)));
        }
        Ok(Some(channel))
    }

    /// The newest and the one before it, as far as they can be read.
    pub async fn last_undo_steps(&mut self, table: &Table) -> Result<Vec<UndoStep>, Error> {
        let Some(combat) = &table.combat else {
            return Ok(Vec::new());
        };
        let query = sqlx::query_as(
            "SELECT id, doc FROM undo_steps WHERE combat_id = ? ORDER BY id DESC LIMIT 2",
        );
        let rows: Vec<(i64, String)> = query
            .bind(combat.id.0)
            .fetch_all(self.connection().await?)
            .await?;
        Ok(rows.iter().map_while(|(id, doc)| decode(id, doc)).collect())
    }
}

/// A channel as it was loaded and as it now is. What is written follows from their differences.
#[derive(Clone, Copy)]
pub struct Change<'a> {
    pub before: &'a Channel,
    pub after: &'a Channel,
}

impl Change<'_> {
    /// Whether anything happened in the game, as opposed to being shown again.
    pub fn happened(self) -> bool {
        self.after.table.seq != self.before.table.seq
    }

    pub fn combat_changed(self) -> bool {
        self.after.table.combat != self.before.table.combat
    }

    /// Of these users and names, those that the combat did not hold before.
    fn newcomers(self, combat: CombatId, mut people: Vec<Person>) -> Vec<Person> {
        if let Some(before) = self
            .before
            .table
            .combat
            .as_ref()
            .filter(|one| one.id == combat)
        {
            let known = before.members();
            people.retain(|person| !known.contains(person));
        }
        people
    }
}

impl Writer<'_> {
    /// Saves what an action did.
    pub fn save_action(
        &mut self,
        call: &Call,
        change: Change<'_>,
        report: &Report,
    ) -> Result<(), Error> {
        let table = &change.after.table;
        if change.happened() {
            self.queue(
                "INSERT INTO channels VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
                 SET settings = excluded.settings, seq = excluded.seq,
                     combat_id = excluded.combat_id, used_at = excluded.used_at",
            );
            self.bind(table.channel.0).bind(call.guild.map(|id| id.0));
            self.bind(encode(&table.settings)?).bind(table.seq);
            self.bind(table.combat.as_ref().map(|combat| combat.id.0))
                .bind(call.now.0);
        }

        let Some(combat) = &table.combat else {
            return self.save_state(change, call.now);
        };
        if let Some(last) = &change.before.table.combat
            && (last.id != combat.id || report.ends_undo)
        {
            // A new combat puts the last one beyond undo.
            self.queue("DELETE FROM undo_steps WHERE combat_id = ?")
                .bind(last.id.0);
        }
        for _ in 0..report.undone {
            self.queue(
                "DELETE FROM undo_steps WHERE id = (SELECT max(id) FROM undo_steps WHERE \
                 combat_id = ?)",
            );
            self.bind(combat.id.0);
        }
        self.save_state(change, call.now)?;
        for step in &report.steps {
            self.add_members(
                combat.id,
                &step.party.as_ref().map(Combat::members).unwrap_or_default(),
            )?;
            self.push_undo_step(combat.id, step)?;
        }

        if !report.events.is_empty() || !report.steps.is_empty() {
            let named = report.people.iter().chain([&call.actor]).cloned().collect();
            self.add_members(combat.id, &change.newcomers(combat.id, named))?;
        }
        self.add_members(combat.id, &report.coined)?;
        // Between fights, the history names the party's members.
        if let Some(party) = table
            .party
            .as_ref()
            .filter(|_| combat.ended && !report.events.is_empty())
        {
            self.add_members(combat.id, &party.members())?;
        }
        self.append_history(combat.id, call, &report.events)
    }

    /// Saves the combat, its panel and the exchanges, as far as they changed.
    pub fn save_state(&mut self, change: Change<'_>, now: Time) -> Result<(), Error> {
        let Change { before, after } = change;
        for exchange in &after.table.exchanges {
            let card = after.card(exchange.id);
            let changed = before.table.exchange(exchange.id).ok() != Some(exchange);
            if changed || card != before.card(exchange.id) {
                self.save_exchange(after.table.channel, exchange, card)?;
            }
            // An attack that closes takes its undo step along. Its result, if it has one, is a new
            // step.

            if changed && exchange.combat.is_some() && !exchange.is_open() {
                self.queue("DELETE FROM undo_steps WHERE exchange_id = ?")
                    .bind(exchange.id.0);
            }
        }

        // A party that was only inferred from the last combat must outlast it.
        let id_of = |channel: &Channel| channel.table.combat.as_ref().map(|combat| combat.id);
        if let Some(party) = &after.table.party
            && (after.table.party != before.table.party || id_of(after) != id_of(before))
        {
            self.save_party(after.table.channel, party)?;
        }

        let Some(combat) = &after.table.combat else {
            return Ok(());
        };
        if change.combat_changed() {
            self.queue(
                "INSERT INTO combats VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
                 SET changed_at = excluded.changed_at, board = excluded.board, doc = excluded.doc",
            );
            self.bind(combat.id.0)
                .bind(after.table.channel.0)
                .bind(now.0);
            self.bind(encode(&after.panel)?).bind(encode(combat)?);
            self.add_members(combat.id, &change.newcomers(combat.id, combat.members()))?;
        } else if after.panel != before.panel {
            self.queue("UPDATE combats SET board = ? WHERE id = ?");
            self.bind(encode(&after.panel)?).bind(combat.id.0);
        }
        Ok(())
    }

    /// Adds the message's id to its post, unless a later message has taken its place.
    pub fn note_posted(&mut self, channel: ChannelId, shown: &Shown) {
        let message = shown.post.message.map(|id| id.0);
        match shown.subject.exchange() {
            Some(exchange) => {
                self.queue(
                    "UPDATE exchanges SET doc = json_set(doc, '$.v4.card.message', ?)
                     WHERE id = ? AND doc ->> '$.v4.card.stamp' = ?",
                );
                self.bind(message).bind(exchange.0);
            }
            None => {
                self.queue(
                    "UPDATE combats SET board = json_set(board, '$.v4.post.message', ?)
                     WHERE id = (SELECT combat_id FROM channels WHERE id = ?)
                     AND board ->> '$.v4.post.stamp' = ?",
                );
                self.bind(message).bind(channel.0);
            }
        }
        self.bind(shown.post.stamp.0);
    }

    pub fn delete_party(&mut self, channel: ChannelId) {
        self.queue("DELETE FROM teams WHERE channel_id = ?")
            .bind(channel.0);
    }

    pub fn save_party(&mut self, channel: ChannelId, party: &Combat) -> Result<(), Error> {
        self.delete_party(channel);
        self.queue("INSERT INTO teams VALUES (?, ?)");
        self.bind(channel.0)
            .bind(encode(&PartyDocument(party.clone()))?);
        self.queue("INSERT OR IGNORE INTO team_members SELECT ?, value FROM json_each(?)");
        self.bind(channel.0)
            .bind(list(party.members().iter().map(|member| member.id))?);
        Ok(())
    }

    fn add_members<'a>(
        &mut self,
        combat: CombatId,
        people: impl IntoIterator<Item = &'a Person>,
    ) -> Result<(), Error> {
        let people: Vec<&Person> = people.into_iter().collect();
        if !people.is_empty() {
            self.queue(
                "INSERT OR IGNORE INTO members SELECT value ->> 'id', ?, value ->> 'name' FROM \
                 json_each(?)",
            );
            self.bind(combat.0).bind(list(people)?);
        }
        Ok(())
    }

    fn push_undo_step(&mut self, combat: CombatId, step: &UndoStep) -> Result<(), Error> {
        self.queue("INSERT INTO undo_steps (combat_id, exchange_id, doc) VALUES (?, ?, ?)");
        self.bind(combat.0)
            .bind(step.exchange.map(|id| id.0))
            .bind(encode(step)?);
        self.queue(
            "DELETE FROM undo_steps WHERE id IN
             (SELECT id FROM undo_steps WHERE combat_id = +? ORDER BY id DESC LIMIT -1 OFFSET +?)",
        );
        self.bind(combat.0).bind(UNDO_DEPTH);
        Ok(())
    }
}
