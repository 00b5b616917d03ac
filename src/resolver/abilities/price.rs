//! Resources, and what using something costs.

use serde::{Deserialize, Serialize};

use crate::name::Name;

/// When a resource is back at its starting amount.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Renewal {
    /// Poder, which also comes with rounds and wounds.
    EachCombat,
    Rest,
    /// An item.
    Never,
}

/// A resource, as a sheet or a list gives it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Supply {
    pub name: Name,
    /// What it starts with.
    pub amount: u16,
    pub renewal: Renewal,
}

impl Supply {
    pub const MOST_POWER: u16 = 10;

    pub fn power(amount: u16) -> Self {
        Self {
            name: Name::cleaned("Poder"),
            amount,
            renewal: Renewal::EachCombat,
        }
    }

    pub fn names_power(name: &Name) -> bool {
        matches!(name.key(), "poder" | "poderes")
    }

    pub fn is_power(&self) -> bool {
        self.renewal == Renewal::EachCombat
    }

    pub fn is_item(&self) -> bool {
        self.renewal == Renewal::Never
    }

    pub fn most(&self) -> u16 {
        if self.is_power() {
            Self::MOST_POWER
        } else {
            self.amount
        }
    }

    /// Which of these a name stands for, by its start or in another number.
    pub fn place_of<'a>(name: &Name, supplies: impl Iterator<Item = &'a Self>) -> Option<usize> {
        let names: Vec<&Name> = supplies.map(|one| &one.name).collect();
        let found = crate::name::pick(name.as_str(), &names, |own| own).ok();
        names.iter().position(|own| match found {
            Some(found) => found == own,
            None => name.spelling().is_plural_of(own) || own.spelling().is_plural_of(name),
        })
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cost {
    pub amount: u16,
    /// With none, the payer's only resource, or else Poder.
    pub resource: Option<Name>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Period {
    Turn,
    Round,
    Combat,
    Rest,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct UseLimit {
    pub times: u16,
    pub period: Period,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Price {
    pub costs: Vec<Cost>,
    pub limits: Vec<UseLimit>,
    /// `sem custo`.
    pub waived: bool,
}

impl Price {
    pub fn is_free(&self) -> bool {
        self.costs.is_empty() && self.limits.is_empty()
    }
}
