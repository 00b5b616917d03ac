//! The settings of a channel.

use serde::{Deserialize, Serialize};

use crate::resolver::{Armour, Conditions, Game, HouseRules, Rerolls, SimpleAttack, is_default};

/// Who gets an initiative die.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    #[default]
    Individual,
    Group,
    /// Sides roll, and take turns to activate one fighter.
    Alternating,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    #[default]
    EachRound,
    Fixed,
}

/// Who plays the GM's fighters that are nobody's hero, unless a list says otherwise.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Enemies {
    #[default]
    Manual,
    Automatic,
}

/// Whose fighters defend with no click.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AutoDefence {
    #[default]
    Gm,
    All,
    Manual,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub game: Game,
    pub mode: Mode,
    pub order: Order,
    pub rerolls: Rerolls,
    pub defence: AutoDefence,
    pub conditions: Conditions,
    pub simple_attack: SimpleAttack,
    pub armour: Armour,
    #[serde(skip_serializing_if = "is_default")]
    pub enemies: Enemies,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SettingsPatch {
    pub game: Option<Game>,
    pub mode: Option<Mode>,
    pub order: Option<Order>,
    pub rerolls: Option<Rerolls>,
    pub defence: Option<AutoDefence>,
    pub conditions: Option<Conditions>,
    pub simple_attack: Option<SimpleAttack>,
    pub armour: Option<Armour>,
    pub enemies: Option<Enemies>,
}

impl Settings {
    pub fn patched(self, patch: SettingsPatch) -> Self {
        Self {
            game: patch.game.unwrap_or(self.game),
            mode: patch.mode.unwrap_or(self.mode),
            order: patch.order.unwrap_or(self.order),
            rerolls: patch.rerolls.unwrap_or(self.rerolls),
            defence: patch.defence.unwrap_or(self.defence),
            conditions: patch.conditions.unwrap_or(self.conditions),
            simple_attack: patch.simple_attack.unwrap_or(self.simple_attack),
            armour: patch.armour.unwrap_or(self.armour),
            enemies: patch.enemies.unwrap_or(self.enemies),
        }
    }

    pub fn house_rules(self) -> HouseRules {
        let Self {
            rerolls,
            conditions,
            simple_attack,
            armour,
            ..
        } = self;
        HouseRules {
            rerolls,
            conditions,
            simple_attack,
            armour,
        }
    }
}
