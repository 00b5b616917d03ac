//! What a user's own button can bring back, once.

use serde::{Deserialize, Serialize};

use crate::{
    name::Name,
    resolver::formula::Rolled,
    sheet::{SavedAttack, Sheet},
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stashed {
    DeletedSheet(Sheet),
    DeletedAttack { sheet: Name, attack: SavedAttack },
    SecretRoll(RollRecord),
}

/// An ordinary roll, with all that is needed to show it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RollRecord {
    pub text: String,
    pub comment: String,
    pub rolled: Rolled,
    pub test_dice: bool,
}
