//! Outcomes and refusals as messages: every Portuguese sentence, all escaping and all size budgets.

mod cards;
#[path = "../ui/dice.rs"]
mod dice;
#[path = "../play/view/games/mod.rs"]
mod games;
mod lines;
#[path = "../ui/links.rs"]
mod links;
#[path = "../ui/message.rs"]
mod message;
#[path = "../play/view/notes/mod.rs"]
mod notes;
#[path = "../features/combat/view/mod.rs"]
mod panel;
#[path = "../ui/pictures/mod.rs"]
pub mod pictures;
#[path = "../play/view/scene.rs"]
mod scene;
#[path = "../ui/split.rs"]
mod split;
#[path = "../ui/text.rs"]
mod text;

use cards::{
    chances, encounters, exchange, help, history, menus, pickers, privacy, rolls, sheet_form,
    sheets,
};
pub use dice::{DiceStyle, Emojis};
pub use links::CommandIds;
pub use message::{Answer, Button, Card, Edit, File, Form, Menu, Message, Reply, Row, Style};
pub use notes::{Trouble, trouble};

use crate::{
    app::{Outcome, SheetOrigin, Usage},
    posts::{Channel, Subject},
};

/// What makes a message true to `channel`, whether or not it is the latest to show its subject.
pub fn correction(
    channel: &Channel,
    subject: &Subject,
    is_latest: bool,
    style: DiceStyle<'_>,
) -> Edit {
    let table = &channel.table;
    let mut message = match subject {
        Subject::Panel(news) => match &table.combat {
            Some(combat) if is_latest && combat.ended => panel::summary(table, combat),
            Some(combat) if is_latest => panel::panel(channel, combat, style),
            Some(_) | None => panel::shrunk(news, table.game()),
        },
        Subject::Card(id) => match table.exchange(*id) {
            Ok(shown) if is_latest => exchange::message(table, shown, style),
            Ok(_) | Err(_) => return Edit::Rows(Vec::new()),
        },
        Subject::Buttons(id) => {
            let buttons = match table.exchange(*id) {
                Ok(shown) if is_latest => exchange::later_buttons(table, shown),
                Ok(_) | Err(_) => Vec::new(),
            };
            return Edit::Rows(Message::default().buttons(buttons).rows);
        }
        Subject::Models(menu, from_combat) => sheet_form::models(
            *menu,
            if *from_combat {
                SheetOrigin::Combat
            } else {
                SheetOrigin::Anywhere
            },
        ),
    };
    message.link_commands(style.commands);
    Edit::Replace(message.into())
}

pub fn refusal(
    refusal: &crate::app::Refusal,
    usage: Option<Usage>,
    style: DiceStyle<'_>,
) -> Message {
    let mut note = notes::refusal(refusal, usage);
    note.link_commands(style.commands);
    note
}

pub fn answer(outcome: Outcome, style: DiceStyle<'_>) -> Answer {
    let mut answer = unlinked(outcome, style);
    if let Reply::Post(message) | Reply::Update(message) = &mut answer.reply {
        message.link_commands(style.commands);
    }
    for message in &mut answer.follow_ups {
        message.link_commands(style.commands);
    }
    answer
}

fn unlinked(outcome: Outcome, style: DiceStyle<'_>) -> Answer {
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
        Outcome::Targets(picker) => Reply::new(pickers::targets(&picker), picker.in_place),
        Outcome::UseMenu(menu) => Reply::Post(pickers::use_menu(&menu)),
        Outcome::ConditionMenu(menu, bearers) => Reply::Update(pickers::conditions(menu, &bearers)),
        Outcome::Models(menu, origin) => Reply::Post(sheet_form::models(menu, origin)),
        Outcome::ModelForm { origin, text, .. } => Reply::Form(sheet_form::form(origin, text)),
        Outcome::BadSheet {
            lines,
            draft,
            origin,
        } => Reply::Post(sheet_form::mistakes(&lines, draft, origin)),
        Outcome::Encounter(shown) => {
            let follow_ups = Vec::from_iter(notes::doubts(&shown.doubts));
            return Answer {
                reply: Reply::Post(encounters::encounter(&shown)),
                follow_ups,
            };
        }
        Outcome::Encounters(all) => Reply::Post(encounters::list(&all)),
        Outcome::SimulationResults(results) => Reply::Post(encounters::results(&results)),
        Outcome::Sheet(shown) => Reply::Post(sheets::sheet(&shown)),
        Outcome::Sheets(sheets) => Reply::Post(sheets::list(&sheets)),
        Outcome::Deleted { what, stash } => Reply::Post(sheets::deleted(&what, stash)),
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
