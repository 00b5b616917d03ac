//! What a use case has to show.

use super::{Delivery, Entry, Lifespan, MenuChoices, RollRecord, Scene, Topic};
use crate::{
    app::{DeedPart, SheetOrigin, TargetPicker},
    name::Name,
    notation::{BadLine, Doubt, spreadsheet::Skipped},
    posts::{Post, Shown, Subject},
    resolver::{Contest, Game, Tally, Technique},
    sheet::{Abilities, AbilityKind, Encounter, Sheet},
    store::MenuPicks,
    table::{
        Chances, ChannelId, Combat, Exchange, ExchangeId, Fighter, SimulationResults, Stamp, Table,
        UserId,
    },
};

#[derive(Debug, Clone)]
pub enum Outcome {
    Scene(Box<Scene>),
    Form(Form),
    AttackMenu(Box<AttackMenu>),
    SheetMenu {
        combat: Stamp,
        menu: Stamp,
        sheets: Vec<Sheet>,
    },
    Roster(Box<Roster>),
    History(Box<History>),
    Targets(Box<TargetPicker>),
    UseMenu(UseMenu),
    ConditionMenu(Stamp, Vec<Fighter>),
    Models(Stamp, SheetOrigin),
    /// In answer to a pick from the menu of models.
    ModelForm {
        menu: Stamp,
        origin: SheetOrigin,
        text: String,
    },
    BadSheet {
        lines: Vec<BadLine>,
        draft: Stamp,
        origin: SheetOrigin,
    },
    Encounter(Box<ShownEncounter>),
    Encounters(Vec<Encounter>),
    SimulationResults(Box<SimulationResults>),
    Sheet(Box<ShownSheet>),
    Sheets(Vec<Sheet>),
    Deleted {
        what: Deleted,
        stash: Stamp,
    },
    Imported {
        sheets: Vec<Name>,
        updated: usize,
        skipped: Skipped,
    },
    Exported {
        file: Vec<u8>,
        sheets: usize,
    },
    Chances(Box<Chances>),
    Luck {
        player: Option<Name>,
        tally: Tally,
    },
    Rolled {
        by: Name,
        record: RollRecord,
        secret: Option<Stamp>,
        revealed: bool,
    },
    Help {
        topic: Topic,
        in_place: bool,
    },
    Privacy(UserId),
    PersonalData(Vec<u8>),
    ConfirmErasure(UserId),
    /// With the channels whose combats changed.
    Erased(Vec<ChannelId>),
}

impl Outcome {
    /// What must become of the answer and of other messages.
    pub fn take_delivery(&mut self) -> Delivery {
        let to_be_deleted = Delivery {
            lifespan: Some(Lifespan::Recent),
            ..Delivery::default()
        };
        match self {
            Self::Scene(scene) => {
                let in_place = scene.delivery.in_place;
                std::mem::replace(
                    &mut scene.delivery,
                    Delivery {
                        in_place,
                        ..Delivery::default()
                    },
                )
            }
            Self::AttackMenu(menu) if !menu.in_place => to_be_deleted,
            Self::Targets(picker) if !picker.in_place => to_be_deleted,
            Self::SheetMenu { .. } | Self::UseMenu(_) | Self::Models(..) => to_be_deleted,
            Self::Sheet(shown) => Delivery {
                changed_channels: Vec::from_iter(shown.changed),
                ..Delivery::default()
            },
            // Or the client would ignore the same pick again.
            Self::ModelForm { menu, origin, .. } => {
                let post = Post {
                    stamp: *menu,
                    message: None,
                };
                let subject = Subject::Models(*menu, *origin == SheetOrigin::Combat);
                Delivery {
                    outdated: vec![Shown { post, subject }],
                    ..Delivery::default()
                }
            }
            Self::Erased(channels) => Delivery {
                changed_channels: std::mem::take(channels),
                ..Delivery::default()
            },
            _ => Delivery::default(),
        }
    }

    /// Notes names that entered as typed, and may be slips.
    pub(super) fn doubting(mut self, doubts: Vec<Doubt>) -> Self {
        if let Self::Scene(scene) = &mut self {
            scene.doubts = doubts;
        }
        self
    }

    /// Notes that a private menu led here, and has no more use.
    pub(super) fn spending(mut self, menu: Stamp) -> Self {
        if let Self::Scene(scene) = &mut self {
            scene.delivery.spent_menu = Some(menu);
        }
        self
    }
}

#[derive(Debug, Clone)]
pub enum Form {
    Defence(ExchangeId, Box<Contest>),
    Add(Stamp, Game),
    Join(Stamp, Game, Name),
    Attack(MenuChoices, Game),
    Deed(Stamp, DeedPart),
    Sheet(SheetOrigin, String),
}

#[derive(Debug, Clone)]
pub struct AttackMenu {
    pub combat: Combat,
    pub user: UserId,
    pub choices: MenuChoices,
    pub picks: MenuPicks,
    /// Its attacks, and the techniques that may go with one.
    pub abilities: Abilities,
    /// The attacker's last attack, if it can be made again.
    pub last: Option<Exchange>,

    pub in_place: bool,
}

#[derive(Debug, Clone)]
pub struct Roster {
    pub combat: Combat,
    pub page: u8,
    /// With hidden numbers, for the GM.
    pub secret: bool,
    pub in_place: bool,
}

#[derive(Debug, Clone)]
pub struct History {
    pub table: Table,
    pub entries: Vec<Entry>,
    /// The latest exchanges outside any combat, newest first.
    pub exchanges: Vec<Exchange>,
}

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

#[derive(Debug, Clone)]
pub struct ShownSheet {
    pub sheet: Sheet,
    pub news: SheetNews,
    /// What brings back the one that it replaced.
    pub restore: Option<Stamp>,
    /// A channel whose panel shows it.
    pub changed: Option<ChannelId>,
}

impl ShownSheet {
    pub(super) fn new(sheet: Sheet, news: SheetNews) -> Self {
        Self {
            sheet,
            news,
            restore: None,
            changed: None,
        }
    }
}

#[derive(Debug, Clone)]
pub struct ShownEncounter {
    pub encounter: Encounter,
    pub is_saved: bool,
    pub restore: Option<Stamp>,
    pub doubts: Vec<Doubt>,
}

#[derive(Debug, Clone)]
pub enum Deleted {
    Sheet(Name),
    Ability {
        sheet: Name,
        kind: AbilityKind,
        name: Name,
    },
    Encounter(Name),
}

#[derive(Debug, Clone)]
pub struct UseMenu {
    pub menu: Stamp,
    pub techniques: Vec<Technique>,
}
