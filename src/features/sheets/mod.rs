//! A user's character sheets.

pub mod commands;
mod files;
mod form;
mod heroes;
mod saving;
mod suggest;
pub mod view;

pub use form::models;
pub use saving::restore;
use serde::{Deserialize, Serialize};

use crate::{
    app::{
        App, Failure, Input, Outcome, Press, Refusal, SheetOrigin, Usage, at_table,
        input::{Role, Text},
        reading, writing,
    },
    catalogue, name,
    name::{Name, Tag},
    notation,
    resolver::{Game, Number},
    sheet::{AbilityKind, Sheet},
    table::{Call, MenuId, StashId},
    ui::Reply,
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Request {
    /// The numbers are not yet checked. One that is left out stays as it was.
    Save {
        name: String,
        game: Game,
        numbers: Vec<(Number, i64)>,
        advantage: Option<bool>,
        resources: Option<String>,
    },
    Learn {
        sheet: String,
        kind: AbilityKind,
        name: String,
        play: String,
    },
    Delete {
        sheet: String,
        attack: Option<String>,
    },
    View(Option<String>),
    Edit(Option<String>),
    Import {
        url: String,
        size: u32,
    },
    Export,
}

impl Request {
    pub fn texts(&mut self) -> Vec<Text<'_>> {
        match self {
            Self::Save {
                name, resources, ..
            } => vec![
                Text::new(Role::Name, name),
                Text::new(Role::Line, resources),
            ],
            Self::Learn {
                sheet,
                name,
                play,
                kind,
            } => {
                let role = if *kind == AbilityKind::Attack {
                    Role::IdleAttack
                } else {
                    Role::Technique
                };
                vec![
                    Text::new(Role::Name, sheet),
                    Text::new(Role::Name, name),
                    Text::new(role, play),
                ]
            }
            Self::Delete { sheet, attack } => {
                vec![Text::new(Role::Name, sheet), Text::new(Role::Name, attack)]
            }
            Self::View(name) | Self::Edit(name) => vec![Text::new(Role::Name, name)],
            Self::Import { .. } | Self::Export => Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Control {
    EditSheet(Tag),
    Model(MenuId, SheetOrigin),
    /// The models of the game that the table does not play.
    OtherModel(MenuId, SheetOrigin),
    /// The button, and its menu of themes.
    Bestiary(Game),
    /// The menu of a theme's entries.
    Ready(Game),
    CopyReady(Game, Tag),
    SaveSheet(SheetOrigin),
    Correct(StashId, SheetOrigin),
    /// Saves a draft without what is of another game, or with what cannot work yet.
    SaveDraft(StashId, SheetOrigin),
    ShowSheet(u8),
    Export,
    /// Makes the sheet of a hero that the user plays their own.
    Copy(Tag),
}

pub async fn handle(app: &App, call: Call, request: Request) -> Result<Outcome, Failure> {
    match request {
        Request::Save {
            name,
            game,
            numbers,
            advantage,
            resources,
        } => {
            let given = saving::Given {
                name: Name::listable(&name)?,
                game,
                numbers: notation::checked_numbers(&numbers)?,
                advantage,
                resources: resources.as_deref().map(notation::supplies).transpose()?,
            };
            writing!(app, call, |db, _| saving::set_numbers(db, &call, given))
        }
        Request::Learn {
            sheet,
            kind,
            name,
            play,
        } => {
            let usage = match kind {
                AbilityKind::Attack => Usage::SavedAttack,
                AbilityKind::Technique => Usage::Technique,
            };
            let learnt = writing!(app, call, |db, _| {
                saving::add_ability(db, &call, &sheet, kind, &name, &play)
            });
            learnt.map_err(|failure| failure.during(usage))
        }
        Request::Delete { sheet, attack } => writing!(app, call, |db, _| {
            saving::delete(db, &call, &sheet, attack.as_deref())
        }),
        Request::View(name) => reading!(app, |db| heroes::view(db, &call, name)),
        Request::Edit(name) => reading!(app, |db| form::edit_named(db, &call, name)),
        Request::Import { url, size } => files::import(app, call, &url, size).await,
        Request::Export => files::export(app, call).await,
    }
}

pub async fn press(
    app: &App,
    call: Call,
    control: Control,
    press: Press,
) -> Result<Outcome, Failure> {
    match control {
        Control::EditSheet(tag) => reading!(app, |db| form::edit_tagged(db, &call, tag)),
        Control::ShowSheet(_) => {
            let sheets = reading!(app, |db| db.sheets(call.actor.id))?;
            let sheet = find(&sheets, &press.input.choice::<String>()?)?;
            Ok(Reply::Update(view::sheet(&sheet, &SheetNews::Shown, None)).into())
        }
        Control::Copy(tag) => at_table!(app, call, |loaded| heroes::copy(loaded, tag).await),
        Control::Export => files::export(app, call).await,
        Control::Model(menu, origin) => form::model(menu, origin, &press.input, true),
        Control::OtherModel(menu, origin) => form::model(menu, origin, &press.input, false),
        Control::Bestiary(game) => {
            Ok(Reply::Update(view::bestiary(game, press.input.choice().ok())).into())
        }
        Control::Ready(game) => {
            let entry = catalogue::find(game, &press.input.choice()?).ok_or(Refusal::GONE)?;
            Ok(Reply::Update(view::ready(entry).ok_or(Refusal::GONE)?).into())
        }
        Control::CopyReady(game, tag) => {
            writing!(app, call, |db, _| heroes::copy_ready(db, &call, game, tag))
        }
        Control::Correct(id, origin) => reading!(app, |db| form::correct(db, &call, id, origin)),
        Control::SaveDraft(id, origin) => {
            at_table!(app, call, |loaded| loaded.save_draft(id, origin).await)
        }
        Control::SaveSheet(origin) => match press.input {
            Input::Text(text) => at_table!(app, call, |loaded| loaded
                .save_sheet_text(origin, text, false)
                .await),
            Input::Click | Input::Choice(_) => Ok(view::form(origin, String::new()).into()),
        },
    }
}

/// What a reply says of the sheet that it shows.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum SheetNews {
    Shown,
    Created,
    Updated,
    Learned(AbilityKind, Name),
    Restored,
    /// Its owner's fighter took its numbers.
    Entered,
}

fn find(sheets: &[Sheet], typed: &str) -> Result<Sheet, Refusal> {
    name::pick(typed, sheets, |sheet| &sheet.name)
        .cloned()
        .map_err(Refusal::NoSheet)
}
