//! The one vocabulary of effects: what happens, how much, and to whom. Triggers, actions and conditions all speak it.

use serde::{Deserialize, Serialize};

use crate::{
    name::Name,
    resolver::{Infliction, formula::Formula},
};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Effect {
    pub verb: Verb,
    pub whom: Whom,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Whom {
    /// The fighter whose ability or condition it is.
    Owner,
    Target,
}

/// A resource that goes unnamed is its holder's only one, or else Poder.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verb {
    Harm(Amount),
    Heal(Amount),
    Inflict(Infliction),
    /// A condition as it was typed, or `todas`.
    Remove(String),
    Gain(Amount, Option<Name>),
    Drain(Amount, Option<Name>),
    /// `+1 poder`, by hand. Unlike a gain, no condition cuts it.
    Raise(Amount, Option<Name>),
    /// `-2 pm`, by hand.
    Lower(Amount, Option<Name>),
    Announce(String),
    /// Offers that attack or technique, as a new action.
    Offer(Name),
    AttackAgain,
    // These change how an attack is counted, and have nothing to apply afterwards.
    ExtraWounds(u16),
    Pierce,
    NoPowerGain,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Amount {
    Fixed(u16),
    Dice {
        text: String,
        formula: Box<Formula>,
    },
    /// `igual ao dano`.
    Damage,
}

impl Verb {
    pub const fn on(self, whom: Whom) -> Effect {
        Effect { verb: self, whom }
    }

    /// Whom it happens to in a trigger that names nobody.
    pub fn usual_whom(&self) -> Whom {
        match self {
            Self::Heal(_)
            | Self::Remove(_)
            | Self::Gain(..)
            | Self::Raise(..)
            | Self::Offer(_)
            | Self::AttackAgain => Whom::Owner,
            Self::Harm(_)
            | Self::Inflict(_)
            | Self::Drain(..)
            | Self::Lower(..)
            | Self::Announce(_)
            | Self::ExtraWounds(_)
            | Self::Pierce
            | Self::NoPowerGain => Whom::Target,
        }
    }

    /// An action that harms is never taken to be meant for its user.
    pub fn harms(&self) -> bool {
        match self {
            Self::Harm(_)
            | Self::Drain(..)
            | Self::ExtraWounds(_)
            | Self::Pierce
            | Self::NoPowerGain => true,
            Self::Inflict(infliction) => infliction.harms(),
            Self::Heal(_)
            | Self::Remove(_)
            | Self::Gain(..)
            | Self::Raise(..)
            | Self::Lower(..)
            | Self::Announce(_)
            | Self::Offer(_)
            | Self::AttackAgain => false,
        }
    }

    pub fn changes_wounds(&self) -> bool {
        matches!(self, Self::ExtraWounds(_) | Self::Pierce)
    }

    pub fn changes_a_resource(&self) -> bool {
        matches!(
            self,
            Self::Gain(..) | Self::Drain(..) | Self::Raise(..) | Self::Lower(..)
        )
    }
}

impl Effect {
    /// It then happens only once, however many targets there are.
    pub fn is_for_owner(&self) -> bool {
        self.whom == Whom::Owner
    }

    pub fn needs_target(&self) -> bool {
        self.whom == Whom::Target && !matches!(self.verb, Verb::Announce(_))
    }

    /// The resource that its owner gains, if it gains any.
    pub fn gained(&self) -> Option<Option<&Name>> {
        if let Verb::Gain(_, resource) = &self.verb
            && self.is_for_owner()
        {
            return Some(resource.as_ref());
        }
        None
    }
}
