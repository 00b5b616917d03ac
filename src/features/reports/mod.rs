//! `/chances` and `/historico`: questions about a table, which change nothing.

pub mod commands;
mod view;

use serde::{Deserialize, Serialize};

use crate::{
    app::{
        App, Failure, Outcome, Press, Refusal, Usage, attacks, draw_slowly,
        input::{Role, Text},
        kits, reading,
    },
    notation,
    notation::{AttackLine, Mistake},
    resolver::Attack,
    store::{Entry, Reader},
    suggest::{Typing, containing, declarations, typed_first},
    table::{Against, Attacker, Call, Chances, CombatId, Fighter, Seen, Table, Viewer},
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Request {
    Chances { attack: String, defence: String },
    History,
}

impl Request {
    pub fn texts(&mut self) -> Vec<Text<'_>> {
        match self {
            Self::Chances { attack, defence } => vec![
                Text::new(Role::IdleAttack, attack),
                Text::new(Role::Line, defence),
            ],
            Self::History => Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Control {
    /// The history of an earlier combat of the channel.
    Earlier(CombatId),
    Publish(CombatId),
}

pub async fn handle(app: &App, call: Call, request: Request) -> Result<Outcome, Failure> {
    let _place = app.heavy.enter(call.actor.id).await;
    match request {
        Request::Chances { attack, defence } => {
            let chances = reading!(app, |db| chances(db, &call, &attack, &defence));
            let chances = chances.map_err(|failure| failure.during(Usage::Chances))?;
            draw_slowly(move || view::chances(&chances)).await
        }
        Request::History => {
            let history = reading!(app, |db| history(db, &call, None))?;
            draw_slowly(move || view::history(&history)).await
        }
    }
}

pub async fn press(app: &App, call: Call, control: Control, _: Press) -> Result<Outcome, Failure> {
    let _place = app.heavy.enter(call.actor.id).await;
    match control {
        Control::Earlier(id) => {
            let history = reading!(app, |db| history(db, &call, Some(id)))?;
            draw_slowly(move || view::history(&history)).await
        }
        Control::Publish(id) => {
            let table = reading!(app, |db| table_with(db, &call, id))?;
            Ok(view::recap(&table.combat.ok_or(Refusal::GONE)?.in_public()).into())
        }
    }
}

pub async fn chances(
    db: &mut Reader<'_>,
    call: &Call,
    attack: &str,
    against: &str,
) -> Result<Chances, Failure> {
    let table = kits::equipped_table(db, call).await?;
    let attacker = table.attacker(call, None);
    let with_sheets_of = attacker.as_ref().unwrap_or(&Attacker::Person(None));
    let attack = attacks::read(
        db,
        &table,
        call,
        with_sheets_of,
        attacks::Text::Typed(&AttackLine::new(attack)),
    )
    .await?;
    let against = read_against(&table, &attack.attack, against)?;
    Ok(table.chances(call, attacker, &attack, &against)?)
}

/// A defence that needs no fighter or, in a combat, a fighter's name.
fn read_against<'a>(table: &Table, attack: &Attack, text: &'a str) -> Result<Against<'a>, Refusal> {
    let mistake = match notation::defence(text, Default::default()).map(|typed| typed.defence) {
        Ok(defence) if defence.game() == attack.game() && !defence.needs_fighter() => {
            return Ok(Against::Defence(defence));
        }
        Ok(_) => None,
        Err(mistake) => Some(mistake),
    };
    if table.live().is_err() {
        table.check_game(attack.game())?;
        return Err(mistake.unwrap_or(Mistake::NoCount).into());
    }
    if let Some(mistake) = mistake
        && text.trim_start().starts_with(|c: char| c.is_ascii_digit())
    {
        return Err(mistake.into());
    }
    Ok(Against::Fighter(text))
}

/// A fighter to attack, or a defence.
fn suggest_versus(typing: &Typing<'_>) -> Vec<String> {
    let defences = declarations::defence(&Table::default(), typing.call.actor.id, typing.text);
    let is_fighter = typing
        .table
        .in_play()
        .is_ok_and(|combat| combat.finder(typing.call).one(typing.text).is_ok());
    let is_valid = is_fighter || defences.first().is_some_and(|first| first == typing.text);
    let fighters = containing(typing.text, typing.fighters(Fighter::stands));
    typed_first(typing.text, is_valid, [fighters, defences].concat())
}

#[derive(Debug, Clone)]
pub struct History {
    pub table: Seen<Table>,
    pub entries: Vec<Entry>,
    earlier: Option<CombatId>,
    /// It is the channel's latest combat.
    is_latest: bool,
    /// The reader is the GM of a combat with secrets.
    has_gm_view: bool,
}

async fn table_with(db: &mut Reader<'_>, call: &Call, id: CombatId) -> Result<Table, Failure> {
    let table = db.channel_with(id).await?.map(|channel| channel.table);
    Ok(table
        .filter(|table| table.channel == call.channel)
        .ok_or(Refusal::GONE)?)
}

async fn history(
    db: &mut Reader<'_>,
    call: &Call,
    of: Option<CombatId>,
) -> Result<History, Failure> {
    let (mut table, exchanges) = match of {
        Some(id) => (table_with(db, call, id).await?, Vec::new()),
        None => (
            db.channel(call.channel).await?.table,
            db.free_exchanges(call.channel).await?,
        ),
    };
    let (entries, earlier) = match &table.combat {
        Some(combat) => (
            db.history(combat.id).await?,
            db.earlier_combat(call.channel, combat.id).await?,
        ),
        None => (Vec::new(), None),
    };
    if entries.is_empty() && exchanges.is_empty() && earlier.is_none() {
        return Err(view::no_history().into());
    }
    table.exchanges.extend(exchanges);
    let has_gm_view = table
        .live()
        .is_ok_and(|combat| combat.is_gm(call.actor.id) && combat.has_secrets());
    Ok(History {
        table: Seen::by(Viewer::Anyone, table),
        entries,
        earlier,
        is_latest: of.is_none(),
        has_gm_view,
    })
}
