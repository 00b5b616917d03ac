//! Outcomes and refusals as messages: every Portuguese sentence, all escaping and all size budgets.

mod cards;
mod dice;
mod games;
mod lines;
mod message;
mod notes;
mod panel;
pub mod pictures;
mod scene;
mod split;
mod text;

pub use dice::{DiceStyle, Emojis};
pub use message::{Answer, Button, Card, Edit, File, Form, Menu, Message, Reply, Row, Style};
pub use notes::{Trouble, refusal, trouble};

use crate::{
    app::Outcome,
    posts::{Channel, Subject},
};
use cards::{chances, exchange, help, history, menus, privacy, rolls, sheets};

/// What makes a message true to `channel`, whether or not it is the latest to show its subject.
pub fn correction(
    channel: &Channel,
    subject: &Subject,
    is_latest: bool,
    style: DiceStyle<'_>,
) -> Edit {
    let table = &channel.table;
    let message = match subject {
        Subject::Panel(news) => match &table.combat {
            Some(combat) if is_latest && combat.ended => panel::summary(combat),
            Some(combat) if is_latest => panel::panel(channel, combat, style),
            Some(_) | None => panel::shrunk(news, table.game()),
        },
        Subject::Card(id) => match table.exchange(*id) {
            Ok(shown) if is_latest => exchange::message(table, shown, style),
            Ok(_) | Err(_) => return Edit::RemoveControls,
        },
    };
    Edit::Replace(message.into())
}

pub fn answer(outcome: Outcome, style: DiceStyle<'_>) -> Answer {
    let reply = match outcome {
        Outcome::Scene(scene) => return scene::answer(&scene, style),
        Outcome::Erased(_) => Reply::Update(privacy::erased()),
        Outcome::Form(form) => Reply::Form(menus::form(form)),
        Outcome::AttackMenu(menu) => Reply::new(menus::attack(&menu), menu.in_place),
        Outcome::SheetMenu {
            combat,
            menu,
            sheets,
        } => Reply::Post(menus::sheets(combat, menu, &sheets)),
        Outcome::Roster(roster) => Reply::new(panel::roster(&roster), roster.in_place),
        Outcome::History(history) => Reply::Post(history::history(&history)),
        Outcome::Sheet(sheet, news) => Reply::Post(sheets::sheet(&sheet, &news)),
        Outcome::Sheets(sheets) => Reply::Post(sheets::list(&sheets)),
        Outcome::Deleted {
            sheet,
            attack,
            stash,
        } => Reply::Post(sheets::deleted(&sheet, attack.as_ref(), stash)),
        Outcome::Imported {
            sheets,
            updated,
            skipped,
        } => Reply::Post(sheets::imported(&sheets, updated, &skipped)),
        Outcome::Exported { file, sheets } => Reply::Post(sheets::exported(file, sheets)),
        Outcome::Chances(chances) => Reply::Post(chances::chances(&chances)),
        Outcome::Luck { player, tally } => Reply::Post(rolls::luck(player.as_ref(), &tally)),
        Outcome::Rolled {
            by,
            record,
            secret,
            revealed,
        } => Reply::Post(rolls::roll(&by, &record, secret, revealed, style)),
        Outcome::Help { topic, in_place } => Reply::new(help::page(topic), in_place),
        Outcome::Privacy(user) => Reply::Post(privacy::policy(user)),
        Outcome::PersonalData(json) => Reply::Post(privacy::data(json)),
        Outcome::ConfirmErasure(user) => Reply::Update(privacy::warning(user)),
    };
    reply.into()
}
