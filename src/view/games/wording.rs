//! What each game tells `view` about itself.

use crate::{
    resolver::{HouseRules, Reserve},
    sheet::Ability,
    ui::Choice,
};

pub struct Wording {
    pub name: &'static str,
    /// The button of the attack that needs no sheet.
    pub basic_attack: Option<&'static str>,
    pub attack_example: &'static str,
    pub modifier_example: &'static str,
    pub command_example: &'static str,
    pub defence_example: &'static str,
    /// What `/chances` takes as its `defesa`.
    pub versus_example: &'static str,
    pub list_example: &'static str,
    /// A participant with all that a simulation needs.
    pub whole_example: &'static str,
    /// How its numbers and attacks are written, for whoever uses another game's.
    pub in_short: &'static str,
    /// What its attacks and defences can be, for whoever types neither.
    pub plays: &'static str,
    /// The clauses that it takes, and an attack that has some.
    pub clauses: (&'static str, &'static str),
    /// Given the fighter's name.
    pub missing_numbers: fn(&str) -> String,
    /// The numbers that the form for joining starts with, and its example.
    pub join_form: (&'static str, &'static str),
    /// Singular and plural.
    pub harmed: (&'static str, &'static str),
    pub healed: (&'static str, &'static str),
    pub amount: fn(Reserve, u32) -> String,
    /// The options of the menu of blows.
    pub blows: fn(&[Ability]) -> Vec<Choice>,
    pub house_rules: fn(HouseRules) -> Vec<String>,
}

/// A fighter's reserves.
pub struct HealthText {
    pub word: &'static str,
    /// What follows the number, where there is no room for the word.
    pub unit: &'static str,
    /// Such as `1/6`.
    pub life: String,
    /// The first of those two numbers, which a bar draws.
    pub shown: u32,
    pub others: String,
}

/// Why something was refused, and an example of what would not be.
pub struct Explanation {
    pub cause: String,
    pub example: String,
}

impl Explanation {
    pub fn new(cause: impl Into<String>, example: impl Into<String>) -> Self {
        Self {
            cause: cause.into(),
            example: example.into(),
        }
    }
}

pub fn setting(option: &str, (value, meaning): (&str, &str)) -> String {
    format!("**{option}:** {value} · {meaning}")
}

pub fn saved_blow(attack: &Ability) -> Choice {
    Choice::new(attack.label(), &attack.name).detail(&attack.text)
}
