//! The rulings that a table may change.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct HouseRules {
    pub rerolls: Rerolls,
    pub conditions: Conditions,
    pub simple_attack: SimpleAttack,
    pub armour: Armour,
}

/// What a typed declaration with no allowance may reroll.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rerolls {
    #[default]
    Open,
    Declared,
}

/// Whether the built-in conditions do anything.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Conditions {
    #[default]
    Effects,
    Markers,
}

/// Whether a simple attack needs a roll.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SimpleAttack {
    #[default]
    Hits,
    Tested,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Armour {
    #[default]
    Lasts,
    Wears,
}
