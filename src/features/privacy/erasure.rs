//! Erasing a user's data. It runs in slices of one combat or one page of exchanges, between which
//! the tables get their turn. Any slice can be run again.

use std::{collections::HashMap, sync::Arc};

use super::Failure;
use crate::{
    app::{App, Fault, kits, saving},
    name::Name,
    notation,
    posts::{Channel, PostedExchange, Shown},
    resolver::Dice,
    store::{Change, Cursor, Entry, Erasure, Writer},
    table::{Call, ChannelId, CombatId, Erased, Person, Referee, Time},
};

/// Deletes what is keyed by the user, and records what is left to search.
pub(super) async fn begin(db: &mut Writer<'_>, call: &Call) -> Result<Erasure, Failure> {
    let user = call.actor.id;
    let memberships = db.memberships(user).await?;
    let mut erasure = Erasure {
        person: call.actor.clone(),
        stamp: call.id,
        names: vec![call.actor.name.clone()],
        channels: db.channels_of(user).await?,
        combats: memberships.keys().copied().collect(),
    };
    erasure
        .names
        .extend(db.sheets(user).await?.into_iter().map(|sheet| sheet.name));
    erasure.names.extend(memberships.into_values().flatten());
    for unfinished in db.erasures().await? {
        if unfinished.person.id == user {
            erasure.absorb(unfinished);
        }
    }
    erasure.deduplicate();
    db.begin_erasure(&erasure)?;
    db.delete_unfinished(user, &erasure.channels)?;
    Ok(erasure)
}

/// Whose names to blank in an exchange, by where it took place.
struct Blanks {
    in_combats: HashMap<CombatId, Arc<Erased>>,
    elsewhere: Arc<Erased>,
}

/// Gives the messages that it outdates.
pub(super) async fn finish(
    app: &App,
    erasure: Erasure,
    now: Time,
) -> Result<Vec<(ChannelId, Shown)>, Failure> {
    let user = erasure.person.id;
    let call = Call {
        id: erasure.stamp,
        channel: ChannelId::default(),
        guild: None,
        actor: erasure.person,
        moderator: false,
        mentions: Vec::new(),
        is_verbatim: false,
        now,
    };
    let elsewhere = Arc::new(Erased::new(user, &erasure.names));
    let mut in_combats = HashMap::new();
    let mut changed = Vec::new();
    // Newest first, as those are the ones being played.
    for &id in erasure.combats.iter().rev() {
        let call = call.clone();
        let dice = app.dice.clone();
        match saving!(app, |db| erase_combat(
            db,
            &mut **dice.lock().await,
            &call,
            id
        )
        .await)?
        {
            Some((erased, live_in)) => {
                in_combats.insert(id, Arc::new(erased));
                changed.extend(live_in);
            }
            // An earlier run did it, and which of the names were theirs there is no longer known.
            None => _ = in_combats.insert(id, elsewhere.clone()),
        }
    }

    let blanks = Arc::new(Blanks {
        in_combats,
        elsewhere,
    });
    for channel in erasure.channels {
        let person = call.actor.clone();
        saving!(app, |db| erase_party(db, channel, &person).await)?;
        let mut next = Some(Cursor::default());
        while let Some(cursor) = next {
            let blanks = blanks.clone();
            next = saving!(app, |db| erase_exchanges(db, channel, cursor, &blanks)
                .await)?;
        }
    }

    saving!(app, |db| db.end_erasure(user, erasure.stamp).await)?;
    notation::forget_kits();
    Ok(changed)
}

/// Gives what was blanked, and the messages that this outdates.
async fn erase_combat(
    db: &mut Writer<'_>,
    dice: &mut dyn Dice,
    call: &Call,
    id: CombatId,
) -> Result<Option<(Erased, Vec<(ChannelId, Shown)>)>, Failure> {
    let user = call.actor.id;
    let names: Vec<Name> = db.names_in(id, user).await?;
    if names.is_empty() {
        return Ok(None);
    }
    let Some(mut before) = db.channel_with(id).await? else {
        return Ok(None);
    };
    if before.table.combat.is_none() {
        db.delete_combat(id);
        return Ok(None);
    }

    // An open attack that loses a target may resolve, with the passives of the others.
    kits::equip(db, &mut before.table, None).await?;
    let mut referee = Referee::new(before.table.clone(), call, dice);
    let mut erased = referee.erase(names)?;
    let (table, mut report) = referee.finish();
    let mut after = Channel {
        table,
        ..before.clone()
    };

    let history = db.history(id).await?;
    for (entry, attacker) in history.iter().zip(Entry::attackers(&history)) {
        erased.note_conditions(&entry.actor, attacker.as_ref(), &entry.event);
    }
    erased.blank_marks(&mut after.table);
    for event in after.panel.news.iter_mut().chain(&mut report.events) {
        erased.blank_event(event, false);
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
        let is_their_action = erased.blank(&mut entry.actor);
        erased.blank_event(&mut entry.event, is_their_action) || is_their_action
    })
    .await?;
    let anonymous = Call {
        actor: Person::nobody(),
        ..call.clone()
    };
    db.append_history(id, &anonymous, &report.events)?;
    db.remove_member(id, user, |name| erased.is_theirs(name))
        .await?;
    Ok(Some((erased, before.live_messages())))
}

async fn erase_party(
    db: &mut Writer<'_>,
    channel: ChannelId,
    person: &Person,
) -> Result<(), Fault> {
    let mut table = db.channel(channel).await?.table;
    table.erase_from_party(person);
    // One that cannot be read goes too, as it may be theirs.
    db.delete_party(channel);
    match &table.party {
        Some(party) => db.save_party(channel, party),
        None => Ok(()),
    }
}

async fn erase_exchanges(
    db: &mut Writer<'_>,
    channel: ChannelId,
    cursor: Cursor,
    blanks: &Blanks,
) -> Result<Option<Cursor>, Fault> {
    let user = blanks.elsewhere.user;
    let page = db.exchanges_about(channel, user, cursor).await?;
    let mut doomed = Vec::new();
    for row in page.exchanges {
        let PostedExchange { mut exchange, card } = match row {
            Ok(posted) => posted,
            Err(unreadable) => {
                doomed.push(unreadable);
                continue;
            }
        };
        let erased = match exchange.combat {
            Some(combat) => blanks.in_combats.get(&combat),
            None => Some(&blanks.elsewhere),
        };
        if exchange.involves(user) || erased.is_some_and(|erased| erased.has_condition(&exchange)) {
            doomed.push(exchange.id);
        } else if erased.is_some_and(|erased| erased.blank_all(&mut exchange)) {
            db.save_exchange(channel, &exchange, card)?;
            db.flush().await?;
        }
    }
    db.delete_exchanges(&doomed)?;
    Ok(page.next)
}
