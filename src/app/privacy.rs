//! A user's own data: handing it over, and erasing it.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::{Failure, Outcome};
use crate::{
    name::Name,
    posts::PostedExchange,
    resolver::{Dice, Side},
    store::{Change, Reader, Writer},
    table::{Call, ChannelId, CombatId, Erased, Exchange, Fighter, Referee, UserId},
};

/// Of exchanges, and of history entries: enough for any player, and small enough for Discord to
/// take.
const MOST_EXPORTED: usize = 10_000;

pub(super) async fn download(db: &mut Reader<'_>, call: &Call) -> Result<Outcome, Failure> {
    let user = call.actor.id;
    let mut combats = Vec::new();
    let mut actions = Vec::new();
    let mut exchanges = Vec::new();
    let mut tallies = Vec::new();
    for (id, names) in db.memberships(user).await? {
        let Some((channel, combat)) = db
            .channel_with(id)
            .await?
            .and_then(|channel| Some((channel.table.channel, channel.table.combat?)))
        else {
            continue;
        };
        let is_gm = combat.gm.id == user;
        let fighter = |fighter: &Fighter| match fighter.hidden && !is_gm {
            true => json!({ "name": fighter.name, "hidden": true }),
            // Its sheet may be another user's.
            false => json!(Fighter {
                sheet: None,
                ..fighter.clone()
            }),
        };
        let fighters: Vec<Value> = combat.fighters_of(user).map(fighter).collect();
        let theirs = db
            .history(id)
            .await?
            .into_iter()
            .filter(|entry| names.contains(&entry.actor));
        actions.extend(theirs.map(
            |entry| json!({ "combat": id.0.to_string(), "at": entry.at, "event": entry.event }),
        ));
        combats.push(json!({ "id": id.0.to_string(), "channel": channel.0.to_string(), "gm": is_gm, "names": names, "fighters": fighters }));
    }
    for channel in db.channels_of(user).await? {
        let tally = db.tally(channel, Some(user)).await?;
        tallies.push(json!({ "channel": channel.0.to_string(), "d8": tally.d8, "d6": tally.d6 }));
        exchanges.extend(
            db.exchanges_about(channel, user)
                .await?
                .into_iter()
                .flatten()
                .map(|posted| posted.exchange)
                .filter(|exchange| exchange.involves(user)),
        );
    }
    exchanges.sort_by_key(|exchange| exchange.id);
    let exchanges: Vec<Value> = exchanges
        .iter()
        .rev()
        .take(MOST_EXPORTED)
        .map(public_part)
        .collect();
    let data = json!({
        "user": user.0.to_string(),
        "sheets": db.sheets(user).await?,
        "keepsakes": db.whole_stash(user).await?,
        "combats": combats,
        "actions": actions.iter().rev().take(MOST_EXPORTED).collect::<Vec<_>>(),
        "exchanges": exchanges,
        "tallies": tallies,
    });
    Ok(Outcome::PersonalData(data.to_string().into_bytes()))
}

/// An exchange also holds other people's ids, and perhaps hidden numbers.
fn public_part(exchange: &Exchange) -> Value {
    let [attack, defence] = [Side::Attack, Side::Defence].map(|side| exchange.contest.faces(side));
    json!({ "at": exchange.changed_at, "event": exchange.event(false), "attack": attack, "defence": defence })
}

pub(super) async fn erase(
    db: &mut Writer<'_>,
    dice: &mut dyn Dice,
    call: &Call,
) -> Result<Outcome, Failure> {
    let user = call.actor.id;
    let channels = db.channels_of(user).await?;
    let memberships = db.memberships(user).await?;
    let mut names: Vec<Name> = db
        .sheets(user)
        .await?
        .into_iter()
        .map(|sheet| sheet.name)
        .collect();
    names.extend(
        memberships
            .values()
            .flatten()
            .chain([&call.actor.name])
            .cloned(),
    );
    let mut by_combat = HashMap::new();
    let mut changed = Vec::new();
    for (id, names) in memberships {
        let Some(before) = db.channel_with(id).await? else {
            continue;
        };
        if before.table.combat.is_none() {
            by_combat.insert(id, Erased::new(user, &names));
            db.delete_combat(id);
            continue;
        }
        changed.extend(before.table.live().is_ok().then_some(before.table.channel));
        let mut referee = Referee::new(before.table.clone(), call, dice);
        let erased = referee.erase(names)?;
        let mut after = before.clone();
        after.table = referee.finish().0;
        for event in &mut after.panel.news {
            erased.blank_event(event);
        }
        db.save_state(
            Change {
                before: &before,
                after: &after,
            },
            call.now,
        )?;
        db.clear_undo_steps(id, |step| erased.is_in(step)).await?;
        db.blank_history(id, |entry| {
            erased.blank(&mut entry.actor) | erased.blank_event(&mut entry.event)
        })
        .await?;
        by_combat.insert(id, erased);
    }
    let elsewhere = Erased::new(user, &names);
    for channel in channels {
        erase_exchanges(db, channel, user, &by_combat, &elsewhere).await?;
    }
    db.forget(user);
    Ok(Outcome::Erased(changed))
}

async fn erase_exchanges(
    db: &mut Writer<'_>,
    channel: ChannelId,
    user: UserId,
    by_combat: &HashMap<CombatId, Erased>,
    elsewhere: &Erased,
) -> Result<(), Failure> {
    let mut theirs = Vec::new();
    for row in db.exchanges_about(channel, user).await? {
        let PostedExchange { mut exchange, card } = match row {
            Ok(posted) => posted,
            Err(unreadable) => {
                theirs.push(unreadable);
                continue;
            }
        };
        let erased = exchange
            .combat
            .map_or(Some(elsewhere), |id| by_combat.get(&id));
        if exchange.involves(user) {
            theirs.push(exchange.id);
        } else if erased.is_some_and(|erased| erased.blank_exchange(&mut exchange)) {
            db.save_exchange(channel, &exchange, card)?;
            db.flush().await?;
        }
    }
    Ok(db.delete_exchanges(&theirs)?)
}
