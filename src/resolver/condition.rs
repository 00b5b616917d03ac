//! Conditions: any name is a marker, any may carry modifiers, and a few come ready-written.

use serde::{Deserialize, Serialize};

use crate::{
    name::Name,
    resolver::{Amount, Modifier, Verb, Whom, is_default},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BuiltIn {
    Bleeding,
    Shock,
    Burning,
    Curse,
    Cover,
    Poison,
    Daze,
    Judgement,
}

static BLEEDING: Modifier = Modifier::EachTurn(Verb::Harm(Amount::Fixed(1)).on(Whom::Owner));

impl BuiltIn {
    pub const ALL: [Self; 8] = [
        Self::Bleeding,
        Self::Shock,
        Self::Burning,
        Self::Curse,
        Self::Cover,
        Self::Poison,
        Self::Daze,
        Self::Judgement,
    ];

    /// By its name, or by a verb or an adjective for it. `key` is as [`crate::name::key`] leaves
    /// it.
    pub fn called(key: &str) -> Option<Self> {
        Some(match key {
            "sangramento" | "sangrar" | "sangra" | "sangrando" | "sangrado" | "sangrada" => {
                Self::Bleeding
            }
            "choque" | "chocar" | "choca" | "chocado" | "chocada" => Self::Shock,
            "incinerado" | "incinerada" | "incinerar" | "incinera" | "incineracao"
            | "incinerando" => Self::Burning,
            "maldicao" | "amaldicoar" | "amaldicoa" | "amaldicoado" | "amaldicoada" => Self::Curse,
            "cobertura" => Self::Cover,
            "veneno" | "envenenar" | "envenena" | "envenenado" | "envenenada" => Self::Poison,
            "atordoamento" | "atordoar" | "atordoa" | "atordoado" | "atordoada" => Self::Daze,
            "julgamento" | "julgado" | "julgada" => Self::Judgement,
            _ => return None,
        })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Bleeding => "Sangramento",
            Self::Shock => "Choque",
            Self::Burning => "Incinerado",
            Self::Curse => "Maldição",
            Self::Cover => "Cobertura",
            Self::Poison => "Veneno",
            Self::Daze => "Atordoamento",
            Self::Judgement => "Julgamento",
        }
    }

    pub fn modifier(self) -> &'static Modifier {
        match self {
            Self::Bleeding => &BLEEDING,
            Self::Shock => &Modifier::AttackDice(-1),
            Self::Burning => &Modifier::DefenceDice(-1, None),
            Self::Curse => &Modifier::NoExtraDice,
            Self::Cover => &Modifier::Cover,
            Self::Poison => &Modifier::PowerLeak,
            Self::Daze => &Modifier::SlowPower,
            Self::Judgement => &Modifier::NoPowerFromWounds,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Name")]
pub struct Condition(Name);

/// A marker that was stored under a word which now names a built-in condition becomes that one.
impl From<Name> for Condition {
    fn from(name: Name) -> Self {
        Self::new(name)
    }
}

impl Condition {
    /// A known condition gets its proper spelling.
    pub fn new(name: Name) -> Self {
        match BuiltIn::called(name.key()) {
            Some(known) if known.name() != name.as_str() => Self(Name::cleaned(known.name())),
            Some(_) | None => Self(name),
        }
    }

    pub fn name(&self) -> &Name {
        &self.0
    }

    pub fn built_in(&self) -> Option<BuiltIn> {
        BuiltIn::ALL
            .into_iter()
            .find(|known| known.name() == self.0.as_str())
    }

    /// A condition, and those that its modifiers name.
    pub fn named_by<'a>(own: &'a mut Self, modifiers: &'a mut [Modifier]) -> Vec<&'a mut Self> {
        let mut all = vec![own];
        for modifier in modifiers {
            if let Modifier::Immune(condition) = modifier {
                all.push(condition);
            }
        }
        all
    }
}

/// A condition to be applied, for some of its bearer's turns or until removed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Infliction {
    pub condition: Condition,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub turns: Option<u16>,
    /// Any replace the condition's earlier or built-in ones.
    #[serde(default, skip_serializing_if = "is_default")]
    pub modifiers: Vec<Modifier>,
}

impl Infliction {
    pub fn harms(&self) -> bool {
        match self.condition.built_in() {
            Some(built_in) if self.modifiers.is_empty() => built_in.modifier().harms(),
            Some(_) | None => self.modifiers.iter().any(Modifier::harms),
        }
    }
}

/// A condition on its bearer.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mark {
    pub condition: Condition,
    #[serde(default, skip_serializing_if = "is_default")]
    pub turns: Option<u16>,
    /// Its bearer's turn is under way, and began with this mark in place.
    #[serde(default, skip_serializing_if = "is_default")]
    pub counting: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub modifiers: Vec<Modifier>,
}

impl Mark {
    /// How many of its bearer's later turns it lasts. One with no end lasts the most.
    pub fn turns_to_come(&self) -> u32 {
        match self.turns {
            Some(turns) => u32::from(turns).saturating_sub(self.counting.into()),
            None => u32::MAX,
        }
    }
}
