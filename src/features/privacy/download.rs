//! Handing a user their own data. It is read in many short steps, so that nothing waits for it.

use std::collections::BTreeMap;

use futures_util::FutureExt;
use serde::Serialize;
use serde_json::{
    Value, json,
    value::{RawValue, to_raw_value},
};

use crate::{
    app::Fault,
    name::Name,
    resolver::Side,
    sheet::{Encounter, Sheet},
    store::{Cursor, Reader, Stashed, Store},
    table::{ChannelId, CombatId, Exchange, ExchangeId, Fighter, UserId},
};

/// Of exchanges, and of history entries: enough for any player, and small enough for Discord to
/// take.
const MOST_EXPORTED: usize = 10_000;

/// The long lists are kept as JSON text, which takes a tenth of the memory.
#[derive(Default, Serialize)]
struct Download {
    user: String,
    sheets: Vec<Sheet>,
    encounters: Vec<Encounter>,
    parties: Vec<Value>,
    keepsakes: Vec<Stashed>,
    combats: Vec<Box<RawValue>>,
    actions: Vec<Box<RawValue>>,
    exchanges: Vec<Box<RawValue>>,
    tallies: Vec<Box<RawValue>>,
}

pub(super) async fn gather(store: &Store, user: UserId) -> Result<Vec<u8>, Fault> {
    let mut data = Download {
        user: user.0.to_string(),
        ..Download::default()
    };
    data.sheets = store.read(|db| db.sheets(user).boxed()).await?;
    data.encounters = store.read(|db| db.encounters(user).boxed()).await?;
    data.keepsakes = store.read(|db| db.whole_stash(user).boxed()).await?;
    // What an undo took is a whole table, with the secrets of others in it.
    data.keepsakes
        .retain(|one| !matches!(one, Stashed::Undone(_)));

    let memberships = store.read(|db| db.memberships(user).boxed()).await?;
    for (id, names) in memberships.into_iter().rev() {
        let room = MOST_EXPORTED - data.actions.len();
        let part = store
            .read(|db| part_in_combat(db, user, id, names, room).boxed())
            .await?;
        data.combats.extend(part.combat);
        data.actions.extend(part.actions);
    }

    let mut latest = BTreeMap::new();
    for channel in store.read(|db| db.channels_of(user).boxed()).await? {
        let tally = store
            .read(|db| db.tally(channel, Some(user)).boxed())
            .await?;
        let tally = json!({ "channel": channel.0.to_string(), "d8": tally.d8, "d6": tally.d6 });
        data.tallies.push(to_raw_value(&tally)?);
        if let Some(party) = store
            .read(|db| db.channel(channel).boxed())
            .await?
            .table
            .party
            && party.members().iter().any(|member| member.id == user)
        {
            let is_gm = party.is_gm(user);
            let fighters: Vec<Value> = party
                .fighters_of(user)
                .map(|one| fighter(one, is_gm))
                .collect();
            data.parties.push(
                json!({ "channel": channel.0.to_string(), "gm": is_gm, "fighters": fighters }),
            );
        }
        gather_exchanges(store, user, channel, &mut latest).await?;
    }
    data.exchanges = latest.into_values().rev().collect();
    Ok(serde_json::to_vec(&data)?)
}

#[derive(Default)]
struct Part {
    combat: Option<Box<RawValue>>,
    /// Newest first.
    actions: Vec<Box<RawValue>>,
}

async fn part_in_combat(
    db: &mut Reader<'_>,
    user: UserId,
    id: CombatId,
    names: Vec<Name>,
    most_actions: usize,
) -> Result<Part, Fault> {
    let mut part = Part::default();
    let Some(channel) = db.channel_with(id).await? else {
        return Ok(part);
    };
    let Some(combat) = &channel.table.combat else {
        return Ok(part);
    };
    let id_text = id.0.to_string();
    let is_gm = combat.is_gm(user);

    let ambush = combat.ambush.iter().filter(|_| is_gm);
    let fighters: Vec<Value> = combat
        .fighters_of(user)
        .chain(ambush)
        .map(|one| fighter(one, is_gm))
        .collect();
    part.combat = Some(to_raw_value(&json!({
        "id": id_text,
        "channel": channel.table.channel.0.to_string(),
        "gm": is_gm,
        "names": names,
        "fighters": fighters,
        "ledger": combat.ledger.0.iter().filter(|line| names.contains(&line.fighter)).collect::<Vec<_>>(),
    }))?);

    if most_actions > 0 {
        let history = db.history(id).await?;
        let theirs = history
            .iter()
            .rev()
            .filter(|entry| names.contains(&entry.actor));
        for entry in theirs.take(most_actions) {
            let action = json!({ "combat": id_text, "at": entry.at, "event": entry.event });
            part.actions.push(to_raw_value(&action)?);
        }
    }
    Ok(part)
}

fn fighter(fighter: &Fighter, for_gm: bool) -> Value {
    if !fighter.is_in_the_open() && !for_gm {
        return json!({ "name": fighter.name, "hidden": true });
    }
    // Its sheet may be another user's.
    let mut own = fighter.clone();
    own.sheet = None;
    own.sheet_seen = None;
    json!(own)
}

async fn gather_exchanges(
    store: &Store,
    user: UserId,
    channel: ChannelId,
    latest: &mut BTreeMap<ExchangeId, Box<RawValue>>,
) -> Result<(), Fault> {
    let mut next = Some(Cursor::default());
    while let Some(cursor) = next {
        let page = store
            .read(|db| db.exchanges_about(channel, user, cursor).boxed())
            .await?;
        for posted in page.exchanges.iter().flatten() {
            if posted.exchange.involves(user) {
                latest.insert(
                    posted.exchange.id,
                    to_raw_value(&public_part(&posted.exchange))?,
                );
            }
            if latest.len() > MOST_EXPORTED {
                latest.pop_first();
            }
        }
        next = page.next;
    }
    Ok(())
}

/// An exchange also holds other people's ids, and perhaps hidden numbers.
fn public_part(exchange: &Exchange) -> Value {
    json!({
        "at": exchange.changed_at,
        "event": exchange.event(false),
        "attack": exchange.lead.contest.faces(Side::Attack),
        "defence": exchange.lead.contest.faces(Side::Defence),
    })
}
