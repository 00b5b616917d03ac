//! What a button, menu or form stands for. Posted controls keep working, so this is a stored
//! format.

use serde::{Deserialize, Serialize};

use crate::{
    name::Tag,
    resolver::{DiceMove, Response, Side},
    table::{ExchangeId, FighterId, Stamp, UserId},
};

const VERSION: &str = "1:";

/// A `u8` tells apart the menus of one list that is too long for a single one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Control {
    // An exchange's card
    Dice(ExchangeId, Side, DiceMove),
    Defend(ExchangeId),
    Respond(ExchangeId, Response),
    Cancel(ExchangeId),
    Target(ExchangeId, u8),
    Show(ExchangeId),
    /// A menu of open exchanges.
    ShowOne,
    // The panel. The stamp is the turn's for the first four, and the combat's for the others.
    Start(Stamp),
    Next(Stamp),
    Attack(Stamp),
    End(Stamp),
    Join(Stamp),
    Sheet {
        #[serde(rename = "era")]
        combat: Stamp,
        menu: Stamp,
        part: u8,
    },
    Add(Stamp),
    Rematch(Stamp),
    Roster {
        #[serde(rename = "era")]
        combat: Stamp,
        page: u8,
        secret: bool,
        turning: bool,
    },
    ShowPanel,
    Menu(MenuChoices, MenuPart),
    // Private replies
    Restore(Stamp),
    Reveal(Stamp),
    Help,
    Download(UserId),
    Erase(UserId),
    Confirm(UserId),

    // Abilities
    Technique(ExchangeId, Side, Tag),
    FollowUp(ExchangeId, u8),
    /// With the turn, how many attacks its fighter had made, and a saved attack or else the basic
    /// one.
    Strike(Stamp, u16, Option<Tag>),
    Aim(Aiming, Pick),
    Use(Stamp),
    /// With the interaction that opened the menu.
    Deed(Stamp, DeedPart),

    // Sheets as text
    EditSheet(Tag),
    NewSheet(SheetOrigin),
    Model(Stamp, SheetOrigin),
    SaveSheet(SheetOrigin),
    Correct(Stamp, SheetOrigin),

    // Campaigns and duels
    Rest,
    NewCombat,
    #[serde(rename = "bring_team")]
    BringParty(Stamp),
    Encounter(Tag, EncounterButton),
    /// With the turn.
    Activate(Stamp, Pick),
}

/// What waits for targets. The last stamp is of the interaction that asked for them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Aiming {
    Strike(Stamp, Stamp, Option<Tag>),
    FollowUp(ExchangeId, u8, Stamp),
    Action(Stamp),
}

impl Aiming {
    /// An attack is named after it, so one question leads to one attack.
    pub fn menu(self) -> Stamp {
        match self {
            Self::Strike(_, menu, _) | Self::FollowUp(.., menu) | Self::Action(menu) => menu,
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

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DeedPart {
    Technique(Tag),
    Harm,
    Heal,
    /// Asks for the menu of conditions.
    Cleanse,
    Condition(u8),
    Typed,
}

/// A sheet that is made from a combat gives its numbers to its owner's fighter there.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SheetOrigin {
    Anywhere,
    Combat,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EncounterButton {
    Open,
    Simulate,
}

/// What has been chosen so far in the private attack menu.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "ChoicesTuple", into = "ChoicesTuple")]
pub struct MenuChoices {
    pub turn: Stamp,
    /// The interaction that opened the menu. The attack is named after it, so one menu attacks
    /// once.
    pub menu: Stamp,
    pub attacker: Option<FighterId>,
    pub target: Option<FighterId>,
}

/// With field names, it would not fit a `custom_id`.
type ChoicesTuple = (Stamp, Stamp, Option<FighterId>, Option<FighterId>);

impl From<ChoicesTuple> for MenuChoices {
    fn from((turn, menu, attacker, target): ChoicesTuple) -> Self {
        Self {
            turn,
            menu,
            attacker,
            target,
        }
    }
}

impl From<MenuChoices> for ChoicesTuple {
    fn from(choices: MenuChoices) -> Self {
        (choices.turn, choices.menu, choices.attacker, choices.target)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MenuPart {
    Attacker(u8),
    Target(u8),
    Blow(u8),
    Typed,
    Repeat,
    Technique,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    #[default]
    Start,
    Attacks,
    Combat,
    Conditions,
    Dragoes,
    Sheets,
    Tools,
    Rulings,
    Limits,
    Techniques,
    #[serde(rename = "team")]
    Party,
    Duels,
}

impl Control {
    pub fn encode(&self) -> String {
        format!(
            "{VERSION}{}",
            serde_json::to_string(self).unwrap_or_default()
        )
    }

    pub fn decode(custom_id: &str) -> Option<Self> {
        serde_json::from_str(custom_id.strip_prefix(VERSION)?).ok()
    }
}
