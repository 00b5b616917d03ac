//! The buttons that one feature draws and another answers. The others are in each feature's `Control`.

use serde::{Deserialize, Serialize};

use crate::{
    name::Tag,
    table::{CombatStamp, ExchangeId, FighterId, MenuId, PendingId, Respite, StashId, TurnStamp},
    ui::Pressable,
};

/// A `u8` tells apart the menus of one list that is too long for a single one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shared {
    Show(ExchangeId),
    /// A menu of open exchanges.
    ShowOne,
    /// Its second part, as no two menus of a message may have the same id.
    ShowOneOfMore,
    ShowPanel,
    History,
    /// One of the lines that a question offers.
    Answer(MenuId, u8),
    /// Opens the line that was asked about in a form.
    Reword(MenuId),
    Next(TurnStamp),
    End(TurnStamp),
    Attack(TurnStamp),
    /// With how many attacks the turn's fighter had made, and a saved attack or else the basic one.
    Strike(TurnStamp, u16, Option<Tag>),
    Aim(Aiming, Pick),
    Use(CombatStamp),
    Roster {
        #[serde(rename = "era")]
        combat: CombatStamp,
        page: u8,
        secret: bool,
        turning: bool,
    },
    Restore(StashId),
    NewSheet(SheetOrigin),
    Rest,
    #[serde(rename = "bring_team")]
    BringParty(CombatStamp),
    /// With the amount of its X, or 0.
    Take(PendingId, u8),
    /// The condition that `remove 1 condição` takes.
    Shed(PendingId, MenuId, Tag),
    /// [Entrar], and its form.
    Join(CombatStamp),
    /// [Adicionar], and its form.
    Add(CombatStamp),
    /// One who lies in wait, or all of them.
    Spring(CombatStamp, Option<Tag>),
    Redo(StashId),
    /// [Sou o mestre], in a party that has none.
    TakeSeat,
    /// [Jogar por mim].
    Cover(TurnStamp),
    /// [Continuar].
    GoOn(TurnStamp),
    /// [Começar], in an adventure.
    Begin(TurnStamp),
    /// [Seguir].
    Onward(TurnStamp),
    Respite(TurnStamp, Respite),
    /// [De novo].
    Again(CombatStamp),
    /// [Sortear inimigos].
    Draw,
    /// The menu of ready heroes.
    Hero {
        combat: CombatStamp,
        on_panel: bool,
    },
}

/// What waits for targets. The menu is the private question that asks for them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Aiming {
    Strike(TurnStamp, MenuId, Option<Tag>),
    FollowUp(ExchangeId, u8, MenuId),
    Action(MenuId),
    Pending(PendingId, u8, MenuId),
}

impl Aiming {
    /// An attack is named after it, so one question leads to one attack.
    pub fn menu(self) -> MenuId {
        match self {
            Self::Strike(_, menu, _)
            | Self::FollowUp(.., menu)
            | Self::Pending(.., menu)
            | Self::Action(menu) => menu,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pick {
    One(FighterId),
    /// Asks for the menu.
    Several,
    Menu(u8),
}

/// A sheet that is made from a combat gives its numbers to its owner's fighter there.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SheetOrigin {
    Anywhere,
    Combat,
}

impl Pressable for Shared {}
