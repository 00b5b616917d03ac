//! What a user's own button can bring back, once.

use serde::{Deserialize, Serialize};

use crate::{
    name::Name,
    resolver::{Test, formula::Rolled, is_default},
    sheet::{Ability, Encounter, Sheet},
    table::{CombatStamp, FighterId, Mention, Person, Undone},
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stashed {
    DeletedSheet(Sheet),
    DeletedAttack {
        sheet: Name,
        attack: Ability,
    },
    SecretRoll(RollRecord),
    DeletedTechnique {
        sheet: Name,
        technique: Ability,
    },
    ReplacedSheet(Sheet),
    ReplacedSheets(Vec<Sheet>),
    DeletedEncounter(Encounter),
    ReplacedEncounter(Encounter),
    /// A sheet's text that had mistakes.
    Draft(String),
    Picks(MenuPicks),
    Action(PendingAction),
    Question(Question),
    Undone(Box<Undone>),
    Drawn(Encounter),
}

/// What has been picked in an attack menu, for which its buttons have no room.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MenuPicks {
    pub targets: Vec<FighterId>,
    pub techniques: Vec<Name>,
    pub blow: Option<String>,
}

/// An action that waits for its targets, or to be chosen.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct PendingAction {
    pub combat: CombatStamp,
    #[serde(default, skip_serializing_if = "is_default")]
    pub start: Option<ActionStart>,
    /// What was typed, after any start.
    pub text: String,
    /// The fighter that was named to do it.
    pub named: Option<String>,
}

/// What a button chose of an action.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ActionStart {
    Technique(Name),
    Harm,
    Heal,
}

/// Whose Habilidade was tested.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tested {
    pub name: Name,
    /// Nothing, if it is hidden.
    pub test: Option<Test>,
}

/// An ordinary roll, with all that is needed to show it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RollRecord {
    pub text: String,
    pub comment: String,
    pub rolled: Rolled,
    pub test_dice: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tested: Option<Tested>,
    /// The others who were tested with the first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub also_tested: Vec<Tested>,
    /// Who rolled it, once they have shown it to the GM.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shown_by: Option<Person>,
}

/// A line that was asked about. Its requests are JSON, as only `features` knows their types. One that a later release cannot read has merely expired.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Question {
    pub typed: String,
    /// Which of its texts [Corrigir] opens.
    pub text: usize,
    /// Each with whether it is a plain line.
    pub offers: Vec<(String, bool)>,
    pub mentions: Vec<Mention>,
}
