//! A user's own data: handing it over, and erasing it.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::{Failure, Outcome};
use crate::{
    name::Name,
    resolver::{Dice, d8::Side},
    store::Db,
    table::{Call, CombatId, Erased, Exchange, Fighter, Referee, UserId},
};

/// Of exchanges, and of history entries: enough for any player, and small enough for Discord to take.
const MOST_EXPORTED: usize = 10_000;

pub(super) async fn download(db: &mut Db<'_>, call: &Call) -> Result<Outcome, Failure> {
    let user = call.actor.id;
    let (mut combats, mut actions, mut exchanges, mut tallies) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for (id, names) in db.memberships(user).await? {
        let Some((channel, combat)) = db.table_of(id).await?.and_then(|table| Some((table.channel, table.combat?)))
        else {
            continue;
        };
        let is_gm = combat.gm.id == user;
        let fighter = |fighter: &Fighter| match fighter.hidden && !is_gm {
            true => json!({ "name": fighter.name, "hidden": true }),
            // Its sheet may be another user's.
            false => json!(Fighter { sheet: None, ..fighter.clone() }),
        };
        let fighters: Vec<Value> = combat.fighters_of(user).map(fighter).collect();
        let theirs = db.history(id).await?.into_iter().filter(|entry| names.contains(&entry.actor));
        actions.extend(theirs.map(|entry| json!({ "combat": id.0.to_string(), "at": entry.at, "event": entry.event })));
        combats.push(json!({ "id": id.0.to_string(), "channel": channel.0.to_string(), "gm": is_gm, "names": names, "fighters": fighters }));
    }
    for channel in db.channels_of(user).await? {
        let tally = db.tally(channel, Some(user)).await?;
        tallies.push(json!({ "channel": channel.0.to_string(), "d8": tally.d8, "d6": tally.d6 }));
        exchanges
            .extend(db.exchanges_about(channel, user).await?.into_iter().filter(|exchange| exchange.involves(user)));
    }
    exchanges.sort_by_key(|exchange| exchange.id);
    let exchanges: Vec<Value> = exchanges.iter().rev().take(MOST_EXPORTED).map(public_part).collect();
    let data = json!({
        "user": user.0.to_string(),
        "sheets": db.sheets(user).await?,
        "keepsakes": db.keepsakes(user).await?,
        "combats": combats,
        "actions": actions.iter().rev().take(MOST_EXPORTED).collect::<Vec<_>>(),
        "exchanges": exchanges,
        "tallies": tallies,
    });
    Ok(Outcome::PersonalData(serde_json::to_vec(&data)?))
}

/// An exchange also holds other people's ids, and perhaps hidden numbers.
fn public_part(exchange: &Exchange) -> Value {
    let [attack, defence] = [Side::Attack, Side::Defence].map(|side| exchange.roll(side).map(|roll| roll.faces()));
    json!({ "at": exchange.changed_at, "event": exchange.event(false), "attack": attack, "defence": defence })
}

pub(super) async fn erase(db: &mut Db<'_>, dice: &mut dyn Dice, call: &Call) -> Result<Outcome, Failure> {
    let user = call.actor.id;
    let (channels, memberships) = (db.channels_of(user).await?, db.memberships(user).await?);
    let mut names: Vec<Name> = db.sheets(user).await?.into_iter().map(|sheet| sheet.name).collect();
    names.extend(memberships.values().flatten().chain([&call.actor.name]).cloned());
    let (mut by_combat, mut changed) = (HashMap::new(), Vec::new());
    for (id, names) in memberships {
        let Some(table) = db.table_of(id).await? else { continue };
        changed.extend(table.live().is_ok().then_some(table.channel));
        let mut act = Referee::new(table, call, dice);
        let (focus, erased) = act.erase(names)?;
        let (table, changes) = act.finish(&focus);
        db.save_game(&table, &changes, call.now)?;
        db.clear_steps(id, |step| erased.is_in(step)).await?;
        for mut entry in db.history(id).await? {
            if erased.blank(&mut entry.actor) | erased.blank_event(&mut entry.event) {
                db.rewrite_entry(id, &entry)?;
                db.apply().await?;
            }
        }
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
    db: &mut Db<'_>,
    channel: crate::table::ChannelId,
    user: UserId,
    by_combat: &HashMap<CombatId, Erased>,
    elsewhere: &Erased,
) -> Result<(), Failure> {
    let mut theirs = Vec::new();
    for mut exchange in db.exchanges_about(channel, user).await? {
        let erased = exchange.combat.map_or(Some(elsewhere), |id| by_combat.get(&id));
        if exchange.involves(user) {
            theirs.push(exchange.id);
        } else if erased.is_some_and(|erased| erased.blank_exchange(&mut exchange)) {
            db.save_exchange(channel, &exchange)?;
            db.apply().await?;
        }
    }
    db.delete_exchanges(&theirs)
}
