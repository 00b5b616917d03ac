//! What a use case has to show.

use super::{Delivery, Entry, Lifespan, MenuChoices, RollRecord, Scene, Topic};
use crate::{
    name::Name,
    notation::{Doubt, spreadsheet::Skipped},
    resolver::{Contest, Game, Tally},
    sheet::{SavedAttack, Sheet},
    table::{Chances, ChannelId, Combat, Exchange, ExchangeId, Stamp, Table, UserId},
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
    Sheet(Box<Sheet>, SheetNews),
    Sheets(Vec<Sheet>),
    Deleted {
        sheet: Name,
        attack: Option<Name>,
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
            Self::SheetMenu { .. } => to_be_deleted,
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
}

#[derive(Debug, Clone)]
pub struct AttackMenu {
    pub combat: Combat,
    pub user: UserId,
    pub choices: MenuChoices,
    pub saved: Vec<SavedAttack>,
    /// The attacker's last attack, if it can be made again.
    pub last: Option<Exchange>,
    /// An attack was chosen that cannot be made without a target.
    pub target_first: bool,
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
    Learned(Name),
    Restored,
}
